//! The room server: it introduces machines to each other, and carries none of their play.
//!
//! `listener` accepts connections, `client` talks to one game, and `rooms` knows who is where. The messages are in
//! [`crate::net::webrtc::protocol`].

mod addresses;
mod bundle;
mod client;
mod listener;
mod options;
mod relay;
mod rooms;
mod stun;

use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

pub use bundle::WebBundle;
pub use options::{Limits, ServerOptions};
pub use relay::Relay;

use crate::transport::platform::Background;
use crate::transport::signalling::ServerAddress;
use addresses::ConnectionCounter;
use rooms::Rooms;

/// A running server, on a thread of its own. Dropping it closes its ports and every connection.
pub struct Server {
    _background: Background,
    address: SocketAddr,
    server: Arc<ServerState>,
}

/// What all connections share.
struct ServerState {
    options: ServerOptions,
    /// None if only this machine could reach it.
    stun_port: Option<NonZeroU16>,
    started_at: Instant,
    rooms: Mutex<Rooms>,
    clients: ConnectionCounter,
}

impl Server {
    pub fn start(options: ServerOptions) -> io::Result<Self> {
        let (tcp, udp) = bind(&options)?;
        let (address, stun) = (tcp.local_addr()?, udp.local_addr()?);
        let server = Arc::new(ServerState {
            stun_port: NonZeroU16::new(stun.port()).filter(|_| !stun.ip().is_loopback()),
            started_at: Instant::now(),
            rooms: Mutex::new(Rooms::new(options.limits)),
            clients: ConnectionCounter::new(options.limits.connections_per_address),
            options,
        });
        let background = Background::spawn("room server", || {
            tcp.set_nonblocking(true)?;
            udp.set_nonblocking(true)?;
            tokio::spawn(stun::answer(udp.try_into()?));
            Ok(listener::accept(tcp.try_into()?, Arc::clone(&server)))
        })?;
        Ok(Self { _background: background, address, server })
    }

    /// The server of a host, who is nobody else's. With no `bind` it takes the usual port, or else any.
    pub fn for_one_room(bind: Option<SocketAddr>, page: Option<WebBundle>) -> io::Result<Self> {
        let limits = Limits { rooms: 1, connections: 256, ..Limits::default() };
        let usual = ServerOptions { limits, page, ..ServerOptions::default() };
        let start = |bind| Self::start(ServerOptions { bind, ..usual.clone() });
        match start(bind.unwrap_or(usual.bind)) {
            Err(error) if bind.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
                start(SocketAddr::new(usual.bind.ip(), 0))
            }
            result => result,
        }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where other machines find it: if it listens everywhere, at this machine's address on its network.
    pub fn public_address(&self) -> ServerAddress {
        let ip = if self.address.ip().is_unspecified() { addresses::lan_address() } else { self.address.ip() };
        SocketAddr::new(ip, self.address.port()).into()
    }

    pub fn room_count(&self) -> usize {
        lock(&self.server.rooms).len()
    }
}

fn bind(options: &ServerOptions) -> io::Result<(TcpListener, UdpSocket)> {
    let name = |protocol, address| {
        move |error: io::Error| io::Error::new(error.kind(), format!("cannot listen on {protocol} {address}: {error}"))
    };
    let both = || {
        let tcp = TcpListener::bind(options.bind).map_err(name("TCP", options.bind))?;
        let stun = options.stun.unwrap_or(tcp.local_addr()?);
        Ok((tcp, UdpSocket::bind(stun).map_err(name("UDP", stun))?))
    };
    // A port that the system picks as free for TCP may be taken for UDP.
    let retries = if options.bind.port() == 0 { 8 } else { 0 };
    (0..retries).fold(both(), |result, _| result.or_else(|_| both()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
