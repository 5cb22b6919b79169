//! Settings and progress on disk.

use std::fs;
use std::time::Duration;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::sim::{MatchOptions, Mode, SeatSetup};
use warren::storage::{Folder, Record};

use crate::support::{Rig, isolated};

fn turn_music_up(rig: &mut Rig) {
    rig.click(&["Settings", "Music"]);
}

#[test]
fn a_clash_is_shown() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&["Settings", "Keys and buttons", "Bomb"]);
        rig.tap(&[KeyW]);
        rig.assert_says("W is also Up for Keys 2");
        rig.click(&["Back to the usual"]);
        rig.assert_says("Space");
    });
}

#[test]
fn two_windows_do_not_undo_each_others_settings() {
    isolated(|| {
        let (mut one, mut other) = (Rig::title(), Rig::title());
        turn_music_up(&mut one);
        other.click(&["Settings", "Shake"]);
        let stored = Folder::Settings.read_text("settings.toml").unwrap();
        assert!(stored.contains("music = 80") && stored.contains("shake = false"), "{stored}");
    });
}

#[test]
fn a_damaged_file_is_kept_aside_and_named() {
    isolated(|| {
        for (number, text, fault) in
            [(1, "music = 40\neffects = loud", ":2:11"), (2, "music = 400", "not from 0 to 100")]
        {
            Folder::Settings.write("settings.toml", text.as_bytes()).unwrap();
            let mut rig = Rig::title();
            let aside = format!("settings.damaged-{number}.toml");
            rig.assert_says(&aside);
            rig.assert_says(fault);
            turn_music_up(&mut rig);
            assert_eq!(Folder::Settings.read_text(&aside).unwrap(), text);
            assert!(Folder::Settings.read_text("settings.toml").unwrap().contains("music = 80"));
        }
    });
}

#[test]
fn a_newer_versions_file_is_left_as_it_is() {
    isolated(|| {
        let text = "version = 2\nmusic = 'loud'\nholograms = true";
        Folder::Settings.write("settings.toml", text.as_bytes()).unwrap();
        let mut rig = Rig::title();
        turn_music_up(&mut rig);
        rig.assert_says("80%");
        rig.assert_says("from a newer Warren");
        assert_eq!(Folder::Settings.list().unwrap().len(), 1);
        assert_eq!(Folder::Settings.read_text("settings.toml").unwrap(), text);
    });
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_message_and_the_match_goes_on() {
    isolated(|| {
        // A file in the folder's place stops root too.
        fs::write(Folder::Data.path().unwrap(), "").unwrap();
        let mut rig = Rig::field(1);
        rig.assert_says("is not being recorded");
        rig.tap(&[Space, Escape]);
        assert_eq!(rig.bombs_of(0), 1);
        turn_music_up(&mut rig);
        rig.assert_says("cannot be saved");
    });
}

#[test]
fn a_full_disk_gets_a_message_and_the_match_goes_on() {
    isolated(|| {
        let options = MatchOptions { mode: Mode::Maze, seats: vec![SeatSetup::default()], ..default() };
        let setup = options.build().unwrap();
        let mut rig = Rig::new(Start::Play(Box::new(options), setup, Record::File("/dev/full".into())));
        rig.frames(100);
        rig.assert_says("No space left");
        assert!(rig.state().tick >= 100);
    });
}

#[test]
fn a_cleared_stage_and_its_score_are_remembered() {
    isolated(|| {
        let options = MatchOptions { mode: Mode::Maze, seats: vec![SeatSetup::default()], first_stage: 3, ..default() };
        let mut setup = options.build().unwrap();
        // A bomb of the stage's own is under its only enemy.
        setup.stages[0].enemies.truncate(1);
        let at = setup.stages[0].enemies[0].at;
        setup.stages[0].bombs.push(warren::sim::PlacedBomb { at, fuse: Some(1), range: Some(1), owner: None });
        let mut rig = Rig::new(Start::Play(Box::new(options), setup, Record::Off));
        rig.set_frame_time(Duration::from_millis(200));
        rig.run_until(|rig| rig.state().round == 1);
        while rig.screen() == Screen::Match {
            rig.tap(&[Space]);
        }
        let points = rig.state().score.to_string();
        rig.assert_says("Your best!");

        let mut rig = Rig::title();
        rig.click(&["Best scores"]);
        rig.assert_says("Cleared up to 1-4");
        assert_eq!(rig.words().iter().filter(|words| ["1.", "2.", &points].contains(words)).count(), 2);
        rig.tap(&[Escape, ArrowUp, ArrowUp, ArrowUp, Enter, Enter, ArrowDown, ArrowRight, ArrowDown, ArrowLeft]);
        rig.assert_says("1-5");
    });
}
