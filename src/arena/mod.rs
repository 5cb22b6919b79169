//! A kit for bomb-and-maze games: tiles, bombs, blasts and flames. It knows no item, score or mode.
//!
//! An [`Arena`] is one flat [`Pod`] value with no heap, so a snapshot is a copy. Nothing here allocates once a map is
//! read, and the same calls give the same result on every machine.
//!
//! | To | Use |
//! |---|---|
//! | read and print a map | [`Terrain`], which is [`FromStr`](std::str::FromStr) and [`Display`](std::fmt::Display) |
//! | move a body | [`Arena::is_free`], [`Cell::step`] |
//! | find a belt or the like | [`Terrain::feature`] |
//! | place a bomb | [`Arena::place`], which says why not |
//! | run a tick | [`Arena::expire_flames`], [`Arena::burn_fuses`] and [`Arena::light_bombs`], in that order |
//! | hit a target of any kind | [`Flames::hit`] |
//! | foresee a blast, or search the map | [`Terrain::blast`], [`Mask`] |
//!
//! # Another game
//!
//! A game calls the three phases once a tick, and puts its own rules between them. In this one, a miner blasts rock for
//! gems and must spare the canaries:
//!
//! ```
//! use warren::arena::{Arena, Bomb, Cell, Owner, Refusal};
//!
//! const FLAME_TICKS: u16 = 3;
//! const CHAIN_DELAY: u16 = 1;
//!
//! struct Mine {
//!     arena: Arena,
//!     canaries: Vec<Cell>,
//!     gems: u32,
//! }
//!
//! impl Mine {
//!     fn tick(&mut self) {
//!         self.arena.expire_flames(|_crumbled| self.gems += 1);
//!         self.arena.burn_fuses(FLAME_TICKS, |_exploded| {});
//!         self.arena.light_bombs(CHAIN_DELAY);
//!         self.canaries.retain(|&cell| self.arena.flames.hit(cell).is_none());
//!     }
//! }
//!
//! let (in_the_open, behind_rock) = (Cell::new(1, 0), Cell::new(5, 0));
//! let mut mine = Mine { arena: Arena::new(&"....*.".parse()?), canaries: vec![in_the_open, behind_rock], gems: 0 };
//!
//! let (miner, range, limit) = (Owner::new(0), 2, 2);
//! let charge = |column, fuse| Bomb::new(Cell::new(column, 0), miner, fuse, range);
//! mine.arena.place(charge(0, 5), limit)?;
//! mine.arena.place(charge(2, 999), limit)?;
//! assert_eq!(mine.arena.place(charge(3, 5), limit), Err(Refusal::AtLimit));
//!
//! // The first charge lights the second, which reaches the rock.
//! (0..10).for_each(|_| mine.tick());
//! assert_eq!(mine.arena.terrain.to_string(), "......\n");
//! assert_eq!((mine.gems, mine.canaries), (1, vec![behind_rock]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]
#![warn(missing_docs)]

mod ascii;
mod blast;
mod bomb;
mod bombs;
mod byte_enum;
mod cell;
mod feature;
mod flames;
mod mask;
mod terrain;

use bytemuck::{Pod, Zeroable};

pub use ascii::{MapError, MapFault};
pub use bomb::{Bomb, BombTraits, Motion, Owner, Owners, Travel};
pub use bombs::{Bombs, Refusal};
pub(crate) use byte_enum::byte_enum;
pub use byte_enum::{UnknownName, Variants};
pub use cell::{Cell, Direction, DirectionByte, Grid, MAX_SIDE};
pub use feature::{Feature, FeatureKind};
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
    #[inline]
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
                    self.flames.ignite(cell, flame_ticks, bomb.credit);
                },
            );
            exploded(&bomb);
        }
    }

    /// Cuts the fuse of every bomb in a flame to at most `chain_delay`. Its blast is then [credited](Bomb::credit) to
    /// those who set off that flame.
    #[inline]
    pub fn light_bombs(&mut self, chain_delay: u16) {
        if !self.flames.are_burning() {
            return;
        }
        for bomb in self.bombs.iter_mut() {
            if let Some(lighters) = self.flames.hit(bomb.cell()).filter(|_| !bomb.is_airborne()) {
                bomb.light(chain_delay, lighters);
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
