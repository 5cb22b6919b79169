//! Nobody is left out: how long a person waits with nothing to do. `--nocapture` prints the longest waits.

use warren::arena::Direction;
use warren::sim::{self, Input, Inputs, Level, MatchOptions, Mode, Phase, Seat, SeatSetup, Seats, TICKS_PER_SECOND};

use crate::play::{Child, Match};

const LIMIT_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Each match is followed for this long at most.
const MATCH_TICKS: u32 = 3 * 60 * TICKS_PER_SECOND;

/// Whether `seat` is on its feet in a running round, or else holding some direction would move it.
fn has_something_to_do(game: &Match, seat: Seat) -> bool {
    let position_after = |input: Input| {
        let (mut state, mut inputs) = (game.state, Inputs::default());
        inputs[seat] = input;
        sim::step(&mut state, &game.setup, inputs);
        state[seat].position
    };
    game.state.phase.get() == Phase::Running
        && (game.state[seat].is_playing() || {
            let at_rest = position_after(Input::empty());
            Direction::ALL.into_iter().any(|way| position_after(way.into()) != at_rest)
        })
}

/// Plays the menus' match with `people` children, `bots` bots and `rules` changed, and calls `on_tick` after each tick.
fn play(mode: Mode, [people, bots]: [usize; 2], seed: u64, rules: &[&str], mut on_tick: impl FnMut(&Match)) {
    let seats = [vec![SeatSetup::default(); people], vec![SeatSetup::bot(Level::Normal); bots]].concat();
    let rules = rules.iter().map(|rule| rule.parse().unwrap()).collect();
    let mut game = Match::new(&MatchOptions { mode, seed: seed.into(), seats, rules, ..MatchOptions::default() });
    let mut children: Vec<_> = (0..people as u64).map(|index| Child::new(seed * 8 + index)).collect();
    while !game.state.is_over() && game.state.tick < MATCH_TICKS {
        let mut inputs = Inputs::AUTOPILOT;
        inputs.0.iter_mut().zip(&mut children).for_each(|(input, child)| *input = child.press());
        game.step_with(inputs);
        on_tick(&game);
    }
}

/// The most ticks in a row for which a person had nothing to do, pauses between rounds included, and closing walls not.
fn longest_wait(mode: Mode, rules: &[&str]) -> u32 {
    let mut longest = 0;
    for (seed, party) in (0..20).zip([[1, 1], [1, 3], [2, 2], [5, 3], [8, 0]].into_iter().cycle()) {
        let mut waits = vec![0; party[0]];
        play(mode, party, seed, rules, |game| {
            for (seat, wait) in Seats::first(party[0]).iter().zip(&mut waits) {
                *wait = if game.state.are_walls_closing() || has_something_to_do(game, seat) { 0 } else { *wait + 1 };
                longest = longest.max(*wait);
            }
        });
    }
    longest
}

#[test]
fn under_the_menus_rules_nobody_waits_ten_seconds_in_any_mode() {
    for mode in Mode::ALL {
        let ticks = longest_wait(mode, &[]);
        println!("{mode}: {ticks} ticks");
        assert!(ticks < LIMIT_TICKS, "{mode}: {ticks} ticks");
    }
}

#[test]
fn the_same_measure_finds_long_waits_when_the_fallen_only_watch() {
    for mode in Mode::ALL {
        assert!(longest_wait(mode, &["fallen=watch", "bots_alone=0"]) > 2 * LIMIT_TICKS, "{mode}");
    }
}

#[test]
fn with_revenge_off_a_round_that_has_only_bots_left_ends_within_ten_seconds() {
    for mode in Mode::ALL {
        let (mut longest, mut rounds, mut draws) = (0, 0, 0);
        for (seed, bots) in (0..20).zip([3, 7].into_iter().cycle()) {
            let mut ticks = 0;
            play(mode, [1, bots], seed, &["fallen=watch"], |game| match game.state.outcome() {
                None if !game.state.bunnies[0].is_alive() => ticks += 1,
                Some(winners) if ticks > 0 => {
                    (longest, ticks) = (longest.max(ticks), 0);
                    (rounds, draws) = (rounds + 1, draws + u32::from(winners.is_empty()));
                }
                _ => {}
            });
            longest = longest.max(ticks);
        }
        println!("{mode}: {longest} ticks at most in {rounds} rounds, of which {draws} had no winner");
        assert!(rounds >= 10 && longest < LIMIT_TICKS, "{mode}: {longest} ticks");
        assert!(!mode.traits().has_walls || draws * 10 <= rounds, "{draws} draws in {rounds} rounds");
    }
}
