//! Bombs, their owners, and the pool that keeps them one a cell.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::{Cell, DirectionByte, Mask};

/// Whose a bomb is: one of eight players, or nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Owner(u8);

impl Owner {
    /// The owner of a bomb that counts against no limit.
    pub const NOBODY: Self = Self(8);

    /// Player `number`, from 0. From 8 on it is nobody.
    pub fn new(number: u8) -> Self {
        Self(number.min(Self::NOBODY.0))
    }

    /// The player's number, unless it is nobody.
    pub fn number(self) -> Option<u8> {
        (self.0 < Self::NOBODY.0).then_some(self.0)
    }
}

/// The players whose blasts share a flame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Owners(u8);

impl Owners {
    /// These and `owner`.
    pub fn with(self, owner: Owner) -> Self {
        Self(self.0 | (1u16 << owner.0) as u8)
    }

    /// Whether `owner` is one of them.
    pub fn contains(self, owner: Owner) -> bool {
        u16::from(self.0) >> owner.0 & 1 == 1
    }
}

bitflags::bitflags! {
    /// Ways in which a bomb differs from a plain one.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub struct BombTraits: u8 {
        /// Its blast goes on through breakables.
        const PIERCING = 1;
        /// Its fuse does not burn until a flame lights it or this is cleared.
        const WAITING = 2;
        /// It moves along the floor.
        const SLIDING = 4;
    }
}

/// How a bomb is moving. The kit keeps this for the game, which does the moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    /// Which way it goes.
    pub heading: DirectionByte,
    /// Who set it going.
    pub mover: Owner,
    /// How far it is past the centre of its cell, in the game's own units.
    pub progress: i8,
    /// How many cells it has flown over.
    pub cells_flown: u8,
}

/// A bomb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bomb {
    /// Ticks until it explodes.
    pub fuse: u16,
    cell: Cell,
    /// Cells that its blast reaches each way.
    pub range: u8,
    /// Whose limit it counts against.
    pub owner: Owner,
    /// How it differs from a plain bomb.
    pub traits: BombTraits,
    airborne: u8,
    /// How it is moving, if it slides or flies.
    pub motion: Motion,
}

impl Bomb {
    /// A plain bomb at rest.
    pub fn new(cell: Cell, owner: Owner, fuse: u16, range: u8) -> Self {
        Self { cell, owner, fuse, range, ..Self::zeroed() }
    }

    /// The cell that it is on, or over.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// In the air a bomb blocks nothing, its fuse rests, and flames do not reach it.
    pub fn is_airborne(&self) -> bool {
        self.airborne != 0
    }

    /// Burns one tick of fuse, and tells whether that was the last.
    pub(super) fn burn(&mut self) -> bool {
        if !self.is_burning() {
            return false;
        }
        self.fuse = self.fuse.saturating_sub(1);
        self.fuse == 0
    }

    pub(super) fn is_due(&self) -> bool {
        self.fuse == 0 && self.is_burning()
    }

    fn is_burning(&self) -> bool {
        !self.is_airborne() && !self.traits.contains(BombTraits::WAITING)
    }
}

/// Why a bomb was not placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The tile is not a floor or a spawn.
    NotWalkable,
    /// Another bomb is there.
    Occupied,
    /// The owner has all their bombs out.
    AtLimit,
    /// The pool is full.
    PoolFull,
}

/// The bombs of an arena, as a slice with the oldest first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bombs {
    cells: Mask,
    pool: [Bomb; Bombs::CAPACITY],
    len: u32,
}

impl Bombs {
    /// The most bombs at once. One more is refused.
    pub const CAPACITY: usize = 96;

    /// The cells that have a bomb on the floor.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// The place in the slice of the bomb on the floor of `cell`.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        if !self.cells.contains(cell) {
            return None;
        }
        self.iter().position(|bomb| bomb.cell == cell && !bomb.is_airborne())
    }

    /// How many bombs `owner` has out. However a bomb goes, its owner has it back, since nothing else counts them.
    #[inline]
    pub fn owned_by(&self, owner: Owner) -> u8 {
        self.iter().filter(|bomb| bomb.owner == owner).count() as u8
    }

    /// Takes a bomb away without exploding it.
    #[inline]
    pub fn remove(&mut self, index: usize) -> Bomb {
        let bomb = self[index];
        self.lift(index);
        let len = self.len();
        self.pool.copy_within(index + 1..len, index);
        self.pool[len - 1] = Bomb::zeroed();
        self.len -= 1;
        bomb
    }

    /// Puts a bomb in the air over its cell.
    pub fn lift(&mut self, index: usize) {
        if !self[index].is_airborne() {
            self.cells.remove(self.pool[index].cell);
            self[index].airborne = 1;
        }
    }

    /// Carries a bomb through the air to above `cell`.
    pub fn fly(&mut self, index: usize, cell: Cell) {
        self.lift(index);
        self[index].cell = cell;
    }

    /// Puts a bomb on the floor of `cell`, which the caller has found free.
    pub fn put(&mut self, index: usize, cell: Cell) {
        self.fly(index, cell);
        debug_assert!(!self.cells.contains(cell), "two bombs on {cell}");
        self[index].airborne = 0;
        self.cells.insert(cell);
    }

    #[inline]
    pub(super) fn add(&mut self, bomb: Bomb, limit: u8) -> Result<(), Refusal> {
        if self.cells.contains(bomb.cell) {
            return Err(Refusal::Occupied);
        }
        if bomb.owner != Owner::NOBODY && self.owned_by(bomb.owner) >= limit {
            return Err(Refusal::AtLimit);
        }
        *self.pool.get_mut(self.len as usize).ok_or(Refusal::PoolFull)? = Bomb { airborne: 0, ..bomb };
        self.len += 1;
        self.cells.insert(bomb.cell);
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.fill(Bomb::zeroed());
        self.len = 0;
        self.cells = Mask::EMPTY;
    }
}

impl Deref for Bombs {
    type Target = [Bomb];

    fn deref(&self) -> &[Bomb] {
        &self.pool[..self.len as usize]
    }
}

impl DerefMut for Bombs {
    fn deref_mut(&mut self) -> &mut [Bomb] {
        &mut self.pool[..self.len as usize]
    }
}
