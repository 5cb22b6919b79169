//! One machine in a room. A [`Peer`] runs the lobby and the current match, and does no I/O on the network.
//!
//! [`Online`] puts a peer on WebRTC, and [`nettest`] puts several on a simulated network.

mod connected;
pub(crate) mod desync_report;
pub mod headless;
pub mod nettest;
mod peer;

pub use connected::{Hosting, Online, OnlineOptions, RoomRequest};
pub use peer::{Peer, PeerOptions};
