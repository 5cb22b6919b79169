//! The messages that machines send each other, and their bytes.

use serde::{Deserialize, Serialize};

use super::{Checkpoint, LogPrefix, StatusReport};
use crate::lobby::{LobbyState, MatchStart, Presence};
use crate::transport::MAX_PACKET_BYTES;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// All that a tick has to say, in one packet.
    Update {
        frames: Option<InputPacket>,
        heartbeat: Option<Heartbeat>,
    },
    /// Asks for the rest of the log, or for all of it if the asker's is on another branch.
    LogRequest {
        fixture: u32,
        have: LogPrefix,
    },
    Log(LogChunk),
    /// One side of a suspected desync.
    Evidence {
        session: u32,
        check: Checkpoint,
    },
    Presence(Presence),
    Lobby(#[serde(with = "as_json")] Box<LobbyState>),
    MatchStart(#[serde(with = "as_json")] Box<MatchStart>),
    /// Spares the others the wait for silence.
    Bye,
}

/// The sender's inputs from the first frame that the receiver has not acknowledged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputPacket {
    pub session: u32,
    pub first: u32,
    pub count: u8,
    /// How many frames the sender has from the receiver.
    pub received: u32,
    /// How many frames the sender seems to itself to be ahead.
    pub advantage: i8,
    /// As [`changes`](crate::replay::changes) writes them.
    pub changes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Heartbeat {
    /// By the sender's clock.
    pub sent_ms: u32,
    /// The last `sent_ms` that the sender got, plus the time for which it has held it.
    pub echo_ms: Option<u32>,
    pub report: Option<StatusReport>,
}

/// A stretch of the confirmed log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogChunk {
    pub fixture: u32,
    /// The log before it.
    pub after: LogPrefix,
    pub ticks: u16,
    pub changes: Vec<u8>,
}

impl Message {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a message is plain data")
    }

    /// None, unless `bytes` is a message whose contents are within their limits.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let message = (bytes.len() <= MAX_PACKET_BYTES).then(|| postcard::from_bytes(bytes))?.ok()?;
        let is_sound = match &message {
            Self::Presence(presence) => presence.is_sound(),
            Self::Lobby(lobby) => lobby.is_sound(),
            Self::MatchStart(fixture) => fixture.is_sound(),
            _ => true,
        };
        is_sound.then_some(message)
    }
}

/// A setup travels as it is stored in a replay, with the names of its fields.
mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(<&str>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
