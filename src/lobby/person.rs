//! The people in a room. A person's team and bunny belong to their [`PersonId`], not to a seat number, so they stay the
//! same when others come and go.

use serde::{Deserialize, Serialize};

use crate::sim::{Breed, SeatSetup};
use crate::transport::Machine;

/// What a player chose on their own machine, before coming into a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerProfile {
    /// It may be empty, or the same as somebody else's.
    pub name: String,
    /// The bunny that they would like. They get it unless somebody in the room already has it.
    pub bunny: Option<Breed>,
}

impl PlayerProfile {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), bunny: None }
    }
}

/// Who a person is for as long as the room lasts, even across a restart of their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonId {
    pub machine: Machine,
    /// Which of that machine's couch players, from 0.
    pub player: u8,
}

/// Somebody whom the host has given a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    pub bunny: Breed,
    pub team: Option<u8>,
    /// The entry of [`RoomOptions::teams`](super::RoomOptions::teams) that this person has taken up.
    pub team_slot: usize,
}

impl Person {
    pub(super) fn seat(&self) -> SeatSetup {
        SeatSetup { team: self.team, bunny: Some(self.bunny), ..SeatSetup::human(&self.name) }
    }
}
