//! Each player's own card: their bunny, name and help, with any device, and what is remembered of them.

use bevy::prelude::GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp, East, South};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::Screen;
use warren::storage::Folder;
use warren::words::seat_names;

use crate::support::{Rig, SHAPES, forget_choices, isolated};

/// Starts the match, and gives each person's name, bunny and help.
#[track_caller]
fn people(mut rig: Rig) -> Vec<String> {
    rig.click(&["That's everyone!", "Start!"]);
    let setup = rig.show().scene().unwrap().setup;
    let names = seat_names(setup);
    let describe = |seat: warren::sim::Seat| {
        format!("{} {} {}", names[seat.index()], setup.breed(seat).name(), setup.seats[seat.index()].help.name())
    };
    rig.show().local_seats().into_iter().map(describe).collect()
}

fn touch(rig: &mut Rig, place: Vec2) {
    rig.rest();
    rig.send_touch(place);
    rig.frames(2);
}

/// A place on the card that shows `name`, in the canvas's units from that name's middle.
fn beside(rig: &Rig, name: &str, offset: Vec2) -> Vec2 {
    rig.place_of(name) + offset * rig.canvas().zoom
}

#[test]
fn each_player_picks_a_free_bunny_and_help_with_their_own_buttons() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap(&[Enter, KeyE]);
        rig.tap_pad(pad, &[South, DPadUp]);
        // Clover goes past Pepper and Ginger, who are taken, and Pepper goes back past Clover's old bunny to Plum.
        rig.tap(&[ArrowRight, KeyA, KeyA]);
        rig.tap_pad(pad, &[DPadRight, DPadRight, South]);
        assert_eq!(people(rig), ["Sky sky none", "Plum plum none", "Ginger ginger lots"]);
    });
}

#[test]
fn a_name_is_typed_on_the_keys_while_another_is_spelled_on_a_pad() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap(&[Enter]);
        rig.tap_pad(pad, &[South, DPadDown, South]);
        rig.tap(&[ArrowDown, Enter]);
        rig.type_text("Zo");
        // From the tick: A, D, a wrong C that is rubbed out, A, and back to the tick.
        rig.tap_pad(pad, &[DPadRight, South, DPadRight, DPadRight, DPadRight, South, DPadLeft, South, East]);
        rig.tap_pad(pad, &[DPadLeft, DPadLeft, South, DPadLeft, South]);
        rig.type_text("ë pe");
        rig.tap(&[Enter]);
        assert_eq!(rig.screen(), Screen::Gather);
        assert_eq!(people(rig), ["Zoë pe clover none", "Ada pepper none"]);
    });
}

#[test]
fn the_mouse_works_any_card_and_only_its_cross_takes_a_player_out() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyE, KeyO]);
        let bunny = beside(&rig, "Ginger", vec2(0.0, -35.0));
        // Each half of a double click steps.
        for _ in 0..2 {
            rig.send_click(MouseButton::Left, bunny);
            rig.frames(2);
        }
        rig.click(&["No help", "Minty"]);
        rig.type_text("Cy");
        let cross = beside(&rig, "Clover", vec2(83.0, -80.0));
        for _ in 0..2 {
            rig.send_click(MouseButton::Left, cross);
            rig.frames(2);
        }
        assert_eq!(people(rig), ["Pepper pepper none", "Cy minty little"]);
    });
}

#[test]
fn on_a_touch_screen_no_tap_removes_its_player_or_adds_a_keyboards_and_no_key_is_named() {
    isolated(|| {
        for shape in SHAPES {
            forget_choices();
            let mut rig = Rig::title_in(shape);
            let play = rig.place_of("Play");
            touch(&mut rig, play);
            assert!(
                ["Space", "click", "Press", "button joins"].iter().all(|words| !rig.says(words)),
                "{:?}",
                rig.words()
            );
            let bunny = beside(&rig, "Clover", vec2(0.0, -35.0));
            touch(&mut rig, bunny);
            let free = rig.place_of("Join with a phone");
            touch(&mut rig, free);
            rig.tap(&[Escape]);
            assert_eq!(people(rig), ["Pepper pepper none"]);
        }
    });
}

#[test]
fn who_was_playing_is_there_after_a_restart_with_all_that_they_chose() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap(&[Enter, KeyO, KeyJ, KeyK, KeyO]);
        rig.type_text("Cy");
        rig.tap(&[Enter]);
        rig.tap_pad(pad, &[South, DPadRight, DPadUp, DPadLeft]);
        let chosen = ["Clover clover none", "Cy plum none", "Ginger ginger most"];
        assert_eq!(people(rig), chosen);

        // A match from the command line in between changes nothing.
        Rig::field(4).frames(2);
        let mut rig = Rig::title();
        rig.plug("Pad");
        rig.tap(&[Enter]);
        assert_eq!(people(rig), chosen);

        // A pad that is off keeps its card, and its bunny is not the next that a newcomer gets.
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyE, Numpad9]);
        rig.assert_says("Plug in a pad");
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[South]);
        assert_eq!(people(rig)[2..], ["Pepper pepper none", "Sky sky none", "Ginger ginger most"]);
    });
}

#[test]
fn somebody_who_leaves_changes_nobody_and_comes_back_as_they_were() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyE, KeyO, KeyD, KeyW, KeyD, KeyE, KeyQ]);
        assert!(!rig.says("A little help") && rig.says("Ginger"));
        rig.tap(&[KeyE]);
        assert_eq!(people(rig), ["Clover clover none", "Ginger ginger none", "Sky sky little"]);
    });
}

#[test]
fn a_file_of_players_that_was_edited_by_hand_seats_each_once_with_a_clean_name() {
    isolated(|| {
        let text = "playing = ['keys2', 'keys2', 'banjo', 'keys1']
            [profiles.keys1]\nname = \" Ada\\n\"\nbunny = 'plum'\n[profiles.keys2]\nbunny = 'plum'\nhelp = 'lots'";
        Folder::Settings.write("players.toml", text.as_bytes()).unwrap();
        let mut rig = Rig::title();
        rig.tap(&[Enter]);
        assert_eq!(people(rig), ["Plum plum lots", "Ada clover none"]);
    });
}

#[test]
fn the_code_for_phones_comes_up_by_its_button_or_by_p_unless_that_is_being_typed() {
    isolated(|| {
        for (keys, screen) in [
            (&[KeyP][..], Screen::Phones),
            (&[ArrowUp, Enter], Screen::Phones),
            (&[ArrowUp, ArrowDown, Enter], Screen::Setup),
            (&[ArrowDown, Enter, KeyP], Screen::Gather),
            (&[KeyE, KeyW, KeyE, Enter], Screen::Setup),
        ] {
            forget_choices();
            let mut rig = Rig::title();
            rig.tap(&[Enter]);
            rig.tap(keys);
            assert_eq!(rig.screen(), screen, "{keys:?}");
        }
    });
}
