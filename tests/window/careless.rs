//! Hands that press too much, too soon or twice.

use std::time::Duration;

use bevy::prelude::KeyCode::{ArrowLeft, ArrowUp, Enter, Escape, KeyA, KeyE, KeyO, KeyS, KeyW, Space};
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{MatchOptions, SeatSetup};
use warren::storage::Folder;

use crate::support::{Rig, SHAPES, isolated, recordings};

/// A battle of two people that the first to drop a bomb loses at once.
fn one_bomb_battle() -> Rig {
    let rules = ["countdown=0", "wins=1"].map(|rule| rule.parse().unwrap()).into();
    Rig::play(MatchOptions { seats: vec![SeatSetup::default(); 2], rules, ..default() })
}

/// Does `press` three times a second, until the results have been up for five seconds.
#[track_caller]
fn hammer_into_results(rig: &mut Rig, press: impl Fn(&mut Rig)) {
    rig.set_frame_time(Duration::from_millis(110));
    let hammer = |rig: &mut Rig| {
        press(rig);
        rig.frames(3);
    };
    for _ in 0..1000 {
        if rig.screen() == Screen::Match {
            hammer(rig);
        }
    }
    for _ in 0..15 {
        assert_eq!((rig.screen(), rig.says("Leave the room?")), (Screen::Results, false));
        hammer(rig);
    }
    rig.assert_says("Let go of the buttons");
}

fn send_tap(rig: &mut Rig, key: KeyCode) {
    rig.key_down(key);
    rig.key_up(key);
}

#[test]
fn a_pause_is_kept_while_another_player_is_still_pressing() {
    isolated(|| {
        for keys in [[KeyS, KeyE], [KeyW, KeyE], [KeyA, KeyE]] {
            let mut rig = Rig::field(2);
            rig.frames(30);
            rig.tap(&[Escape]);
            let tick = rig.state().tick;
            for _ in 0..20 {
                rig.tap(&keys);
                rig.frames(15);
                assert_eq!((rig.screen(), rig.state().tick, rig.says("this match?")), (Screen::Pause, tick, false));
            }
            rig.tap(&[Space]);
            assert_eq!(rig.screen(), Screen::Match, "a player who has rested is not held up");
        }
    });
}

#[test]
fn ending_a_match_asks_first() {
    isolated(|| {
        for (steps, question, after) in
            [([KeyS], "Start this match again?", Screen::Match), ([KeyW], "Leave this match?", Screen::Title)]
        {
            let (before, mut rig) = (recordings().len(), Rig::field(2));
            rig.frames(100);
            rig.tap(&[Escape]);
            rig.rest();
            rig.tap(&steps);
            for refusal in [KeyE, Enter, Escape] {
                rig.tap(&[KeyE]);
                rig.assert_says(question);
                rig.tap(&[refusal]);
                assert_eq!((rig.screen(), rig.says(question)), (Screen::Pause, false));
                assert_eq!((rig.state().tick >= 100, recordings().len()), (true, before + 1));
            }
            rig.tap(&[KeyE, KeyA, KeyE]);
            rig.frames(1);
            assert_eq!(rig.screen(), after);
            assert!(rig.show().scene().is_none_or(|scene| scene.state.tick < 5));
        }
    });
}

#[test]
fn keys_that_were_pressed_before_a_question_showed_do_not_answer_it() {
    isolated(|| {
        let mut rig = Rig::field(1);
        rig.tap(&[Escape]);
        rig.rest();
        [ArrowUp, Enter, ArrowLeft, Enter].into_iter().for_each(|key| send_tap(&mut rig, key));
        rig.frames(10);
        rig.assert_says("Leave this match?");
    });
}

#[test]
fn the_results_stay_until_the_buttons_have_rested() {
    isolated(|| {
        let mut rig = one_bomb_battle();
        hammer_into_results(&mut rig, |rig| [Space, Enter].into_iter().for_each(|key| send_tap(rig, key)));
        rig.rest();
        rig.tap(&[Space]);
        assert_eq!(rig.screen(), Screen::Match);
    });
}

#[test]
fn a_thumb_that_goes_on_bombing_does_not_close_the_room() {
    isolated(|| {
        let choices = "[modes.battle]\nroom_bots = [{ skill = 'idle' }]\nrules = { wins = 1, countdown = 0 }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let mut rig = Rig::title_in(SHAPES[1]);
        for label in ["Play online", "That's everyone!", "Host a room"] {
            rig.send_touch(rig.place_of(label));
            rig.rest();
        }
        rig.wait_for_lobby();
        rig.click(&["Ready!"]);
        rig.run_until(|rig| rig.screen() == Screen::Match);
        // This is both on the bomb button and on the results' Leave.
        let thumb = vec2(290.0, 745.0);
        hammer_into_results(&mut rig, |rig| rig.send_touch(thumb));

        rig.rest();
        rig.send_touch(thumb);
        rig.frames(2);
        rig.assert_says("Leave the room?");
        rig.click(&["No, stay"]);
        assert!(rig.show().is_online());
    });
}

#[test]
fn leaving_a_lobby_asks_first_and_the_question_does_not_follow_into_the_match() {
    isolated(|| {
        Folder::Settings.write("choices.toml", b"mode = 'maze'").unwrap();
        let mut rig = Rig::title();
        rig.host();
        for is_asked in [true, false, true, false] {
            rig.tap(&[Escape]);
            assert_eq!((rig.screen(), rig.says("Leave the room?")), (Screen::Lobby, is_asked));
        }
        rig.send_click(MouseButton::Left, rig.place_of("Ready!"));
        rig.frames(1);
        send_tap(&mut rig, Escape);
        rig.run_until(|rig| rig.screen() != Screen::Lobby);
        assert!(rig.show().driver().is_some() && !rig.says("room"), "{:?}", rig.words());

        rig.tap(&[Escape]);
        rig.rest();
        rig.click(&["Leave", "Yes, leave"]);
        rig.frames(1);
        assert_eq!((rig.screen(), rig.show().is_online()), (Screen::Title, false));
    });
}

/// Double-clicks the button with `label`, on the screen that `prepare` leads to. The second click must
/// change nothing, whatever has come to lie under it.
fn assert_double_click_is_one(prepare: &[&str], label: &str) {
    let hands: [fn(&mut Rig, Vec2); 2] = [|rig, place| rig.send_click(MouseButton::Left, place), Rig::send_touch];
    for (size, click) in SHAPES.into_iter().flat_map(|size| hands.map(|hand| (size, hand))) {
        // From the left end of the button to its right, and both within one frame and a third of a second apart.
        for (offset, gap) in [-150.0, 0.0, 150.0].into_iter().flat_map(|offset| [0, 20].map(|gap| (offset, gap))) {
            let [once, twice] = [1, 2].map(|clicks| {
                let mut rig = Rig::title_in(size);
                rig.click(prepare);
                rig.rest();
                let place = rig.place_of(label) + Vec2::X * offset * rig.canvas().zoom;
                let before = rig.screen();
                click(&mut rig, place);
                rig.frames(gap);
                if clicks == 2 {
                    click(&mut rig, place + Vec2::ONE);
                }
                rig.frames(4);
                assert_ne!(rig.screen(), before);
                // Every pick makes a sound.
                (rig.screen(), rig.sounds.clone(), rig.words().len())
            });
            assert_eq!(once, twice, "{label} at {size}, {offset} from its middle");
        }
    }
}

#[test]
fn the_second_half_of_a_double_click_does_nothing_on_the_next_screen() {
    isolated(|| {
        assert_double_click_is_one(&[], "Play");
        assert_double_click_is_one(&["Play", "That's everyone!", "Rules"], "Done");
    });
}

#[test]
fn a_double_click_steps_a_value_twice_but_picks_a_button_or_a_card_once() {
    isolated(|| {
        let mut rig = Rig::title();
        let double_click = |rig: &mut Rig, label| {
            let place = rig.place_of(label);
            for _ in 0..2 {
                rig.send_click(MouseButton::Left, place);
                rig.frames(8);
            }
            rig.rest();
        };
        rig.click(&["Settings"]);
        rig.rest();
        double_click(&mut rig, "Music");
        assert_eq!(rig.value_of("Music"), "90%");
        rig.click(&["Keys and buttons"]);
        double_click(&mut rig, "Bomb");
        rig.assert_says("Press it now");

        rig.tap(&[Escape, Escape, Escape]);
        rig.click(&["Play"]);
        rig.tap(&[KeyE, KeyO]);
        rig.rest();
        double_click(&mut rig, "Pepper");
        assert_eq!(["Clover", "Pepper", "Ginger"].map(|name| rig.says(name)), [true, false, true]);
    });
}

#[test]
fn a_notice_in_a_menu_covers_no_words_and_goes_with_its_screen() {
    isolated(|| {
        Folder::Settings.write("choices.toml", b"[modes.battle]\nmap = 'maps/gone.txt'").unwrap();
        for size in SHAPES {
            let mut rig = Rig::title_in(size);
            rig.click(&["Play", "That's everyone!", "Start!"]);
            let (notice, others) = rig.canvas().captions().split_last().unwrap();
            assert!(notice.words.contains("gone.txt"), "{:?}", rig.words());
            assert!(others.iter().all(|other| other.area.intersect(notice.area.inflate(2.0)).is_empty()));
            rig.click(&["Rules"]);
            assert_eq!((rig.screen(), rig.says("gone.txt")), (Screen::Rules, false));
        }
    });
}
