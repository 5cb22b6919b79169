//! Which notice is shown, and for how long.

use std::time::Duration;

use warren::game::Screen;

use crate::support::{Rig, isolated};

/// Those of `notices` that are shown in the next 30 seconds, in the order in which they come.
fn shown(rig: &mut Rig, notices: &[&'static str]) -> Vec<&'static str> {
    let mut shown = Vec::new();
    rig.set_frame_time(Duration::from_millis(200));
    for _ in 0..150 {
        rig.frames(1);
        shown.extend(notices.iter().filter(|words| rig.says(words)));
    }
    shown.dedup();
    shown
}

fn in_settings() -> Rig {
    let mut rig = Rig::title();
    rig.click(&["Settings"]);
    rig
}

#[test]
fn news_does_not_come_back_after_newer_news() {
    isolated(|| {
        let (mut rig, news) = (in_settings(), ["Ann has joined", "Ben has joined", "Ann has left"]);
        for words in news {
            rig.notices().tell(words);
            rig.frames(5);
            rig.assert_says(words);
        }
        assert_eq!(shown(&mut rig, &news), ["Ann has left"]);
    });
}

#[test]
fn no_warning_is_crowded_out() {
    isolated(|| {
        let (mut rig, warnings) = (in_settings(), ["Fault 1", "Fault 2", "Fault 3", "Fault 4", "Fault 5"]);
        for words in warnings {
            rig.notices().warn(words);
            rig.notices().tell("Ann has joined");
        }
        assert_eq!(shown(&mut rig, &warnings), ["Fault 5", "Fault 4", "Fault 3", "Fault 2", "Fault 1"]);
    });
}

#[test]
fn a_warning_follows_to_the_next_screen_until_it_has_been_seen() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.notices().warn("The disk is full");
        rig.frames(2);
        rig.click(&["Settings"]);
        rig.assert_says("The disk is full");
        rig.frames(125);
        rig.assert_says("The disk is full");
        rig.tap(&[bevy::prelude::KeyCode::Escape]);
        rig.frames(1);
        assert_eq!((rig.screen(), rig.says("The disk is full")), (Screen::Title, false));
    });
}
