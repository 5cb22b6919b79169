//! A room between matches: who is there, what will be played, and who hosts. Nothing here does I/O.
//!
//! The host writes the [`LobbyState`], and every machine keeps a copy in its [`Lobby`]. Each machine also announces its
//! own [`Presence`]. When all who have seats are ready, the host sends a [`MatchStart`].

mod cup;
mod host;
mod match_start;
mod messages;
mod person;
mod replica;
mod state;
mod view;

pub use match_start::{MatchStart, StartObstacle};
pub use messages::{LobbyMessage, Presence};
pub use person::{Person, PersonId, PlayerProfile};
pub use replica::{Lobby, Reachability};
pub use state::{LobbyState, RoomOptions};
pub use view::{LobbySeat, LobbyView};
