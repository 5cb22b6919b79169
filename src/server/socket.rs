//! A WebSocket for text messages, with limits on their size, their rate and the silence between them.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::response::Response;
use serde::Serialize;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite;

use super::listener::AcceptedConnection;
use crate::transport::signalling::{ServerRefusal, to_json};
use crate::transport::{Rate, RateLimiter};

const MAX_UNSENT_BYTES: usize = 16 << 10;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct SocketLimits {
    pub message_bytes: usize,
    pub messages: Rate,
    /// How long the client may be silent, or take to read a message.
    pub idle: Duration,
}

/// Why a connection ends.
pub enum CloseReason {
    /// The client closed the WebSocket cleanly.
    Closed,
    /// The connection broke.
    Vanished,
    Refused(ServerRefusal),
}

impl From<ServerRefusal> for CloseReason {
    fn from(refusal: ServerRefusal) -> Self {
        Self::Refused(refusal)
    }
}

pub struct Socket {
    socket: WebSocket,
    limits: SocketLimits,
    messages: RateLimiter,
    opened_at: Instant,
    heard_at: Instant,
    _accepted: Arc<AcceptedConnection>,
}

impl Socket {
    /// Answers a request for a WebSocket, and then runs `serve` on it.
    pub fn open<Serving: Future<Output = ()> + Send + 'static>(
        upgrade: WebSocketUpgrade,
        accepted: Arc<AcceptedConnection>,
        limits: SocketLimits,
        serve: impl FnOnce(Self) -> Serving + Send + 'static,
    ) -> Response {
        upgrade
            .max_message_size(limits.message_bytes)
            .max_frame_size(limits.message_bytes)
            .read_buffer_size(limits.message_bytes)
            .write_buffer_size(0)
            .max_write_buffer_size(MAX_UNSENT_BYTES)
            .on_upgrade(move |socket| {
                let (messages, now) = (RateLimiter::default(), Instant::now());
                serve(Self { socket, limits, messages, opened_at: now, heard_at: now, _accepted: accepted })
            })
    }

    /// The client's next message. It is safe to cancel, as `select!` needs.
    pub async fn receive(&mut self) -> Result<Utf8Bytes, CloseReason> {
        loop {
            let message =
                timeout_at(self.heard_at + self.limits.idle, self.socket.recv()).await.or(Err(ServerRefusal::Idle))?;
            if !self.messages.try_acquire(self.limits.messages, self.opened_at.elapsed()) {
                return Err(ServerRefusal::TooFast.into());
            }
            match message {
                Some(Ok(Message::Text(text))) => {
                    self.heard_at = Instant::now();
                    return Ok(text);
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_))) => return Err(CloseReason::Closed),
                Some(Err(error)) if !is_oversized(&error) => return Err(CloseReason::Vanished),
                None => return Err(CloseReason::Vanished),
                Some(Ok(Message::Binary(_)) | Err(_)) => return Err(ServerRefusal::Unreadable.into()),
            }
        }
    }

    /// Sends `message` as JSON.
    pub async fn send(&mut self, message: &(impl Serialize + Sync)) -> Result<(), CloseReason> {
        let sending = self.socket.send(Message::text(to_json(message)));
        timeout(self.limits.idle, sending).await.ok().and_then(Result::ok).ok_or(CloseReason::Vanished)
    }

    pub async fn close(&mut self) {
        _ = timeout(CLOSE_TIMEOUT, async {
            // Closing with input unread would reset the connection, and could take the last message with it.
            _ = self.socket.send(Message::Close(None)).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        })
        .await;
    }
}

fn is_oversized(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}
