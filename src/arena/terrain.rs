//! The five kinds of tile, and a map of them.

use bytemuck::{Pod, Zeroable};

use super::{Cell, MAX_SIDE, Mask};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Walkable; a blast passes.
    Floor,
    /// A floor where a player starts.
    Spawn,
    /// A blast covers it, then stops; it becomes floor when the flame ends.
    Breakable,
    /// A wall: a blast stops before it.
    Solid,
    /// Nothing: like a wall, but not drawn. All that lies outside the map is void.
    Void,
}

/// A map of up to 32 x 32 tiles. It parses from ASCII and prints as ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Terrain {
    walkable: Mask,
    spawns: Mask,
    breakable: Mask,
    solid: Mask,
    width: u16,
    height: u16,
}

impl Terrain {
    /// A map of void, no larger than [`MAX_SIDE`] either way.
    pub fn new(width: u8, height: u8) -> Self {
        Self { width: width.min(MAX_SIDE).into(), height: height.min(MAX_SIDE).into(), ..Self::zeroed() }
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width as u8
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.height as u8
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |column| Cell::new(column, row)))
    }

    /// Floors and spawns.
    pub fn walkable(&self) -> &Mask {
        &self.walkable
    }

    /// The spawns. Players take them in reading order.
    pub fn spawns(&self) -> &Mask {
        &self.spawns
    }

    /// The breakables, burning ones too.
    pub fn breakable(&self) -> &Mask {
        &self.breakable
    }

    /// The solid walls.
    pub fn solid(&self) -> &Mask {
        &self.solid
    }

    /// The tile at `cell`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match [&self.spawns, &self.walkable, &self.breakable, &self.solid].map(|cells| cells.contains(cell)) {
            [true, ..] => Tile::Spawn,
            [_, true, ..] => Tile::Floor,
            [.., true, _] => Tile::Breakable,
            [.., true] => Tile::Solid,
            _ => Tile::Void,
        }
    }

    /// Changes the tile at `cell`, unless it is outside the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if cell.column < self.width() && cell.row < self.height() {
            self.walkable.set(cell, matches!(tile, Tile::Floor | Tile::Spawn));
            self.spawns.set(cell, tile == Tile::Spawn);
            self.breakable.set(cell, tile == Tile::Breakable);
            self.solid.set(cell, tile == Tile::Solid);
        }
    }
}
