//! Running a match in time. One [`Driver`], on `bevy_ggrs`, serves couch, online and headless play alike.
//!
//! A [`Peer`] puts the room protocol around it, and does no I/O on the network. [`Online`] joins a peer to WebRTC,
//! and [`nettest`] joins several to a simulated network.

mod adapter;
mod desync_report;
mod driver;
mod events;
mod exchange;
pub mod headless;
mod ledger;
mod log_transfer;
pub mod nettest;
mod online;
mod peer;
mod rollback;
mod room;
mod shared_match;
mod statistics;
mod timeline;

pub use driver::{Driver, Progress};
pub use online::{Entry, Hosting, Online, OnlineOptions};
pub use peer::{Peer, PeerOptions};
pub use rollback::{TICK, Tally};
pub use room::{Charter, LobbySeat, LobbyView};
pub use shared_match::{MAX_DELAY, SharedMatch};
pub use statistics::Summary;
