//! The people in a room. A person's team and bunny belong to their [`PersonId`], not to a seat number, so they stay the
//! same when others come and go.

use serde::{Deserialize, Serialize};

use crate::sim::{Breed, Help, SeatSetup};
use crate::transport::Machine;

/// What a player has chosen on their own machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerProfile {
    /// Tells them from their machine's other players. Those who give the same are numbered on from it, in order.
    pub id: u32,
    /// It may be empty, or the same as somebody else's.
    pub name: String,
    /// The bunny that they would like. They get it unless somebody in the room already has it.
    pub bunny: Option<Breed>,
    pub help: Help,
}

impl PlayerProfile {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// Who a person is for as long as the room lasts, even across a restart of their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId {
    pub machine: Machine,
    /// Which of that machine's couch players: their [`PlayerProfile::id`].
    pub player: u32,
}

/// Somebody whom the host has given a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    pub bunny: Breed,
    /// The bunny that they last asked for. Only a new wish changes theirs, so it stays when somebody leaves.
    pub wish: Option<Breed>,
    pub help: Help,
    pub team: Option<u8>,
    /// The entry of [`RoomOptions::teams`](super::RoomOptions::teams) that this person has taken up.
    pub team_slot: usize,
}

impl Person {
    pub(super) fn seat(&self) -> SeatSetup {
        SeatSetup { team: self.team, bunny: Some(self.bunny), help: self.help, ..SeatSetup::human(&self.name) }
    }
}
