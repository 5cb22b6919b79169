//! What the tests share.

pub mod client;
pub mod http;
pub mod namespace;
pub mod player;

use std::thread;
use std::time::{Duration, Instant};

use warren::server::{Limits, Server, ServerOptions};

/// How long anything may take on a slow, busy machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const CODE: &str = "CARROTPATCH";

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

pub fn on_loopback() -> ServerOptions {
    ServerOptions { bind: ([127, 0, 0, 1], 0).into(), ..ServerOptions::default() }
}

pub fn server() -> Server {
    server_with(Limits::default())
}

pub fn server_with(limits: Limits) -> Server {
    Server::start(ServerOptions { limits, ..on_loopback() }).unwrap()
}
