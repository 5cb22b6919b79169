//! What needs an operating system: threads, the clock, sockets and files.

mod peer_connection;
mod runtime;
mod ticket;
mod websocket;

pub use peer_connection::PeerConnection;
pub use runtime::{Background, keep_polling};
pub use ticket::Ticket;
pub use websocket::WebSocket;

/// The address of the web page that the game is running in, which on the desktop is none.
pub fn page() -> Option<String> {
    None
}
