//! One machine in a room. A [`Peer`] runs its lobby and its current match, and does no I/O on the network.
//!
//! [`Online`] connects a peer to WebRTC, and [`nettest`] connects several to a simulated network. Both only move
//! packets. A screen talks to the peer's [`lobby`](Peer::lobby), and to the driver of its [match](Peer::current).
//!
//! A [`Peer`] may be a spectator, unlike a *peer* in [`netplay`](crate::netplay), which always has seats.

mod connected;
mod desync_report;
pub mod headless;
pub mod nettest;
mod notices;
mod own_server;
mod peer;
mod request;

pub use connected::Online;
pub use notices::{OnlineError, OnlineNotice, WaitReason};
pub use own_server::OwnServer;
pub use peer::{Peer, PeerOptions};
pub use request::{Hosting, RoomRequest};
