//! A player's body, and what it carries.

use bytemuck::{Pod, Zeroable};

use super::{CELL, Input, Position, Seats};
use crate::arena::{Cell, DirectionByte, byte_enum};

byte_enum! {
    /// Whether a bunny is in the round.
    pub enum Status in StatusByte {
        /// It has no life left and nothing to do, or the seat is empty.
        Out = "out",
        /// On its feet.
        Playing = "playing",
        /// It lost a life, and will come back.
        Down = "down",
        /// It has no life left, and rides the arena's rim, from where it lobs bombs in.
        Riding = "riding",
        /// It has no life left, and floats in a bubble that a team-mate can burst.
        Floating = "floating",
        /// It has no life left, and gathers items in its own arena to come back.
        Haunting = "haunting",
    }
}

byte_enum! {
    /// What a skull does. A new one goes at the end, since draws depend on the order.
    pub enum Curse in CurseByte {
        /// Directions are swapped.
        Reversed = "reversed",
        /// Half speed.
        Slow = "slow",
        /// Three times the speed.
        Fast = "fast",
        /// No bomb can be dropped.
        NoBombs = "no_bombs",
        /// Bombs drop by themselves.
        ConstantBombs = "constant_bombs",
        /// Fuses are a third as long.
        ShortFuse = "short_fuse",
    }
}

bitflags::bitflags! {
    /// The lasting abilities, each from the [`Item`](super::Item) of its name.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub struct Powers: u8 {
        /// Kicks bombs.
        const KICK = 1;
        /// Throws bombs.
        const THROW = 2;
        /// Fires bombs by hand.
        const REMOTE = 4;
        /// Blasts go through breakables.
        const PIERCE = 8;
        /// Lays rows of bombs.
        const LINE = 16;
        /// Survives the next hit.
        const SHIELD = 32;
    }
}

/// A player's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bunny {
    /// Ticks left in Chase. It is signed so that one tick's gains and losses add up in any order.
    pub clock: i32,
    /// Where it is. Unless it floats, it is on the middle line of a row or of a column.
    pub position: Position,
    /// Units a tick, before curses and webs.
    pub speed: u16,
    /// Ticks for which it is still cursed.
    pub curse_ticks: u16,
    /// Ticks for which it can still walk through breakables.
    pub ghost_ticks: u16,
    /// Ticks for which it is still untouchable.
    pub safe_ticks: u16,
    /// Whether it is in the round.
    pub status: StatusByte,
    /// Ticks since it went down or out, up to 255.
    pub fallen_ticks: u8,
    /// Lives, counting this one.
    pub lives: u8,
    /// How many bombs it may have out.
    pub bombs: u8,
    /// How far its blasts reach.
    pub range: u8,
    /// Its lasting abilities.
    pub powers: Powers,
    /// The seats that win with it, its own included.
    pub side: Seats,
    /// The way that it looks, throws and lays a line.
    pub facing: DirectionByte,
    /// The way that it last moved, which differs from `facing` while it slides round a corner.
    pub travel: DirectionByte,
    /// Its input on the last tick.
    pub input: Input,
    /// The buttons that went down on the last tick that it played.
    pub(super) presses: Input,
    pub(super) curse: CurseByte,
    /// Where it started the round.
    pub(super) home: Cell,
    /// Units that it moved on the last tick.
    pub(super) walked: i16,
}

impl Bunny {
    /// The cell that holds its centre.
    pub fn cell(&self) -> Cell {
        self.position.cell()
    }

    /// Whether it is on its feet.
    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing.into()
    }

    /// Whether it has a life left: it is on its feet, or soon will be again.
    pub fn is_alive(&self) -> bool {
        self.is_playing() || self.status == Status::Down.into()
    }

    /// Whether it has no life left, but rides, floats or haunts.
    pub fn has_role(&self) -> bool {
        matches!(self.status.get(), Status::Riding | Status::Floating | Status::Haunting)
    }

    /// Whether it moved on the last tick.
    pub fn is_walking(&self) -> bool {
        self.walked != 0
    }

    /// The curse that is on it.
    pub fn curse(&self) -> Option<Curse> {
        (self.curse_ticks > 0).then(|| self.curse.get())
    }

    /// Units that it walks in a tick.
    pub fn pace(&self, in_web: bool) -> i16 {
        let speed = match self.curse() {
            Some(Curse::Slow) => self.speed.div_ceil(2),
            Some(Curse::Fast) => self.speed * 3,
            _ => self.speed,
        };
        (speed.div_ceil(1 + u16::from(in_web)) as i16).min(CELL)
    }
}
