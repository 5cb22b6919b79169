//! What wins a round. A new kind of match is a new [`Goal`].

use super::step::Tick;
use super::{MAX_SEATS, Seats, State};
use crate::arena::byte_enum;

const STAGE_POINTS: u32 = 1000;

byte_enum! {
    /// What wins a round.
    #[derive(Default)]
    pub enum Goal {
        /// The last side standing wins.
        #[default]
        Last = "last",
        /// Everybody wins once the last enemy is gone, and nobody once all bunnies are out.
        Clear = "clear",
    }
}

impl Goal {
    /// Whether a match needs at least two sides.
    pub fn needs_rivals(self) -> bool {
        match self {
            Self::Last => true,
            Self::Clear => false,
        }
    }

    /// The points that each bunny has made towards it.
    pub fn points(self, state: &State) -> [u32; MAX_SEATS] {
        match self {
            Self::Last => [0; MAX_SEATS],
            Self::Clear => [state.score; MAX_SEATS],
        }
    }
}

impl Tick<'_> {
    /// The winners, once the round is decided. A draw has none.
    #[inline(always)]
    pub fn judge(&mut self) -> Option<Seats> {
        match self.rules.goal {
            Goal::Last => self.last_side(),
            Goal::Clear => self.clearers(),
        }
    }

    #[inline]
    fn last_side(&mut self) -> Option<Seats> {
        // A quick way out: on most ticks two sides are on their feet.
        self.only_side(self.playing())?;
        let side = self.only_side(self.state.alive())?;
        // The wait gives a bomb that is about to go off the chance to make it a draw.
        if self.state.grace_ticks >= self.rules.grace || !self.mode.has_bombs {
            return Some(side);
        }
        self.state.grace_ticks += 1;
        None
    }

    /// The side that all of `seats` are on, unless they are on several.
    fn only_side(&self, seats: Seats) -> Option<Seats> {
        let side = seats.iter().next().map_or(Seats::NONE, |seat| self.state[seat].side);
        seats.without(side).is_empty().then_some(side)
    }

    fn clearers(&mut self) -> Option<Seats> {
        if self.state.alive().is_empty() {
            return Some(Seats::NONE);
        }
        (self.state.had_enemies() && self.state.enemies.is_empty()).then(|| {
            self.add_points(STAGE_POINTS);
            self.state.seats
        })
    }

    /// Adds to the score of a run through stages.
    pub fn add_points(&mut self, points: u32) {
        if self.mode.has_stages {
            self.state.score = self.state.score.saturating_add(points);
        }
    }
}
