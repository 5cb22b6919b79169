//! What a game and a room server say to each other: one JSON value in each text message of a WebSocket.
//!
//! The socket's URL is the room's link. The game opens with a [`Hello`], and is welcomed or refused.

use std::num::NonZeroU16;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha1::Sha1;

use super::RoomCode;
use super::{Candidate, Description};
use crate::transport::{Machine, random};

/// Raised with any change to these messages. [`Hello::protocol`] and [`ServerRefusal::OtherProtocol`] never change.
pub const PROTOCOL: u32 = 1;
/// The machines of one room all have the same. A server has rooms of any.
pub const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");

pub const MAX_PLAYERS: usize = 8;
pub const MAX_SPECTATORS: usize = 16;
/// Players who come back are let into a room that has filled since, so it can hold more for a while.
pub const MAX_MEMBERS: usize = 2 * MAX_PLAYERS + MAX_SPECTATORS;
/// How many of its players, present and past, a room knows again.
pub const MAX_REMEMBERED: usize = 32;

pub const MAX_CLIENT_MESSAGE_BYTES: usize = 2 << 10;
pub const MAX_SERVER_MESSAGE_BYTES: usize = 8 << 10;

/// From a game to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientMessage {
    Hello(Hello),
    Signal { to: Member, call: u32, signal: Signal },
    Ping,
}

/// From the server to a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    Welcome {
        others: Vec<Member>,
        ice: Ice,
        /// Whether the server also serves the game to browsers.
        has_page: bool,
    },
    /// The last message.
    Refused(ServerRefusal),
    Joined(Member),
    Left(Machine),
    Signal {
        from: Machine,
        call: u32,
        signal: Signal,
    },
    /// Renews the relay's credentials too.
    Pong(Ice),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub game: String,
    pub secret: Secret,
    pub run: u64,
    pub is_spectator: bool,
    /// A phone puts its browser to sleep while the link is being sent. Unless this game closes the socket in good
    /// order, an empty room waits a while for it.
    pub may_sleep: bool,
    pub intent: Intent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Create,
    Join,
    /// Was in the room. If the server has lost it, it is made again, knowing these players.
    Return(Vec<Machine>),
}

/// What only a machine and the server know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    pub fn random() -> Self {
        Self(bytemuck::cast([random(), random()]))
    }

    /// Who its holder is in `room`. Everyone learns this, and cannot work back from it.
    pub fn machine(self, room: &RoomCode) -> Machine {
        let digest = sign(&self.0, &room.to_string());
        Machine(u64::from_le_bytes(std::array::from_fn(|index| digest[index])))
    }
}

/// HMAC-SHA1, which is what TURN servers check.
pub(crate) fn sign(key: &[u8], text: &str) -> [u8; 20] {
    let mac = Hmac::<Sha1>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(text).finalize().into_bytes().into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub machine: Machine,
    /// Tells a machine that was restarted, whose connections are gone, from one that only lost the server.
    pub run: u64,
    pub is_spectator: bool,
}

impl Member {
    /// Players connect to everyone, and spectators to players.
    pub fn pairs_with(self, other: Self) -> bool {
        self.machine != other.machine && !(self.is_spectator && other.is_spectator)
    }
}

/// A step in setting up one call between two machines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    Offer(Description),
    Answer(Description),
    Candidate(Candidate),
}

/// The server's help in getting through routers. It gives ports only: the host is the one in the link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ice {
    pub stun_port: Option<NonZeroU16>,
    pub relay: Option<RelayCredentials>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RelayCredentials {
    pub port: NonZeroU16,
    pub username: String,
    pub password: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum ServerRefusal {
    #[error("The server runs another version of Warren. Update whichever is older, the server or your game.")]
    OtherProtocol,
    #[error("That room plays another version of Warren: it has {}, and you have {GAME_VERSION}.", printable(.0))]
    OtherGame(String),
    #[error("There is no such room. Check the link, and that the host still has the room open.")]
    NoSuchRoom,
    #[error("That room code is taken. Choose another.")]
    CodeTaken,
    #[error("The room is full: it has {MAX_PLAYERS} playing machines. You can still watch.")]
    RoomFull,
    #[error("The room is full: it has {MAX_SPECTATORS} spectators.")]
    #[serde(rename = "gallery_full")]
    TooManySpectators,
    #[error("The server has as many rooms as it can hold. Try again later.")]
    ServerFull,
    #[error("The server has too many connections from your address.")]
    TooManyConnections,
    #[error("Too many room codes were tried from your address. Wait a minute, and try again.")]
    TooManyGuesses,
    #[error("The server was sent messages too quickly.")]
    TooFast,
    #[error("The server heard nothing for too long.")]
    Idle,
    #[error("The server was sent a message that it cannot read.")]
    Unreadable,
    #[error("Another copy of the game has taken this one's place in the room.")]
    Replaced,
}

/// A stranger's version number, made safe for a terminal.
fn printable(version: &str) -> String {
    version.chars().filter(char::is_ascii_graphic).take(32).collect()
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("these messages have no maps, so they are always JSON")
}
