//! Maps from a seed. The step calls this for Maze's endless stages, so it allocates nothing.

use super::seed::Topic;
use super::{Dice, Seed};
use crate::arena::{Cell, Mask, Terrain, Tile, byte_enum};

const BATTLE_BREAKABLE_PERCENT: u8 = 72;
const MAZE_BREAKABLE_PERCENT: u8 = 30;
const MISSING_PILLAR_PERCENT: u8 = 12;
const EXTRA_WALL_PERCENT: u8 = 7;
const CORNER: Cell = Cell::new(1, 1);

byte_enum! {
    /// The shape of a generated Battle map for five or more.
    #[derive(Default)]
    pub enum ArenaShape {
        /// 19 x 19.
        #[default]
        Square = "square",
        /// 25 x 13, which fills a 16:9 screen under a row of cards.
        Wide = "wide",
    }
}

/// The Battle map for `seed`: 15 x 13 for up to four `seats`, and of that `shape` for more.
pub fn battle_map(seed: &Seed, seats: usize, shape: ArenaShape) -> Terrain {
    let (width, height, spawns): (_, _, &[Cell]) = match (seats, shape) {
        (..=4, _) => (15, 13, &[CORNER]),
        (_, ArenaShape::Square) => (19, 19, &[Cell::new(5, 1)]),
        // With their mirror images, these are eight spawns that are each ten or eleven cells from the nearest.
        (_, ArenaShape::Wide) => (25, 13, &[CORNER, Cell::new(12, 1), Cell::new(7, 6)]),
    };
    symmetric_map(width, height, spawns, BATTLE_BREAKABLE_PERCENT, seed.dice().fork(Topic::Map))
}

pub(super) fn maze_map(dice: Dice) -> Terrain {
    symmetric_map(15, 13, &[CORNER], MAZE_BREAKABLE_PERCENT, dice)
}

/// Every change is made to all of a cell's mirror images, so the map looks the same from each image of a spawn.
fn symmetric_map(width: u8, height: u8, spawns: &[Cell], breakable_percent: u8, mut dice: Dice) -> Terrain {
    let mut map = Terrain::new(width, height);
    let is_border = |Cell { column, row }| column == 0 || row == 0 || column == width - 1 || row == height - 1;
    let is_pillar = |Cell { column, row }| column % 2 == 0 && row % 2 == 0;
    for cell in map.cells() {
        map.set(cell, if is_border(cell) || is_pillar(cell) { Tile::Solid } else { Tile::Floor });
    }
    let room = spawns.iter().fold(Mask::EMPTY, |rooms, &spawn| rooms | first_room(&map, spawn));
    let fence = room.grown() - room;
    let mut settled: Mask = room.iter().flat_map(|cell| mirror_images(&map, cell)).collect();
    spawns.iter().for_each(|&spawn| set_mirrored(&mut map, spawn, Tile::Spawn));

    for cell in fence.iter().chain(map.cells()) {
        if is_border(cell) || settled.contains(cell) {
            continue;
        }
        mirror_images(&map, cell).into_iter().for_each(|image| settled.insert(image));
        let tile = match (is_pillar(cell), fence.contains(cell)) {
            (true, false) if dice.chance(MISSING_PILLAR_PERCENT) => Tile::Breakable,
            (true, _) => Tile::Solid,
            (false, true) => Tile::Breakable,
            (false, false) if dice.chance(EXTRA_WALL_PERCENT) => Tile::Solid,
            (false, false) if dice.chance(breakable_percent) => Tile::Breakable,
            (false, false) => Tile::Floor,
        };
        let mut changed = map;
        set_mirrored(&mut changed, cell, tile);
        if is_connected(&changed, spawns[0]) {
            map = changed;
        }
    }
    map
}

/// The cells near a spawn, and those round the nearest corners, where a first bomb does not reach.
fn first_room(map: &Terrain, spawn: Cell) -> Mask {
    let grow = |cells: Mask| cells.grown() & *map.walkable();
    let near = grow(grow(spawn.into()));
    near | grow(near).iter().filter(|cell| cell.column != spawn.column && cell.row != spawn.row).collect()
}

fn mirror_images(map: &Terrain, cell: Cell) -> [Cell; 8] {
    std::array::from_fn(|image| {
        let is_turned = image & 4 != 0 && map.width() == map.height();
        let Cell { column, row } = if is_turned { Cell::new(cell.row, cell.column) } else { cell };
        let flip = |is_flipped, at, side| if is_flipped { side - 1 - at } else { at };
        Cell::new(flip(image & 1 != 0, column, map.width()), flip(image & 2 != 0, row, map.height()))
    })
}

fn set_mirrored(map: &mut Terrain, cell: Cell, tile: Tile) {
    mirror_images(map, cell).into_iter().for_each(|image| map.set(image, tile));
}

fn is_connected(map: &Terrain, from: Cell) -> bool {
    let open = *map.walkable() | *map.breakable();
    Mask::from(from).flooded(&open) == open
}
