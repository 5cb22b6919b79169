//! The readers of the stored files, on what people and accidents make of them.

use std::fmt::Debug;
use std::path::Path;

use bevy::prelude::{GamepadButton, KeyCode};

use super::{Choices, Control, GameChoice, MapChoice, MazeProgress, Settings};
use crate::sim::{Level, Mode, Preset, Seed};
use crate::storage::{Document, FileError};

/// Files of version 1, which every later release must read.
const SETTINGS: &str = r#"version = 1
name = "Zoë"
server = "wss://example.org"
music = 30
effects = 100
speed = 70
full_screen = true
window = [800, 600]
shake = false
flashing = false
high_contrast = true

[[keys]]
up = "KeyT"
down = "KeyG"
left = "KeyF"
right = "KeyH"
bomb = "Enter"
action = "Tab"

[[pads]]
up = "DPadUp"
down = "DPadDown"
left = "DPadLeft"
right = "DPadRight"
bomb = "North"
action = "West"
"#;
const PROGRESS: &str = r#"version = 1
cleared = 7

[[score]]
points = 23400
stage = 8
players = "Clover and \"Zoë\""
seed = "brave mole 3"
date = "2027-01-02"
"#;
const CHOICES: &str = r#"version = 1
mode = "chase"

[modes.battle]
map = "maps/mine.txt"
style = "quick"
skill = "hard"
bots = [{ skill = "hard", team = 2 }, { skill = "easy" }]
room_bots = [{ skill = "normal" }]
rules = { wins = 1 }
teams = { keys1 = 1, pad2 = 2 }

[modes.maze]
stage = 4

[modes.chase]
map = "petals"
"#;

fn parse<T: Document>(bytes: &[u8]) -> Result<Option<T>, FileError> {
    T::parse(Path::new("file"), bytes)
}

#[test]
fn the_first_version_is_read_whole() {
    let settings: Settings = parse(SETTINGS.as_bytes()).unwrap().unwrap();
    assert_eq!((settings.keys[0][Control::Bomb], settings.keys[1][Control::Bomb]), (KeyCode::Enter, KeyCode::KeyE));
    assert_eq!(settings.pads[0][Control::Action], GamepadButton::West);
    let written = settings.to_text();
    assert!(SETTINGS.lines().all(|line| written.lines().any(|it| it == line)), "{written}");

    let progress: MazeProgress = parse(PROGRESS.as_bytes()).unwrap().unwrap();
    assert_eq!((progress.cleared, progress.scores[0].players.as_str()), (7, "Clover and \"Zoë\""));

    let choices: Choices = parse(CHOICES.as_bytes()).unwrap().unwrap();
    assert_eq!(choices.current().map, MapChoice::BuiltIn("petals".into()));
    let of = |mode| {
        let mut choices = choices.clone();
        choices.game = GameChoice::Match(mode);
        choices.current().clone()
    };
    assert_eq!(of(Mode::Maze).stage.get(), 4);
    let battle = of(Mode::Battle);
    assert_eq!((&battle.map, battle.style), (&MapChoice::File("mine.txt".into()), Preset::Quick));
    assert_eq!((battle.rule_values(), battle.teams["pad2"]), (vec!["wins=1".parse().unwrap()], 2));
    let bots: Vec<_> = battle.bots.iter().flatten().chain(&battle.room_bots).map(|bot| (bot.skill, bot.team)).collect();
    assert_eq!(bots, [(Level::Hard, Some(2)), (Level::Easy, None), (Level::Normal, None)]);
}

#[test]
fn what_the_first_release_saved_is_read_whole() {
    let text = include_str!("../../../tests/released/0.1.0/settings.toml");
    let settings: Settings = parse(text.as_bytes()).unwrap().unwrap();
    assert_eq!((settings.name.as_str(), settings.keys[0][Control::Bomb]), ("Ёжик \"Ada\"", KeyCode::Tab));
    assert_eq!(settings.to_text().parse::<toml::Table>(), text.parse());

    let text = include_str!("../../../tests/released/0.1.0/progress.toml");
    let progress: MazeProgress = parse(text.as_bytes()).unwrap().unwrap();
    assert_eq!((progress.cleared, progress.scores[0].points), (13, 6750));
    assert_eq!(progress.to_text().parse::<toml::Table>(), text.parse());
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_settings() {
    let text = format!("\u{feff}{}", SETTINGS.replace('\n', "  \r\n").replace("KeyT", "keyt"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(parse::<Settings>(bytes), parse(SETTINGS.as_bytes()));
    }
}

#[test]
fn a_fault_names_its_line() {
    for (right, wrong, line) in
        [("music", "musik", 4), ("70", "7", 6), ("KeyG", "Unidentified", 15), ("= 1\n", "= -1\n", 1)]
    {
        let fault = parse::<Settings>(SETTINGS.replacen(right, wrong, 1).as_bytes()).unwrap_err();
        assert_eq!(fault.place.map(|place| place.0), Some(line), "{fault}");
    }
}

/// Whatever is read must come back the same from being written.
fn fuzz<T: Document + PartialEq + Debug>(sample: &str) {
    let scraps =
        ["[", "]", "\"", "=", "\n", "-", "99999999999999999999", "[[keys]]", "\0", "é", "\\", "{", ".", "0", "#"];
    let (mut dice, mut read) = (Seed::from(7).dice(), 0);
    let rounds = std::env::var("WARREN_FUZZ_ROUNDS").map_or(5000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..=dice.below(3) {
            let start = dice.below(bytes.len() as u32) as usize;
            let span = start..bytes.len().min(start + dice.below(12) as usize);
            let scrap = match dice.below(4) {
                0 => vec![dice.below(256) as u8],
                1 => bytes[span.clone()].repeat(dice.below(200) as usize),
                _ => dice.pick(scraps.into_iter()).unwrap().into(),
            };
            bytes.splice(span, scrap);
        }
        if let Ok(Some(document)) = parse::<T>(&bytes) {
            assert_eq!(parse(document.to_text().as_bytes()), Ok(Some(document)));
            read += 1;
        }
    }
    assert!((1..rounds).contains(&read), "some are read, and some refused");
}

#[test]
fn no_bytes_make_a_reader_panic() {
    fuzz::<Settings>(SETTINGS);
    fuzz::<MazeProgress>(PROGRESS);
    fuzz::<Choices>(CHOICES);
}
