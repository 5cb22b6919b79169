//! Real connections to the other machines of a room.
//!
//! A [`Connection`] holds a WebSocket to the room server, and one WebRTC call to each machine that the server
//! introduces. `admission` decides what to do with the first and `mesh` with the second; `switchboard` does it.
//! `native` and `browser` each give the same few types for sockets, time and storage.

mod admission;
pub(crate) mod allowance;
mod call;
mod connection;
mod inbox;
mod link;
mod mesh;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
pub(crate) mod platform;
pub mod protocol;
mod receipts;
mod sdp;
mod switchboard;
#[cfg(test)]
mod tests;

pub use connection::{Connection, Entrance};
pub use link::{DEFAULT_PORT, Link, RoomCode, ServerAddress, page_option};

/// The most that waits to be sent to one machine, and the most from one that waits to be polled. Past it, unreliable
/// packets are dropped, and a reliable one ends the connection, which is then made again.
pub const MAX_QUEUED_BYTES: usize = 4 << 20;

/// What a packet counts for in a queue: an empty one is not free.
fn queued_size(length: usize) -> usize {
    length + 64
}

fn random() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}
