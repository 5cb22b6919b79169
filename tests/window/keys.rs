//! The keyboard in a match, and the pace of a match.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use warren::game::{Effect, Screen};
use warren::sim::{Input, MatchOptions, Mode, SeatSetup};
use warren::storage::Folder;

use crate::support::{Rig, isolated};

#[test]
fn a_held_button_drops_one_bomb_and_swallows_nobody_elses_press() {
    isolated(|| {
        let mut rig = Rig::field(4);
        rig.key_down(Space);
        rig.key_down(ArrowDown);
        for _ in 0..60 {
            rig.send_key(Space, ButtonState::Pressed, Some(" "), true);
            rig.frames(1);
        }
        assert!(rig.bunny(0).cell().row >= 3);
        rig.tap(&[KeyE, KeyO, Numpad9]);
        assert_eq!([0, 1, 2, 3].map(|seat| rig.bombs_of(seat)), [1; 4]);
        assert_eq!(rig.sounds.iter().filter(|&&sound| sound == Effect::Place).count(), 4);
    });
}

#[test]
fn a_tap_between_two_ticks_counts() {
    isolated(|| {
        let mut rig = Rig::field(1);
        rig.set_frame_time(Duration::from_millis(1));
        let tick = rig.state().tick;
        rig.tap(&[Space]);
        assert_eq!(rig.state().tick, tick);
        rig.frames(20);
        assert_eq!(rig.bombs_of(0), 1);
    });
}

#[test]
fn keys_go_by_their_place_and_not_by_their_letter() {
    isolated(|| {
        let mut rig = Rig::field(2);
        // As on a French keyboard.
        rig.send_key(KeyA, ButtonState::Pressed, Some("q"), false);
        rig.frames(2);
        assert_eq!(rig.bunny(1).input, Input::LEFT);
    });
}

/// Presses `key`, which types `letter`.
fn type_letter(rig: &mut Rig, key: KeyCode, letter: &str) {
    rig.send_key(key, ButtonState::Pressed, Some(letter), false);
    rig.key_up(key);
    rig.frames(2);
}

#[test]
fn each_key_shows_what_is_printed_on_it_once_one_has_given_the_layout_away() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&["How to play"]);
        for (letter, moves, buttons) in [
            ("'", "[,] A O E", "[.]: bomb\n[']: action"),
            ("a", "Z Q S D", "E: bomb\nA: action"),
            ("q", "W A S D", "E: bomb\nQ: action"),
            // A Russian keyboard has the Latin letters too.
            ("й", "W A S D", "E: bomb\nQ: action"),
        ] {
            type_letter(&mut rig, KeyQ, letter);
            rig.assert_says(moves);
            rig.assert_says(buttons);
        }

        rig.key_down(ShiftRight);
        type_letter(&mut rig, KeyQ, "\"");
        rig.assert_says("Q: action");
        rig.key_up(ShiftRight);
        rig.frames(1);
        // No listed layout has an S here, so the key that usually has it cannot be told.
        type_letter(&mut rig, KeyW, "s");
        rig.assert_says("S A ? D");
    });
}

fn ticks_in_three_seconds(hertz: u32) -> u32 {
    let mut rig = Rig::field(1);
    let start = rig.state().tick;
    rig.set_frame_time(Duration::from_secs(1) / hertz);
    rig.frames(3 * hertz as usize);
    rig.state().tick - start
}

#[test]
fn the_game_is_as_fast_at_any_refresh_rate_and_slower_if_asked() {
    isolated(|| {
        for hertz in [30, 60, 144, 240] {
            assert!(ticks_in_three_seconds(hertz).abs_diff(180) <= 1, "at {hertz} Hz");
        }
        Folder::Settings.write("settings.toml", b"speed = 50").unwrap();
        assert!(ticks_in_three_seconds(60).abs_diff(90) <= 1);
    });
}

#[test]
fn losing_the_focus_lets_go_of_every_key_and_pauses() {
    isolated(|| {
        let mut rig = Rig::field(1);
        rig.send(WindowFocused { window: rig.window, focused: true });
        rig.key_down(ArrowRight);
        rig.frames(5);
        assert_eq!(rig.bunny(0).input, Input::RIGHT);

        rig.send(WindowFocused { window: rig.window, focused: false });
        rig.send(KeyboardFocusLost);
        rig.frames(2);
        let tick = rig.state().tick;
        rig.frames(30);
        assert_eq!((rig.screen(), rig.state().tick), (Screen::Pause, tick));

        rig.tap(&[Enter]);
        rig.frames(2);
        assert_eq!((rig.screen(), rig.bunny(0).input), (Screen::Match, Input::empty()));
    });
}

#[test]
fn the_press_that_leaves_the_pause_menu_drops_no_bomb() {
    isolated(|| {
        let mut rig = Rig::field(1);
        rig.tap(&[Escape]);
        rig.rest();
        rig.key_down(Space);
        rig.frames(20);
        assert_eq!((rig.screen(), rig.bombs_of(0)), (Screen::Match, 0));
        rig.key_up(Space);
        rig.frames(1);
        rig.tap(&[Space]);
        assert_eq!(rig.bombs_of(0), 1);
    });
}

#[test]
fn a_round_in_which_all_fall_at_once_is_shown_as_a_draw() {
    isolated(|| {
        for (mode, words) in [(Mode::Battle, "Draw!"), (Mode::Chase, "It's a tie!")] {
            let rules = vec!["countdown=0".parse().unwrap()];
            let mut rig = Rig::play(MatchOptions { mode, rules, seats: vec![SeatSetup::default(); 2], ..default() });
            rig.key_down(Space);
            rig.key_down(KeyE);
            rig.run_until(|rig| rig.state().outcome().is_some());
            rig.assert_says(words);
            rig.assert_says("Seed: 0");
            assert_eq!(rig.sounds.last(), Some(&Effect::Draw));
        }
    });
}
