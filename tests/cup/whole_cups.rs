//! Cups that bots play from start to end. `--nocapture` shows how long their matches take.

use std::collections::BTreeMap;

use warren::cup::CupOptions;
use warren::replay::Journal;
use warren::sim::{Inputs, Mode, Setup, TICKS_PER_SECOND, resolve};

use crate::evening::Evening;

/// No match of a family's evening should take this long.
const MAX_MATCH_SECONDS: u32 = 15 * 60;
const MAX_MEDIAN_SECONDS: u32 = 5 * 60;

fn play(setup: Setup) -> Journal {
    let mut journal = Journal::new(setup.into());
    while !journal.state().is_over() {
        assert!(journal.ticks() < MAX_MATCH_SECONDS * TICKS_PER_SECOND, "{:?}", journal.setup().seed);
        journal.push(resolve(journal.state(), journal.setup(), Inputs::AUTOPILOT));
    }
    journal
}

#[test]
fn every_cup_ends_with_one_champion_and_its_matches_are_short() {
    for count in [2, 4, 8] {
        let mut seconds = BTreeMap::<Mode, Vec<u32>>::new();
        for seed in 0..12 {
            let mut evening = Evening::new(CupOptions::default(), seed, &"bot ".repeat(count));
            while !evening.cup.is_over() {
                let journal = play(evening.cup.begin_match(&evening.line_up).unwrap());
                seconds.entry(journal.setup().mode).or_default().push(journal.ticks() / TICKS_PER_SECOND);
                evening.cup.finish_match(&journal);
            }
            assert_eq!(evening.table().rows[1].place, 2, "{:?}", evening.rows());
        }
        for (mode, mut all) in seconds {
            all.sort();
            let (median, longest) = (all[all.len() / 2], all[all.len() - 1]);
            println!("{count} bots, {} matches of {mode}: median {median} s, longest {longest} s", all.len());
            assert!(median < MAX_MEDIAN_SECONDS);
        }
    }
}
