//! One press does one thing.

use warren::sim::{Input, Inputs, Seat, State, apply};

use crate::game::{maze, play};

#[test]
fn a_press_is_a_button_going_down() {
    let game = play("S.......#S", "player = [{ bombs = 8, speed = 256, inputs = 'R RB RB RB R RB R' }]");
    assert_eq!(game.ticks_of("bomb_placed"), [2, 6]);
    game.shows(7, ".o...o.0#1");
}

#[test]
fn a_held_button_drops_one_bomb() {
    let game = play("S.......#S", "player = [{ bombs = 8, inputs = 'RB*400' }]");
    assert_eq!(game.ticks_of("bomb_placed"), [1]);
}

#[test]
fn each_of_eight_seats_has_presses_of_its_own() {
    let players = (0..8).map(|seat| format!("{{ inputs = '-*{seat} B*50' }},")).collect::<String>();
    let game = play("S#S#S#S#S#S#S#S", &format!("player = [{players}]"));
    assert_eq!(game.ticks_of("bomb_placed"), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_button_held_through_the_countdown_is_no_press() {
    let game = play("S..#S", "rules.countdown = 10\nplayer = [{ inputs = 'B*20 - B' }]");
    assert_eq!(game.ticks_of("bomb_placed"), [22]);
}

#[test]
fn a_button_held_through_a_respawn_is_no_press() {
    let game = maze("S....", "player = [{ inputs = 'B*400' }]");
    assert_eq!(game.ticks_of("respawned"), [210]);
    assert_eq!(game.ticks_of("bomb_placed"), [1]);
}

#[test]
fn a_button_held_into_the_next_round_is_no_press() {
    let game = play("S#S", "player = [{ inputs = 'B*400' }]");
    assert_eq!(game.last().round, 1);
    assert_eq!(game.ticks_of("bomb_placed"), [1]);
}

#[test]
fn a_button_held_through_a_takeover_from_a_bot_is_no_press() {
    let setup = play("S#S", "").scenario.setup;
    let mut state = State::new(&setup);
    let bombs = [Input::AUTOPILOT, Input::BOMB, Input::BOMB, Input::empty(), Input::BOMB].map(|input| {
        let mut inputs = Inputs::default();
        inputs[Seat::new(0)] = input;
        apply(&mut state, &setup, inputs, &mut |_| {});
        state.arena.bombs.len()
    });
    assert_eq!(bombs, [0, 0, 0, 0, 1]);
}
