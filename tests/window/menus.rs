//! The menus, with each kind of hand.

use std::collections::HashSet;

use bevy::input::ButtonState;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Dice, Level, Mode, Seed};
use warren::storage::Folder;

use crate::support::{Rig, forget_choices, isolated, recordings};

/// Presses at random, until it has been on every screen that needs no network and no finished match.
fn wander(mut act: impl FnMut(&mut Rig, Entity, &mut Dice)) {
    use Screen::*;
    let mut unseen = HashSet::from([
        Title, Gather, Setup, Rules, LineUp, Match, Pause, Online, Replays, Viewer, TakeOver, Help, Scores, Settings,
        Controls,
    ]);
    let (mut rig, mut dice) = (Rig::title(), Seed::from(1).dice());
    let pad = rig.plug("Pad");
    for _ in 0..30_000 {
        unseen.remove(&rig.screen());
        match rig.screen() {
            _ if unseen.is_empty() => return,
            // Its buttons would use the real clipboard.
            Online => rig.tap(&[Escape]),
            Pause => {
                rig.rest();
                act(&mut rig, pad, &mut dice);
            }
            _ => act(&mut rig, pad, &mut dice),
        }
    }
    panic!("never reached {unseen:?}");
}

/// Some steps in one of the `ways`, and then mostly `yes`. Chance alone would seldom leave a match, which asks first.
fn gesture<T: Clone>(screen: Screen, dice: &mut Dice, ways: [T; 4], yes: T, no: T) -> Vec<T> {
    if screen == Screen::Pause && dice.chance(50) {
        let [up, _, left, _] = ways;
        return vec![up, yes.clone(), left, yes];
    }
    let mut presses = vec![ways[dice.below(4) as usize].clone(); dice.below(7) as usize];
    presses.push(if dice.chance(70) { yes } else { no });
    presses
}

#[test]
fn every_screen_is_reached_by_keyboard_alone() {
    let ways = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight];
    isolated(|| wander(|rig, _, dice| rig.tap(&gesture(rig.screen(), dice, ways, Enter, Escape))));
}

#[test]
fn every_screen_is_reached_by_pad_alone() {
    use GamepadButton::*;
    isolated(|| {
        wander(|rig, pad, dice| {
            let no = if rig.screen() == Screen::Match { Start } else { East };
            rig.tap_pad(pad, &gesture(rig.screen(), dice, [DPadUp, DPadDown, DPadLeft, DPadRight], South, no));
        })
    });
}

#[test]
fn every_screen_is_reached_by_mouse_alone() {
    isolated(|| {
        wander(|rig, _, dice| {
            let (back, pause) = (vec2(45.0, 45.0), vec2(1250.0, 25.0));
            let words = rig.canvas().captions().iter().map(|caption| caption.area.center() * rig.canvas().zoom);
            let place = if dice.chance(70) { dice.pick(words) } else { dice.pick([back, pause].into_iter()) };
            rig.click_at(place.unwrap_or(back));
        })
    });
}

#[test]
fn a_held_button_does_one_thing_in_a_menu() {
    isolated(|| {
        let mut rig = Rig::title();
        for frame in 0..60 {
            rig.send_key(Space, ButtonState::Pressed, Some(" "), frame > 0);
            rig.frames(1);
        }
        assert_eq!(rig.screen(), Screen::Gather);
    });
}

#[test]
fn presses_that_come_in_one_slow_frame_all_count() {
    isolated(|| {
        let mut rig = Rig::title();
        for key in [Enter, KeyE, Enter, Enter] {
            rig.key_down(key);
            rig.key_up(key);
        }
        rig.frames(6);
        assert_eq!((rig.screen(), rig.show().local_seats().len()), (Screen::Match, 2));
    });
}

#[test]
fn what_is_chosen_is_what_is_played_and_played_again() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyE, KeyO, KeyU, Enter]);
        rig.click(&["Bot skill", "Bot skill", "Line-up"]);
        rig.click_in_row(&[("Clover", "No team"), ("Ginger", "No team")]);
        rig.click(&["Done", "Rules"]);
        rig.tap(&[ArrowDown; 2]);
        rig.tap(&[ArrowDown, ArrowLeft, ArrowLeft, ArrowDown, ArrowLeft, ArrowLeft, ArrowLeft, Escape]);
        rig.click(&["Seed"]);
        for letter in "Sea Weed".chars() {
            rig.send_key(KeyE, ButtonState::Pressed, Some(&letter.to_string()), false);
            rig.key_up(KeyE);
        }
        rig.frames(8);
        rig.tap(&[Enter]);
        rig.click(&["Start!"]);

        let setup = rig.show().scene().unwrap().setup.clone();
        let seats: Vec<_> = setup.seats.iter().map(|seat| (seat.bot, seat.team)).collect();
        assert_eq!(seats, [(None, Some(1)), (None, None), (Some(Level::Hard), Some(1)), (Some(Level::Hard), None)]);
        assert_eq!((setup.seed.to_string().as_str(), setup.rules.wins, setup.rules.round_ticks), ("sea weed", 1, 1800));

        rig.set_frame_time(std::time::Duration::from_millis(200));
        rig.run_until(|rig| rig.screen() == Screen::Results);
        rig.tap(&[Space]);
        assert_eq!(rig.screen(), Screen::Results, "a button that is still being hammered picks nothing");
        rig.click(&["Rematch"]);
        assert_eq!((rig.screen(), rig.show().scene().unwrap().setup), (Screen::Match, &setup));
        assert_eq!(recordings().len(), 2);
    });
}

#[test]
fn maps_of_the_players_own_are_offered_and_a_bad_one_says_why() {
    isolated(|| {
        Folder::Maps.write("broken.txt", b"S.\n.?").unwrap();
        Folder::Maps.write("tiny.txt", b"S..S\r\n").unwrap();
        let mut rig = Rig::title();
        rig.tap(&[Enter, Enter, ArrowDown, ArrowDown, ArrowLeft, ArrowLeft]);
        rig.click(&["Start!"]);
        assert_eq!(rig.screen(), Screen::Setup);
        rig.assert_says("broken.txt:2:2");

        rig.click(&["Map"]);
        rig.assert_says("This map has room for 2 bunnies.");
        rig.tap(&[ArrowDown, ArrowLeft, ArrowLeft]);
        rig.click(&["Start!"]);
        assert_eq!(rig.state().arena.terrain.width(), 4);
    });
}

#[test]
fn each_mode_starts_for_somebody_who_is_alone() {
    isolated(|| {
        for (steps, (mode, seats)) in [(Mode::Battle, 4), (Mode::Maze, 1), (Mode::Chase, 2)].into_iter().enumerate() {
            forget_choices();
            let mut rig = Rig::title();
            rig.tap(&[Enter, Enter]);
            rig.click(&vec!["Game"; steps]);
            rig.click(&["Start!"]);
            assert_eq!((rig.show().scene().unwrap().setup.mode, rig.state().seats.len()), (mode, seats));
        }
    });
}

#[test]
fn a_link_that_leads_nowhere_is_a_sentence_with_a_way_back() {
    isolated(|| {
        for link in ["carrots", "ws://127.0.0.1:9/ABCDEFGH"] {
            let mut rig = Rig::title();
            rig.click(&["Play online", "That's everyone!", "Link"]);
            rig.send_key(KeyA, ButtonState::Pressed, Some(link), false);
            rig.click(&["Join"]);
            crate::support::desktop::wait_for("the failure", || {
                rig.frames(1);
                rig.screen() == Screen::Trouble
            });
            rig.assert_says(if link == "carrots" { "link" } else { "127.0.0.1:9" });
            rig.click(&["Go back"]);
            assert_eq!(rig.screen(), Screen::Online);
        }
    });
}
