//! The three games, and the round that they share: countdown, play, outcome, next round.

mod battle;
mod chase;
mod maze;
mod round;
mod trail;
mod traits;

use std::ops::RangeInclusive;

pub(super) use chase::CHASE_SEATS;
pub use trail::{Pose, Shadow, Trail};
pub use traits::{ModeTraits, Sides};

use super::{MAX_SEATS, Seat};
use crate::arena::byte_enum;

byte_enum! {
    /// Which game is played.
    #[derive(Default)]
    pub enum Mode {
        /// The last side standing wins.
        #[default]
        Battle = "battle",
        /// Clear the stages of enemies together.
        Maze = "maze",
        /// Outlast the others while your own past follows you.
        Chase = "chase",
    }
}

impl Mode {
    /// How many bunnies can play.
    pub fn seats(self) -> RangeInclusive<usize> {
        match self {
            Self::Battle => 2..=MAX_SEATS,
            Self::Maze => 1..=4,
            Self::Chase => 2..=CHASE_SEATS,
        }
    }

    /// Which of a map's spawns `seat` starts on.
    pub(super) fn spawn_of(self, seat: Seat) -> usize {
        if self == Self::Chase { 0 } else { seat.index() }
    }

    /// Which of a setup's stages `round` is played on.
    pub(super) fn stage_of(self, round: u32) -> usize {
        if self == Self::Maze { round as usize } else { 0 }
    }
}
