//! `warren sim`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, json_lines, text};

pub const EXAMPLE: &str = include_str!("example.toml");
const OPEN_SEATS: &str = "ticks = 40
map = 'S....#S#S...'
rules.countdown = 0
player = [{}, { inputs = 'B' }, {}]";

/// Checks that `found` has all that `expected` has. Scripts rely on these keys; more may come.
#[track_caller]
fn assert_includes(found: &Value, expected: &Value) {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().for_each(|(key, value)| assert_includes(&found[key], value));
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            found.iter().zip(expected).for_each(|(found, expected)| assert_includes(found, expected));
        }
        _ => assert_eq!(found, expected),
    }
}

#[test]
fn a_state_is_one_line_of_json() {
    let trace = json_lines(&Folder::with("a.toml", EXAMPLE).prints("sim a.toml --trace"));
    let player = json!({
        "alive": true, "cell": [1, 1], "pos": [384, 384], "lives": 1, "clock": 0, "bombs": 2, "range": 3, "speed": 16
    });
    let start = json!({
        "tick": 0,
        "outcome": null,
        "tiles": ["#######", "#S.*..#", "#.#.#.#", "#....S#", "#######"],
        "players": [player, { "cell": [5, 3] }],
        "bombs": [{ "cell": [5, 1], "owner": null, "fuse": 10, "range": 2 }],
        "flames": [],
        "items": [{ "cell": [2, 1], "kind": "range" }],
        "enemies": [{ "cell": [3, 3], "kind": "chomper", "hidden": false }],
        "clones": [],
        "events": [],
    });
    assert_includes(&trace[0], &start);
    let has = |list: &Value, value| list.as_array().unwrap().contains(&value);
    assert!(has(&trace[1]["events"], json!({ "kind": "bomb_placed", "player": 0, "cell": [1, 1] })));
    assert!(has(&trace[10]["flames"], json!([5, 1])));
    assert_eq!(["checksum", "digest"].map(|key| trace[0][key].as_str().unwrap().len()), [16, 8]);
}

#[test]
fn clones_and_hidden_mimics_are_listed() {
    let folder = Folder::with("chase.toml", "ticks = 0\nmode = 'chase'\nmap = 'S.'");
    let clone = |of| json!({ "of": of, "pos": [128, 128], "delay": 93 });
    assert_includes(&folder.json("sim chase.toml")["clones"], &json!([clone(0), clone(1)]));
    folder.write("maze.toml", "ticks = 0\nmode = 'maze'\nmap = 'S...'\nenemy = [{ at = [3, 0], kind = 'mimic' }]");
    assert_includes(&folder.json("sim maze.toml"), &json!({ "tiles": ["S..*"], "enemies": [{ "hidden": true }] }));
}

#[test]
fn a_trace_has_every_tick_from_0_and_ends_on_what_sim_prints() {
    let folder = Folder::with("a.toml", "ticks = 300\nplayer = [{ bot = 'normal' }, { bot = 'easy' }]");
    let trace = json_lines(&folder.prints("sim a.toml --trace"));
    assert!(trace.iter().map(|state| state["tick"].as_u64().unwrap()).eq(0..=300));
    assert_eq!(trace[300], folder.json("sim a.toml"));
}

#[test]
fn it_stops_when_the_match_ends() {
    let scenario = "ticks = 9999\nmap = 'S#S'\nrules = { countdown = 0, wins = 1 }\nplayer = [{ inputs = 'B' }]";
    let last = Folder::with("a.toml", scenario).json("sim a.toml");
    assert_includes(&last, &json!({ "tick": 180, "outcome": { "winners": [1] } }));
}

#[test]
fn a_map_file_is_looked_for_beside_the_scenario() {
    let folder = Folder::with("puzzles/a.toml", "ticks = 0\nmap_file = 'maps/a.txt'");
    folder.write("puzzles/maps/a.txt", "S*S");
    assert_eq!(folder.json("sim puzzles/a.toml")["tiles"], json!(["S*S"]));
}

#[test]
fn a_program_plays_the_open_seats_in_step_with_it() {
    let folder = Folder::with("a.toml", OPEN_SEATS);
    let mut child = folder.command("sim a.toml --stdin").spawn().unwrap();
    let (mut input, mut last) = (child.stdin.take().unwrap(), Value::Null);
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        last = serde_json::from_str(&line.unwrap()).unwrap();
        if last["tick"] != 40 {
            writeln!(input, "{} R", if last["players"][0]["cell"] == json!([2, 0]) { "B" } else { "R" }).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    folder
        .write("b.toml", OPEN_SEATS.replacen("{}", "{ inputs = 'R*24 B*16' }", 1).replace("{}", "{ inputs = 'R*40' }"));
    assert_eq!(last, folder.json("sim b.toml"));
}

#[test]
fn lines_from_windows_count_alike_and_the_end_of_input_ends_the_run() {
    let folder = Folder::with("a.toml", OPEN_SEATS);
    let [clean, messy] =
        ["R -\nRB L\n", "\u{feff}r\t- \r\n  br l"].map(|it| folder.run("sim a.toml --stdin", it.as_bytes()));
    assert!(clean.status.success() && clean == messy);
    assert_eq!(json_lines(&text(clean.stdout)).len(), 3);
}

#[test]
fn a_wrong_line_is_named() {
    let folder = Folder::with("a.toml", OPEN_SEATS);
    let long = [b'R'; 5000];
    for (line, cause) in
        [(&b"R"[..], "expected 2 words"), (b"R X", "'X' is not a button"), (b"\xff R", "UTF-8"), (&long, "1024 bytes")]
    {
        let output = folder.run("sim a.toml --stdin", &[b"- -\n", line, b"\n"].concat());
        assert_eq!(output.status.code(), Some(1));
        let error = text(output.stderr);
        assert_has(&error, "standard input, line 2");
        assert_has(&error, cause);
    }
}

#[test]
fn a_recording_traces_as_the_run_did() {
    let folder = Folder::with("a.toml", EXAMPLE);
    assert_eq!(folder.prints("sim a.toml --trace --record a.replay"), folder.prints("replay trace a.replay"));
}

#[test]
fn a_killed_run_leaves_a_recording_of_each_whole_second() {
    let folder = Folder::with("a.toml", "ticks = 9999");
    let mut child = folder.command("sim a.toml --stdin --record a.replay").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all("R L\n".repeat(150).as_bytes()).unwrap();
    let mut states = BufReader::new(child.stdout.take().unwrap()).lines();
    let trace = json_lines(&states.by_ref().take(151).map(|line| line.unwrap() + "\n").collect::<String>());
    child.kill().unwrap();
    child.wait().unwrap();
    let expected = json!({ "ticks": 120, "digest": trace[120]["digest"], "complete": false });
    assert_eq!(folder.json("replay verify --json a.replay"), expected);
}

#[test]
fn a_state_has_all_that_a_player_can_see() {
    let scenario = "ticks = 3\nmap = 'S....S#..'\nrules = { countdown = 1, round_ticks = 100 }\n\
                    bomb = [{ at = [1, 0] }, { at = [7, 0], fuse = 1, range = 1 }, { at = [5, 0] }]\n\
                    player = [{ powers = ['kick'], inputs = '- R', team = 2, bunny = 'plum' }, {}]";
    let states = json_lines(&Folder::with("a.toml", scenario).prints("sim a.toml --trace"));
    let (last, players) = (&states[3], &states[3]["players"]);
    let seen = |player: usize| ["facing", "team", "bunny", "points", "riding"].map(|key| players[player][key].clone());
    assert_eq!(json!(seen(0)), json!(["right", 2, "plum", 0, false]));
    assert_eq!(json!(seen(1)), json!(["down", null, "pepper", 0, false]));
    assert_eq!(json!([last["bombs"][0]["moving"], last["bombs"][1]["moving"]]), json!(["right", null]));
    assert_eq!(json!([last["flames"], last["flame_ticks"]]), json!([[[7, 0], [8, 0]], [29, 29]]));
    assert!(states.iter().map(|state| &state["ticks_to_walls"]).eq(&[101, 100, 99, 98].map(|ticks| json!(ticks))));
    assert_eq!(Folder::with("a.toml", "ticks = 1\nmode = 'maze'").json("sim a.toml")["ticks_to_walls"], json!(null));
}
