//! GGRS's sync test, through the real driver: every tick is rolled back and simulated again, and must come out alike.

use std::sync::Arc;

use warren::replay::{Journal, Replay, ReplayError};
use warren::rollback::{Driver, TICK};
use warren::sim::{Input, Inputs, Level, MatchOptions, Mode, Preset, SeatSetup};

const DISTANCE: usize = 7;

fn bot_match(mode: Mode) -> Driver {
    let seats = [Level::Hard, Level::Normal, Level::Easy].map(SeatSetup::bot).to_vec();
    let mut options = MatchOptions { mode, seats, preset: Preset::Chaos, ..MatchOptions::default() };
    options.make_endless();
    Driver::sync_test(Journal::new(Arc::new(options.build().unwrap())), DISTANCE)
}

fn run(driver: &mut Driver, ticks: u32) {
    (0..ticks).for_each(|_| _ = driver.advance(TICK));
}

#[test]
fn bots_come_out_alike_in_every_mode() {
    for mode in Mode::ALL {
        let mut driver = bot_match(mode);
        run(&mut driver, 1500);
        assert_eq!((driver.state().tick, driver.counts().mismatches), (1500, 0));
        assert!(driver.counts().rollbacks > 1400 && driver.counts().deepest_rollback == DISTANCE);
    }
}

/// Between them, these have every item and every enemy.
#[test]
fn the_recorded_matches_come_out_alike() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/replays")).unwrap().collect();
    assert!(files.len() >= Mode::ALL.len());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replay = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let mut driver = Driver::sync_test(Journal::new(replay.setup.clone()), DISTANCE);
        // People hold the buttons that bots held, so that no bot runs. That changes a match in which bots were hurried.
        let held: Vec<_> =
            replay.inputs.iter().map(|inputs| Inputs(inputs.0.map(|it| it - Input::AUTOPILOT))).collect();
        for inputs in &held {
            replay.setup.all_seats().iter().for_each(|seat| driver.hold(seat, inputs[seat]));
            driver.advance(TICK);
        }
        assert_eq!(driver.counts().mismatches, 0, "{}", path.display());
        let straight = Journal::from_inputs(replay.setup.clone(), &held);
        assert_eq!(driver.state().checksum(), straight.state().checksum(), "{}", path.display());
    }
}

#[test]
fn a_corrupted_state_fails_it() {
    let mut driver = bot_match(Mode::Battle);
    driver.corrupt(100);
    run(&mut driver, 99);
    assert_eq!(driver.counts().mismatches, 0);
    run(&mut driver, 20);
    assert!(driver.counts().mismatches > 0);
}

#[test]
fn each_event_comes_once_however_often_its_tick_is_simulated() {
    let (mut driver, mut heard, mut happened) = (bot_match(Mode::Battle), Vec::new(), Vec::new());
    for _ in 0..900 {
        driver.advance(TICK);
        heard.extend(driver.drain_events());
    }
    run(&mut driver, DISTANCE as u32);
    let replay = Replay::from_bytes(&driver.journal().to_bytes()).unwrap();
    let played = replay.play(|_, events| {
        happened.extend_from_slice(events);
        Ok::<_, ReplayError>(())
    });
    played.unwrap();
    assert!(heard.len() > 20);
    assert_eq!(heard, happened);
}
