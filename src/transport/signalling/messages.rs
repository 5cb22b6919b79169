//! What a game and a room server say to each other: one JSON value in each text message of a WebSocket.
//!
//! The socket's URL is the room's link. The game opens with a [`Hello`], and is welcomed or refused.

use std::num::NonZeroU16;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha1::Sha1;

use super::RoomCode;
use super::{Candidate, Description};
use crate::sim::Version;
use crate::transport::{Machine, random};

/// The version of these messages, raised with any change to them. [`Hello::protocol`] and
/// [`ServerRefusal::OtherProtocol`] must keep their form, so that any two versions can report a mismatch.
pub const PROTOCOL: u32 = 1;
/// Raised with any change to the packets that machines send each other, which are in `netplay::wire`.
pub const WIRE_VERSION: u32 = 2;

pub const MAX_PLAYERS: usize = 8;
pub const MAX_SPECTATORS: usize = 16;
/// The most machines in a room. A player who comes back is let in even if the room has filled up since, so there can be
/// more than [`MAX_PLAYERS`] that play.
pub const MAX_MEMBERS: usize = 2 * MAX_PLAYERS + MAX_SPECTATORS;
/// How many of its players, present and past, a room remembers, so as to let them back in.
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
    /// The server closes the socket after this.
    Refused(ServerRefusal),
    Joined(Member),
    Left(Machine),
    Signal {
        from: Machine,
        call: u32,
        signal: Signal,
    },
    /// The answer to a ping. It also renews the relay's credentials.
    Pong(Ice),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    /// Its [`game_version`].
    pub game: String,
    pub secret: Secret,
    /// See [`Member::run`].
    pub run: u64,
    pub is_spectator: bool,
    /// True in a browser, which a phone puts to sleep while its owner sends the link from another app. If this game
    /// then vanishes without closing its socket, the server keeps the empty room for a while.
    pub may_sleep: bool,
    pub intent: RoomIntent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomIntent {
    Create,
    Join,
    /// This game was in the room before. If the server has lost the room, it makes it again and remembers these
    /// players.
    Return(Vec<Machine>),
}

/// A machine's proof of who it is. Only that machine and the server know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    pub fn random() -> Self {
        Self(bytemuck::cast([random(), random()]))
    }

    /// The id in `room` of the machine with this secret. Everyone there learns the id, but cannot get the secret from
    /// it.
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
    /// A random number for each start of the game. If a machine comes back with a new one, it was restarted and has
    /// lost its calls. With the same one, it had only lost its connection to the server.
    pub run: u64,
    pub is_spectator: bool,
}

impl Member {
    /// Players connect to everyone, and spectators to players.
    pub fn pairs_with(self, other: Self) -> bool {
        self.machine != other.machine && !(self.is_spectator && other.is_spectator)
    }
}

/// Puts `member` last in a list of the players whom a room has had, and forgets the earliest past [`MAX_REMEMBERED`].
pub(crate) fn remember(players: &mut Vec<Machine>, member: Member) {
    if !member.is_spectator {
        players.retain(|&machine| machine != member.machine);
        players.push(member.machine);
        players.drain(..players.len().saturating_sub(MAX_REMEMBERED));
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

/// The server's STUN and TURN services, which get calls through routers. They are on the host that the link names.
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

/// Why a server turns a game away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerRefusal {
    /// The server has another [`PROTOCOL`].
    OtherProtocol,
    /// The room has this other [`game_version`].
    OtherGame(String),
    NoSuchRoom,
    CodeTaken,
    RoomFull,
    #[serde(rename = "gallery_full")]
    TooManySpectators,
    ServerFull,
    TooManyConnections,
    /// Too many codes of rooms that do not exist were tried from this address.
    TooManyGuesses,
    /// It sent messages faster than the server allows.
    TooFast,
    /// It was silent for too long.
    Idle,
    Unreadable,
    /// Another connection has come in with the same secret.
    Replaced,
}

/// What all the machines of one room must have in common: the release, the packets' layout and the simulation.
///
/// A server only compares it, so one server holds rooms of any version.
pub fn game_version() -> String {
    format!("{}+wire{WIRE_VERSION}.sim{}", env!("CARGO_PKG_VERSION"), Version::NEWEST as u32)
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("these messages have no maps, so they are always JSON")
}
