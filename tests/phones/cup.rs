//! A phone in a cup.

use std::time::Duration;

use bevy::prelude::KeyCode::{Enter, Escape, Space};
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

#[test]
fn on_a_rematch_latecomers_join_the_smallest_team_and_change_only_the_bot_whose_bunny_they_take() {
    isolated(|| {
        let choices = "[modes.battle]
            teams = { keys1 = 1 }
            bots = [{ skill = 'idle', team = 2 }, { skill = 'idle', team = 2 }]
            rules = { wins = 1, countdown = 0, fuse = 10, grace = 0, bots_alone = 1 }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let mut rig = Rig::title();
        rig.tap(&[Enter, Enter, Enter]);
        rig.set_frame_time(Duration::from_millis(100));
        rig.frames(4);
        rig.tap(&[Space]);
        rig.run_until(|rig| rig.screen() == Screen::Results);
        rig.rest();
        let mut sofa = Sofa::from_who_is_playing(rig);
        assert_eq!(sofa.seats(), ["/clover", "/pepper", "/ginger"]);

        sofa.join("Ada", "sky");
        sofa.join("Bo", "pepper");
        sofa.rig.tap(&[Escape, Escape]);
        sofa.rig.click(&["Rematch"]);
        assert_eq!(sofa.seats(), ["/clover", "Ada/sky", "Bo/pepper", "/plum", "/ginger"]);
        let teams = sofa.rig.show().scene().unwrap().setup.seats.iter().map(|seat| seat.team);
        assert!(teams.eq([1, 1, 1, 2, 2].map(Some)));
    });
}
