//! What passes between the room protocol and a network, real or simulated.

use serde::{Deserialize, Serialize};

/// The longest packet. It fits in one message of any WebRTC data channel.
pub const MAX_PACKET_BYTES: usize = 60_000;

/// One running copy of the game in one room. The room server vouches for it, and it is the same after a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Machine(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// In order, once each.
    Reliable,
    /// At once or never.
    Unreliable,
}

/// What a network tells the room protocol.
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
