//! Fingers, on a phone that is held either way.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Input, Phase};

use crate::support::{Rig, forget_choices, isolated};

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

#[test]
fn all_words_stay_inside_a_window_of_any_shape() {
    isolated(|| {
        let paths: [&[&str]; 8] = [
            &["How to play"],
            &["Best scores"],
            &["Settings", "Keys and buttons"],
            &["Play online", "That's everyone!"],
            &["Play", "That's everyone!", "Line-up", "Done", "Rules", "Done", "Start!"],
            &["Play", "That's everyone!", "Game", "Game", "Game", "Matches", "Done", "Start!"],
            &["Play", "That's everyone!", "Game", "Game", "Bots", "Bots", "Start!"],
            &["Replays", "Left in round 1", "Take over"],
        ];
        for size in PHONES.into_iter().chain([vec2(1920.0, 1080.0), vec2(500.0, 470.0), vec2(1500.0, 260.0)]) {
            for path in paths {
                forget_choices();
                let mut rig = Rig::title_in(size);
                for label in path {
                    rig.click(&[label]);
                    rig.frames(8);
                    let window = rig.canvas().area.inflate(1.0);
                    for caption in rig.canvas().captions() {
                        assert!(window.union(caption.area) == window, "{:?} at {size} after {label}", caption.words);
                    }
                }
            }
        }
    });
}
