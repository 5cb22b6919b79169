//! The three games. Each has a file with its [`ModeTraits`]. Other code asks for a trait, and never compares modes.

mod battle;
mod chase;
mod maze;
mod traits;

pub use traits::{ModeTraits, Sides};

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
    /// What is fixed for every match of this mode.
    #[inline]
    pub const fn traits(self) -> &'static ModeTraits {
        match self {
            Self::Battle => &battle::TRAITS,
            Self::Maze => &maze::TRAITS,
            Self::Chase => &chase::TRAITS,
        }
    }
}
