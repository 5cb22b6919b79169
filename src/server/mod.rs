//! The room server: it introduces machines to each other, and carries none of their play.
//!
//! `listener` accepts connections, `client` talks to one game, and `rooms` knows who is where. The messages are in
//! [`signalling`](crate::transport::signalling).

mod addresses;
mod bundle;
mod client;
mod listener;
mod options;
mod relay;
mod rooms;
mod stun;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub use bundle::{NotABundle, WebBundle};
pub use listener::PlainPage;
pub use options::{Limits, ServerOptions};
pub use relay::Relay;

use crate::transport::lock;
use crate::transport::platform::Background;
use crate::transport::signalling::ServerAddress;
use addresses::ConnectionCounter;
use rooms::Rooms;

/// A running server, on a thread of its own. Dropping it closes its ports and every connection.
pub struct Server {
    _background: Background,
    address: SocketAddr,
    state: Arc<ServerState>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    Listen { protocol: &'static str, address: SocketAddr, error: io::Error },
    System(#[from] io::Error),
}

/// What all connections share.
struct ServerState {
    options: ServerOptions,
    /// None if STUN listens on loopback, where it is no use to anyone.
    stun_port: Option<NonZeroU16>,
    started_at: Instant,
    rooms: Mutex<Rooms>,
    clients: ConnectionCounter,
}

impl Server {
    pub fn start(options: ServerOptions) -> Result<Self, ServerError> {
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
        Ok(Self { _background: background, address, state: server })
    }

    /// A server that a host runs for its own room. With no `bind` it takes the usual port, or any if that is in use.
    pub fn for_one_room(bind: Option<SocketAddr>, page: Option<WebBundle>) -> Result<Self, ServerError> {
        let limits = Limits { rooms: 1, connections: 256, ..Limits::default() };
        let usual = ServerOptions { limits, page, ..ServerOptions::default() };
        let start = |bind| Self::start(ServerOptions { bind, ..usual.clone() });
        match start(bind.unwrap_or(usual.bind)) {
            Err(ServerError::Listen { error, .. }) if bind.is_none() && error.kind() == io::ErrorKind::AddrInUse => {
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

    /// Where this machine itself reaches it: over loopback if possible, which survives a change of network.
    pub fn local_address(&self) -> ServerAddress {
        let ip: IpAddr = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        SocketAddr::new(ip, self.address.port()).into()
    }

    pub fn room_count(&self) -> usize {
        lock(&self.state.rooms).len()
    }
}

fn bind(options: &ServerOptions) -> Result<(TcpListener, UdpSocket), ServerError> {
    let failed = |protocol, address| move |error| ServerError::Listen { protocol, address, error };
    let both = || {
        let tcp = TcpListener::bind(options.bind).map_err(failed("TCP", options.bind))?;
        let stun = options.stun.unwrap_or(tcp.local_addr()?);
        Ok((tcp, UdpSocket::bind(stun).map_err(failed("UDP", stun))?))
    };
    // A port that the system picks as free for TCP may be taken for UDP.
    let retries = if options.bind.port() == 0 { 8 } else { 0 };
    (0..retries).fold(both(), |result, _| result.or_else(|_| both()))
}
