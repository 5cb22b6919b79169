//! From a TCP connection to a WebSocket, within the limits.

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
const SIGN: &str = "This is a Warren room server. To join a room, give its link to the game: warren join LINK\n";

/// A connection's share of the limits.
struct AcceptedConnection {
    origin: Option<ClientAddress>,
    _counted: ConnectionGuard,
    _permit: OwnedSemaphorePermit,
}

/// `axum::serve` limits neither the number of connections nor the time that a request may take to come.
pub async fn accept(listener: TcpListener, server: Arc<ServerState>) {
    let limits = server.options.limits;
    let permits = Arc::new(Semaphore::new(limits.connections));
    // Twice the limit, so that the first few past it can be told why.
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
        let origin = ClientAddress::of_peer(peer.ip(), &server.options.proxies);
        if let (Some(counted), Ok(permit)) = (counter.admit(origin), Arc::clone(&permits).try_acquire_owned()) {
            _ = stream.set_nodelay(true);
            let accepted = Extension(Arc::new(AcceptedConnection { origin, _counted: counted, _permit: permit }));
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
            .map_or_else(|| SIGN.into_response(), |page| page.respond(uri.path(), &headers));
    };
    // Whatever comes before the code is a proxy's business.
    let Some(Ok(code)) = uri.path().trim_end_matches('/').rsplit('/').next().map(str::parse) else {
        return (StatusCode::NOT_FOUND, SIGN).into_response();
    };
    let origin = accepted.origin.or_else(|| ClientAddress::forwarded(&headers));
    upgrade
        .max_message_size(MAX_CLIENT_MESSAGE_BYTES)
        .max_frame_size(MAX_CLIENT_MESSAGE_BYTES)
        .read_buffer_size(MAX_CLIENT_MESSAGE_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_HEADER_BYTES)
        .on_upgrade(move |socket| async move {
            client::serve(socket, &server, code, origin).await;
            drop(accepted);
        })
}
