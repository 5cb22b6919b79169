//! What a run of Maze earns, and what one that is taken over does not.

use std::time::Duration;

use bevy::prelude::KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space};
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::lobby::{PlayerProfile, RoomOptions};
use warren::online::{Hosting, Online, PeerOptions, RoomRequest};
use warren::replay::{Journal, Playback, Replay};
use warren::sim::{Inputs, Level, MatchOptions, Mode, Phase, PlacedBomb, SeatSetup, Setup, resolve};
use warren::storage::{Folder, Record, read_replay};

use crate::support::{Rig, isolated};

/// A run whose first two stages clear themselves: in each, a bomb of the stage's own lies under its only enemy.
fn easy_run(first_stage: u8) -> (MatchOptions, Setup) {
    let options = MatchOptions { mode: Mode::Maze, seats: vec![SeatSetup::default()], first_stage, ..default() };
    let mut setup = options.build().unwrap();
    for stage in &mut setup.stages[..2] {
        stage.map = "S#.".parse().unwrap();
        stage.enemies.truncate(1);
        let at = stage.map.walkable().iter().last().unwrap();
        (stage.enemies[0].at, stage.items) = (at, Vec::new());
        stage.bombs = vec![PlacedBomb { at, fuse: Some(120), range: Some(1), owner: None }];
    }
    (options, setup)
}

/// The first stage of an [`easy_run`], as a bot played it.
fn easy_replay(first_stage: u8) -> Replay {
    let mut journal = Journal::new(easy_run(first_stage).1.into());
    while journal.state().round == 0 {
        journal.push(resolve(journal.state(), journal.setup(), Inputs::AUTOPILOT));
    }
    Replay::from_bytes(&journal.to_bytes()).unwrap()
}

/// Takes the first seat of `replay` over at the last tick that `is_wanted`.
fn take_over(replay: &Replay, is_wanted: impl Fn(&warren::sim::State) -> bool) -> Rig {
    let mut playback = Playback::open(replay.clone()).unwrap();
    let mut tick = None;
    while playback.step(&mut |_| {}) {
        tick = is_wanted(playback.state()).then_some(playback.state().tick).or(tick);
    }
    // The viewer plays on for a few frames before the clicks come.
    playback.seek(tick.expect("the replay has such a tick") - 8);
    let mut rig = Rig::new(Start::Watch(playback));
    rig.click(&["Take over", "Clover"]);
    assert!(rig.screen() == Screen::Match && is_wanted(rig.state()));
    rig.set_frame_time(Duration::from_millis(200));
    rig
}

/// Has the person blow themselves up until the run is over.
fn lose(rig: &mut Rig) {
    for _ in 0..5000 {
        if rig.screen() == Screen::Match {
            rig.tap(&[Space]);
        }
    }
    assert_eq!(rig.screen(), Screen::Results);
}

/// The furthest stage that is stored as cleared, and the points and the stage of each row.
fn stored() -> (i64, Vec<[i64; 2]>) {
    let file: toml::Table = Folder::Data.read_text("progress.toml").unwrap_or_default().parse().unwrap();
    let rows = file.get("score").and_then(toml::Value::as_array).into_iter().flatten();
    let rows = rows.map(|row| ["points", "stage"].map(|key| row[key].as_integer().unwrap()));
    (file.get("cleared").and_then(toml::Value::as_integer).unwrap_or(0), rows.collect())
}

#[test]
fn a_cleared_stage_and_its_score_are_remembered() {
    isolated(|| {
        let (options, setup) = easy_run(2);
        let mut rig = Rig::new(Start::Play(Box::new(options), setup, Record::Off));
        rig.set_frame_time(Duration::from_millis(200));
        rig.run_until(|rig| rig.state().round == 2);
        lose(&mut rig);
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

#[test]
fn the_end_of_a_stage_that_others_played_earns_nothing() {
    isolated(|| {
        let replay = read_replay("replays/maze-world-3.replay".as_ref()).unwrap();
        for phase in [Phase::Running, Phase::Decided, Phase::Decided] {
            let mut rig = take_over(&replay, |state| state.phase.get() == phase && state.phase_ticks > 20);
            let round = rig.state().round;
            rig.run_until(|rig| rig.state().round > round || rig.state().is_over());
            assert!(rig.state().score > 5000);
            assert_eq!(stored(), (0, vec![]), "after a take-over while {phase:?}");
        }
    });
}

#[test]
fn a_stage_that_is_played_after_a_take_over_earns_its_own_points_in_one_row() {
    isolated(|| {
        let mut rig = take_over(&easy_replay(0), |state| state.phase.get() == Phase::Running);
        rig.run_until(|rig| rig.state().round == 1);
        assert_eq!(stored(), (0, vec![]));
        let inherited = rig.state().score;
        rig.run_until(|rig| rig.state().round == 2);
        lose(&mut rig);
        let own = rig.state().score - inherited;
        assert!(inherited > 0 && own > 0);
        rig.assert_says(&format!("{own} of them yours"));
        assert_eq!(stored(), (0, vec![[own.into(), 3]]));
    });
}

#[test]
fn a_stage_that_is_taken_over_at_its_start_counts_but_opens_none_before_it() {
    isolated(|| {
        for (first_stage, cleared, rows) in [(1, 0, 1), (0, 2, 2), (1, 3, 3)] {
            let is_counting_down =
                |state: &warren::sim::State| state.phase.get() == Phase::Countdown && state.round == 0;
            let mut rig = take_over(&easy_replay(first_stage), is_counting_down);
            rig.run_until(|rig| rig.state().round == 2);
            lose(&mut rig);
            let (stored_cleared, stored_rows) = stored();
            assert_eq!((stored_cleared, stored_rows.len()), (cleared, rows));
            assert!(stored_rows.contains(&[rig.state().score.into(), i64::from(first_stage) + 3]), "{stored_rows:?}");
        }
    });
}

#[test]
fn a_demo_that_is_handed_back_to_its_bots_earns_nothing() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.wait_for_demo(Mode::Maze);
        rig.tap(&[Space]);
        rig.run_until(|rig| rig.state().phase.get() == Phase::Running);
        rig.tap(&[Escape]);
        rig.click(&["Hand Clover back"]);
        rig.run_until(|rig| rig.state().outcome().is_some());
        assert!(rig.state().score > 0);
        assert_eq!(stored(), (0, vec![]));
    });
}

#[test]
fn an_online_run_has_one_row_however_many_windows_have_played_it() {
    isolated(|| {
        let stored_after_each = [(); 2].map(|()| {
            let options = MatchOptions { mode: Mode::Maze, seats: vec![SeatSetup::bot(Level::Hard)], ..default() };
            let request = RoomRequest::Host(Hosting { room: RoomOptions { options, ..default() }, ..default() });
            let online =
                Online::enter(request, PeerOptions { players: vec![PlayerProfile::named("Ada")], ..default() });
            let mut rig = Rig::new(Start::Online(Box::new(online.unwrap())));
            rig.wait_for_lobby();
            rig.click(&["Ready!"]);
            rig.run_until(|rig| rig.show().driver().is_some_and(|it| it.journal().state().outcome().is_some()));
            stored()
        });
        assert_eq!((stored_after_each[0].1.len(), &stored_after_each[0]), (1, &stored_after_each[1]));
    });
}
