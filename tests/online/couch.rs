//! The driver on one machine.

use std::sync::Arc;
use std::time::Duration;

use warren::replay::Journal;
use warren::rollback::{Driver, TICK};
use warren::sim::{Input, MatchOptions, Seat, SeatSetup};
use warren::storage::{Record, read_replay};

const ADA: Seat = Seat::new(0);

fn couch(record: Record) -> Driver {
    let options = MatchOptions {
        seats: vec![SeatSetup::human("Ada"), SeatSetup::human("Bo")],
        rules: vec!["countdown=0".parse().unwrap()],
        ..MatchOptions::default()
    };
    let mut driver = Driver::couch(Journal::new(Arc::new(options.build().unwrap())), record);
    driver.setup().all_seats().iter().for_each(|seat| driver.hold(seat, Input::empty()));
    driver
}

#[test]
fn speed_is_the_same_at_any_refresh_rate() {
    for hertz in [7, 30, 60, 144, 240] {
        let mut driver = couch(Record::Off);
        (0..10 * hertz).for_each(|_| _ = driver.advance(Duration::from_secs(1) / hertz));
        assert!((599..=600).contains(&driver.state().tick), "{} ticks at {hertz} Hz", driver.state().tick);
    }
}

#[test]
fn a_tap_shorter_than_a_tick_counts() {
    let mut driver = couch(Record::Off);
    driver.advance(TICK);
    driver.hold(ADA, Input::BOMB);
    driver.advance(TICK / 4);
    driver.hold(ADA, Input::empty());
    driver.advance(TICK * 2);
    assert_eq!(
        driver.journal().inputs().iter().map(|it| it[ADA]).collect::<Vec<_>>(),
        ["-", "B", "-"].map(|it| it.parse().unwrap())
    );
    assert_eq!(driver.state().arena.bombs.len(), 1);
}

#[test]
fn the_recording_is_never_more_than_a_second_behind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut driver = couch(Record::File(file.path().into()));
    (0..150).for_each(|_| _ = driver.advance(TICK));
    let so_far = read_replay(file.path()).unwrap();
    assert_eq!((so_far.ticks(), so_far.complete), (120, false));

    let checksum = driver.state().checksum();
    drop(driver);
    let whole = read_replay(file.path()).unwrap();
    assert_eq!((whole.verify().unwrap().checksum(), whole.complete), (checksum, true));
}

#[test]
fn a_recording_that_cannot_be_written_gets_a_notice_and_the_match_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = couch(Record::File(folder.path().join("missing/match.replay")));
    driver.advance(TICK * 10);
    assert!(driver.drain_notices()[0].to_string().contains("not being recorded"));
    assert_eq!(driver.state().tick, 10);
}
