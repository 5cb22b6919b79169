//! The server for phones as pads. It gives the page and a WebSocket to whoever has the [`Secret`], and hands each phone
//! that connects to the game as a [`PhoneLink`]. Who plays is for the game to decide.

mod connection;
mod messages;
mod secret;

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;

pub use connection::PhoneLink;
pub use messages::{Activity, BunnyOffer, Farewell, FromPhone, PhonePlayer, PhoneStatus, ToPhone, Token, Vibration};
pub use secret::Secret;

use super::addresses::ClientAddress;
use super::guesses::GuessLimiter;
use super::listener::{self, ListenerLimits};
use super::{ServerError, WebBundle, cannot_listen, lock, on_usual_port_or_any};
use crate::transport::Rate;
use crate::transport::platform::Background;
use crate::transport::signalling::DEFAULT_PORT;

/// A browser keeps what a page stores for one port only, so a phone is known again only if the port is the same.
pub const USUAL_PORT: u16 = DEFAULT_PORT + 1;
/// How many secrets go on working after they have been replaced.
const MAX_OLD_SECRETS: usize = 15;

#[derive(Clone, Copy, Debug)]
pub struct PhoneLimits {
    pub connections: usize,
    /// A browser opens up to six to load the page.
    pub connections_per_address: usize,
    pub message_bytes: usize,
    /// Messages on one connection.
    pub messages: Rate,
    /// How often one address may try a wrong secret.
    pub guesses: Rate,
    /// How long a connection may be silent, or take to send its request or to read a message.
    pub idle: Duration,
}

impl Default for PhoneLimits {
    fn default() -> Self {
        Self {
            connections: 160,
            connections_per_address: 24,
            message_bytes: 512,
            messages: Rate { burst: 400, interval: Duration::from_millis(5) },
            guesses: Rate { burst: 20, interval: Duration::from_secs(1) },
            idle: Duration::from_secs(15),
        }
    }
}

/// A running server, on a thread of its own. Dropping it closes its port and every connection.
pub struct PhoneServer {
    _background: Background,
    address: SocketAddr,
    state: Arc<PhoneServerState>,
}

/// What all connections share.
struct PhoneServerState {
    page: WebBundle,
    limits: PhoneLimits,
    started_at: Instant,
    /// The newest first.
    secrets: Mutex<VecDeque<Secret>>,
    guesses: Mutex<GuessLimiter>,
    /// The phones that have said hello, until the game takes them.
    arrivals: Mutex<VecDeque<PhoneLink>>,
}

impl PhoneServer {
    /// Listens on every network of this machine, at the usual port or, if that is in use, at any.
    pub fn for_home(page: &WebBundle) -> Result<Self, ServerError> {
        let start = |bind| Self::start(bind, page.clone(), PhoneLimits::default());
        on_usual_port_or_any((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into(), start)
    }

    pub fn start(bind: SocketAddr, page: WebBundle, limits: PhoneLimits) -> Result<Self, ServerError> {
        let tcp = TcpListener::bind(bind).map_err(cannot_listen("TCP", bind))?;
        let address = tcp.local_addr()?;
        let state = Arc::new(PhoneServerState {
            page,
            limits,
            started_at: Instant::now(),
            secrets: Mutex::new([Secret::random()].into()),
            guesses: Mutex::new(GuessLimiter::new(limits.guesses)),
            arrivals: Mutex::default(),
        });
        let background = Background::spawn("phone server", || {
            tcp.set_nonblocking(true)?;
            let PhoneLimits { connections, connections_per_address, idle, .. } = limits;
            let limits = ListenerLimits { connections, connections_per_address, idle };
            let router = Router::new().fallback(connection::answer).with_state(Arc::clone(&state));
            // Loopback is limited like any other address, since a page in this machine's browser could be guessing.
            Ok(listener::accept(tcp.try_into()?, limits, |ip| Some(ClientAddress::new(ip)), router))
        })?;
        Ok(Self { _background: background, address, state })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The newest secret, which is the one to show.
    pub fn secret(&self) -> Secret {
        lock(&self.state.secrets)[0]
    }

    /// Makes a new secret. The old one goes on working, so that the phones which came with it can reload. The game tells
    /// the two apart by [`PhoneLink::secret`].
    pub fn change_secret(&self) {
        let mut secrets = lock(&self.state.secrets);
        secrets.truncate(MAX_OLD_SECRETS);
        secrets.push_front(Secret::random());
    }

    /// The next phone that has connected.
    pub fn accept(&self) -> Option<PhoneLink> {
        lock(&self.state.arrivals).pop_front()
    }
}
