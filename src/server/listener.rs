//! Accepts TCP connections within the limits, and answers each with a WebSocket or with a page.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::addresses::{ClientAddress, ConnectionCounter, ConnectionGuard};
use super::{ServerState, client};
use crate::transport::signalling::MAX_CLIENT_MESSAGE_BYTES;

const MAX_HEADER_BYTES: usize = 16 << 10;

/// The body of an HTTP answer that is not a file of the game.
pub enum PlainPage {
    /// Tells somebody who came with a browser what this server is.
    About,
    NotFound,
}

/// A TCP connection. It counts towards the limits until this is dropped.
struct AcceptedConnection {
    address: Option<ClientAddress>,
    _counted: ConnectionGuard,
    _permit: OwnedSemaphorePermit,
}

/// The accept loop. It stands in for `axum::serve`, which limits neither the number of connections nor the time that a
/// request may take to come.
pub async fn accept(listener: TcpListener, server: Arc<ServerState>) {
    let limits = server.options.limits;
    let permits = Arc::new(Semaphore::new(limits.connections));
    // The limit for each address is enforced on the WebSocket, where a game can be told why it is refused. This looser
    // one on TCP connections only stops floods.
    let counter = ConnectionCounter::new(2 * limits.connections_per_address);
    let router = Router::new().fallback(get(upgrade)).with_state(Arc::clone(&server));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.idle).max_buf_size(MAX_HEADER_BYTES);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors, most likely: some will come free.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let address = ClientAddress::of_peer(peer.ip(), &server.options.proxies);
        if let (Some(counted), Ok(permit)) = (counter.admit(address), Arc::clone(&permits).try_acquire_owned()) {
            _ = stream.set_nodelay(true);
            let accepted = Extension(Arc::new(AcceptedConnection { address, _counted: counted, _permit: permit }));
            let service = TowerToHyperService::new(router.clone().layer(accepted));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    }
}

async fn upgrade(
    State(server): State<Arc<ServerState>>,
    Extension(accepted): Extension<Arc<AcceptedConnection>>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let Ok(upgrade) = upgrade else {
        return server
            .options
            .page
            .as_ref()
            .map_or_else(|| PlainPage::About.to_string().into_response(), |page| page.respond(uri.path(), &headers));
    };
    // The room code is the last part of the path. A proxy may have put anything before it.
    let Some(Ok(code)) = uri.path().trim_end_matches('/').rsplit('/').next().map(str::parse) else {
        return (StatusCode::NOT_FOUND, PlainPage::About.to_string()).into_response();
    };
    let address = accepted.address.or_else(|| ClientAddress::forwarded(&headers));
    upgrade
        .max_message_size(MAX_CLIENT_MESSAGE_BYTES)
        .max_frame_size(MAX_CLIENT_MESSAGE_BYTES)
        .read_buffer_size(MAX_CLIENT_MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_HEADER_BYTES)
        .on_upgrade(move |socket| async move {
            client::serve(socket, &server, code, address).await;
            drop(accepted);
        })
}
