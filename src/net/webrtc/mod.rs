//! Real connections to the other machines of a room.
//!
//! A [`Connection`] holds a WebSocket to the room server, and one WebRTC call to each machine that the server
//! introduces. `admission` decides what to do with the first and `mesh` with the second; `switchboard` does it.
//! All that needs an operating system is in `native`.

mod admission;
pub(crate) mod allowance;
mod call;
mod connection;
mod inbox;
mod link;
mod mesh;
pub(crate) mod native;
pub mod protocol;
mod receipts;
mod sdp;
mod switchboard;

pub use connection::{Connection, Entrance};
pub use link::{DEFAULT_PORT, Link, RoomCode, ServerAddress};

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
