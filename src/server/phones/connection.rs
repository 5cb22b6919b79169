//! One connection from a phone: a request for a file of the page, or its WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{CONNECTION, CONTENT_SECURITY_POLICY, REFERRER_POLICY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::{MissedTickBehavior, interval};

use super::messages::Greeting;
use super::{FromPhone, PhoneLimits, PhoneServerState, Secret, ToPhone, Token};
use crate::server::listener::AcceptedConnection;
use crate::server::socket::{Socket, SocketLimits};
use crate::server::{PlainPage, lock};

/// How many messages may wait in each direction. A phone whose messages the game does not take is disconnected.
const MAX_QUEUED_MESSAGES: usize = 512;
/// How many new connections may wait for the game to take them.
const MAX_ARRIVALS: usize = 32;
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// The page loads nothing from elsewhere. `ws:` is there because Safari before 15.4 leaves WebSockets out of `'self'`.
const PAGE_POLICY: &str = "default-src 'self'; connect-src 'self' ws:; frame-ancestors 'none'";

/// The game's end of a phone's connection. Dropping it closes that, once what was sent has gone out.
pub struct PhoneLink {
    pub token: Token,
    /// The secret with which the phone came.
    pub secret: Secret,
    inbox: Receiver<FromPhone>,
    outbox: Sender<ToPhone>,
}

impl PhoneLink {
    pub fn receive(&mut self) -> Option<FromPhone> {
        self.inbox.try_recv().ok()
    }

    /// Tells whether there was room in the queue.
    pub fn send(&self, message: ToPhone) -> bool {
        self.outbox.try_send(message).is_ok()
    }

    /// Whether the connection has ended, and all its messages have been received.
    pub fn is_closed(&self) -> bool {
        self.inbox.is_closed() && self.inbox.is_empty()
    }
}

/// The page is at `/SECRET`, and its files and its WebSocket are beside it, as in `/SECRET/page.js`.
pub(super) async fn answer(
    State(server): State<Arc<PhoneServerState>>,
    Extension(accepted): Extension<Arc<AcceptedConnection>>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let path = uri.path().trim_start_matches('/');
    let (typed, file) = path.split_at(path.find('/').unwrap_or(path.len()));
    // What cannot be a secret is no guess. Browsers ask for `/favicon.ico` and the like.
    let Some(secret) = Secret::read(typed) else { return refuse(StatusCode::NOT_FOUND, PlainPage::WrongSecret) };
    let (is_right, now) = (lock(&server.secrets).contains(&secret), server.started_at.elapsed());
    if accepted.address.is_some_and(|address| !lock(&server.guesses).allows(address, is_right, now)) {
        return refuse(StatusCode::TOO_MANY_REQUESTS, PlainPage::TooManyGuesses);
    }
    match upgrade {
        _ if !is_right => refuse(StatusCode::NOT_FOUND, PlainPage::WrongSecret),
        Ok(upgrade) => {
            let PhoneLimits { message_bytes, messages, idle, .. } = server.limits;
            Socket::open(upgrade, accepted, SocketLimits { message_bytes, messages, idle }, async move |mut socket| {
                relay_messages(&mut socket, &server, secret).await;
                socket.close().await;
            })
        }
        // Without the slash, the page's links to its files would lose the secret.
        Err(_) if file.is_empty() => Redirect::temporary(&format!("/{secret}/")).into_response(),
        Err(_) => {
            let policies = [(CONTENT_SECURITY_POLICY, PAGE_POLICY), (REFERRER_POLICY, "no-referrer")];
            (policies, server.page.respond(file, &headers)).into_response()
        }
    }
}

/// Hangs up too, so that a stranger cannot keep a connection by asking again and again.
fn refuse(status: StatusCode, page: PlainPage) -> Response {
    // A phone would show plain text in tiny letters.
    let html = format!(r#"<!doctype html><meta name="viewport" content="width=device-width"><h2>{page}</h2>"#);
    (status, [(CONNECTION, "close")], Html(html)).into_response()
}

/// Passes messages both ways, and returns `None` when the connection is to end. The page connects again whatever the
/// cause, so it is told none.
async fn relay_messages(socket: &mut Socket, server: &PhoneServerState, secret: Secret) -> Option<()> {
    let Greeting::Hello(token) = receive(socket).await?;
    let ((to_game, inbox), (outbox, mut from_game)) = (channel(MAX_QUEUED_MESSAGES), channel(MAX_QUEUED_MESSAGES));
    let link = PhoneLink { token, secret, inbox, outbox };
    Some(lock(&server.arrivals)).filter(|arrivals| arrivals.len() < MAX_ARRIVALS)?.push_back(link);
    let mut heartbeats = interval(HEARTBEAT_INTERVAL);
    heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            message = from_game.recv() => socket.send(&message?).await.ok()?,
            _ = heartbeats.tick() => socket.send(&ToPhone::Heartbeat).await.ok()?,
            message = receive(socket) => match to_game.try_send(message?) {
                Err(TrySendError::Full(_)) => return None,
                // The game has dropped the link. The first branch ends the loop, once any farewell has gone out.
                Ok(()) | Err(TrySendError::Closed(_)) => {}
            },
        }
    }
}

async fn receive<Message: DeserializeOwned>(socket: &mut Socket) -> Option<Message> {
    serde_json::from_str(&socket.receive().await.ok()?).ok()
}
