//! The room server that a host uses when it is not given the address of one.

use std::net::SocketAddr;

use super::OnlineError;
use crate::transport::signalling::ServerAddress;

/// On the desktop this is a server that runs until it is dropped. A browser cannot listen, so there it stands for the
/// server that the page came from.
pub struct OwnServer {
    /// The address for the link that guests are sent.
    pub(super) for_guests: ServerAddress,
    /// The address that the host itself connects to.
    pub(super) for_host: ServerAddress,
    #[cfg(not(target_arch = "wasm32"))]
    _running: crate::server::Server,
}

impl OwnServer {
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn start(bind: Option<SocketAddr>) -> Result<Self, OnlineError> {
        let server = crate::server::Server::for_one_room(bind, None).map_err(OnlineError::OwnServer)?;
        Ok(Self { for_guests: server.public_address(), for_host: server.local_address(), _running: server })
    }

    #[cfg(target_arch = "wasm32")]
    pub(super) fn start(_: Option<SocketAddr>) -> Result<Self, OnlineError> {
        let address = crate::transport::platform::page_server()?;
        Ok(Self { for_guests: address.clone(), for_host: address })
    }
}
