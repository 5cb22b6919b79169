//! A cup on the sofa, and one in a room of two windows.

use std::time::Duration;

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::KeyCode::{Enter, Escape, KeyE, KeyO, KeyP, KeyQ, Space};
use bevy::prelude::*;
use warren::game::{Picture, Screen, Start};
use warren::lobby::PlayerProfile;
use warren::online::{Online, PeerOptions, RoomRequest};
use warren::sim::{Level, Mode};
use warren::storage::Folder;

use crate::support::desktop::wait_for;
use crate::support::{Rig, isolated, recordings};

/// Three battles of one round, which whoever drops a bomb and stands still soon loses.
const THREE_BATTLES: &str = "mode = 'cup'
    cup = { matches = 3, without_modes = ['maze', 'chase'] }
    modes.cup = { bots = [], rules = { wins = 1, countdown = 0, fuse = 10, grace = 0 } }";
const FAST_FRAME: Duration = Duration::from_millis(100);

/// Clover, on Space, and Pepper, on E, in the first match.
fn start(choices: &str) -> Rig {
    Folder::Settings.write("choices.toml", choices.as_bytes()).unwrap();
    let mut rig = Rig::title();
    rig.tap(&[Enter, KeyE, Enter, Enter]);
    assert_eq!((rig.screen(), rig.show().local_seats().len()), (Screen::Match, 2));
    rig.set_frame_time(FAST_FRAME);
    rig
}

/// Those with these bomb `keys` blow themselves up, one after the other.
fn lose(rig: &mut Rig, keys: &[KeyCode]) {
    for &key in keys {
        rig.frames(4);
        rig.tap(&[key]);
    }
    rig.run_until(|rig| rig.screen() == Screen::Results);
    rig.rest();
}

fn go_to_table(rig: &mut Rig) {
    rig.click(&["On to the table"]);
    (0..2).for_each(|_| rig.rest());
}

/// The points in the row of `name`, which are written just before its notes and the name itself.
fn points(rig: &Rig, name: &str) -> u32 {
    let words = rig.words();
    let before = &words[..words.iter().rposition(|&it| it == name).unwrap_or_else(|| panic!("{words:?}"))];
    before.iter().rev().find_map(|words| words.parse().ok()).unwrap()
}

/// Whether the row of `name` has this `note`, which is written just before it.
fn is_noted(rig: &Rig, name: &str, note: &str) -> bool {
    rig.words().windows(2).any(|pair| pair == [note, name])
}

/// Whether the words that have this `part` are on a panel.
fn has_own_ground(rig: &Rig, part: &str) -> bool {
    let caption = rig.canvas().captions().iter().find(|caption| caption.words.contains(part)).unwrap();
    let width = rig.canvas().width_of(&caption.words, 17.0);
    rig.canvas().places_of(Picture::DISC).any(|it| it.contains(caption.area.center()) && it.width() >= width)
}

#[test]
fn a_cup_has_a_table_a_new_arena_and_a_replay_for_each_match_and_a_champion() {
    isolated(|| {
        let (mut rig, mut maps) = (start(THREE_BATTLES), Vec::new());
        for (loser, table) in [(KeyE, [2, 1]), (Space, [3, 3]), (Space, [4, 5])] {
            if rig.screen() == Screen::Standings {
                rig.assert_says(&format!("Next: match {} of 3", maps.len() + 1));
                rig.tap(&[Enter]);
            }
            let map = rig.show().scene().unwrap().setup.stages[0].map;
            assert!(!maps.contains(&map));
            maps.push(map);
            lose(&mut rig, &[loser]);
            assert!(rig.says("+2") && rig.says("+1") && !rig.says("Rematch"));
            go_to_table(&mut rig);
            assert_eq!(["Clover", "Pepper"].map(|name| points(&rig, name)), table);
        }
        rig.assert_says("Pepper wins the cup!");
        assert_eq!(recordings().len(), 3);

        rig.click(&["Another cup"]);
        lose(&mut rig, &[KeyE]);
        go_to_table(&mut rig);
        assert_eq!(["Clover", "Pepper"].map(|name| points(&rig, name)), [2, 1]);
    });
}

#[test]
fn people_come_and_go_at_the_table_and_a_tie_gets_a_deciding_round() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        go_to_table(&mut rig);
        // Ginger joins by her button, and Pepper sits a match out.
        rig.tap(&[KeyO]);
        rig.click(&["Who is playing?"]);
        rig.tap(&[KeyQ, Escape]);
        rig.assert_says("Away");
        rig.click(&["Play it!"]);
        lose(&mut rig, &[KeyO]);
        go_to_table(&mut rig);
        assert_eq!(["Clover", "Pepper", "Ginger"].map(|name| points(&rig, name)), [3, 2, 1]);

        // Pepper is back, in another seat.
        rig.tap(&[KeyE]);
        rig.click(&["Play it!"]);
        lose(&mut rig, &[KeyO, Space]);
        go_to_table(&mut rig);
        rig.assert_says("Of Clover and Pepper, whoever does best takes the cup.");
        assert!(has_own_ground(&rig, "whoever does best"));

        // Ginger wins both deciding rounds, but is not playing for the cup.
        rig.click(&["Play it!"]);
        rig.frames(4);
        [Space, KeyE].into_iter().for_each(|key| rig.key_down(key));
        lose(&mut rig, &[]);
        [Space, KeyE].into_iter().for_each(|key| rig.key_up(key));
        rig.assert_says("Still a tie at the top!");
        go_to_table(&mut rig);
        rig.click(&["Play it!"]);
        lose(&mut rig, &[Space, KeyE]);
        rig.assert_says("Pepper wins the cup!");
        rig.assert_says("the deciding round between Pepper and Clover, and of them Pepper did best.");
        assert!(!rig.says("Ginger wins") && !rig.says("+1"));
        let is_contender = |name| is_noted(&rig, name, "Played for the cup");
        assert_eq!(["Clover", "Pepper", "Ginger"].map(is_contender), [true, true, false]);
        go_to_table(&mut rig);
        rig.assert_says("Pepper wins the cup!");
    });
}

#[test]
fn of_two_with_one_name_the_one_who_has_left_gets_the_number() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        go_to_table(&mut rig);
        // Pepper leaves, and a newcomer steps back from Ginger to Pepper.
        rig.click(&["Who is playing?"]);
        rig.tap(&[KeyO, KeyQ, KeyCode::KeyJ, Escape]);
        assert_eq!(["Pepper", "Pepper 2"].map(|name| points(&rig, name)), [0, 2]);
        assert!(is_noted(&rig, "Pepper 2", "Away"));
    });
}

#[test]
fn the_table_marks_somebody_whose_pad_is_away() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        go_to_table(&mut rig);
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[GamepadButton::South]);
        assert!(rig.says("Ginger") && !rig.says("Away"));
        rig.connect(pad, GamepadConnection::Disconnected);
        rig.frames(2);
        let is_covered = |name| is_noted(&rig, name, "Away, so a bot will cover");
        assert_eq!(["Clover", "Pepper", "Ginger"].map(is_covered), [false, false, true]);
    });
}

#[test]
fn p_leads_to_the_code_for_phones_and_going_back_keeps_the_cup() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        for screen in [Screen::Results, Screen::Standings] {
            rig.tap(&[KeyP]);
            assert_eq!(rig.screen(), Screen::Phones);
            rig.tap(&[Escape, Escape]);
            assert_eq!(rig.screen(), screen);
            if screen == Screen::Results {
                rig.assert_says("P to add phones");
                go_to_table(&mut rig);
            }
        }
        assert_eq!(points(&rig, "Pepper"), 2);
    });
}

#[test]
fn a_latecomer_joins_the_smallest_team_and_can_leave_it_in_the_line_up() {
    isolated(|| {
        let teams = "teams = { keys1 = 1, keys2 = 2 }, bots = [{ skill = 'idle', team = 1 }]";
        Folder::Settings.write("players.toml", b"profiles.keys3.bunny = 'sky'").unwrap();
        let mut rig = start(&THREE_BATTLES.replace("bots = []", teams));
        lose(&mut rig, &[KeyE]);
        go_to_table(&mut rig);
        rig.tap(&[KeyO]);
        rig.click(&["Line-up"]);
        rig.click_in_row(&[("Sky", "Team 2"), ("Sky", "Team 3"), ("Sky", "Team 4")]);
        rig.click(&["Done", "Play it!"]);
        assert_eq!(rig.show().scene().unwrap().setup.seats[2].team, None);
    });
}

#[test]
fn a_second_press_on_the_results_does_not_skip_the_table() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        rig.tap(&[Space, KeyE, Enter]);
        assert_eq!(rig.screen(), Screen::Standings);
    });
}

#[test]
fn starting_a_match_again_keeps_the_table_and_a_finished_one_stands() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        lose(&mut rig, &[Space]);
        go_to_table(&mut rig);
        rig.click(&["Play it!"]);
        let setup = rig.show().scene().unwrap().setup.clone();
        rig.tap(&[Escape]);
        rig.rest();
        rig.click(&["Start again", "Yes, start again"]);
        rig.frames(4);
        assert_eq!(*rig.show().scene().unwrap().setup, setup);

        rig.tap(&[Space]);
        rig.run_until(|rig| rig.show().driver().unwrap().journal().state().is_over());
        rig.tap(&[Escape]);
        assert!(rig.says("Paused") && !rig.says("Start again"));
        rig.tap(&[Escape]);
        lose(&mut rig, &[]);
        go_to_table(&mut rig);
        assert_eq!(["Clover", "Pepper"].map(|name| points(&rig, name)), [2, 4]);
    });
}

#[test]
fn leaving_a_cup_asks_first_in_a_match_and_at_the_table() {
    isolated(|| {
        let mut rig = start(THREE_BATTLES);
        rig.tap(&[Escape]);
        rig.rest();
        rig.click(&["Leave"]);
        rig.assert_says("Abandon the cup?");
        rig.click(&["No, play on", "Carry on"]);
        lose(&mut rig, &[Space]);
        go_to_table(&mut rig);
        rig.tap(&[Escape, Enter]);
        assert_eq!((rig.screen(), points(&rig, "Pepper")), (Screen::Standings, 2));
        rig.click(&["Leave", "Yes, abandon it"]);
        rig.frames(1);
        assert_eq!(rig.screen(), Screen::Title);
    });
}

#[test]
fn bots_stay_in_the_cup_when_somebody_joins_and_can_be_changed_at_the_table() {
    isolated(|| {
        let mut rig =
            start(&THREE_BATTLES.replace("bots = [], ", "").replace("fuse = 10", "fuse = 10, bots_alone = 60"));
        lose(&mut rig, &[Space, KeyE]);
        go_to_table(&mut rig);
        rig.tap(&[KeyO]);
        rig.click(&["Line-up"]);
        rig.click_in_row(&[("Sky", "Easy")]);
        rig.click(&["Done", "Play it!"]);
        let levels: Vec<_> = rig.show().scene().unwrap().setup.seats.iter().filter_map(|seat| seat.bot).collect();
        assert_eq!(levels, [Level::Easy, Level::Normal]);
    });
}

#[test]
fn a_cups_maze_is_one_stage_and_opens_no_others() {
    isolated(|| {
        let choices = "mode = 'cup'\ncup.without_modes = ['battle', 'chase']\nmodes.cup.rules = { countdown = 0, fuse = 10, lives = 1 }";
        let mut rig = start(&format!("{choices}\nmodes.cup.bots = []"));
        assert_eq!(rig.show().scene().unwrap().setup.rules.wins, 1);
        lose(&mut rig, &[Space, KeyE]);
        go_to_table(&mut rig);
        rig.assert_says("Next: match 2 of 5");
        assert!(!Folder::Replays.path().unwrap().with_file_name("progress.toml").exists());
    });
}

#[test]
fn the_cups_options_are_kept_after_a_restart_and_one_of_each_stays_ticked() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&["Play", "That's everyone!", "Game", "Game", "Game", "Matches", "Matches", "Maze"]);
        rig.click(&["Arenas for", "Arenas for", "Classic", "Quick", "Chaos"]);
        rig.assert_says("At least one has to stay ticked.");
        rig.click(&["Battle", "Lattice", "Bricks", "Pinwheel", "Petals", "Done"]);

        let mut rig = Rig::title();
        rig.click(&["Play", "That's everyone!"]);
        assert_eq!(["Game", "Matches"].map(|row| rig.value_of(row)), ["Cup", "7…"]);
        rig.assert_says("Chase • Fountain • Chaos");
        rig.tap(&[Enter]);
        assert_eq!(rig.show().scene().unwrap().setup.mode, Mode::Chase);
    });
}

#[test]
fn two_windows_play_a_cup_and_the_host_is_asked_before_abandoning_it() {
    #[track_caller]
    fn run_until(rigs: &mut [Rig; 2], what: &str, is_done: impl Fn(&Rig) -> bool) {
        wait_for(what, || {
            rigs.iter_mut().for_each(|rig| rig.frames(2));
            rigs.iter().all(&is_done)
        });
    }
    isolated(|| {
        Folder::Settings.write("choices.toml", THREE_BATTLES.as_bytes()).unwrap();
        let mut host = Rig::title();
        host.host();
        let link = host.words().into_iter().find(|words| words.starts_with("ws://")).unwrap().parse().unwrap();
        let options = PeerOptions { players: vec![PlayerProfile::named("Bo")], ..default() };
        let guest = Rig::new(Start::Online(Box::new(Online::enter(RoomRequest::Join(link), options).unwrap())));
        let mut rigs = [host, guest];
        rigs.iter_mut().for_each(|rig| rig.set_frame_time(Duration::from_millis(40)));
        run_until(&mut rigs, "the lobby", |rig| rig.says("Cup match 1 of 3") && rig.says(" ms"));
        rigs.iter_mut().for_each(|rig| rig.tap(&[Enter]));
        run_until(&mut rigs, "the match", |rig| rig.screen() == Screen::Match && rig.state().tick > 60);
        rigs.iter().for_each(|rig| rig.assert_says("Cup match 1 of 3 • Round 1"));
        rigs[0].key_down(Space);
        run_until(&mut rigs, "the results", |rig| rig.says("On to the table"));
        rigs[0].key_up(Space);
        wait_for("the table", || {
            for rig in &mut rigs {
                if rig.screen() == Screen::Results { rig.tap(&[Escape]) } else { rig.frames(2) }
            }
            rigs.iter().all(|rig| rig.screen() == Screen::Standings && points(rig, "Bo") == 2)
        });
        assert!(!rigs[1].says("Abandon the cup"));
        rigs[0].click(&["Abandon the cup", "Yes, abandon it"]);
        run_until(&mut rigs, "a new cup", |rig| rig.says("match 1 of 3"));
        rigs[1].assert_says("The host has abandoned the cup.");
    });
}
