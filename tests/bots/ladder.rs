//! A slice of the ladder in `docs/bots.md`. It has few rounds, so it allows each share two standard errors.

use warren::lab::{Standings, tournament};
use warren::sim::Level::{self, Easy, Hard, Idle, Normal};
use warren::sim::Mode;

use crate::play::options;

fn standings(mode: Mode, levels: &[Level], rounds: u32) -> Standings {
    tournament(&options(mode, levels, 7, &[]), rounds, || {}).unwrap()
}

#[track_caller]
fn assert_share(count: u64, standings: &Standings, target: f64) {
    let rounds = standings.rounds as f64;
    let least = target - 2.0 * (target * (1.0 - target) / rounds).sqrt();
    assert!(count as f64 >= least * rounds, "{count} is too few: {standings:#?}");
}

#[test]
fn hard_beats_three_normal() {
    let standings = standings(Mode::Battle, &[Hard, Normal, Normal, Normal], 160);
    assert_share(standings.seats[0].wins, &standings, 0.6);
}

#[test]
fn normal_beats_three_easy() {
    let standings = standings(Mode::Battle, &[Normal, Easy, Easy, Easy], 160);
    assert_share(standings.seats[0].wins, &standings, 0.6);
}

#[test]
fn hard_finds_three_idle_before_the_walls_close() {
    let standings = standings(Mode::Battle, &[Hard, Idle, Idle, Idle], 200);
    assert_share(standings.seats[0].early_wins, &standings, 0.99);
    assert_eq!(standings.seats[0].self_kills, 0);
}

#[test]
fn four_normal_share_the_wins() {
    let standings = standings(Mode::Battle, &[Normal; 4], 240);
    // Some rounds are draws.
    standings.seats.iter().for_each(|seat| assert_share(seat.wins, &standings, 0.2));
}

#[test]
fn two_hard_clear_the_first_world() {
    let standings = standings(Mode::Maze, &[Hard, Hard], 30);
    assert_share(standings.seats[0].wins, &standings, 0.9);
}

#[test]
fn hard_outlasts_easy_in_chase() {
    let standings = standings(Mode::Chase, &[Hard, Easy], 100);
    assert_share(standings.seats[0].wins, &standings, 0.8);
}
