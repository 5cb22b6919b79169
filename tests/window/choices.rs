//! What is chosen for a match stays chosen, for each mode.

use std::time::Duration;

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Level, MatchOptions, Mode, Preset, SeatSetup};
use warren::storage::Folder;

use crate::support::{Rig, isolated};

const TO_SETUP: [&str; 2] = ["Play", "That's everyone!"];
/// What [`choose`] leaves on the rows of a battle, and then among its rules.
const CHOSEN: [(&str, &str); 5] =
    [("Game", "Battle"), ("Map", "Plaza"), ("Bots", "2"), ("Bot skill", "Normal"), ("Line-up", "In teams…")];
const CHOSEN_RULES: [(&str, &str); 3] = [("Style", "Classic"), ("Lives", "2"), ("Bombs", "3")];

/// A window on the set-up of a battle, with something chosen in each row.
fn choose() -> Rig {
    let mut rig = Rig::title();
    rig.click(&TO_SETUP);
    rig.click(&["Map", "Map"]);
    rig.tap(&[ArrowDown, ArrowLeft]);
    rig.click(&["Bot skill", "Line-up"]);
    rig.click_in_row(&[("Clover", "No team"), ("Pepper", "No team")]);
    rig.click(&["Done"]);
    rig.click(&["Rules", "Lives", "Bombs", "Bombs", "Done"]);
    rig
}

#[track_caller]
fn assert_is_kept(rig: &mut Rig) {
    assert_eq!(CHOSEN.map(|row| rig.value_of(row.0)), CHOSEN.map(|row| row.1));
    rig.click(&["Rules"]);
    assert_eq!(CHOSEN_RULES.map(|row| rig.value_of(row.0)), CHOSEN_RULES.map(|row| row.1));
    rig.click(&["Done"]);
}

fn leave_match(rig: &mut Rig) {
    rig.tap(&[Escape]);
    rig.rest();
    rig.click(&["Leave", "Yes, leave"]);
    rig.frames(1);
}

#[test]
fn each_mode_keeps_its_choices_also_after_a_restart() {
    isolated(|| {
        let mut rig = choose();
        rig.click(&["Game", "Game", "Map"]);
        rig.tap(&[ArrowUp, ArrowRight, ArrowRight]);
        assert_is_kept(&mut rig);
        rig.click(&["Game", "Game"]);

        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        assert_eq!(["Game", "Map", "Rules"].map(|row| rig.value_of(row)), ["Chase", "Lattice", "Classic…"]);
        rig.click(&["Game", "Game"]);
        assert_is_kept(&mut rig);
        rig.click(&["Start!"]);
        let setup = rig.show().scene().unwrap().setup;
        let teams: Vec<_> = setup.seats.iter().map(|seat| seat.team).collect();
        assert_eq!((setup.rules.lives, &teams[..]), (2, &[Some(1), Some(1), None][..]));
    });
}

#[test]
fn another_style_keeps_the_players_own_changes_until_they_are_undone() {
    isolated(|| {
        let mut rig = choose();
        rig.click(&["Rules"]);
        rig.tap(&[Enter]);
        assert_eq!(["Style", "Lives", "Round time"].map(|row| rig.value_of(row)), ["Quick", "2", "1:00"]);
        rig.tap(&[ArrowLeft]);
        rig.click(&["Undo my changes", "Keep them", "Done"]);
        assert_is_kept(&mut rig);
        rig.click(&["Rules", "Undo my changes", "Undo them"]);
        rig.frames(1);
        assert_eq!(["Lives", "Bombs"].map(|row| rig.value_of(row)), ["1", "1"]);
    });
}

#[test]
fn choices_outlast_a_demo_that_is_played_to_its_end_and_on_a_new_seed() {
    isolated(|| {
        let mut rig = choose();
        rig.tap(&[Escape, Escape]);
        rig.wait_for_demo(Mode::Battle);
        rig.tap(&[Space]);
        rig.set_frame_time(Duration::from_millis(250));
        rig.run_until(|rig| rig.screen() == Screen::Results);
        let old = rig.show().scene().unwrap().setup.clone();
        rig.click(&["New seed"]);
        let new = rig.show().scene().unwrap().setup;
        assert!(new.seed != old.seed && new.seats == old.seats && rig.show().local_seats().len() == 1);
        leave_match(&mut rig);
        rig.click(&TO_SETUP);
        assert_is_kept(&mut rig);
    });
}

#[test]
fn choices_outlast_a_command_line_and_a_room() {
    isolated(|| {
        drop(choose());
        let seats = vec![SeatSetup::default(), SeatSetup::bot(Level::Hard)];
        let mut rig = Rig::play(MatchOptions { seats, map: Some("S..S".parse().unwrap()), ..default() });
        leave_match(&mut rig);
        rig.click(&TO_SETUP);
        assert_eq!(["Map", "Bots", "Bot skill"].map(|row| rig.value_of(row)), ["Your own", "1", "Hard"]);

        let mut rig = Rig::title();
        rig.host();
        rig.click(&["Change the match"]);
        assert_eq!(["Map", "Bots", "Rules"].map(|row| rig.value_of(row)), ["Plaza", "0", "Your own…"]);
        rig.click(&["Bots", "Done"]);
        rig.tap(&[Escape, ArrowLeft, Enter]);
        rig.frames(1);
        rig.tap(&[Escape, Escape]);
        rig.click(&TO_SETUP);
        assert_is_kept(&mut rig);
    });
}

#[test]
fn bots_that_a_large_party_has_no_room_for_come_back() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        rig.click(&["Bots"; 4]);
        rig.tap(&[KeyE, KeyO]);
        assert_eq!(rig.value_of("Bots"), "5");
        rig.click(&["Line-up"]);
        rig.click_in_row(&[("Sky", "Easy")]);
        rig.tap(&[Escape, Escape, KeyQ, KeyU, Enter]);
        assert_eq!(["Bots", "Bot skill"].map(|row| rig.value_of(row)), ["7", "Mixed"]);
    });
}

fn levels(rig: &Rig) -> Vec<Level> {
    rig.show().scene().unwrap().setup.seats.iter().filter_map(|seat| seat.bot).collect()
}

#[test]
fn each_bot_has_its_own_level_in_every_game_also_after_a_restart() {
    isolated(|| {
        let games = ["Battle", "Maze", "Chase", "Cup"];
        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        for (game, raised) in games.into_iter().zip(["Pepper", "Ginger", "Sky", "Minty"]) {
            assert_eq!(rig.value_of("Game"), game);
            while rig.value_of("Bots") != "4" {
                rig.click(&["Bots"]);
            }
            rig.click(&["Line-up"]);
            assert_eq!(rig.says("No team"), ["Battle", "Cup"].contains(&game));
            rig.click_in_row(&[(raised, "Easy"); 2]);
            rig.click(&["Done", "Game"]);
        }
        for raised in 0..games.len() {
            let mut rig = Rig::title();
            rig.click(&TO_SETUP);
            rig.click(&vec!["Game"; raised.min(1)]);
            rig.click(&["Start!"]);
            let mut expected = [Level::Easy; 4];
            expected[raised] = Level::Hard;
            assert_eq!(levels(&rig), expected);
        }
    });
}

#[test]
fn one_row_sets_all_the_bots_at_once() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        rig.click(&["Line-up"]);
        rig.click_in_row(&[("Sky", "Easy"); 2]);
        rig.click(&["Done", "Mixed", "Bots", "Start!"]);
        assert_eq!(levels(&rig), [Level::Normal; 4]);
    });
}

#[test]
fn the_host_of_a_room_gives_each_bot_a_level_and_anybody_a_team() {
    isolated(|| {
        let line_up =
            |rig: &Rig| rig.show().lobby().unwrap().seats.iter().map(|it| (it.bot, it.team)).collect::<Vec<_>>();
        let bots = [(Some(Level::Easy), None), (Some(Level::Normal), Some(1))];
        let mut rig = Rig::title();
        rig.host();
        rig.click(&["Change the match", "Bots", "Bots", "Line-up"]);
        rig.click_in_row(&[("Ginger", "Easy"), ("Ginger", "No team"), ("Clover", "No team")]);
        rig.click(&["Done", "Done"]);
        assert_eq!((rig.screen(), line_up(&rig)), (Screen::Lobby, vec![(None, Some(1)), bots[0], bots[1]]));

        drop(rig);
        let mut rig = Rig::title();
        rig.host();
        assert_eq!(line_up(&rig)[1..], bots);
    });
}

#[test]
fn choices_that_are_typed_into_the_file_count_or_are_named_as_faults() {
    isolated(|| {
        let open = |lines: &str| {
            Folder::Settings.write("choices.toml", format!("[modes.battle]\n{lines}").as_bytes()).unwrap();
            Rig::title()
        };
        open("rules = { winz = 1 }").assert_says("there is no rule `winz`");
        open("rules = { lives = 0 }").assert_says("`lives` is from 1 to 255");
        open("[cup]\nmatches = 4").assert_says("a cup has 3, 5 or 7 matches");
        open("map = 'gardn'").assert_says("Battle has no map `gardn`");

        let mut rig = open("map = 'Garden'\nrules = { wins = 1, items.kick = 0 }");
        rig.click(&TO_SETUP);
        rig.click(&["Rules", "Lives", "Done"]);
        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        assert_eq!(rig.value_of("Map"), "Garden");
        rig.click(&["Start!"]);
        let mut expected = Preset::Classic.rules(Mode::Battle);
        for (name, value) in [("wins", 1), ("items.kick", 0), ("lives", 2)] {
            expected.set(name, value).unwrap();
        }
        assert_eq!(rig.show().scene().unwrap().setup.rules, expected);
    });
}

#[test]
fn two_windows_keep_each_others_choices() {
    isolated(|| {
        let mut other = Rig::title();
        drop(choose());
        other.click(&TO_SETUP);
        other.click(&["Rules", "Fire"]);

        let mut rig = Rig::title();
        rig.click(&TO_SETUP);
        assert_is_kept(&mut rig);
        rig.click(&["Rules"]);
        assert_eq!(rig.value_of("Fire"), other.value_of("Fire"));
        assert_eq!(rig.value_of("Fire"), "3");
    });
}
