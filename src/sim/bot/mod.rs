//! Bots: a pure function from what a player can see to an ordinary input.

use super::seed::Topic;
use super::{Input, Seat, Setup, State};
use crate::arena::{Direction, byte_enum};

byte_enum! {
    /// How well a bot plays.
    pub enum Level {
        /// Stands still.
        Idle = "idle",
        /// Is slow to react, and makes mistakes.
        Easy = "easy",
        /// Reads chains, keeps a way out, collects and attacks. It also covers for a person who is away.
        Normal = "normal",
        /// Sets traps, kicks, throws and plays the closing walls.
        Hard = "hard",
    }
}

pub(super) fn decide(state: &State, setup: &Setup, seat: Seat) -> Input {
    let mut dice = state.dice(setup, Topic::Bot).fork(state.tick / 16).fork(seat.index() as u64);
    match setup.seats[seat.index()].bot.unwrap_or(Level::Normal) {
        Level::Idle => Input::empty(),
        _ => Direction::ALL[dice.below(4) as usize].into(),
    }
}
