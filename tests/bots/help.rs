//! Whether help lets a small child last a round. `docs/rules.md` has the figures that `--nocapture` prints.

use warren::sim::Level::{Hard, Idle, Normal};
use warren::sim::{Event, Help, Inputs, Mode, TICKS_PER_SECOND};

use crate::play::{Child, FIRST, Match, ROUND_TICKS, options};

const ROUNDS: u64 = 61;

/// The median seconds until a child with `help` is out or the round ends, beside a `normal` bot for a parent.
fn seconds_lasted(mode: Mode, help: Help) -> u32 {
    let lasted = |seed| {
        let mut options = options(mode, &[Idle, Normal], seed, &[]);
        options.seats[0].help = help;
        let (mut game, mut child, mut inputs) = (Match::new(&options), Child::new(seed), Inputs::AUTOPILOT);
        while game.state[FIRST].is_alive() && game.state.outcome().is_none() && game.state.tick < ROUND_TICKS {
            inputs[FIRST] = child.press();
            game.step_with(inputs);
        }
        game.state.tick / TICKS_PER_SECOND
    };
    let mut seconds: Vec<_> = (0..ROUNDS).map(lasted).collect();
    seconds.sort_unstable();
    seconds[seconds.len() / 2]
}

#[test]
fn each_step_makes_a_child_last_longer_and_the_last_for_a_minute() {
    for mode in [Mode::Battle, Mode::Chase] {
        let seconds = Help::ALL.map(|help| seconds_lasted(mode, help));
        println!("{mode}: {seconds:?}");
        assert!(seconds.is_sorted_by(|a, b| a < b) && seconds[0] < 15 && seconds[3] >= 60, "{mode}: {seconds:?}");
    }
}

#[test]
fn in_maze_a_little_help_sees_a_child_through_the_first_stage() {
    let [none, little, lots, most] = Help::ALL.map(|help| seconds_lasted(Mode::Maze, help));
    println!("maze: {:?}", [none, little, lots, most]);
    // With enough lives the time is that of the stage, so more of them change nothing.
    assert!(2 * none <= little + 5 && little == most, "{none}, {little}, {most}");
}

#[test]
fn a_bot_that_its_own_blasts_spare_bombs_where_there_is_no_cover() {
    let digs = |harm: bool| {
        let players = format!("player = [{{ bot = 'normal', own_bombs_harm = {harm} }}, {{}}]");
        let game = Match::of_scenario(&format!("ticks = 2000\nmap = 'S.***.S'\n{players}"));
        (game.count(|event| matches!(event, Event::Crumbled { .. })), game.was_hit(FIRST))
    };
    assert_eq!([digs(true), digs(false)], [(0, false), (3, false)]);
}

#[test]
fn a_bot_that_its_own_blasts_spare_still_dodges_the_others() {
    let wins = (0..40).filter(|&seed| {
        let mut options = options(Mode::Battle, &[Hard, Normal], seed, &[]);
        options.seats[0].own_bombs_harm = Some(false);
        Match::new(&options).play(ROUND_TICKS).state.outcome() == Some(FIRST.into())
    });
    let wins = wins.count();
    assert!(wins >= 32, "{wins}");
}
