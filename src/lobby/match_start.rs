//! The host's announcement of a match, with all that a machine needs to play or watch it.

use serde::{Deserialize, Serialize};

use super::PersonId;
use crate::cup::Cup;
use crate::sim::{Seat, Seats, Setup, SetupError};
use crate::transport::Machine;

/// A match that a room has started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchStart {
    /// The room's first match is number 1.
    pub number: u32,
    /// If the room is split, two hosts may each start a match of the same number. This tells the two apart.
    pub id: u32,
    pub setup: Setup,
    /// Who has each of the first seats. The bots' seats come after.
    pub people: Vec<PersonId>,
    /// The cup that it is part of, with the results of the matches before it.
    pub cup: Option<Cup<PersonId>>,
}

/// Why a match could not start even if everyone were ready.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartObstacle {
    NobodySeated,
    AloneInCup,
    Setup(SetupError),
}

impl MatchStart {
    /// The machines that have seats, once each and in seat order. A peer's number is its index in this list.
    pub fn roster(&self) -> Vec<Machine> {
        let is_first =
            |&(seat, it): &(usize, &PersonId)| self.seats_of(it.machine).iter().next() == Some(Seat::new(seat));
        self.people.iter().enumerate().filter(is_first).map(|(_, person)| person.machine).collect()
    }

    pub fn seats_of(&self, machine: Machine) -> Seats {
        (0..self.people.len()).filter(|&seat| self.people[seat].machine == machine).map(Seat::new).collect()
    }

    /// Whether any of `machine`'s players has a seat.
    pub fn has_seats_for(&self, machine: Machine) -> bool {
        !self.seats_of(machine).is_empty()
    }
}
