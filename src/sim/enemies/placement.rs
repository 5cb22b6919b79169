//! Choosing the enemies of a stage that nobody designed, and where they start.
//!
//! The step calls this for Maze's seeded stages, so any change to those needs a new [`Version`](crate::sim::Version).

use super::common::MIMIC_WAKE_CELLS;
use super::{EnemyKind, Mood};
use crate::arena::{Cell, Mask, Terrain, Tile};
use crate::sim::seed::Topic;
use crate::sim::{CELL, Dice, PlacedEnemy, Setup, SetupFault, content, spawns};

/// A bunny walks about this far to drop its first bomb and hide, so enemies start that much further off.
const SHELTER_CELLS: u32 = 2;

/// The enemies for a player's own map, which is the first stage of `setup`, or why it cannot have any.
pub(in crate::sim) fn on_own_map(setup: &Setup) -> Result<Vec<PlacedEnemy>, SetupFault> {
    let map = &setup.stages[0].map;
    let ranges = setup.seats.iter().map(|seat| seat.rules(&setup.rules).range);
    let bombable = homes(setup, map).zip(ranges).map(|(spawn, range)| safely_bombable(map, spawn, range));
    let bombable = bombable.fold(Mask::EMPTY, |all, cells| all | cells);
    if bombable.is_empty() {
        return Err(SetupFault::NoSafeFirstBomb);
    }
    let mut enemies = Vec::new();
    let dice = setup.seed.dice().fork(Topic::Enemy);
    place_out_of_reach(setup, map, bombable, dice, 0, |at, kind| enemies.push(PlacedEnemy { at, kind }));
    if enemies.is_empty() { Err(SetupFault::NoRoomForEnemies) } else { Ok(enemies) }
}

/// Calls `place` for each enemy of the seeded stage `depth`, from 0. It allocates nothing.
pub(in crate::sim) fn on_seeded_map(
    setup: &Setup,
    map: &Terrain,
    dice: Dice,
    depth: u32,
    place: impl FnMut(Cell, EnemyKind),
) {
    // A generated map is connected, and shelters every spawn.
    let bombable = *map.walkable() | *map.breakable();
    if setup.version.places_enemies_out_of_reach() {
        place_out_of_reach(setup, map, bombable, dice, depth, place);
    } else {
        place_as_in_version_1(map, bombable, dice, depth, place);
    }
}

/// Where the bunnies start on `map`.
fn homes(setup: &Setup, map: &Terrain) -> impl Iterator<Item = Cell> + use<> {
    spawns::in_reading_order(map, setup.seats.len()).into_iter().take(setup.seats.len())
}

/// The kinds to draw from for each enemy of a stage. Deeper stages have more, and every fifth has a boss.
fn line_up(depth: u32) -> impl Iterator<Item = &'static [EnemyKind]> {
    let has_boss = (depth as usize + 1).is_multiple_of(content::STAGES_PER_WORLD);
    let kinds = move |index| if has_boss && index == 0 { &EnemyKind::BOSSES[..] } else { &EnemyKind::COMMON };
    (0..(4 + depth / 2).min(12)).map(kinds)
}

/// Places enemies on `bombable` cells from which they cannot get to a bunny before its first bomb goes off.
fn place_out_of_reach(
    setup: &Setup,
    map: &Terrain,
    bombable: Mask,
    mut dice: Dice,
    depth: u32,
    mut place: impl FnMut(Cell, EnemyKind),
) {
    let homes = homes(setup, map).collect();
    let mut free = bombable;
    for kinds in line_up(depth) {
        // If the kind that is drawn has no cell, the next in the list is tried.
        let drawn = dice.below(kinds.len() as u32) as usize;
        let found = kinds[drawn..].iter().chain(&kinds[..drawn]).find_map(|&kind| {
            let cells = starting_cells(kind, map, free - too_close(kind, setup, map, homes));
            Some((dice.pick(cells.iter())?, kind))
        });
        if let Some((cell, kind)) = found {
            free.remove(cell);
            place(cell, kind);
        }
    }
}

/// Those of `free` that suit `kind` best.
fn starting_cells(kind: EnemyKind, map: &Terrain, free: Mask) -> Mask {
    let (floor, stones) = (free & *map.walkable(), free & *map.breakable());
    let [best, otherwise] = match kind {
        // A Mimic takes the place of a stone, since a stone that broke the map's symmetry would give it away.
        EnemyKind::Mimic => [stones, floor - *map.featured()],
        _ if EnemyKind::FIT_IN_STONES.contains(&kind) => [floor, stones],
        _ => [floor, Mask::EMPTY],
    };
    if best.is_empty() { otherwise } else { best }
}

/// The cells from which an enemy of `kind` could get to one of `homes` within a fuse.
fn too_close(kind: EnemyKind, setup: &Setup, map: &Terrain, homes: Mask) -> Mask {
    let charges = matches!(kind, EnemyKind::Hunter | EnemyKind::Boar);
    let belt_speed = if map.has_features() { setup.rules.belt_speed } else { 0 };
    let pace = kind.pace(if charges { Mood::Charging } else { Mood::Roaming }) as u32 + u32::from(belt_speed);
    let steps = u32::from(setup.rules.fuse) * pace / CELL as u32;
    let (floor, stones) = (*map.walkable(), *map.breakable());
    let (through, steps) = match kind {
        // It sleeps until a bunny is near.
        EnemyKind::Mimic => (floor, 0),
        EnemyKind::Wisp => (floor | stones, steps),
        // One step more, since quicker enemies can use the gap that it eats.
        EnemyKind::Digger => (floor | stones, steps + 1),
        _ => (floor, steps),
    };
    // Nothing starts just behind a wall either: a Mimic would wake there, and the first bomb would let others in.
    let around = homes.spread(&map.cells().collect(), u32::from(MIMIC_WAKE_CELLS) + SHELTER_CELLS);
    around | homes.spread(&through, steps + SHELTER_CELLS)
}

/// The cells that a bunny from `spawn` can get a blast to, digging its way with only the bombs that it can hide from.
fn safely_bombable(map: &Terrain, spawn: Cell, range: u8) -> Mask {
    let mut map = *map;
    loop {
        let region = Mask::from(spawn).flooded(map.walkable());
        let blasts = region.iter().map(|cell| map.blast_cells(cell, range));
        let covered = blasts.filter(|&blast| !(region - blast).is_empty()).fold(Mask::EMPTY, |all, blast| all | blast);
        let broken = covered & *map.breakable();
        if broken.is_empty() {
            return covered;
        }
        broken.iter().for_each(|cell| map.set(cell, Tile::Floor));
    }
}

/// What version 1 did: any kind starts anywhere that is five cells from every spawn, or as far as there is room for.
fn place_as_in_version_1(
    map: &Terrain,
    bombable: Mask,
    mut dice: Dice,
    depth: u32,
    mut place: impl FnMut(Cell, EnemyKind),
) {
    let mut near_spawns = *map.spawns();
    for _ in 0..4 {
        if !(*map.walkable() - near_spawns.grown()).is_empty() {
            near_spawns = near_spawns.grown();
        }
    }
    let mut free = bombable - near_spawns;
    for kinds in line_up(depth) {
        let kind = kinds[dice.below(kinds.len() as u32) as usize];
        let stones = if kind == EnemyKind::Mimic { free & *map.breakable() } else { Mask::EMPTY };
        let cells = if stones.is_empty() { free & *map.walkable() } else { stones };
        let Some(cell) = dice.pick(cells.iter()) else { return };
        free.remove(cell);
        place(cell, kind);
    }
}
