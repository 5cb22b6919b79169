//! The matches in `replays/`. They must play in every release, so a change that breaks one is a fault.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use warren::arena::FeatureKind;
use warren::replay::ReplayError;
use warren::sim::{Curse, EnemyKind, Event, Item, Mode};
use warren::storage::read_replay;

use crate::folder::{Folder, json_lines, text};

fn files() -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("replays").read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("replay".as_ref())).collect()
}

#[test]
fn each_verifies_and_is_complete() {
    let output = Folder::new().command("replay verify --json").args(files()).output().unwrap();
    assert!(output.status.success(), "{}", text(output.stderr));
    let lines = json_lines(&text(output.stdout));
    assert!(lines.len() == files().len() && lines.iter().all(|line| line["complete"] == true));
}

#[test]
fn together_they_have_every_mode_item_curse_enemy_and_floor_feature_and_the_rarer_rules() {
    let mut missing: BTreeSet<String> = [
        Mode::ALL.map(|mode| format!("mode {mode}")).as_slice(),
        &Item::ALL.map(|item| format!("took {item}")),
        &Curse::ALL.map(|curse| format!("cursed {curse}")),
        &EnemyKind::ALL.map(|enemy| format!("killed {enemy}")),
        &FeatureKind::ALL.map(|kind| format!("floor {kind}")),
        &["bomb_kicked", "bomb_thrown", "bomb_eaten", "wall_landed", "shield_broke", "respawned"].map(String::from),
        &["place_taken", "role_ended", "rescued", "item_gathered"].map(String::from),
        &["mimic_woke", "web_spun", "boss_struck", "hopped", "item_burnt", "a seeded stage"].map(String::from),
    ]
    .concat()
    .into_iter()
    .collect();
    for replay in files().iter().map(|path| read_replay(path).unwrap()) {
        missing.remove(&format!("mode {}", replay.setup.mode));
        let map = replay.setup.stages[0].map;
        for feature in map.cells().filter_map(|cell| map.feature(cell)) {
            missing.remove(&format!("floor {}", feature.kind()));
        }
        let last = replay.play(|_, events| {
            for event in events {
                missing.remove(&match event {
                    Event::ItemTaken { item, .. } => format!("took {item}"),
                    Event::Cursed { curse, .. } => format!("cursed {curse}"),
                    Event::EnemyDown { enemy, .. } => format!("killed {enemy}"),
                    _ => serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().to_owned(),
                });
            }
            Ok::<_, ReplayError>(())
        });
        if last.unwrap().stage(&replay.setup).is_none() {
            missing.remove("a seeded stage");
        }
    }
    assert!(missing.is_empty(), "no recording has {missing:?}");
}
