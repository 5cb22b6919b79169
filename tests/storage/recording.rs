//! Recording to a path that the user gave.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::sync::Barrier;
use std::{fs, thread};

use tempfile::tempdir;
use warren::storage::{FileError, FileFault, Record, Recording, check_recordable, read_replay, write_replay};

use crate::journal;
use crate::namespace::succeed;

type Writer = fn(&Path, usize) -> Result<(), FileError>;

/// Both ways to write a replay: as it is played, and afterwards.
const WRITERS: [Writer; 2] = [
    |path, ticks| Recording::start(&Record::File(path.into()), &journal(0))?.unwrap().finish(&journal(ticks)),
    |path, ticks| write_replay(path, &journal(ticks)),
];

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

fn ticks_of(path: &Path) -> u32 {
    read_replay(path).unwrap().ticks()
}

#[test]
fn older_replays_are_kept_beside_the_new_one() {
    for write in WRITERS {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("match.2.replay"), "notes").unwrap();
        (1..=3).for_each(|ticks| write(&folder.path().join("match.replay"), ticks).unwrap());
        let kept = ["match.1.replay", "match.3.replay", "match.replay"];
        assert_eq!(kept.map(|name| ticks_of(&folder.path().join(name))), [1, 2, 3]);
        assert_eq!(fs::read(folder.path().join("match.2.replay")).unwrap(), b"notes");
    }
}

#[test]
fn a_replay_that_a_crash_cut_short_is_kept_too() {
    let folder = tempdir().unwrap();
    let (path, stump) = (folder.path().join("match.replay"), &journal(0).to_bytes()[..11]);
    fs::write(&path, stump).unwrap();
    write_replay(&path, &journal(5)).unwrap();
    assert_eq!(fs::read(folder.path().join("match.1.replay")).unwrap(), stump);
}

#[test]
fn any_other_file_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let (path, link) = (folder.path().join("notes.replay"), folder.path().join("link"));
    fs::write(&path, "notes").unwrap();
    symlink(&path, &link).unwrap();
    for path in [&path, &link] {
        for outcome in [check_recordable(path), WRITERS[0](path, 1), WRITERS[1](path, 1)] {
            assert_eq!(outcome.unwrap_err().cause_as(), Some(&FileFault::WouldBeDestroyed));
        }
    }
    assert_eq!(fs::read(&path).unwrap(), b"notes");
    assert_eq!(names_in(folder.path()), ["link", "notes.replay"]);
}

#[test]
fn the_check_changes_nothing_and_refuses_what_recording_would() {
    let folder = tempdir().unwrap();
    let older = folder.path().join("older.replay");
    write_replay(&older, &journal(7)).unwrap();
    check_recordable(&older).unwrap();
    check_recordable(&folder.path().join("new.replay")).unwrap();
    assert_eq!((names_in(folder.path()), ticks_of(&older)), (vec!["older.replay".into()], 7));

    for path in [folder.path().into(), folder.path().join("nowhere/new.replay"), older.join("new.replay")] {
        let (foreseen, met) = (check_recordable(&path).unwrap_err(), write_replay(&path, &journal(1)).unwrap_err());
        assert_eq!(foreseen.to_string(), met.to_string());
    }
}

#[test]
fn an_empty_file_a_device_and_a_pipe_are_written_to() {
    let folder = tempdir().unwrap();
    let [empty, pipe] = ["empty", "pipe"].map(|name| folder.path().join(name));
    fs::write(&empty, "").unwrap();
    succeed(Command::new("mkfifo").arg(&pipe));
    let piped = thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        for path in [&empty, Path::new("/dev/null"), &pipe] {
            check_recordable(path).unwrap();
            WRITERS[0](path, 90).unwrap();
        }
        reader.join().unwrap()
    });
    assert_eq!([piped, fs::read(&empty).unwrap()], [journal(90).to_bytes(), journal(90).to_bytes()]);
    assert_eq!(names_in(folder.path()), ["empty", "pipe"]);
}

#[test]
fn a_link_stays_a_link_to_the_newest_replay() {
    let folder = tempdir().unwrap();
    let link = folder.path().join("latest");
    symlink("match.replay", &link).unwrap();
    (1..=2).for_each(|ticks| write_replay(&link, &journal(ticks)).unwrap());
    assert!(link.is_symlink());
    assert_eq!([ticks_of(&folder.path().join("match.1.replay")), ticks_of(&link)], [1, 2]);
}

#[test]
fn recordings_that_start_at_one_instant_on_one_path_are_all_kept() {
    const PLAYERS: usize = 8;
    for _ in 0..50 {
        let (folder, barrier) = (tempdir().unwrap(), Barrier::new(PLAYERS));
        let record = |ticks| {
            let journal = journal(ticks);
            barrier.wait();
            write_replay(&folder.path().join("match.replay"), &journal).unwrap();
        };
        thread::scope(|scope| (0..PLAYERS).for_each(|ticks| _ = scope.spawn(move || record(ticks))));
        let mut kept: Vec<_> = names_in(folder.path()).iter().map(|it| ticks_of(&folder.path().join(it))).collect();
        kept.sort();
        assert_eq!(kept, Vec::from_iter(0..PLAYERS as u32));
    }
}

#[test]
fn sim_does_not_record_over_its_own_scenario() {
    let folder = tempdir().unwrap();
    let scenario = "ticks = 10\n[[player]]\n[[player]]\n";
    fs::write(folder.path().join("s.toml"), scenario).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    let output = command.args(["sim", "s.toml", "--record", "s.toml"]).current_dir(&folder).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("s.toml: this file is not a replay"));
    assert_eq!(fs::read_to_string(folder.path().join("s.toml")).unwrap(), scenario);
}
