//! What needs an operating system: threads, the clock, sockets and files.

mod line;
mod own_server;
mod runtime;
mod ticket;
mod websocket;

pub use line::Line;
pub use own_server::OwnServer;
pub use runtime::{Background, keep_polling};
pub use ticket::Ticket;
pub use websocket::WebSocket;

/// The desktop game is on no page.
pub fn page() -> Option<String> {
    None
}
