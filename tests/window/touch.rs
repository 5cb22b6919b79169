//! Fingers, on a phone that is held either way.

use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Input, Mode, Phase};

use crate::support::{Rig, isolated};

const PHONES: [Vec2; 2] = [Vec2::new(390.0, 844.0), Vec2::new(844.0, 390.0)];

fn tap(rig: &mut Rig, place: Vec2) {
    rig.send_touch(place);
    rig.frames(2);
}

#[test]
fn taps_lead_into_a_match_and_two_thumbs_play_it() {
    isolated(|| {
        for size in PHONES {
            let mut rig = Rig::title_in(size);
            for label in ["Play", "That's everyone!", "Start!"] {
                let place = rig.place_of(label);
                tap(&mut rig, place);
            }
            rig.run_until(|rig| rig.state().phase.get() == Phase::Running);

            let thumb = vec2(70.0, size.y - 70.0);
            rig.finger(1, Started, thumb);
            for (offset, input) in
                [(vec2(3.0, 2.0), Input::empty()), (vec2(90.0, 4.0), Input::RIGHT), (vec2(40.0, 4.0), Input::LEFT)]
            {
                rig.finger(1, Moved, thumb + offset);
                rig.frames(2);
                assert_eq!(rig.bunny(0).input, input, "the stick's middle follows a thumb that goes far");
            }
            tap(&mut rig, size - vec2(100.0, 50.0));
            assert_eq!((rig.bombs_of(0), rig.bunny(0).input), (1, Input::LEFT));
            rig.finger(2, Started, size - vec2(45.0, 135.0));
            rig.finger(1, Ended, thumb);
            rig.frames(2);
            assert_eq!(rig.bunny(0).input, Input::ACTION);

            tap(&mut rig, vec2(size.x - 18.0, 14.0));
            assert_eq!(rig.screen(), Screen::Pause);
        }
    });
}

/// One player on open floor, and where their left thumb and their bomb button are.
fn field_on(size: Vec2) -> (Rig, [Vec2; 2]) {
    let mut rig = Rig::field(1);
    rig.resize(size.x, size.y);
    (rig, [vec2(90.0, size.y - 70.0), size - vec2(100.0, 50.0)])
}

fn steer(rig: &mut Rig, finger: u64, from: Vec2, by: Vec2) {
    rig.finger(finger, Started, from);
    rig.finger(finger, Moved, from + by);
    rig.frames(2);
}

#[test]
fn the_stick_goes_on_whatever_other_fingers_do_on_its_side() {
    isolated(|| {
        for size in PHONES {
            let (mut rig, [thumb, _]) = field_on(size);
            let edge = vec2(2.0, size.y / 2.0);
            steer(&mut rig, 1, thumb, Vec2::X * 40.0);
            steer(&mut rig, 2, edge, Vec2::Y * 60.0);
            assert_eq!(rig.bunny(0).input, Input::RIGHT, "during a brush");
            rig.finger(2, Canceled, edge);
            rig.frames(2);
            assert_eq!(rig.bunny(0).input, Input::RIGHT, "after it");

            rig.finger(1, Ended, thumb);
            rig.finger(3, Started, edge);
            steer(&mut rig, 4, thumb, Vec2::Y * 40.0);
            assert_eq!(rig.bunny(0).input, Input::DOWN, "beside a palm that was there first");
            rig.finger(4, Ended, thumb);
            rig.frames(2);
            assert_eq!(rig.bunny(0).input, Input::empty());
        }
    });
}

#[test]
fn a_finger_that_rests_on_a_button_does_not_block_it() {
    isolated(|| {
        for size in PHONES {
            let (mut rig, [thumb, bomb]) = field_on(size);
            rig.finger(1, Started, bomb + Vec2::Y * 30.0);
            rig.frames(2);
            let inwards = Vec2::X * if rig.bunny(0).cell().column < 7 { 40.0 } else { -40.0 };
            for count in 2..5 {
                let cell = rig.bunny(0).cell();
                steer(&mut rig, 2, thumb, inwards);
                rig.run_until(|rig| rig.bunny(0).cell() != cell);
                rig.finger(2, Ended, thumb);
                tap(&mut rig, bomb);
                rig.frames(6);
                assert_eq!(rig.bombs_of(0), count);
            }
        }
    });
}

#[test]
fn the_controls_stay_while_a_second_player_uses_keys() {
    isolated(|| {
        let mut rig = Rig::title_in(vec2(1280.0, 720.0));
        let play = rig.place_of("Play");
        tap(&mut rig, play);
        rig.tap(&[KeyCode::KeyE]);
        rig.click(&["That's everyone!", "Start!"]);
        rig.tap(&[KeyCode::KeyD]);
        assert!(rig.layout().has_thumbs);
    });
}

#[test]
fn the_demo_and_the_help_speak_of_what_a_touch_screen_has() {
    isolated(|| {
        for size in PHONES {
            let mut rig = Rig::title_in(size);
            let help = rig.place_of("How to play");
            tap(&mut rig, help);
            assert!(rig.says("Left thumb moves") && !rig.says("Space"), "{:?}", rig.words());

            for (place, screen) in [(None, Screen::Title), (Some("Jump in"), Screen::Match)] {
                let mut rig = Rig::title_in(size);
                tap(&mut rig, Vec2::splat(4.0));
                rig.wait_for_demo(Mode::Battle);
                rig.frames(1);
                assert!(rig.says("Tap anywhere else") && !rig.says("bomb button"), "{:?}", rig.words());
                let place = place.map_or(size - vec2(100.0, 80.0), |words| rig.place_of(words));
                tap(&mut rig, place);
                rig.frames(2);
                assert_eq!(
                    (rig.screen(), rig.show().local_seats().len()),
                    (screen, usize::from(screen == Screen::Match))
                );
            }
        }
    });
}
