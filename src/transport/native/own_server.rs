//! The room server that a host runs for itself.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::server::Server;
use crate::transport::signalling::ServerAddress;

pub struct OwnServer(Server);

impl OwnServer {
    pub fn start(bind: Option<SocketAddr>) -> Result<Self, String> {
        Server::for_one_room(bind, None).map(Self).map_err(|error| format!("Cannot open a room: {error}."))
    }

    pub fn address_for_others(&self) -> ServerAddress {
        self.0.public_address()
    }

    /// Loopback where possible, which a change of network does not take away.
    pub fn address_for_us(&self) -> ServerAddress {
        let address = self.0.address();
        let ip: IpAddr = match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        SocketAddr::new(ip, address.port()).into()
    }
}
