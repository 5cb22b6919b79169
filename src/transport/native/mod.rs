//! What needs an operating system: threads, the clock, sockets and files.

mod own_server;
mod peer_connection;
mod runtime;
mod ticket;
mod websocket;

pub use own_server::OwnServer;
pub use peer_connection::PeerConnection;
pub use runtime::{Background, keep_polling};
pub use ticket::Ticket;
pub use websocket::WebSocket;

/// The desktop game is on no page.
pub fn page() -> Option<String> {
    None
}
