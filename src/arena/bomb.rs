//! A bomb, and whose it is.

use bytemuck::{Pod, Zeroable};

use super::{Cell, DirectionByte, byte_enum};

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

/// A set of players, such as those who set off a flame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Owners(u8);

impl Owners {
    /// These and `others`.
    pub fn with(self, others: impl Into<Self>) -> Self {
        Self(self.0 | others.into().0)
    }

    /// Whether there is nobody.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `owner` is one of them.
    pub fn contains(self, owner: Owner) -> bool {
        u16::from(self.0) >> owner.0 & 1 == 1
    }
}

impl From<Owner> for Owners {
    fn from(owner: Owner) -> Self {
        Self((1u16 << owner.0) as u8)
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
    }
}

byte_enum! {
    /// How a bomb gets about.
    pub enum Travel in TravelByte {
        /// It lies on the floor, which may carry it.
        Resting = "resting",
        /// It slides along the floor.
        Sliding = "sliding",
        /// It is in the air, where it blocks nothing, its fuse does not burn, and flames do not reach it.
        Flying = "flying",
    }
}

/// How a bomb is moving. The kit keeps this for the game, which does the moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Motion {
    /// How far it is past the centre of its cell, in the game's own units.
    pub progress: i16,
    /// Which way it goes.
    pub heading: DirectionByte,
    /// Who set it going.
    pub mover: Owner,
    /// How many cells it has flown over.
    pub cells_flown: u8,
    /// Changed only by `Bombs::put`, which keeps count of the bombs that move.
    pub(super) travel: TravelByte,
}

/// A bomb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bomb {
    /// Ticks until it explodes.
    pub fuse: u16,
    pub(super) cell: Cell,
    /// Cells that its blast reaches each way.
    pub range: u8,
    /// Whose limit it counts against.
    pub owner: Owner,
    /// How it differs from a plain bomb.
    pub traits: BombTraits,
    /// Whose its flames will be: its owner's, until somebody else sets it off.
    pub credit: Owners,
    /// How it is moving.
    pub motion: Motion,
}

impl Bomb {
    /// A plain bomb at rest.
    pub fn new(cell: Cell, owner: Owner, fuse: u16, range: u8) -> Self {
        Self { cell, owner, fuse, range, credit: owner.into(), ..Self::zeroed() }
    }

    /// The cell that it is on, or over.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether it rests, slides or flies.
    pub fn travel(&self) -> Travel {
        self.motion.travel.get()
    }

    /// Whether it is [flying](Travel::Flying).
    pub fn is_airborne(&self) -> bool {
        self.motion.travel == Travel::Flying.into()
    }

    /// Burns one tick of fuse, and tells whether that was the last.
    pub(super) fn burn(&mut self) -> bool {
        if !self.is_burning() {
            return false;
        }
        self.fuse = self.fuse.saturating_sub(1);
        self.fuse == 0
    }

    /// Cuts the fuse to at most `chain_delay`. If that brings the blast forward, it is the `lighters`' doing.
    pub(super) fn light(&mut self, chain_delay: u16, lighters: Owners) {
        if (self.fuse > chain_delay || !self.is_burning()) && !lighters.is_empty() {
            self.credit = lighters;
        }
        self.fuse = self.fuse.min(chain_delay);
        self.traits.remove(BombTraits::WAITING);
    }

    pub(super) fn is_due(&self) -> bool {
        self.fuse == 0 && self.is_burning()
    }

    fn is_burning(&self) -> bool {
        !self.is_airborne() && !self.traits.contains(BombTraits::WAITING)
    }
}
