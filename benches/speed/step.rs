//! The step. Each item is a tick.

use divan::Bencher;
use warren::sim::{Inputs, Mode, Setup, State, apply, step};

use crate::matches::{TICKS_PER_MINUTE, bot_match, pommerman, random_moves};

/// As in `benches/instructions`.
const TICKS: u32 = 5 * TICKS_PER_MINUTE;

fn play(bencher: Bencher, setup: &Setup, log: &[Inputs], advance: impl Fn(&mut State, Inputs)) {
    let bencher = bencher.counter(log.len()).with_inputs(|| State::new(setup));
    bencher.bench_local_refs(|state| counted_ticks(state, log, &advance));
}

/// `benches/instructions` counts what happens inside this function.
#[inline(never)]
fn counted_ticks(state: &mut State, log: &[Inputs], advance: impl Fn(&mut State, Inputs)) {
    log.iter().for_each(|&inputs| advance(state, inputs));
}

#[divan::bench]
fn at_pommermans_pace(bencher: Bencher) {
    let setup = pommerman();
    play(bencher, &setup, &random_moves(TICKS), |state, inputs| _ = step(state, &setup, inputs));
}

#[divan::bench(sample_count = 20)]
fn at_pommermans_pace_with_bots(bencher: Bencher) {
    let setup = pommerman();
    play(bencher, &setup, &vec![Inputs::AUTOPILOT; TICKS as usize], |state, inputs| _ = step(state, &setup, inputs));
}

/// What a rejoin or a seek does: a usual match, with no bot running.
#[divan::bench(args = Mode::ALL)]
fn played_back(bencher: Bencher, mode: Mode) {
    let journal = bot_match(mode, TICKS);
    let setup = journal.setup();
    play(bencher, setup, journal.inputs(), |state, inputs| apply(state, setup, inputs, &mut |_| {}));
}

#[divan::bench]
fn snapshot_and_checksum(bencher: Bencher) {
    let state = State::new(&pommerman());
    bencher.bench_local(|| divan::black_box(state).checksum());
}
