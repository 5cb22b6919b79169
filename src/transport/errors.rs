//! Why a machine cannot get into a room, or cannot reach the others in it.

use super::signalling::{ServerAddress, ServerRefusal};

/// Why a machine did not get into a room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct EntryError {
    pub server: ServerAddress,
    pub cause: SocketError,
}

/// Why the WebSocket to a room server failed or was closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketError {
    Unreachable(Unreachable),
    /// Something answers, but it does not speak Warren's protocol.
    NotWarren,
    Refused(ServerRefusal),
}

/// Why a room server could not be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreachable {
    NothingListening,
    TimedOut,
    ClosedByServer,
    /// It answered with an HTTP redirection, as a proxy does to send `ws://` to `wss://`.
    Redirected,
    /// A proxy in front of it answered with this HTTP status line.
    ProxyError(String),
    /// TLS failed, for a reason in the words of the TLS library.
    Tls(String),
    /// A reason in the words of the operating system or the browser.
    System(String),
    /// A browser does not tell its pages why a WebSocket failed.
    Unknown,
}

/// The room has other machines, but no WebRTC call to any of them gets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoute {
    /// Whether the server offered a TURN relay, which has then failed too.
    pub has_relay: bool,
}
