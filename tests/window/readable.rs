//! No words are specks, leave their box or leave the screen, whatever the names and the seed.

use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Help, Level, MAX_NAME_CHARS, MAX_SEATS, MatchOptions, Mode, Phase, SeatSetup, Seed};
use warren::storage::Folder;

use crate::support::{Rig, SCREENS, forget_choices, isolated};

/// The smallest size of words on any of [`SCREENS`].
const LEAST_PIXELS: f32 = 9.0;
/// The widest letters of two scripts. Only words with these, which a player wrote, may be cut short.
const WIDE_LETTERS: [char; 2] = ['W', '兔'];

fn longest_name(seat: usize) -> String {
    format!("{}{seat}", WIDE_LETTERS[seat % 2].to_string().repeat(MAX_NAME_CHARS - 1))
}

fn longest_seed() -> String {
    "w".repeat(Seed::MAX_CHARS)
}

/// Makes the next [`Rig`] start on the usual choices, with four players who have the longest names.
fn remember_longest_names() {
    let keys = ["keys1", "keys2", "keys3", "keys4"];
    let profile = |(seat, key)| format!("[profiles.{key}]\nname = '{}'\nhelp = 'little'\n", longest_name(seat));
    let profiles: String = keys.into_iter().enumerate().map(profile).collect();
    forget_choices();
    Folder::Settings.write("players.toml", format!("version = 1\nplaying = {keys:?}\n{profiles}").as_bytes()).unwrap();
}

/// What is wrong with the words on screen.
fn faults(rig: &Rig) -> Vec<String> {
    let (canvas, mut faults) = (rig.canvas(), Vec::new());
    let (window, size) = (canvas.area.inflate(1.0), canvas.area.size() * canvas.zoom);
    for caption in canvas.captions().iter().filter(|caption| !caption.words.is_empty()) {
        let fitted = canvas.fitted(caption);
        let letters = |words: &str| words.split_whitespace().collect::<String>();
        let is_players =
            WIDE_LETTERS.iter().any(|letter| caption.words.to_uppercase().contains(&letter.to_string().repeat(4)));
        let is_cut = letters(&fitted.lines) != letters(&caption.words);
        let checks = [
            (
                "a speck",
                fitted.size * canvas.zoom < LEAST_PIXELS && size.min_element() >= 390.0 && size.max_element() > 600.0,
            ),
            ("off the edge", window.union(caption.place(fitted.extent)) != window),
            ("wider than its box", fitted.extent.x > caption.area.width() + 0.5),
            ("cut short", is_cut && !is_players),
            ("cut to nothing", is_cut && fitted.lines.chars().count() < 3),
            ("cut with no ellipsis", is_cut && !fitted.lines.ends_with('…')),
        ];
        let found = checks.into_iter().filter(|&(_, is_found)| is_found);
        faults
            .extend(found.map(|(fault, _)| format!("{:?} at {size:.0}: {:?} is {fault}", rig.screen(), caption.words)));
    }
    faults
}

#[track_caller]
fn assert_none(mut faults: Vec<String>) {
    faults.sort();
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_menus_can_be_read_with_the_longest_names_and_seed() {
    isolated(|| {
        let paths: [&[&str]; 9] = [
            &["How to play", "Basics", "Items", "Maze", "Chase"],
            &["Best scores"],
            &["Settings", "Keys and buttons"],
            &["Play online", "That's everyone!"],
            &["Play", "That's everyone!", "Seed", "Line-up", "Done", "Rules", "Done", "Start!"],
            &["Play", "That's everyone!", "Game", "Rules", "Done", "Start!"],
            &["Play", "That's everyone!", "Game", "Game", "Rules", "Done", "Bots", "Bots", "Start!"],
            &["Play", "That's everyone!", "Game", "Game", "Game", "Matches", "Arenas for", "Done", "Line-up"],
            &["Replays", "Left in round 1", "Take over"],
        ];
        let mut found = Vec::new();
        for size in SCREENS.into_iter().chain([vec2(500.0, 470.0), vec2(1500.0, 260.0)]) {
            for path in paths {
                remember_longest_names();
                let mut rig = Rig::title_in(size);
                for &label in path {
                    rig.click(&[label]);
                    if label == "Seed" {
                        rig.type_text(&longest_seed());
                        rig.tap(&[KeyCode::Enter]);
                        rig.assert_says(&longest_seed());
                    }
                    rig.frames(8);
                    found.extend(faults(&rig));
                }
            }
        }
        assert_none(found);
    });
}

#[test]
fn the_lobby_can_be_read_with_the_longest_names() {
    isolated(|| {
        remember_longest_names();
        let mut rig = Rig::title();
        rig.host();
        for size in SCREENS {
            rig.resize(size.x, size.y);
            rig.assert_says(&longest_name(3));
            assert_none(faults(&rig));
        }
    });
}

#[test]
fn a_match_and_its_results_can_be_read_with_the_longest_names_and_seed() {
    isolated(|| {
        let mut found = Vec::new();
        for (mode, count) in Mode::ALL.into_iter().flat_map(|mode| [2, 4, MAX_SEATS].map(|count| (mode, count))) {
            let seat = |seat: usize| SeatSetup {
                name: longest_name(seat),
                bot: (seat > 0).then_some(Level::Easy),
                team: mode.traits().has_teams().then_some(1 + seat as u8 % 2),
                help: if seat == 1 { Help::Most } else { Help::None },
                ..default()
            };
            let rules =
                ["wins=1", "round_ticks=600", "wall_every=1", "clock=600"].map(|rule| rule.parse().unwrap()).into();
            let (seats, seed) = ((0..count).map(seat).collect(), longest_seed().parse().unwrap());
            let mut rig = Rig::play(MatchOptions { mode, seats, seed, rules, ..default() });
            let mut look = |rig: &mut Rig| {
                rig.set_frame_time(std::time::Duration::ZERO);
                for size in SCREENS {
                    rig.show_on(size);
                    found.extend(faults(rig));
                }
                rig.set_frame_time(std::time::Duration::from_millis(200));
            };
            look(&mut rig);
            rig.run_until(|rig| rig.state().phase.get() == Phase::Running);
            look(&mut rig);
            // How long a stage takes is up to the bots.
            if !mode.traits().has_stages {
                rig.run_until(|rig| rig.state().outcome().is_some());
                look(&mut rig);
                rig.run_until(|rig| rig.screen() == Screen::Results);
                look(&mut rig);
            }
        }
        assert_none(found);
    });
}

#[test]
fn advice_can_be_read_on_the_card_of_a_small_arena() {
    isolated(|| {
        for people in [1, 2, MAX_SEATS - 2] {
            let mut seats = vec![SeatSetup { clock: Some(30), ..default() }; people];
            seats.resize(MAX_SEATS, SeatSetup::bot(Level::Idle));
            let rules = ["countdown=0", "lives=1", "clones=0"].map(|rule| rule.parse().unwrap()).into();
            let mut rig = Rig::play(MatchOptions { mode: Mode::Chase, seats, rules, ..default() });
            rig.run_until(|rig| rig.bunny(0).has_role());
            for size in SCREENS {
                rig.show_on(size);
                rig.assert_says("Pick up 3 items");
                assert_none(faults(&rig));
            }
        }
    });
}

#[test]
fn a_cups_header_and_table_can_be_read_with_the_longest_names() {
    isolated(|| {
        remember_longest_names();
        let choices = "mode = 'cup'
            cup = { matches = 3, without_modes = ['maze', 'chase'] }
            [modes.cup]
            bots = [{ skill = 'idle', team = 1 }, { skill = 'idle' }, { skill = 'idle' }, { skill = 'idle' }]
            teams = { keys1 = 1, keys2 = 2, keys3 = 2 }
            rules = { countdown = 0, round_ticks = 1, wall_every = 1, grace = 0 }";
        Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
        let (mut rig, mut found) = (Rig::title(), Vec::new());
        rig.click(&["Play", "That's everyone!"]);
        rig.set_frame_time(std::time::Duration::from_millis(200));
        while !rig.says("Another cup") {
            rig.tap(&[KeyCode::Enter]);
            rig.set_frame_time(std::time::Duration::ZERO);
            for size in SCREENS {
                rig.show_on(size);
                assert!(rig.says("Cup ") || rig.says("eciding round"), "{:?}", rig.words());
                found.extend(faults(&rig));
            }
            rig.set_frame_time(std::time::Duration::from_millis(200));
            rig.run_until(|rig| rig.screen() == Screen::Results);
            for screen in [Screen::Results, Screen::Standings] {
                assert_eq!(rig.screen(), screen);
                for size in SCREENS {
                    rig.show_on(size);
                    found.extend(faults(&rig));
                }
                (0..2).for_each(|_| rig.rest());
                if screen == Screen::Results {
                    rig.tap(&[KeyCode::Enter]);
                }
            }
        }
        assert_none(found);
    });
}

#[test]
fn a_long_notice_wraps_and_then_ends_in_an_ellipsis() {
    isolated(|| {
        for (length, is_whole) in [(40, true), (900, false)] {
            let choices = format!("[modes.battle]\nmap = 'maps/{}gone.txt'", "WWWW/".repeat(length / 5));
            for size in SCREENS {
                Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
                let mut rig = Rig::title_in(size);
                rig.click(&["Play", "That's everyone!", "Start!"]);
                assert_none(faults(&rig));
                let notice = rig.canvas().captions().last().unwrap();
                let lines = rig.canvas().fitted(notice).lines;
                assert!(lines.contains("WWWW") && lines.ends_with('…') != is_whole, "{lines:?} at {size}");
            }
        }
    });
}
