//! Under the menus' rules no seat has a better chance than another. `--nocapture` prints the wins.

use rayon::prelude::*;
use warren::sim::{Level, Mode};

use crate::play::{Match, ROUND_TICKS, options};

const SEEDS: u64 = 400;

/// Whether equal bots win about equally often from each of that many `seats`. A tournament would hide a difference,
/// since it moves its bots from seat to seat.
fn are_chances_equal(seats: usize, rules: &[&str]) -> bool {
    let round = |seed| Match::new(&options(Mode::Battle, &vec![Level::Normal; seats], seed, rules)).play(ROUND_TICKS);
    let rounds: Vec<_> = (0..SEEDS).into_par_iter().map(|seed| round(seed).state.wins).collect();
    let wins: Vec<f64> = (0..seats).map(|seat| rounds.iter().map(|wins| f64::from(wins[seat])).sum()).collect();
    println!("{seats} seats: {wins:?}");
    let mean = wins.iter().sum::<f64>() / seats as f64;
    let chi_squared: f64 = wins.iter().map(|wins| (wins - mean).powi(2) / mean).sum();
    // What equal chances exceed one time in 200, by degrees of freedom.
    chi_squared < [7.88, 10.60, 12.84, 14.86, 16.75, 18.55, 20.28][seats - 2]
}

#[test]
fn two_to_eight_seats_have_equal_chances() {
    for seats in 2..=8 {
        assert!(are_chances_equal(seats, &["fallen=revenge"]), "{seats} seats");
    }
}

#[test]
fn the_same_measure_finds_fixed_spawns_on_the_square_arena_unfair() {
    assert!(!are_chances_equal(6, &["spawns=fixed", "arena=square"]));
}
