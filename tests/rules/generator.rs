//! Maps from a seed.

use warren::arena::{Cell, Mask, Terrain};
use warren::sim::{ArenaShape, Seed, battle_map};

fn maps() -> impl Iterator<Item = Terrain> {
    let kinds = [(4, ArenaShape::Square), (8, ArenaShape::Square), (8, ArenaShape::Wide)];
    (0..300).flat_map(move |seed| kinds.map(|(seats, shape)| battle_map(&Seed::from(seed), seats, shape)))
}

/// Whether all is one piece once the breakables are gone.
pub fn is_connected(map: &Terrain) -> bool {
    let open = *map.walkable() | *map.breakable();
    Mask::from(map.spawns().iter().next().unwrap()).flooded(&open) == open
}

/// Whether a bunny that drops a bomb on `spawn` can walk out of its blast.
pub fn has_shelter(map: &Terrain, spawn: Cell) -> bool {
    let mut room = (0..6).fold(Mask::from(spawn), |cells, _| cells.grown() & *map.walkable());
    map.blast(spawn, 2, |_| false, |cell| room.remove(cell));
    !room.is_empty()
}

#[test]
fn a_map_is_15_by_13_and_larger_for_five_or_more() {
    let shape = |seats| {
        let map = battle_map(&Seed::default(), seats, ArenaShape::Square);
        (map.width(), map.height(), map.spawns().len())
    };
    assert_eq!([2, 4, 5, 8].map(shape), [(15, 13, 4), (15, 13, 4), (19, 19, 8), (19, 19, 8)]);
}

#[test]
fn a_map_is_connected_and_shelters_every_spawn() {
    for map in maps() {
        assert!(is_connected(&map) && map.spawns().iter().all(|spawn| has_shelter(&map, spawn)), "\n{map}");
    }
}

#[test]
fn a_map_looks_the_same_in_each_mirror() {
    for map in maps() {
        for cell @ Cell { column, row } in map.cells() {
            assert_eq!(map.tile(cell), map.tile(Cell::new(map.width() - 1 - column, row)));
            assert_eq!(map.tile(cell), map.tile(Cell::new(column, map.height() - 1 - row)));
            assert!(map.width() != map.height() || map.tile(cell) == map.tile(Cell::new(row, column)));
        }
    }
}

#[test]
fn seeds_give_different_maps() {
    let distinct: std::collections::BTreeSet<_> = maps().map(|map| map.to_string()).collect();
    assert!(distinct.len() > 590, "{}", distinct.len());
}

#[test]
fn letter_case_and_spacing_of_a_seed_do_not_matter() {
    let map = |seed: &str| battle_map(&seed.parse().unwrap(), 4, ArenaShape::Square);
    assert_eq!(map("carrot cake"), map("  Carrot\tCAKE "));
    assert_eq!(map("carrot cake"), map("carrotcake"));
    assert_eq!(map("Straße"), map("STRASSE"));
    assert_eq!(map(" 007"), battle_map(&Seed::from(7), 4, ArenaShape::Square));
    assert_ne!(map("carrot cake"), map("carrot cakes"));
}

#[test]
fn a_seed_gives_the_same_map_on_every_platform() {
    let pinned = "
        ###############
        #S..*.*.*.*..S#
        #.#.#*#.#*#.#.#
        #..***.*.***..#
        #*#*#*#*#*#*#*#
        #**.#.....#.**#
        #*#*#*#.#*#*#*#
        #**.#.....#.**#
        #*#*#*#*#*#*#*#
        #..***.*.***..#
        #.#.#*#.#*#.#.#
        #S..*.*.*.*..S#
        ###############";
    assert_eq!(
        battle_map(&"carrot cake".parse().unwrap(), 4, ArenaShape::Square).to_string().trim(),
        pinned.replace(' ', "").trim()
    );
}
