//! What all commands share: help, wrong calls and closed pipes.

use crate::folder::{Folder, assert_has, text};

#[test]
fn help_has_examples_and_completions_know_the_commands() {
    let folder = Folder::new();
    assert_has(&folder.prints("--help"), "Examples:");
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&folder.prints(&format!("completions {shell}")), "tournament");
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("simulate", "simulate"),
        ("sim", "<SCENARIO>"),
        ("replay verify", "<FILES>"),
        ("map show --players 9", "2..=8"),
        ("tournament", "--rounds"),
        ("tournament --rounds 1 --mode race", "battle, maze, chase"),
        ("tournament --rounds 1 --bots hard,clever", "idle, easy, normal, hard"),
        ("tournament --rounds 1 --rule fuse", "NAME=VALUE"),
        ("tournament --rounds 1 --rule fuze=1", "there is no rule `fuze`"),
        ("tournament --rounds 1 --rule speed=300", "from 0 to 256"),
        ("tournament --rounds 1 --mode chase --bots idle,idle,idle,idle,idle,idle,idle,idle,idle", "2 to 8 players"),
        ("tournament --rounds 1 --bots idle,idle --teams 1,1", "two sides"),
        ("tournament --rounds 1 --bots idle,idle --teams 1,2,1", "3 teams for 2 players"),
    ] {
        assert_has(&folder.fails(2, arguments), cause);
    }
}

#[test]
fn a_closed_pipe_is_no_failure_and_hides_none() {
    let folder = Folder::with("a.toml", "ticks = 600");
    folder.prints("sim a.toml --record a.replay");
    folder.write("b.toml", "ticks = 600\nseed = 1");
    folder.prints("sim b.toml --record b.replay");
    let unread = |arguments| {
        let (_, closed) = std::io::pipe().unwrap();
        let output = folder.command(arguments).stdout(closed).output().unwrap();
        (output.status.code(), text(output.stderr))
    };
    for arguments in [
        "--help",
        "completions bash",
        "map show",
        "sim a.toml",
        "sim a.toml --trace",
        "sim a.toml --stdin",
        "replay info a.replay",
        "replay trace a.replay",
        "replay verify a.replay",
        "replay diff a.replay a.replay",
        "tournament --rounds 1 --bots idle,idle --rule round_ticks=1",
    ] {
        assert_eq!(unread(arguments), (Some(0), String::new()), "{arguments}");
    }
    for arguments in ["replay verify a.replay a.toml", "replay diff a.replay b.replay"] {
        assert_eq!(unread(arguments).0, Some(1), "{arguments}");
    }
}

#[test]
fn a_recording_that_cannot_be_written_is_a_failure() {
    let folder = Folder::with("a.toml", "ticks = 1");
    assert_has(&folder.fails(1, "sim a.toml --record missing/a.replay"), "missing/a.replay: ");
}
