//! Carrying packets between machines: over WebRTC, or over a [`SimulatedNetwork`] for tests.
//!
//! A [`Connection`] holds a WebSocket to the room server, and one WebRTC call to each machine that the server
//! introduces. Two state machines with no I/O make the decisions, one in [`signalling`] and one in `webrtc`, and
//! `event_loop` carries them out. `native` and `browser` each give the same few types for sockets, time and storage.

mod connection;
mod errors;
mod event_loop;
mod inbox;
mod packet;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
pub(crate) mod platform;
mod rate_limit;
pub mod signalling;
mod simulated;
#[cfg(test)]
mod tests;
mod webrtc;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use connection::lock;
pub use connection::{Connection, Role};
pub use errors::{EntryError, NoRoute, SocketError, Unreachable};
pub use packet::{Channel, Incoming, MAX_PACKET_BYTES, Machine, Outgoing};
pub use rate_limit::{Rate, RateLimiter};
pub use simulated::{NetworkQuality, SimulatedNetwork};

/// The most bytes queued for one machine, in each direction. Past it, an unreliable packet is dropped, and a reliable
/// one ends the connection, which is then made again.
pub const MAX_QUEUED_BYTES: usize = 4 << 20;

/// The bytes that a packet counts as in a queue. The fixed overhead bounds a flood of empty packets too.
fn queued_size(length: usize) -> usize {
    length + 64
}

pub(crate) fn random() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}
