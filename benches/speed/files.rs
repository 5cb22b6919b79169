//! Replays, scenarios and traces, each at a usual size and at ten times that.

use divan::Bencher;
use warren::lab::Snapshot;
use warren::replay::{Playback, Replay};
use warren::sim::{Mode, State};

use crate::matches::{TICKS_PER_MINUTE, bot_match, scenario};

fn open(bytes: &[u8]) -> Playback {
    Playback::open(Replay::from_bytes(bytes).unwrap()).unwrap()
}

/// Reads, verifies and indexes a Battle of so many minutes.
#[divan::bench(args = [3, 30, 300], sample_count = 10)]
fn open_replay(bencher: Bencher, minutes: u32) {
    let bytes = bot_match(Mode::Battle, minutes * TICKS_PER_MINUTE).to_bytes();
    bencher.bench_local(|| open(&bytes));
}

/// Each sample goes back to the last tick before a kept state, which is the furthest that a seek has to simulate.
/// Between them they visit all 30 minutes, so the slowest is the worst case.
#[divan::bench(args = Mode::ALL, sample_count = 180, sample_size = 1)]
fn seek_in_30_minutes(bencher: Bencher, mode: Mode) {
    let mut playback = open(&bot_match(mode, 30 * TICKS_PER_MINUTE).to_bytes());
    let mut targets = (1..=180).rev().map(|kept| kept * Playback::KEYFRAME_TICKS - 1).cycle();
    bencher.bench_local(|| playback.seek(targets.next().unwrap()));
}

#[divan::bench(args = [10_000, 100_000], sample_count = 10)]
fn read_scenario(bencher: Bencher, ticks: usize) {
    let player = format!("[[player]]\ninputs = '{}'\n", "R B ".repeat(ticks / 2));
    let text = format!("ticks = {ticks}\n{}", player.repeat(4));
    bencher.bench_local(|| scenario(&text));
}

/// One line of `sim --trace`, `sim --stdin` or `replay trace`.
#[divan::bench]
fn trace_line(bencher: Bencher) {
    let journal = bot_match(Mode::Battle, 1500);
    let mut line = Vec::new();
    let mut print = |state: &State| {
        line.clear();
        serde_json::to_writer(&mut line, &Snapshot::new(state, journal.setup(), &[])).unwrap();
    };
    bencher.bench_local(|| print(divan::black_box(journal.state())));
}
