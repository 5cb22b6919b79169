//! The room server: it introduces machines to each other, and carries none of their play.
//!
//! `client` talks to one game, and `rooms` knows who is where. The messages are in
//! [`signalling`](crate::transport::signalling). [`phones`] is a second server, for phones as pads. The two share
//! `listener`, `socket`, `guesses` and `bundle`.

mod addresses;
mod bundle;
mod client;
mod guesses;
mod listener;
mod options;
pub mod phones;
mod relay;
mod rooms;
mod socket;
mod stun;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::Router;
use axum::routing::get;

pub use addresses::lan_addresses;
pub use bundle::{NotABundle, WebBundle};
pub use listener::PlainPage;
pub use options::{Limits, ServerOptions};
pub use relay::Relay;

use crate::transport::lock;
use crate::transport::platform::Background;
use crate::transport::signalling::ServerAddress;
use addresses::{ClientAddress, ConnectionCounter};
use listener::ListenerLimits;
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
            let Limits { connections, connections_per_address, idle, .. } = server.options.limits;
            // The limit for each address is enforced on the WebSocket, where a game can be told why it is refused. This
            // looser one on TCP connections only stops floods.
            let limits = ListenerLimits { connections, connections_per_address: 2 * connections_per_address, idle };
            let proxies = server.options.proxies.clone();
            let router = Router::new().fallback(get(client::answer)).with_state(Arc::clone(&server));
            Ok(listener::accept(tcp.try_into()?, limits, move |ip| ClientAddress::of_peer(ip, &proxies), router))
        })?;
        Ok(Self { _background: background, address, state: server })
    }

    /// A server that a host runs for its own room. With no `bind` it takes the usual port, or any if that is in use.
    pub fn for_one_room(bind: Option<SocketAddr>, page: Option<WebBundle>) -> Result<Self, ServerError> {
        let limits = Limits { rooms: 1, connections: 256, ..Limits::default() };
        let usual = ServerOptions { limits, page, ..ServerOptions::default() };
        let start = |bind| Self::start(ServerOptions { bind, ..usual.clone() });
        bind.map_or_else(|| on_usual_port_or_any(usual.bind, start), start)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where other machines find it: if it listens everywhere, at this machine's address on its network.
    pub fn public_address(&self) -> ServerAddress {
        let ip = if self.address.ip().is_unspecified() { lan_addresses()[0] } else { self.address.ip() };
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

/// Starts a server at `usual`, or on any port if that one is in use, as it is beside another game.
fn on_usual_port_or_any<Started>(
    usual: SocketAddr,
    start: impl Fn(SocketAddr) -> Result<Started, ServerError>,
) -> Result<Started, ServerError> {
    match start(usual) {
        Err(ServerError::Listen { error, .. }) if error.kind() == io::ErrorKind::AddrInUse => {
            start(SocketAddr::new(usual.ip(), 0))
        }
        result => result,
    }
}

fn cannot_listen(protocol: &'static str, address: SocketAddr) -> impl Fn(io::Error) -> ServerError {
    move |error| ServerError::Listen { protocol, address, error }
}

fn bind(options: &ServerOptions) -> Result<(TcpListener, UdpSocket), ServerError> {
    let both = || {
        let tcp = TcpListener::bind(options.bind).map_err(cannot_listen("TCP", options.bind))?;
        let stun = options.stun.unwrap_or(tcp.local_addr()?);
        Ok((tcp, UdpSocket::bind(stun).map_err(cannot_listen("UDP", stun))?))
    };
    // A port that the system picks as free for TCP may be taken for UDP.
    let retries = if options.bind.port() == 0 { 8 } else { 0 };
    (0..retries).fold(both(), |result, _| result.or_else(|_| both()))
}
