//! One match between machines: inputs, membership, desyncs and catching up.

mod desync;
mod inputs;
mod log_transfer;
mod membership;
mod online_match;
mod peer_set;
mod remotes;
mod reports;
mod statistics;
mod status;
mod wire;

pub use desync::{CHECKPOINT_TICKS, Checkpoint, Desync, DesyncDetector};
pub(crate) use inputs::InputExchange;
pub use membership::{Decision, Membership, Observations};
pub use online_match::{MAX_DELAY, OnlineMatch};
pub use peer_set::PeerSet;
pub use remotes::{DROP_TIMEOUT, Remote, Remotes, Traffic};
pub use statistics::PeerStatistics;
pub use status::{LogPrefix, PeerState, SessionPlan, StatusReport};
pub use wire::{Heartbeat, InputPacket, LogChunk, Message};
