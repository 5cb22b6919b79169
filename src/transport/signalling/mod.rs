//! How a game finds its room: links, the messages to and from a room server, and the game's client for them.

mod client;
mod link;
mod messages;
mod sdp;

pub(super) use client::{SignallingClient, SocketCommand};
#[cfg(target_arch = "wasm32")]
pub(super) use link::bare_page;
pub use link::{AddressFault, DEFAULT_PORT, LinkError, RoomCode, RoomLink, ServerAddress, page_option};
pub use messages::*;
pub(super) use sdp::Sdp;
pub use sdp::{Candidate, CandidateKind, Description};
