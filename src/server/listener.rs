//! Accepts TCP connections within limits, for the room server and for phones.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::addresses::{ClientAddress, ConnectionCounter, ConnectionGuard};

const MAX_HEADER_BYTES: usize = 16 << 10;

/// The body of an HTTP answer that is not a file of the game.
pub enum PlainPage {
    /// Tells somebody who came with a browser what this server is.
    About,
    NotFound,
    /// For a phone with a mistyped address.
    WrongSecret,
    TooManyGuesses,
}

pub struct ListenerLimits {
    pub connections: usize,
    pub connections_per_address: usize,
    /// How long a request may take to come.
    pub idle: Duration,
}

/// A TCP connection, which each handler gets as an [`Extension`]. It counts towards the limits until this is dropped.
pub struct AcceptedConnection {
    pub address: Option<ClientAddress>,
    _counted: ConnectionGuard,
    _permit: OwnedSemaphorePermit,
}

/// The accept loop. It stands in for `axum::serve`, which limits neither the number of connections nor the time that a
/// request may take to come. `address_of` tells which address a peer's connections count against, if any.
pub async fn accept(
    listener: TcpListener,
    limits: ListenerLimits,
    address_of: impl Fn(IpAddr) -> Option<ClientAddress>,
    router: Router,
) {
    let permits = Arc::new(Semaphore::new(limits.connections));
    let counter = ConnectionCounter::new(limits.connections_per_address);
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.idle).max_buf_size(MAX_HEADER_BYTES);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors, most likely: some will come free.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let address = address_of(peer.ip());
        if let (Some(counted), Ok(permit)) = (counter.admit(address), Arc::clone(&permits).try_acquire_owned()) {
            _ = stream.set_nodelay(true);
            let accepted = Extension(Arc::new(AcceptedConnection { address, _counted: counted, _permit: permit }));
            let service = TowerToHyperService::new(router.clone().layer(accepted));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    }
}
