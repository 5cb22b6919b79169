//! The kinds of tile, and a map of them.

use bytemuck::{Pod, Zeroable};

use super::{Cell, Feature, Grid, MAX_SIDE, Mask};

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Walkable; a blast passes.
    Floor,
    /// A floor where a player starts.
    Spawn,
    /// A floor with something on it, such as a belt.
    Feature(Feature),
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
    /// The layer of floor features: where they are, and which is there. Elsewhere the grid is zero.
    featured: Mask,
    features: Grid<Feature>,
    feature_count: u16,
    width: u8,
    height: u8,
}

impl Terrain {
    /// A map of void, of 1 to [`MAX_SIDE`] cells either way.
    pub fn new(width: u8, height: u8) -> Self {
        Self { width: width.clamp(1, MAX_SIDE), height: height.clamp(1, MAX_SIDE), ..Self::zeroed() }
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |column| Cell::new(column, row)))
    }

    /// Floors, with or without a feature, and spawns.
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

    /// The cells with a floor feature.
    pub fn featured(&self) -> &Mask {
        &self.featured
    }

    /// Whether any cell has a floor feature. It is quicker than looking at [`Terrain::featured`].
    pub fn has_features(&self) -> bool {
        self.feature_count != 0
    }

    /// The floor feature at `cell`.
    #[inline]
    pub fn feature(&self, cell: Cell) -> Option<Feature> {
        self.featured.contains(cell).then(|| self.features[cell])
    }

    /// The tile at `cell`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        match [&self.spawns, &self.walkable, &self.breakable, &self.solid].map(|cells| cells.contains(cell)) {
            [true, ..] => Tile::Spawn,
            [_, true, ..] => self.feature(cell).map_or(Tile::Floor, Tile::Feature),
            [.., true, _] => Tile::Breakable,
            [.., true] => Tile::Solid,
            _ => Tile::Void,
        }
    }

    /// Changes the tile at `cell`, unless it is outside the map.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if cell.column < self.width() && cell.row < self.height() {
            self.walkable.set(cell, matches!(tile, Tile::Floor | Tile::Spawn | Tile::Feature(_)));
            self.spawns.set(cell, tile == Tile::Spawn);
            self.breakable.set(cell, tile == Tile::Breakable);
            self.solid.set(cell, tile == Tile::Solid);
            self.set_feature(cell, if let Tile::Feature(feature) = tile { Some(feature) } else { None });
        }
    }

    fn set_feature(&mut self, cell: Cell, feature: Option<Feature>) {
        if self.feature(cell) != feature {
            self.featured.set(cell, feature.is_some());
            self.features[cell] = feature.unwrap_or(Feature::zeroed());
            self.feature_count = self.featured.len() as u16;
        }
    }
}
