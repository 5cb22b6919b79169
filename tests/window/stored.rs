//! Settings on disk, and disks that fail.

use std::fs;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::Start;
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
        rig.click(&["Back to the usual", "Yes, go back"]);
        rig.frames(1);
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
fn two_windows_keep_each_others_remaps() {
    isolated(|| {
        let mut windows = [(); 4].map(|()| Rig::title());
        let remaps: [(&[_], _); 3] = [(&["Bomb"], KeyB), (&["Player", "Bomb"], KeyN), (&["Action"], KeyM)];
        for (rig, (path, key)) in windows.iter_mut().zip(remaps) {
            rig.click(&["Settings", "Keys and buttons"]);
            rig.click(path);
            rig.tap(&[key]);
        }
        let (rig, button) = (&mut windows[3], GamepadButton::North);
        let pad = rig.plug("Pad");
        rig.click(&["Settings", "Keys and buttons", "Player", "Player", "Player", "Player", "Bomb"]);
        rig.tap_pad(pad, &[button]);

        let mut rig = Rig::title();
        rig.click(&["How to play"]);
        for buttons in ["B: bomb\nM: action", "N: bomb\nQ: action", "Y: bomb\nB: action"] {
            rig.assert_says(buttons);
        }
    });
}

#[test]
fn a_change_that_could_not_be_saved_is_saved_with_the_next() {
    isolated(|| {
        let mut rig = Rig::title();
        let path = Folder::Settings.create().unwrap().join("settings.toml");
        fs::create_dir(&path).unwrap();
        turn_music_up(&mut rig);
        rig.assert_says("cannot be saved");
        fs::remove_dir(&path).unwrap();
        rig.click(&["Shake"]);
        let stored = fs::read_to_string(path).unwrap();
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
