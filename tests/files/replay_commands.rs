//! `warren replay`.

use serde_json::json;

use crate::folder::{Folder, assert_has, json_lines, text};

/// Records 200 ticks as `NAME.replay`, and returns the last digest.
fn record(folder: &Folder, name: &str, seed: u32, inputs: &str) -> serde_json::Value {
    let players = format!("player = [{{ name = 'Ada', inputs = '{inputs}' }}, {{ bot = 'idle' }}]");
    folder.write("a.toml", format!("ticks = 200\nseed = {seed}\nrules.countdown = 0\n{players}"));
    folder.json(&format!("sim a.toml --record {name}.replay"))["digest"].take()
}

#[test]
fn verify_and_info_give_the_length_and_the_last_digest() {
    let folder = Folder::new();
    let expected = json!({ "ticks": 200, "digest": record(&folder, "a", 7, "R*9"), "complete": true });
    assert_eq!(folder.json("replay verify a.replay --json"), expected);
    assert_eq!(folder.json("--json replay info a.replay"), expected);
    assert_has(&folder.prints("replay verify a.replay"), "a.replay: ok, 200 ticks");
    let info = folder.prints("replay info a.replay");
    ["battle", "seed      7", "0:03 (200 ticks)", "Ada", "idle bot"].iter().for_each(|part| assert_has(&info, part));
}

#[test]
fn verify_keeps_the_order_of_its_files_on_any_number_of_cores() {
    let folder = Folder::new();
    let digests: Vec<_> = (0..12).map(|seed| record(&folder, &seed.to_string(), seed, "-")).collect();
    let files: String = (0..12).map(|seed| format!(" {seed}.replay")).collect();
    for threads in ["1", "5"] {
        let mut command = folder.command(&format!("replay verify --json {files}"));
        let lines = json_lines(&text(command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout));
        assert!(lines.iter().map(|line| &line["digest"]).eq(&digests));
    }
}

#[test]
fn a_file_that_was_cut_short_passes_and_agrees_with_the_whole() {
    let folder = Folder::new();
    record(&folder, "a", 7, "R*9");
    let whole = folder.read("a.replay");
    folder.write("cut.replay", &whole[..whole.len() - 10]);
    assert_has(&folder.prints("replay verify cut.replay"), "ok, 180 ticks");
    assert_eq!(folder.json("replay info --json cut.replay")["complete"], false);
    assert_has(
        &folder.prints("replay diff cut.replay a.replay"),
        "the 180 ticks that they share agree; a.replay goes on",
    );
    assert!(folder.prints("replay trace a.replay").starts_with(&folder.prints("replay trace cut.replay")));
}

#[test]
fn a_damaged_file_is_refused_by_each_command_and_the_others_are_still_verified() {
    let folder = Folder::new();
    record(&folder, "a", 7, "R*9");
    let mut bytes = folder.read("a.replay");
    *bytes.iter_mut().nth_back(12).unwrap() ^= 1;
    folder.write("bad.replay", bytes);
    for command in ["verify", "info", "trace", "diff a.replay"] {
        let error = folder.fails(1, &format!("replay {command} bad.replay"));
        assert_has(&error, "bad.replay: damaged at byte ");
        assert_has(&error, "after tick 180");
    }
    let output = folder.run("replay verify bad.replay a.replay a.toml", b"");
    assert_eq!(output.status.code(), Some(1));
    assert_has(&text(output.stdout), "a.replay: ok");
    assert_has(&text(output.stderr), "a.toml: not a Warren replay");
}

#[test]
fn diff_names_the_first_difference() {
    let folder = Folder::new();
    for (name, seed, inputs) in [("a", 7, "R*99"), ("same", 7, "R*99"), ("later", 7, "R*70 UB"), ("other", 8, "R*99")] {
        record(&folder, name, seed, inputs);
    }
    assert_has(&folder.prints("replay diff a.replay same.replay"), "all 200 ticks agree");
    for (name, verdict) in [("later", "tick 71: `R bot:-` against `UB bot:-`"), ("other", "the setups differ")] {
        let output = folder.run(&format!("replay diff a.replay {name}.replay"), b"");
        assert_eq!(output.status.code(), Some(1));
        assert_has(&text(output.stdout), verdict);
    }
}
