//! The order of the replays in the data folder.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::{env, thread};

use jiff::Timestamp;
use jiff::tz::{TimeZone, offset};
use warren::storage::{Folder, Record, Recording, date_of, list_replays, read_replay};

use crate::journal;
use crate::namespace::{isolated, succeed};

const TOKYO: &str = "JST-9";

/// A replay called `name`, which was last written to at the time `modified`.
fn replay(name: &str, modified: &str) -> PathBuf {
    let path = Folder::Replays.write(name, &journal(1).to_bytes()).unwrap();
    File::open(&path).unwrap().set_modified(modified.parse::<Timestamp>().unwrap().try_into().unwrap()).unwrap();
    path
}

#[test]
fn replays_are_newest_first_whichever_zone_and_release_named_them() {
    isolated(|| {
        let oldest_first = [
            // Released names whose files were copied later, the newer one first.
            replay("2025-01-01_10-00-00_battle.replay", "2026-09-01T00:00:09Z"),
            replay("2025-01-01_11-00-00_battle.replay", "2026-09-01T00:00:01Z"),
            // Released names from Tokyo, and an hour later from Los Angeles.
            replay("2026-05-18_01-00-00_battle.replay", "2026-05-17T16:03:00Z"),
            replay("2026-05-17_10-00-00_maze.replay", "2026-05-17T17:03:00Z"),
            replay("2026-05-17_18-00-00Z_chase.replay", "2026-09-01T00:00:00Z"),
            replay("from a friend.REPLAY", "2026-05-17T19:00:00Z"),
            // Two in one second.
            replay("2026-05-17_20-00-00Z_maze.replay", "2026-05-17T20:00:00.2Z"),
            replay("2026-05-17_20-00-00Z_battle.replay", "2026-05-17T20:04:00Z"),
        ];
        Folder::Replays.write("notes.txt", b"notes").unwrap();
        Folder::Replays.write("2026-05-17_21-00-00_battle.replay", b"").unwrap();
        assert_eq!(list_replays().unwrap(), Vec::from_iter(oldest_first.into_iter().rev()));
    });
}

#[test]
fn a_recording_is_named_in_utc_and_dated_in_local_time() {
    // In UTC the two could not be told apart, so the test runs itself again in Tokyo's zone.
    if env::var("TZ").as_deref() != Ok(TOKYO) {
        let mut again = Command::new(env::current_exe().unwrap());
        let output = succeed(again.args(["--exact", thread::current().name().unwrap()]).env("TZ", TOKYO));
        return assert!(output.contains("1 passed"), "{output}");
    }
    isolated(|| {
        let before = Timestamp::now().as_second();
        for ticks in 1..=3 {
            Recording::start(&Record::Library, &journal(0)).unwrap().unwrap().finish(&journal(ticks)).unwrap();
        }
        let paths = list_replays().unwrap();
        assert_eq!(Vec::from_iter(paths.iter().map(|path| read_replay(path).unwrap().ticks())), [3, 2, 1]);

        let made = TimeZone::fixed(offset(9)).to_timestamp(date_of(&paths[2]).unwrap()).unwrap();
        assert!((before..=Timestamp::now().as_second()).contains(&made.as_second()));
        assert!(paths[2].ends_with(made.strftime("%Y-%m-%d_%H-%M-%SZ_battle.replay").to_string()));
    });
}
