//! "Who is playing?", and keeping those who are.

use bevy::prelude::GamepadButton::{East, South};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Breed, Mode};
use warren::storage::Folder;

use crate::support::{Rig, forget_choices, isolated};

/// Starts the match from either of the screens before it, and counts its people. The next game will not remember them.
#[track_caller]
fn people_who_play(mut rig: Rig) -> usize {
    if rig.screen() == Screen::Gather {
        rig.click(&["That's everyone!"]);
    }
    rig.click(&["Start!"]);
    forget_choices();
    rig.show().local_seats().len()
}

/// Settings in which Keys 2 has these for bomb and action.
fn remap_second_keys(bomb: &str, action: &str) {
    let keys = |[up, down, left, right, bomb, action]: [&str; 6]| {
        format!(
            "[[keys]]\nup='{up}'\ndown='{down}'\nleft='{left}'\nright='{right}'\nbomb='{bomb}'\naction='{action}'\n"
        )
    };
    let first = keys(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "ShiftRight"]);
    let second = keys(["KeyW", "KeyS", "KeyA", "KeyD", bomb, action]);
    Folder::Settings.write("settings.toml", (first + &second).as_bytes()).unwrap();
}

#[test]
fn two_who_press_their_bomb_buttons_as_the_hint_says_are_both_in() {
    isolated(|| {
        for (keys, screen) in [
            (&[Enter, Space, KeyE][..], Screen::Gather),
            (&[Enter, KeyE, KeyE, KeyE], Screen::Gather),
            // Whoever came by their bomb button is in already, and goes on with it. Others can still join there.
            (&[Space, Space, KeyE], Screen::Setup),
            (&[Enter, Space, Space, KeyE], Screen::Setup),
        ] {
            let mut rig = Rig::title();
            rig.tap(keys);
            assert_eq!((rig.screen(), people_who_play(rig)), (screen, 2), "{keys:?}");
        }

        let mut rig = Rig::title();
        let [first, second] = ["One", "Other"].map(|name| rig.plug(name));
        rig.tap_pad(first, &[South, South]);
        rig.tap_pad(second, &[South]);
        rig.assert_says("Pad 2 has joined");
        assert_eq!(people_who_play(rig), 2);
    });
}

#[test]
fn enter_as_a_bomb_key_joins_its_player_and_then_goes_on() {
    isolated(|| {
        remap_second_keys("Enter", "KeyQ");
        let mut rig = Rig::title();
        rig.click(&["Play"]);
        rig.assert_says("Press Enter to join");
        rig.tap(&[Enter]);
        assert_eq!(rig.screen(), Screen::Gather);
        rig.tap(&[Enter]);
        assert_eq!((rig.screen(), people_who_play(rig)), (Screen::Setup, 2));
    });
}

#[test]
fn enter_as_an_action_key_removes_nobody_and_is_marked_as_a_clash() {
    isolated(|| {
        remap_second_keys("KeyE", "Enter");
        let mut rig = Rig::title();
        rig.tap(&[Space, KeyE, Enter]);
        assert_eq!((rig.screen(), people_who_play(rig)), (Screen::Setup, 2));

        let mut rig = Rig::title();
        rig.click(&["Settings", "Keys and buttons", "Player"]);
        assert_eq!(rig.value_of("Action"), "Clash! Enter also works the menus");
    });
}

#[test]
fn a_pad_with_its_buttons_swapped_joins_and_goes_on_by_its_own_bomb_button() {
    isolated(|| {
        let pad =
            "[[pads]]\nup='DPadUp'\ndown='DPadDown'\nleft='DPadLeft'\nright='DPadRight'\nbomb='East'\naction='South'";
        Folder::Settings.write("settings.toml", pad.as_bytes()).unwrap();
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[South, East]);
        rig.tap(&[KeyE]);
        rig.tap_pad(pad, &[East]);
        assert_eq!((rig.screen(), people_who_play(rig)), (Screen::Setup, 2));
    });
}

#[test]
fn a_pads_back_button_that_was_pressed_on_the_next_screen_takes_nobody_out() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap(&[Enter]);
        rig.tap_pad(pad, &[South]);
        rig.tap(&[Enter]);
        rig.key_down(Escape);
        rig.tap_pad(pad, &[East]);
        assert_eq!((rig.screen(), people_who_play(rig)), (Screen::Gather, 2));
    });
}

#[test]
fn a_party_outlasts_the_demo_even_if_that_is_taken_over() {
    isolated(|| {
        for takes_over in [false, true] {
            let mut rig = Rig::title();
            rig.tap(&[Enter, KeyE, KeyO, Numpad9, Escape]);
            rig.wait_for_demo(Mode::Battle);
            if takes_over {
                rig.tap(&[KeyO, Escape]);
                rig.click(&["Leave", "Yes, leave"]);
                rig.frames(1);
            } else {
                rig.tap(&[Enter]);
            }
            rig.click(&["Play"]);
            assert_eq!(people_who_play(rig), 4);
        }
    });
}

#[test]
fn a_party_of_pads_outlasts_a_click_on_play() {
    isolated(|| {
        let mut rig = Rig::title();
        for name in ["One", "Other"] {
            let pad = rig.plug(name);
            rig.tap_pad(pad, &[South]);
        }
        rig.tap(&[Escape]);
        rig.click(&["Play"]);
        assert_eq!(people_who_play(rig), 2);
    });
}

#[test]
fn team_and_bunny_stay_with_a_person_when_another_leaves() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyE, KeyO, Enter]);
        rig.click(&["Line-up"]);
        rig.click_in_row(&["Clover", "Pepper", "Pepper", "Ginger"].map(|name| (name, "No team")));
        rig.click(&["Done"]);
        rig.tap(&[Escape, KeyQ, Enter, Enter]);
        let setup = rig.show().scene().unwrap().setup;
        let seats: Vec<_> = setup.all_seats().iter().map(|seat| (setup.breed(seat), setup.team(seat))).collect();
        assert_eq!(
            seats,
            [(Breed::Clover, Some(1)), (Breed::Ginger, Some(1)), (Breed::Pepper, None), (Breed::Sky, None)]
        );
    });
}
