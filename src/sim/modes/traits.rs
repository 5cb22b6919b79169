//! What tells one mode from another. Other code asks for a trait, and never compares modes.

use std::ops::RangeInclusive;

use super::{CHASE_SEATS, Mode};
use crate::sim::MAX_SEATS;

/// What is fixed for every match of a mode. What a match can change is in [`Rules`](crate::sim::Rules).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModeTraits {
    /// How many bunnies can play.
    pub seats: RangeInclusive<usize>,
    /// How many play unless somebody says otherwise. Bots make up the number.
    pub usual_seats: usize,
    /// Who wins together.
    pub sides: Sides,
    /// Whether the bomb button drops bombs. Otherwise it hops, items fall from the sky, and each bunny has a clock.
    pub has_bombs: bool,
    /// Whether each round is the next stage of one run, which keeps its score and its bunnies' upgrades.
    pub has_stages: bool,
    /// Whether walls close in when a round's time is up.
    pub has_walls: bool,
    /// Whether each bunny has its own copy of the arena and its items. All then start on the first spawn.
    pub has_own_arenas: bool,
}

/// Who wins together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Seats with the same team. A seat without a team is a side of its own.
    Teams,
    /// Everybody.
    Together,
    /// Nobody: teams do not count.
    Alone,
}

impl ModeTraits {
    /// Whether a seat's team counts.
    pub fn has_teams(&self) -> bool {
        self.sides == Sides::Teams
    }
}

impl Mode {
    /// What is fixed for every match of this mode.
    #[inline]
    pub const fn traits(self) -> &'static ModeTraits {
        match self {
            Self::Battle => &BATTLE,
            Self::Maze => &MAZE,
            Self::Chase => &CHASE,
        }
    }
}

const BATTLE: ModeTraits = ModeTraits {
    seats: 2..=MAX_SEATS,
    usual_seats: 4,
    sides: Sides::Teams,
    has_bombs: true,
    has_stages: false,
    has_walls: true,
    has_own_arenas: false,
};

const MAZE: ModeTraits = ModeTraits {
    seats: 1..=4,
    usual_seats: 1,
    sides: Sides::Together,
    has_bombs: true,
    has_stages: true,
    has_walls: false,
    has_own_arenas: false,
};

const CHASE: ModeTraits = ModeTraits {
    seats: 2..=CHASE_SEATS,
    usual_seats: 2,
    sides: Sides::Alone,
    has_bombs: false,
    has_stages: false,
    has_walls: false,
    has_own_arenas: true,
};
