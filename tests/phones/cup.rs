//! A phone in a cup.

use std::time::Duration;

use bevy::prelude::KeyCode::Enter;
use warren::game::Screen;
use warren::storage::Folder;

use crate::sofa::Sofa;
use crate::support::{Rig, isolated};

#[test]
fn a_late_phone_joins_at_the_table_and_plays_the_next_match() {
    isolated(|| {
        let choices = "mode = 'cup'
            cup.without_modes = ['maze', 'chase']
            modes.cup = { bots = [], rules = { wins = 1, countdown = 0, fuse = 10 } }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let mut rig = Rig::title();
        rig.tap(&[Enter]);
        let mut sofa = Sofa::from_who_is_playing(rig);
        sofa.join("Ada", "plum");
        sofa.start_match();
        sofa.phones[0].tap("B");
        sofa.rig.set_frame_time(Duration::from_millis(100));
        sofa.until("the results", |sofa| sofa.rig.screen() == Screen::Results);
        sofa.frames(12);
        sofa.rig.click(&["On to the table"]);
        sofa.frames(15);

        sofa.join("Bo", "sky");
        sofa.until("a row for Bo", |sofa| sofa.rig.screen() == Screen::Standings && sofa.rig.says("Bo"));
        sofa.rig.assert_says("Next: match 2 of 5");
        sofa.rig.click(&["Play it!"]);
        assert_eq!(sofa.seats(), ["/clover", "Ada/plum", "Bo/sky"]);
    });
}
