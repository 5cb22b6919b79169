//! One match between machines. Nothing here does I/O, so it runs alike over WebRTC and over a simulated network.
//!
//! An [`OnlineMatch`] joins these parts to the driver. `docs/protocol.md` shows how they work together.
//!
//! - `inputs` exchanges each frame's inputs.
//! - `membership` decides who plays, and from which tick, from the peers' `status` reports.
//! - `log_transfer` copies the confirmed log to a peer that lacks some of it.
//! - `desync` notices when the peers' states differ, and finds which peer is wrong.
//!
//! A *peer* here is a machine that has seats in the match. It is known by its number, which is its index in
//! [`MatchStart::roster`](crate::lobby::MatchStart::roster).

mod desync;
mod inputs;
mod log_transfer;
mod membership;
mod notices;
mod online_match;
mod peer_set;
mod remotes;
mod reports;
mod statistics;
mod status;
mod wire;

pub use desync::Desync;
pub use notices::{DesyncReport, MembershipChange, PlayerGroup};
pub use online_match::{MAX_DELAY, MatchSettings, OnlineMatch};
pub use peer_set::PeerSet;
pub use remotes::Remotes;
pub use statistics::PeerStatistics;
pub use status::{PeerState, SessionPlan, StatusReport};
pub use wire::{Heartbeat, InputPacket, LogChunk, Message};
