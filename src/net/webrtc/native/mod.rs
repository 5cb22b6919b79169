//! What needs an operating system: threads, the clock, sockets and files.

mod own_server;
mod runtime;
mod ticket;
mod websocket;

pub use own_server::OwnServer;
pub use runtime::{Background, Task, keep_polling, wait_while};
pub use ticket::{Role, Ticket};
pub use websocket::WebSocket;
