//! The list of replays, and the viewer.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::replay::{Journal, Playback, Replay};
use warren::sim::{Input, Inputs, Level, MatchOptions, Seat, SeatSetup, resolve};
use warren::storage::{Folder, read_replay};

use crate::support::{Rig, isolated, recordings};

/// A whole match, which the second seat wins when the first has blown itself up.
fn recorded() -> Journal {
    let (seats, rules) = (vec![SeatSetup::human("Ada"), SeatSetup::bot(Level::Idle)], vec!["wins=1".parse().unwrap()]);
    let mut journal = Journal::new(MatchOptions { seats, rules, ..default() }.build().unwrap().into());
    while !journal.state().is_over() {
        let mut inputs = Inputs::AUTOPILOT;
        inputs[Seat::new(0)] = if journal.ticks() == 1500 { Input::BOMB } else { Input::empty() };
        journal.push(resolve(journal.state(), journal.setup(), inputs));
    }
    journal
}

fn watch() -> Rig {
    Rig::new(Start::Watch(Playback::open(Replay::from_bytes(&recorded().to_bytes()).unwrap()).unwrap()))
}

#[test]
fn a_list_of_five_thousand_shows_the_newest_and_pages_to_the_oldest() {
    isolated(|| {
        let (bytes, folder) = (recorded().to_bytes(), Folder::Replays.create().unwrap());
        for year in 3000..8000 {
            std::fs::write(folder.join(format!("{year}-02-03_04-05-06_battle.replay")), &bytes).unwrap();
        }
        let mut rig = Rig::title();
        rig.click(&["Replays"]);
        for words in ["3 Feb 7999, 04:05", "Battle, 0:28", "Ada and Pepper", "Pepper won"] {
            rig.assert_says(words);
        }
        rig.tap(&[PageUp]);
        rig.assert_says("3 Feb 3000");
        rig.tap(&[Enter]);
        assert_eq!(rig.screen(), Screen::Viewer);
    });
}

#[test]
fn a_damaged_replay_says_where_and_is_deleted_only_when_that_is_confirmed() {
    isolated(|| {
        let mut bytes = recorded().to_bytes();
        let middle = bytes.len() - 50;
        bytes[middle] ^= 1;
        Folder::Replays.write("dented.replay", &bytes).unwrap();
        let mut rig = Rig::title();
        rig.click(&["Replays", "Cannot be played"]);
        rig.assert_says("dented.replay: damaged at byte");
        rig.tap(&[Enter, ArrowRight, Enter, Enter]);
        assert_eq!(recordings().len(), 1);
        rig.tap(&[Enter, ArrowLeft, Enter]);
        assert_eq!(recordings().len(), 0);
    });
}

#[test]
fn the_viewer_pauses_steps_and_seeks_both_ways() {
    isolated(|| {
        let mut rig = watch();
        rig.frames(100);
        rig.tap(&[Enter]);
        let tick = rig.state().tick;
        rig.frames(10);
        rig.tap(&[ArrowRight, Enter, Enter, ArrowLeft, ArrowLeft, Enter]);
        assert_eq!(rig.state().tick, tick + 1);
        rig.tap(&[ArrowUp, ArrowRight, ArrowRight, ArrowRight, ArrowLeft]);
        assert_eq!(rig.state().tick, tick + 601);

        rig.click_at(vec2(300.0, rig.place_of("0:12 / 0:28").y));
        let (journal, tick) = (recorded(), rig.state().tick as usize);
        assert!((300..500).contains(&tick));
        let again = Journal::from_inputs(journal.setup().clone(), &journal.inputs()[..tick]);
        assert_eq!(rig.state().checksum(), again.state().checksum());
    });
}

#[test]
fn the_viewer_plays_from_a_quarter_to_sixteen_times_as_fast() {
    isolated(|| {
        for (steps_right, label, ticks) in [(3, "¼×", 15), (4, "16×", 960)] {
            let mut rig = watch();
            rig.tap(&vec![ArrowRight; steps_right]);
            rig.tap(&[Enter; 5]);
            rig.assert_says(label);
            let start = rig.state().tick;
            rig.frames(60);
            assert!((rig.state().tick - start).abs_diff(ticks) <= 1);
        }
    });
}

#[test]
fn taking_over_plays_on_from_that_tick_as_a_new_recording() {
    isolated(|| {
        let mut rig = watch();
        rig.frames(400);
        rig.click(&["Take over"]);
        let tick = rig.state().tick as usize;
        rig.click(&["Pepper"]);
        rig.key_down(ArrowUp);
        rig.run_until(|rig| rig.state().tick as usize == tick + 100);
        drop(rig);

        let replay = read_replay(&recordings()[0]).unwrap();
        replay.verify().unwrap();
        assert_eq!(replay.inputs[..tick], recorded().inputs()[..tick]);
        assert!(replay.inputs[tick..].iter().all(|it| it.0[0].contains(Input::AUTOPILOT) && it.0[1] == Input::UP));
    });
}
