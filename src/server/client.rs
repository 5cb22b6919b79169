//! One game's WebSocket, from its hello to its end.

use std::error::Error;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde_json::Value;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::tungstenite;

use super::addresses::ClientAddress;
use super::rooms::Registration;
use super::{ServerState, lock};
use crate::transport::RateLimiter;
use crate::transport::signalling::{ClientMessage, Ice, PROTOCOL, RoomCode, ServerMessage, ServerRefusal, to_json};

/// How many messages may wait for a game that is slow to read.
const MAX_QUEUED_MESSAGES: usize = 256;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a client's connection ends.
enum CloseReason {
    /// The game closed the WebSocket cleanly.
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

struct Client<'a> {
    socket: WebSocket,
    server: &'a ServerState,
    messages: RateLimiter,
    heard_at: Instant,
}

pub async fn serve(socket: WebSocket, server: &ServerState, code: RoomCode, address: Option<ClientAddress>) {
    let mut client = Client { socket, server, messages: RateLimiter::default(), heard_at: Instant::now() };
    let Some(_counted) = server.clients.admit(address) else {
        return client.end(ServerRefusal::TooManyConnections.into()).await;
    };
    let (outbox, inbox) = channel(MAX_QUEUED_MESSAGES);
    let hello = match client.receive().await {
        Ok(ClientMessage::Hello(hello)) => hello,
        other => return client.end(other.err().unwrap_or(ServerRefusal::Unreadable.into())).await,
    };
    let may_sleep = hello.may_sleep;
    let entry = lock(&server.rooms).enter(code, hello, address, outbox, server.started_at.elapsed());
    let (registration, others) = match entry {
        Ok(entry) => entry,
        Err(refusal) => return client.end(refusal.into()).await,
    };
    let welcome =
        ServerMessage::Welcome { others, ice: client.ice(&registration), has_page: server.options.page.is_some() };
    let (Ok(end) | Err(end)) = client.relay_messages(&registration, welcome, inbox).await;
    let was_last = lock(&server.rooms).leave(&registration);
    if was_last && may_sleep && matches!(end, CloseReason::Vanished | CloseReason::Refused(ServerRefusal::Idle)) {
        // The registration keeps the empty room open, in case the browser was only put to sleep.
        client.end(end).await;
        sleep(server.options.limits.sleep).await;
        lock(&server.rooms).release(registration);
    } else {
        lock(&server.rooms).release(registration);
        client.end(end).await;
    }
}

impl Client<'_> {
    async fn end(mut self, end: CloseReason) {
        if let CloseReason::Refused(refusal) = end {
            _ = self.send(&ServerMessage::Refused(refusal)).await;
        }
        _ = timeout(CLOSE_TIMEOUT, async {
            // Closing with input unread would reset the connection, and could take the refusal with it.
            _ = self.socket.send(Message::Close(None)).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        })
        .await;
    }

    /// Passes messages both ways until the connection ends. `Ok` and `Err` both say why: the `Result` is there for `?`.
    async fn relay_messages(
        &mut self,
        registration: &Registration,
        welcome: ServerMessage,
        mut inbox: Receiver<ServerMessage>,
    ) -> Result<CloseReason, CloseReason> {
        self.send(&welcome).await?;
        loop {
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(ServerMessage::Refused(refusal)) => return Ok(refusal.into()),
                    Some(message) => self.send(&message).await?,
                    None => return Ok(CloseReason::Vanished),
                },
                request = self.receive() => match request? {
                    ClientMessage::Ping => self.send(&ServerMessage::Pong(self.ice(registration))).await?,
                    ClientMessage::Signal { to, call, signal } => {
                        lock(&self.server.rooms).signal(registration, to, call, signal);
                        // Let the receiver's task run, or a burst from one sender could fill its queue.
                        tokio::task::yield_now().await;
                    }
                    ClientMessage::Hello(_) => return Ok(ServerRefusal::Unreadable.into()),
                },
            }
        }
    }

    /// The game's next message. It is safe to cancel, as `select!` needs.
    async fn receive(&mut self) -> Result<ClientMessage, CloseReason> {
        let limits = &self.server.options.limits;
        loop {
            let message =
                timeout_at(self.heard_at + limits.idle, self.socket.recv()).await.or(Err(ServerRefusal::Idle))?;
            if !self.messages.try_acquire(limits.messages, self.server.started_at.elapsed()) {
                return Err(ServerRefusal::TooFast.into());
            }
            match message {
                Some(Ok(Message::Text(text))) => {
                    self.heard_at = Instant::now();
                    return Ok(read(&text)?);
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_))) => return Err(CloseReason::Closed),
                Some(Err(error)) if !is_oversized(&error) => return Err(CloseReason::Vanished),
                None => return Err(CloseReason::Vanished),
                Some(Ok(Message::Binary(_)) | Err(_)) => return Err(ServerRefusal::Unreadable.into()),
            }
        }
    }

    async fn send(&mut self, message: &ServerMessage) -> Result<(), CloseReason> {
        let sending = self.socket.send(Message::text(to_json(message)));
        timeout(self.server.options.limits.idle, sending).await.ok().and_then(Result::ok).ok_or(CloseReason::Vanished)
    }

    fn ice(&self, registration: &Registration) -> Ice {
        let relay = self.server.options.relay.as_ref().map(|relay| relay.credentials_for(registration.machine));
        Ice { stun_port: self.server.stun_port, relay }
    }
}

fn is_oversized(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

fn read(text: &str) -> Result<ClientMessage, ServerRefusal> {
    let json: Value = serde_json::from_str(text).or(Err(ServerRefusal::Unreadable))?;
    // The protocol number is read first, since the rest of another version's hello may have any form.
    if json["hello"]["protocol"].as_u64().is_some_and(|protocol| protocol != u64::from(PROTOCOL)) {
        return Err(ServerRefusal::OtherProtocol);
    }
    serde_json::from_value(json).or(Err(ServerRefusal::Unreadable))
}
