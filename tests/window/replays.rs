//! The list of replays, and the viewer.

use bevy::input::ButtonState;
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use warren::game::{Screen, Start};
use warren::replay::{Journal, Playback, Replay};
use warren::sim::{Input, Inputs, Level, MatchOptions, Seat, SeatSetup, Version, resolve};
use warren::storage::{Folder, read_replay};

use crate::support::{Rig, SHAPES, isolated, recordings};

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

fn store_replays(years: std::ops::Range<u32>) {
    let bytes = recorded().to_bytes();
    years.for_each(|year| _ = Folder::Replays.write(&format!("{year}-02-03_04-05-06_battle.replay"), &bytes).unwrap());
}

#[test]
fn enter_on_a_bin_asks_and_enter_again_answers() {
    isolated(|| {
        store_replays(3000..3003);
        let mut rig = Rig::title();
        rig.click(&["Replays"]);
        rig.tap(&[ArrowRight, Enter]);
        rig.assert_says("Delete it for good?");
        rig.tap(&[Enter]);
        assert!(!rig.says("Delete it for good?"));
        assert_eq!((rig.screen(), recordings().len()), (Screen::Replays, 3));

        rig.tap(&[Enter, ArrowLeft, Enter]);
        rig.frames(1);
        rig.tap(&[Enter]);
        assert_eq!((rig.screen(), recordings().len(), rig.says("3002")), (Screen::Replays, 2, false));
        rig.assert_says("Delete it for good?");
    });
}

#[test]
fn the_focus_stays_on_its_replay_when_another_window_adds_and_deletes_some() {
    isolated(|| {
        store_replays(3000..3003);
        let mut rig = Rig::title();
        rig.click(&["Replays"]);
        rig.tap(&[ArrowDown, Enter]);
        store_replays(3003..3005);
        rig.tap(&[Escape]);
        std::fs::remove_file(&recordings()[0]).unwrap();
        rig.frames(8);
        rig.assert_says("/3001-02-03");
        assert!(!rig.says("3000") && !rig.says("Cannot be played"), "{:?}", rig.words());
    });
}

#[test]
fn a_click_that_opens_a_replay_does_not_go_on_to_drag_its_timeline() {
    isolated(|| {
        store_replays(3000..3001);
        let mut rig = Rig::title();
        rig.click(&["Replays"]);
        let window = rig.window;
        let point_at = |rig: &mut Rig, position| {
            rig.send(WindowEvent::from(CursorMoved { window, position, delta: None }));
            rig.frames(2);
        };
        let row = rig.place_of("Pepper won");
        point_at(&mut rig, row);
        rig.send_mouse_button(MouseButton::Left, ButtonState::Pressed);
        rig.frames(2);
        let timeline = vec2(800.0, rig.place_of("0:01 / 0:28").y);
        point_at(&mut rig, timeline);
        assert!(rig.state().tick < 10);

        rig.send_mouse_button(MouseButton::Left, ButtonState::Released);
        rig.send_mouse_button(MouseButton::Left, ButtonState::Pressed);
        rig.frames(2);
        point_at(&mut rig, timeline.with_x(300.0));
        assert!((300..500).contains(&rig.state().tick), "a drag that begins on the timeline seeks");
    });
}

#[test]
fn a_notice_covers_none_of_the_viewers_controls_and_goes_with_it() {
    isolated(|| {
        for size in SHAPES {
            let mut rig = watch();
            rig.resize(size.x, size.y);
            rig.set_frame_time(std::time::Duration::from_millis(200));
            rig.run_until(|rig| rig.state().is_over());
            rig.click(&["Take over"]);
            let area_of =
                |words: &str| rig.canvas().captions().iter().find(|it| it.words.starts_with(words)).unwrap().area;
            let notice = area_of("The match is over here");
            for covered in ["Take over", "Leave", "1×", "0:28 /", "Ada", "Pepper"] {
                assert!(notice.intersect(area_of(covered)).is_empty(), "{covered} at {size}");
            }
            rig.click(&["Leave"]);
            assert_eq!((rig.screen(), rig.says("The match is over here")), (Screen::Replays, false));
        }
    });
}

#[test]
fn a_take_over_keeps_its_simulation_version_and_a_restart_gets_the_newest() {
    isolated(|| {
        let replay = read_replay("replays/maze-world-3.replay".as_ref()).unwrap();
        let setup = replay.setup.clone();
        assert_ne!(setup.version, Version::NEWEST);
        let mut rig = Rig::new(Start::Watch(Playback::open(replay).unwrap()));
        rig.click(&["Take over", "Clover"]);
        rig.tap(&[Escape]);
        rig.rest();
        rig.click(&["Start again", "Yes, start again"]);
        drop(rig);
        let setups: Vec<_> = recordings().iter().map(|path| read_replay(path).unwrap().setup).collect();
        assert_eq!(setups, [setup.clone(), setup.rematch().into()]);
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
