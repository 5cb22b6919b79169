//! The host's announcement of a match, with all that a machine needs to play or watch it.

use serde::{Deserialize, Serialize};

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
    /// The machine of each person's seat. The bots' seats come after.
    pub owners: Vec<Machine>,
}

/// Why a match could not start even if everyone were ready.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StartObstacle {
    NobodySeated,
    Setup(SetupError),
}

impl MatchStart {
    /// The machines that have seats, once each and in seat order. A peer's number is its index in this list.
    pub fn roster(&self) -> Vec<Machine> {
        let firsts = self.owners.iter().enumerate().filter(|&(seat, it)| !self.owners[..seat].contains(it));
        firsts.map(|(_, &machine)| machine).collect()
    }

    pub fn seats_of(&self, machine: Machine) -> Seats {
        (0..self.owners.len()).filter(|&seat| self.owners[seat] == machine).map(Seat::new).collect()
    }
}
