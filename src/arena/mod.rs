//! A kit for bomb-and-maze games: tiles, bombs, blasts and flames. It knows no item, score or mode.
//!
//! An [`Arena`] is one flat [`Pod`] value, so a snapshot is a copy. A game calls its phases once a tick, and puts its
//! own rules between them:
//!
//! ```
//! use warren::arena::{Arena, Bomb, Cell, Owner, Terrain, Tile};
//!
//! let terrain: Terrain = "S.*.".parse()?;
//! let mut arena = Arena::new(&terrain);
//! let limit = 1;
//! arena.place(Bomb::new(Cell::new(0, 0), Owner::new(0), 3, 2), limit)?;
//!
//! // Anything that has a cell can be hit.
//! let robots = [("near", Cell::new(1, 0)), ("behind the wall", Cell::new(3, 0))];
//! let mut hit = Vec::new();
//! for _tick in 0..4 {
//!     arena.expire_flames(|_crumbled| {});
//!     arena.burn_fuses(1, |_exploded| {});
//!     arena.light_bombs(4);
//!     hit.extend(robots.iter().filter(|(_, cell)| arena.flames.hit(*cell).is_some()).map(|(name, _)| *name));
//! }
//! assert_eq!(hit, ["near"]);
//! assert_eq!(arena.terrain.tile(Cell::new(2, 0)), Tile::Floor);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]
#![warn(missing_docs)]

mod ascii;
mod blast;
mod bomb;
mod byte_enum;
mod cell;
mod flames;
mod mask;
mod terrain;

use bytemuck::{Pod, Zeroable};

pub use ascii::{MapError, MapFault};
pub use bomb::{Bomb, BombTraits, Bombs, Motion, Owner, Owners, Refusal};
pub(crate) use byte_enum::byte_enum;
pub use cell::{Cell, Direction, DirectionByte, Grid, MAX_SIDE};
pub use flames::Flames;
pub use mask::Mask;
pub use terrain::{Terrain, Tile};

/// A map in play: its tiles, and the bombs and flames on them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Arena {
    /// The tiles as they are now.
    pub terrain: Terrain,
    /// The bombs, oldest first.
    pub bombs: Bombs,
    /// The cells that are aflame.
    pub flames: Flames,
}

impl Arena {
    /// An arena with no bomb and no flame.
    pub fn new(terrain: &Terrain) -> Self {
        Self { terrain: *terrain, ..Self::zeroed() }
    }

    /// Starts again on `terrain`, at less cost than [`Arena::new`].
    pub fn reset(&mut self, terrain: &Terrain) {
        self.terrain = *terrain;
        self.bombs.clear();
        self.flames.clear();
    }

    /// Whether a body or a bomb may enter `cell`.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.terrain.walkable().contains(cell) && !self.bombs.cells().contains(cell)
    }

    /// Every cell that [`Arena::is_free`].
    pub fn free_cells(&self) -> Mask {
        *self.terrain.walkable() - *self.bombs.cells()
    }

    /// Places a bomb, unless its owner already has `limit` of them out.
    pub fn place(&mut self, bomb: Bomb, limit: u8) -> Result<(), Refusal> {
        if !self.terrain.walkable().contains(bomb.cell()) {
            return Err(Refusal::NotWalkable);
        }
        self.bombs.add(bomb, limit)
    }

    /// Burns every fuse by one tick. Bombs that reach zero explode into flames that last `flame_ticks`.
    #[inline]
    pub fn burn_fuses(&mut self, flame_ticks: u16, mut exploded: impl FnMut(&Bomb)) {
        let mut due = self.bombs.iter_mut().map(Bomb::burn).filter(|&is_due| is_due).count();
        while due > 0
            && let Some(index) = self.bombs.iter().position(Bomb::is_due)
        {
            due -= 1;
            let bomb = self.bombs.remove(index);
            let pierces = bomb.traits.contains(BombTraits::PIERCING);
            self.terrain.blast(
                bomb.cell(),
                bomb.range,
                |_| pierces,
                |cell| {
                    self.flames.ignite(cell, flame_ticks, bomb.owner);
                },
            );
            exploded(&bomb);
        }
    }

    /// Cuts the fuse of every bomb in a flame to at most `chain_delay`.
    pub fn light_bombs(&mut self, chain_delay: u16) {
        if !self.flames.are_burning() {
            return;
        }
        for bomb in self.bombs.iter_mut() {
            if self.flames.cells().contains(bomb.cell()) && !bomb.is_airborne() {
                bomb.fuse = bomb.fuse.min(chain_delay);
                bomb.traits.remove(BombTraits::WAITING);
            }
        }
    }

    /// Ages the flames by one tick. A breakable whose flame ends becomes floor, and is reported.
    pub fn expire_flames(&mut self, mut crumbled: impl FnMut(Cell)) {
        self.flames.age(|cell| {
            if self.terrain.breakable().contains(cell) {
                self.terrain.set(cell, Tile::Floor);
                crumbled(cell);
            }
        });
    }

    /// Turns `cell` solid. A bomb on it is gone without exploding.
    pub fn crush(&mut self, cell: Cell) {
        self.terrain.set(cell, Tile::Solid);
        self.flames.put_out(cell);
        if let Some(index) = self.bombs.index_at(cell) {
            self.bombs.remove(index);
        }
    }
}
