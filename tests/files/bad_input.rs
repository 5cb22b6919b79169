//! Maps and scenarios as people really save them, and what is said about a wrong one.

use crate::folder::{Folder, assert_has};
use crate::sim::EXAMPLE;

const MAP: &str = "#####\n#S.*#\n #.S\n";

/// `text` as editors and systems may save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', " \t \n").into(),
        text.trim_end().into(),
    ]
}

fn typed_forms(text: &str) -> Vec<Vec<u8>> {
    let spaced = format!("\n  \n{}", text.replace('\n', "\n\n"));
    [saved_forms(text), vec![spaced.into(), text.replace('S', "s").into()]].concat()
}

#[test]
fn a_map_is_the_same_however_it_was_saved() {
    for form in typed_forms(MAP).into_iter().chain([MAP.replace('\n', "\r").into()]) {
        assert_eq!(Folder::with("a.txt", &form).prints("map check a.txt"), MAP, "{}", form.escape_ascii());
    }
}

#[test]
fn a_scenario_is_the_same_however_it_was_saved() {
    let clean = Folder::with("a.toml", EXAMPLE).prints("sim a.toml");
    for form in typed_forms(EXAMPLE) {
        assert_eq!(Folder::with("a.toml", &form).prints("sim a.toml"), clean, "{}", form.escape_ascii());
    }
}

#[test]
fn a_wrong_map_gets_its_file_line_column_and_cause() {
    let (wide, tall) = (format!("S\n{}", ".".repeat(33)), "S\n".repeat(33));
    for (map, message) in [
        ("\nS.\n.é.", "a.txt:3:2: 'é' is not a tile"),
        ("S.\n\t.", "a.txt:2:1: '\\t' is not a tile"),
        ("S\u{1b}[2J", "a.txt:1:2: '\\u{1b}' is not a tile"),
        (&wide, "a.txt:2:33: a map has at most 32 columns"),
        (&tall, "a.txt:33:1: a map has at most 32 rows"),
        (" \n\n", "a.txt:1:1: the map is empty"),
        ("...", "a.txt:1:1: the map has no spawn"),
    ] {
        for form in saved_forms(map) {
            let folder = Folder::with("a.txt", form);
            assert_has(&folder.fails(1, "map check a.txt"), message);
        }
        let folder = Folder::with("a.txt", map);
        folder.write("a.toml", "ticks = 1\nmap_file = 'a.txt'");
        assert_has(&folder.fails(1, "sim a.toml"), message);
        assert_has(&folder.fails(1, "tournament --rounds 1 --map a.txt"), message);
    }
}

#[test]
fn a_wrong_scenario_gets_its_file_line_column_and_cause() {
    for (right, wrong, message) in [
        ("ticks = 200", "", "1:1: missing field `ticks`"),
        ("ticks = 200", "ticks = -1", "3:9: invalid value"),
        ("ticks = 200", "ticks = 5184001", "3:9: a scenario is at most 5184000 ticks"),
        ("seed = 7", "sede = 7", "2:1: unknown field `sede`"),
        ("seed = 7", "seed = 7.5", "2:8: a seed is a whole number or words"),
        ("seed = 7", "seed = carrot", "2:8: "),
        ("seed = 7", "map_file = 'a.txt'", "2:12: give `map` or `map_file`, not both"),
        ("seed = 7", "stage = 16", "2:9: `stage` is from 1 to 15"),
        ("\"battle\"", "\"race\"", "1:8: `race` is not one of battle, maze, chase"),
        ("\"battle\"", "\"chase\"", "26:1: there are no bombs in chase"),
        ("#.#.#.#", "#.#X#.#", "7:4: 'X' is not a tile"),
        ("#....S#", "#.....#", "4:7: the match needs 2 spawns (S), and the map has 1"),
        ("wins = 1", "wnis = 1", "14:1: there is no rule `wnis`"),
        ("wins = 1", "speed = 257", "14:1: `speed` is from 0 to 256"),
        ("wins = 1", "wins = 'one'", "14:8: invalid type"),
        ("at = [1, 1]", "at = [0, 0]", "16:1: [0, 0] is not a floor"),
        ("at = [1, 1]", "at = [1]", "17:6: invalid length"),
        ("at = [1, 1]", "at = [1, 1, 1]", "17:6: invalid length"),
        ("bombs = 2", "lives = 0", "16:1: `lives` is from 1 to 255"),
        ("\"kick\"", "\"fly\"", "20:10: `fly` is not one of bomb, range"),
        ("-*4", "X*4", "21:18: 'X' is not a button"),
        ("-*4", "-*x", "21:18: `-*x` is not a repeat"),
        ("bombs = 2", "bot = 'easy'", "21:10: a player has `bot` or `inputs`, not both"),
        ("at = [5, 1]", "at = [50, 1]", "26:1: [50, 1] is not a floor"),
        ("fuse = 10", "owner = 2", "26:1: the owner is not a seat"),
        ("at = [2, 1]", "at = [3, 1]", "31:1: [3, 1] is not a floor"),
        ("at = [3, 3]", "at = [2, 2]", "35:1: [2, 2] is not a floor"),
    ] {
        let scenario = EXAMPLE.replacen(right, wrong, 1);
        for form in [scenario.replace('\n', "\r\n"), scenario] {
            assert_has(&Folder::with("a.toml", form).fails(1, "sim a.toml"), &format!("a.toml:{message}"));
        }
    }
}

#[test]
fn names_in_a_scenario_may_have_capitals() {
    let clean = Folder::with("a.toml", EXAMPLE).prints("sim a.toml");
    let capitals = EXAMPLE.replace("battle", "Battle").replace("hard", "HARD").replace("kick", "Kick");
    assert_eq!(Folder::with("a.toml", capitals).prints("sim a.toml"), clean);
}

#[test]
fn a_ninth_player_and_a_single_team_are_refused() {
    let fails = |players: &str| Folder::with("a.toml", format!("ticks = 1\n{players}")).fails(1, "sim a.toml");
    assert_has(&fails(&"[[player]]\n".repeat(9)), "a.toml:10:1: battle is for 2 to 8 players, not 9");
    assert_has(&fails(&"[[player]]\nteam = 1\n".repeat(2)), "a.toml:4:1: a battle needs two sides");
}

#[test]
fn an_error_does_not_pass_a_files_escape_codes_to_the_terminal() {
    let error = Folder::with("a.toml", "ticks = 1\n\"\\u001b[2J\" = 1").fails(1, "sim a.toml");
    assert!(!error.contains('\u{1b}'), "{error:?}");
}

#[test]
fn what_is_not_text_is_named_as_such() {
    let unmarked: Vec<u8> = MAP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, place) in [(&b"S.\n.\xe9"[..], "2:2"), (&unmarked, "1:2")] {
        let error = Folder::with("a.txt", bytes).fails(1, "map check a.txt");
        assert_has(&error, &format!("a.txt:{place}: this is not UTF-8 text"));
    }
}

#[test]
fn a_file_that_is_missing_a_folder_or_too_large_is_refused() {
    let folder = Folder::with("large", vec![b'\n'; (1 << 20) + 1]);
    for command in ["map check", "sim"] {
        assert_has(&folder.fails(1, &format!("{command} large")), "large: the file is over the limit of 1 MiB");
    }
    for command in ["map check", "sim", "replay verify", "replay info", "replay trace"] {
        assert_has(&folder.fails(1, &format!("{command} missing")), "missing: ");
        assert_has(&folder.fails(1, &format!("{command} .")), ".: ");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let folder = Folder::with("a.toml", format!("ticks = 1\nseed = {}", "[".repeat(100_000)));
    assert_has(&folder.fails(1, "sim a.toml"), "a.toml:2:");
}
