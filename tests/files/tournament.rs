//! `warren tournament`. How well the bots play is in `tests/bots`.

use serde_json::json;

use crate::folder::{Folder, assert_has};

#[test]
fn seats_follow_the_bots_while_the_spawns_rotate() {
    // The walls never reach the middle spawn in time, so whoever has it wins.
    let folder = Folder::with("a.txt", "S...S\n.....\n..S..\n.....\n.....");
    let rules = "--rule round_ticks=1 --rule wall_every=1 --rule grace=0 --rule countdown=0 --rule spawns=fixed";
    let result = folder.json(&format!("tournament --json --rounds 6 --map a.txt --bots idle,idle,idle {rules}"));
    let seat = json!({ "bot": "idle", "wins": 2, "early_wins": 0, "kills": 0, "self_kills": 0 });
    assert_eq!(
        [&result["rounds"], &result["draws"], &result["seats"]],
        [&json!(6), &json!(0), &json!([seat, seat, seat])]
    );
}

#[test]
fn a_win_before_the_walls_close_is_early_and_its_kill_is_counted() {
    let folder = Folder::with("a.txt", "S......\n.#.#.#.\n.......\n.#.#.#.\n......S");
    let result = folder.json("tournament --json --rounds 4 --map a.txt --bots idle,hard");
    assert_eq!(result["seats"][1], json!({ "bot": "hard", "wins": 4, "early_wins": 4, "kills": 4, "self_kills": 0 }));
}

#[test]
fn a_tie_is_a_draw() {
    let table = Folder::new().prints("tournament --rounds 3 --mode chase --bots idle,idle --rule clock=20");
    assert_has(&table, "3 rounds, 3 draws, 600 ticks");
}

#[test]
fn one_core_and_many_give_the_same_results() {
    let folder = Folder::new();
    for mode in ["battle", "maze", "chase"] {
        let play = |seed, threads| {
            let arguments = format!("tournament --json --rounds 6 --preset quick --bots easy,normal --mode {mode}");
            let mut command = folder.command(&format!("{arguments} --rule wins=1 --seed {seed}"));
            command.env("RAYON_NUM_THREADS", threads).output().unwrap()
        };
        let alone = play(1, "1");
        assert!(alone.status.success() && alone == play(1, "5") && alone != play(2, "5"), "{mode}");
    }
}

#[test]
fn the_first_round_can_be_recorded() {
    let folder = Folder::new();
    let result = folder.json("tournament --json --rounds 1 --preset quick --map pond --record a.replay");
    assert_eq!(folder.json("replay verify --json a.replay")["ticks"], result["ticks"]);
}

#[test]
fn a_map_with_too_few_spawns_is_a_bad_file() {
    let error = Folder::with("a.txt", "S.S").fails(1, "tournament --rounds 1 --map a.txt --bots easy,easy,easy");
    assert_has(&error, "a.txt:1:1: the match needs 3 spawns (S), and the map has 2");
}
