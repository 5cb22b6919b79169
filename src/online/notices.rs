//! What a player is told about a room: why it failed, why nothing is happening, and what has just happened.

use std::io;
use std::path::PathBuf;

use crate::netplay::{Desync, MembershipChange, PlayerGroup};
use crate::storage::FileError;
use crate::transport::signalling::LinkError;
use crate::transport::{EntryError, NoRoute};

/// Why this machine cannot get into a room, or cannot go on in it.
#[derive(Debug, thiserror::Error)]
pub enum OnlineError {
    BadLink(#[from] LinkError),
    #[cfg(not(target_arch = "wasm32"))]
    OwnServer(crate::server::ServerError),
    /// The network's thread could not be started.
    NoNetwork(io::Error),
    Entry(EntryError),
    /// The match has no seats left for this machine's players.
    TurnedAway,
    /// The match began before this headless machine came. It plays only one match, so it cannot wait for the next.
    LeftOut,
    /// This machine has given up waiting, for this reason.
    Stuck(WaitReason),
}

/// Why nothing is happening just now, or why the players' buttons do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitReason {
    /// The room server has not answered yet.
    FindingRoom,
    /// The server has let this machine in, but the lobby has not arrived.
    Connecting,
    NoRoute(NoRoute),
    /// The room server has gone, so nobody else can join.
    ServerGone,
    /// The peers are agreeing on the next session.
    Negotiating,
    /// This machine is copying the match's log, and gets its seats back when it has caught up.
    CatchingUp,
    /// This machine only watches, and none of the match's players is there.
    Deserted,
    /// This was the machine's second desync, so bots have its seats for the rest of the match.
    Retired(Desync),
}

/// Something that has happened in a match.
#[derive(Debug)]
pub enum OnlineNotice {
    Membership(MembershipChange),
    Desync {
        desync: Desync,
        /// The players on the peer that was wrong.
        players: PlayerGroup,
        /// Where the report was saved.
        report: Result<PathBuf, FileError>,
    },
}
