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

use super::addresses::{Counted, Headcount, Origin};
use super::{Hall, visit};
use crate::net::webrtc::protocol::MAX_REQUEST_BYTES;

const MAX_HEADER_BYTES: usize = 16 << 10;
const SIGN: &str = "This is a Warren room server. To join a room, give its link to the game: warren join LINK\n";

/// A connection's share of the limits.
struct Caller {
    origin: Option<Origin>,
    _counted: Counted,
    _permit: OwnedSemaphorePermit,
}

/// `axum::serve` limits neither the number of connections nor the time that a request may take to come.
pub async fn accept(listener: TcpListener, hall: Arc<Hall>) {
    let limits = hall.options.limits;
    let permits = Arc::new(Semaphore::new(limits.connections));
    // Twice the limit, so that the first few past it can be told why.
    let callers = Headcount::new(2 * limits.connections_per_address);
    let router = Router::new().fallback(get(upgrade)).with_state(Arc::clone(&hall));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.idle).max_buf_size(MAX_HEADER_BYTES);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Out of file descriptors, most likely: some will come free.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let origin = Origin::of_peer(peer.ip(), &hall.options.proxies);
        if let (Some(counted), Ok(permit)) = (callers.admit(origin), Arc::clone(&permits).try_acquire_owned()) {
            _ = stream.set_nodelay(true);
            let caller = Extension(Arc::new(Caller { origin, _counted: counted, _permit: permit }));
            let service = TowerToHyperService::new(router.clone().layer(caller));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    }
}

async fn upgrade(
    State(hall): State<Arc<Hall>>,
    Extension(caller): Extension<Arc<Caller>>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let Ok(upgrade) = upgrade else {
        return hall
            .options
            .page
            .as_ref()
            .map_or_else(|| SIGN.into_response(), |page| page.respond(uri.path(), &headers));
    };
    // Whatever comes before the code is a proxy's business.
    let Some(Ok(code)) = uri.path().trim_end_matches('/').rsplit('/').next().map(str::parse) else {
        return (StatusCode::NOT_FOUND, SIGN).into_response();
    };
    let origin = caller.origin.or_else(|| Origin::forwarded(&headers));
    upgrade
        .max_message_size(MAX_REQUEST_BYTES)
        .max_frame_size(MAX_REQUEST_BYTES)
        .read_buffer_size(MAX_REQUEST_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_HEADER_BYTES)
        .on_upgrade(move |socket| async move {
            visit::serve(socket, &hall, code, origin).await;
            drop(caller);
        })
}
