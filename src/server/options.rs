//! The room server's settings.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use super::{Relay, WebBundle};
use crate::transport::Rate;
use crate::transport::signalling::DEFAULT_PORT;

#[derive(Clone)]
pub struct ServerOptions {
    pub bind: SocketAddr,
    /// Where STUN is answered, if not at the UDP port that matches `bind`.
    pub stun: Option<SocketAddr>,
    pub relay: Option<Relay>,
    /// Reverse proxies on other machines, whose `X-Forwarded-For` is believed. One on this machine always is.
    pub proxies: Vec<IpAddr>,
    pub page: Option<WebBundle>,
    pub limits: Limits,
}

impl Default for ServerOptions {
    fn default() -> Self {
        let bind = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into();
        Self { bind, stun: None, relay: None, proxies: Vec::new(), page: None, limits: Limits::default() }
    }
}

/// The limits that can be chosen. Those on a message's size and on a room's members are fixed by the protocol.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rooms: usize,
    pub connections: usize,
    pub connections_per_address: usize,
    /// Messages on one connection.
    pub messages: Rate,
    /// How often one address may try a code that names no room. Opening a room counts too, since it also reveals that
    /// the code was free.
    pub guesses: Rate,
    /// How long a connection may be silent, or take to send its request or to read a message.
    pub idle: Duration,
    /// How long a room is kept for a browser that has vanished from it.
    pub sleep: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: 4096,
            connections: 16_384,
            connections_per_address: 64,
            messages: Rate { burst: 1000, interval: Duration::from_millis(20) },
            guesses: Rate { burst: 120, interval: Duration::from_secs(1) },
            idle: Duration::from_secs(15),
            sleep: Duration::from_secs(5 * 60),
        }
    }
}
