//! Online play below the driver.

pub mod room_server;
mod transport;
pub mod webrtc;

pub use transport::{Arrival, Channel, Departure, MAX_PACKET_BYTES, Machine};

use serde::{Deserialize, Serialize};

use crate::sim::State;

pub const CHECK_TICKS: u32 = 15;

pub struct Check;

impl Check {
    pub fn new(_: &State, _: &State) -> Self {
        Self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogMark {
    pub ticks: u32,
    pub hash: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frames {
    pub session: u32,
    pub first: u32,
    pub count: u8,
    pub received: u32,
    pub advantage: i8,
    pub changes: Vec<u8>,
}
