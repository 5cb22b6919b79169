//! Seeded matches with everything going wrong at once. `WARREN_SOAK=1000` runs more than the usual slice.

use std::fmt::Write;

use warren::sim::{Dice, Seed};

use crate::command::Nettest;

const SLICE: u64 = 40;
const TICKS: u32 = 1500;

fn arguments(seed: u64) -> String {
    let dice = &mut Seed::from(seed).dice().fork(99u8);
    let (mode, most) = [("battle", 8), ("maze", 4), ("battle", 8), ("chase", 4)][seed as usize % 4];
    let peers = 2 + dice.below(most - 1);
    let preset = dice.pick(["classic", "quick", "chaos"].into_iter()).unwrap();
    let mut line = format!("--mode {mode} --preset {preset} --seed {seed} --peers {peers} --ticks {TICKS}");
    for (option, below) in [("rtt", 300), ("spread", 150), ("jitter", 50), ("loss", 16), ("duplicates", 10)] {
        write!(line, " --{option} {}", dice.below(below)).unwrap();
    }
    if mode == "maze" {
        write!(line, " --stage {}", 1 + dice.below(15)).unwrap();
    }
    let survivor = dice.below(peers);
    for _ in 0..dice.below(6) {
        write!(line, " {}", mishap(dice, peers, survivor)).unwrap();
    }
    line
}

fn mishap(dice: &mut Dice, peers: u32, survivor: u32) -> String {
    let (anyone, victim) = (dice.below(peers), (survivor + 1 + dice.below(peers - 1)) % peers);
    let (tick, ms) = (1 + dice.below(TICKS - 300), 100 + dice.below(6000));
    match dice.below(7) {
        0 => format!("--drop {victim}@{tick}"),
        1 | 2 => format!("--drop {victim}@{tick} --rejoin {victim}@{}", tick + 1 + dice.below(299)),
        3 => format!("--freeze {anyone}@{tick}+{ms}"),
        4 => format!("--split {anyone},{victim}@{tick}+{ms}"),
        5 => format!("--cut {anyone},{victim}@{tick}+{ms}"),
        _ => format!("--watch {tick}"),
    }
}

/// `nettest` itself fails on a desync, a hang, or a recording that does not verify.
#[test]
fn no_mix_of_faults_ends_a_match() {
    let count = std::env::var("WARREN_SOAK").map_or(SLICE, |count| count.parse().unwrap());
    let mut failures = String::new();
    for run in (0..count).map(|seed| Nettest::run(&arguments(seed))) {
        match run.status {
            Some(0) => run.assert_agreement(),
            _ => writeln!(failures, "{}\n{}", run.command, run.errors).unwrap(),
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
