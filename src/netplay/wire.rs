//! The messages that machines send each other, and their bytes.
//!
//! A change to their layout has to raise [`WIRE_VERSION`](crate::transport::signalling::WIRE_VERSION).

use serde::{Deserialize, Serialize};

use super::StatusReport;
use crate::lobby::LobbyMessage;
use crate::rollback::{Checkpoint, LogPrefix};
use crate::transport::MAX_PACKET_BYTES;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// The regular traffic. Inputs and the heartbeat share one unreliable packet.
    Update {
        inputs: Option<InputPacket>,
        heartbeat: Option<Heartbeat>,
    },
    /// Asks for the log after `have`. If the receiver's log does not start with `have`, it sends all of its own.
    LogRequest {
        match_id: u32,
        have: LogPrefix,
    },
    Log(LogChunk),
    /// The sender's checkpoint of a tick at which a desync is suspected.
    Dispute {
        session_id: u32,
        checkpoint: Checkpoint,
    },
    Lobby(LobbyMessage),
    /// The sender is leaving, so the others need not wait for it to time out.
    Bye,
}

/// The sender's inputs, from the first frame that the receiver has not acknowledged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputPacket {
    pub session_id: u32,
    /// The number of the first frame here.
    pub first: u32,
    /// How many frames are here.
    pub count: u8,
    /// The acknowledgement: how many frames the sender has from the receiver.
    pub received: u32,
    /// How many frames the sender has sent beyond those that it has received.
    pub advantage: i8,
    /// The inputs, as [`changes`](crate::replay::changes) writes them.
    pub changes: Vec<u8>,
}

/// Shows that the sender is there, measures the round trip, and carries the sender's status.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Heartbeat {
    /// When this was sent, by the sender's clock.
    pub sent_ms: u32,
    /// The last `sent_ms` that the sender got from the receiver, plus the time that has passed since. Subtracting it
    /// from its own clock gives the receiver the round trip.
    pub echo_ms: Option<u32>,
    /// None before the room's first match.
    pub report: Option<StatusReport>,
}

/// A stretch of the confirmed log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogChunk {
    pub match_id: u32,
    /// The prefix of the log that comes just before these ticks.
    pub after: LogPrefix,
    pub ticks: u16,
    /// The inputs, as [`changes`](crate::replay::changes) writes them.
    pub changes: Vec<u8>,
}

impl Message {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a message is plain data")
    }

    /// None unless `bytes` is a message whose contents are within their limits.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let message = (bytes.len() <= MAX_PACKET_BYTES).then(|| postcard::from_bytes(bytes))?.ok()?;
        match &message {
            Self::Lobby(about_lobby) if !about_lobby.is_valid() => None,
            // The others are checked where they are used, against the session or the log.
            _ => Some(message),
        }
    }
}
