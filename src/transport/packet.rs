//! What passes between a peer and its network, whether that is real or simulated.

use serde::{Deserialize, Serialize};

/// The longest packet. It fits in one message of any WebRTC data channel.
pub const MAX_PACKET_BYTES: usize = 60_000;

/// The id of one running copy of the game in one room. The room server checks it, and it is the same after a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Machine(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Every packet arrives, once and in order.
    Reliable,
    /// A packet may be lost or overtaken, but is never held up by another.
    Unreliable,
}

/// What a network tells a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    /// A fresh connection, which replaces any earlier one: nothing that was sent before it will arrive.
    Connected(Machine),
    Disconnected(Machine),
    Packet(Machine, Vec<u8>),
}

/// A packet for a network to carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing {
    pub to: Machine,
    pub channel: Channel,
    pub bytes: Vec<u8>,
}
