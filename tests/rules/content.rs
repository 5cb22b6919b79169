//! The built-in maps and stages.

use warren::sim::{EnemyKind, Level, MatchOptions, Mode, SeatSetup, content};
use warren::words::{map_name, stage_hint, stage_name};

use crate::generator::{has_shelter, is_connected};

#[test]
fn battle_maps_are_connected_and_shelter_every_spawn() {
    let maps = content::maps(Mode::Battle);
    assert!(maps.len() >= 10 && maps.iter().filter(|(_, map)| map.spawns().len() == 8).count() >= 2);
    for (name, map) in maps {
        assert!(map.spawns().len() >= 4 && is_connected(map), "{name}");
        assert!(map.spawns().iter().all(|spawn| has_shelter(map, spawn)), "{name}");
    }
}

#[test]
fn chase_arenas_have_one_spawn_and_no_dead_end() {
    let maps = content::maps(Mode::Chase);
    assert!(maps.len() >= 4);
    for (name, map) in maps {
        assert!(map.spawns().len() == 1 && map.breakable().is_empty() && is_connected(map), "{name}");
        for cell in map.walkable().iter() {
            let ways = cell.neighbours().into_iter().filter(|&next| map.walkable().contains(next));
            assert!(ways.count() >= 2, "{name} at {cell}");
        }
    }
}

#[test]
fn fifteen_stages_hold_four_bunnies_and_can_be_cleared() {
    let seats = vec![SeatSetup::bot(Level::Idle); 4];
    let setup = MatchOptions { mode: Mode::Maze, seats, ..MatchOptions::default() }.build().unwrap();
    assert_eq!(setup.stages.len(), 15);
    for stage in &setup.stages {
        assert!(!stage.enemies.is_empty() && !stage_hint(stage).is_empty() && is_connected(&stage.map), "{}", stage.id);
        assert!(stage.map.spawns().iter().all(|spawn| has_shelter(&stage.map, spawn)), "{}", stage.id);
    }
}

#[test]
fn stages_bring_in_one_new_enemy_at_a_time_and_each_world_ends_in_its_boss() {
    let mut met = std::collections::BTreeSet::new();
    for (index, stage) in content::stages().iter().enumerate() {
        assert!(stage.enemies.iter().filter(|enemy| met.insert(enemy.kind)).count() <= 1, "{}", stage.id);
        let boss = stage.enemies.iter().map(|enemy| enemy.kind).find(|kind| EnemyKind::BOSSES.contains(kind));
        assert_eq!(boss, (index % 5 == 4).then(|| EnemyKind::BOSSES[index / 5]), "{}", stage.id);
    }
    assert!(EnemyKind::COMMON.iter().all(|kind| met.contains(kind)));
}

#[test]
fn every_file_in_assets_is_built_in() {
    let files = |folder| std::fs::read_dir(format!("{}/assets/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap().count();
    let built_in = [content::maps(Mode::Battle).len(), content::maps(Mode::Chase).len(), content::stages().len()];
    assert_eq!(["maps/battle", "maps/chase", "stages"].map(files), built_in);
}

#[test]
fn every_stage_and_map_has_its_name_in_the_catalogue() {
    assert_eq!(stage_name(&content::stages()[7]), "2-3 Glow Lake");
    assert!(content::stages().iter().all(|stage| stage_name(stage).len() > stage.id.len() + 1));
    assert!(Mode::ALL.into_iter().flat_map(content::maps).all(|(id, _)| map_name(id) != *id));
}
