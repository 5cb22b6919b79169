//! `bots_alone`: a round ends soon once its people can only watch bots.

use warren::sim::{Input, Inputs, Seat, State, step};

use crate::game::{Game, play};

const HALL: &str = "
    S.......S
    .........
    ....S....
    .........
    .........";
const IDLE_BOTS: &str = "player = [{}, { bot = 'idle' }, { bot = 'idle' }]";

/// Seat 0 is out on tick 1.
fn first_falls(keys: &str) -> Game {
    let bomb = "bomb = [{ at = [0, 0], fuse = 1, range = 0 }]";
    play(HALL, &format!("ticks = 1000\nrules.bots_alone = 540\nrules.lives = 1\n{bomb}\n{keys}"))
}

#[test]
fn in_battle_the_walls_close_early_and_stop_for_the_last_side() {
    let game = first_falls(IDLE_BOTS);
    assert_eq!((game.ticks_of("walls_closing"), game.outcome().unwrap().1), (vec![91], vec![2]));
    assert_eq!(game[40].ticks_left_to_bots(&game.scenario.setup), Some(500));
    assert_eq!(game.ticks_of("wall_landed").last(), game.ticks_of("hit").last());
    assert_eq!(game.last().ticks_to_walls(&game.scenario.setup).map(|ticks| ticks > 6000), Some(true));
}

#[test]
fn if_the_walls_are_too_slow_the_side_with_most_lives_wins_and_level_sides_draw() {
    let map = vec![".".repeat(32); 32].join("\n");
    let outcome = |lives| {
        let bots = format!("{{ bot = 'idle', at = [15, 15], lives = {lives} }}, {{ bot = 'idle', at = [16, 16] }}");
        let keys = "ticks = 600\nrules.bots_alone = 540\nbomb = [{ at = [0, 0], fuse = 1 }]";
        play(&map, &format!("{keys}\nplayer = [{{ at = [0, 0] }}, {bots}]")).outcome()
    };
    assert_eq!([outcome(2), outcome(1)], [Some((540, vec![1])), Some((540, vec![]))]);
}

#[test]
fn in_chase_the_longest_clock_wins_and_in_maze_the_run_is_lost() {
    let players = "player = [{ clock = 1 }, { bot = 'idle' }, { bot = 'idle', clock = 4000 }]";
    let keys = "mode = 'chase'\nticks = 600\nrules.bots_alone = 540\nrules.chasers = 'none'";
    assert_eq!(play("S.", &format!("{keys}\n{players}")).outcome(), Some((540, vec![2])));
    assert_eq!(first_falls(&format!("mode = 'maze'\n{IDLE_BOTS}")).outcome(), Some((540, vec![])));
}

#[test]
fn nothing_is_hurried_with_no_person_or_while_a_person_plays_or_rides() {
    let cases = [
        "player = [{ bot = 'idle' }, { bot = 'idle' }, { bot = 'idle' }]",
        "player = [{}, {}, { bot = 'idle' }]",
        &format!("rules.fallen = 'revenge'\n{IDLE_BOTS}"),
    ];
    for game in cases.map(first_falls) {
        assert_eq!((game.outcome(), game.ticks_of("walls_closing")), (None, vec![]));
    }
}

#[test]
fn a_bot_that_covers_for_a_person_for_a_moment_does_not_end_the_round() {
    let setup = first_falls("rules.speed = 0\nplayer = [{}, {}, { bot = 'idle' }]").scenario.setup;
    let walls_close_if_away_for = |ticks: u32| {
        let mut state = State::new(&setup);
        while state.tick < 600 && !state.are_walls_closing() {
            let mut inputs = Inputs::default();
            inputs[Seat::new(1)].set(Input::AUTOPILOT, state.tick < ticks);
            inputs[Seat::new(2)] = Input::AUTOPILOT;
            step(&mut state, &setup, inputs);
        }
        state.are_walls_closing()
    };
    assert_eq!([80, 100].map(walls_close_if_away_for), [false, true]);
}
