//! A room between matches: who is there, what will be played, and who hosts.

mod replica;
mod state;

pub use replica::{Lobby, LobbySeat, LobbyView, RoomOptions};
pub use state::{LobbyState, MatchStart, Person, Presence};
