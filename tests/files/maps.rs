//! `warren map`.

use crate::folder::{Folder, text};

#[test]
fn a_generated_map_is_the_one_that_a_match_on_its_seed_has() {
    let folder = Folder::with("a.toml", "ticks = 0\nseed = 'Carrot  Cake'");
    let shown = text(folder.command("map show --seed").arg("carrot cake").output().unwrap().stdout);
    assert_eq!(folder.json("sim a.toml")["tiles"], serde_json::json!(shown.lines().collect::<Vec<_>>()));
    assert_ne!(shown, folder.prints("map show"));
}

#[test]
fn check_prints_a_generated_map_back_as_it_is() {
    let folder = Folder::new();
    for arguments in ["", "--seed -5", "--seed 18446744073709551616", "--seed möhre --players 8"] {
        let shown = folder.prints(&format!("map show {arguments}"));
        folder.write("a.txt", &shown);
        assert_eq!(folder.prints("map check a.txt"), shown);
    }
}

#[test]
fn check_keeps_void_and_takes_the_largest_map() {
    for map in ["  S.\n# .\nS\n".to_owned(), format!("{}\n", "S".repeat(32)).repeat(32)] {
        assert_eq!(Folder::with("a.txt", &map).prints("map check a.txt"), map);
    }
}
