//! The room server and the WebRTC transport, over real sockets.
#![cfg(all(feature = "net", target_os = "linux"))]

mod bad_input;
mod connections;
mod entering;
mod limits;
mod links;
mod page;
mod routers;
mod server;
mod support;
mod tickets;
