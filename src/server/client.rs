//! One connection to the room server: a browser's request for a page, or a game's WebSocket from its hello to its end.

use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::sleep;

use super::addresses::ClientAddress;
use super::listener::AcceptedConnection;
use super::rooms::Registration;
use super::socket::{CloseReason, Socket, SocketLimits};
use super::{Limits, PlainPage, ServerState, lock};
use crate::transport::signalling::{
    ClientMessage, Ice, MAX_CLIENT_MESSAGE_BYTES, PROTOCOL, RoomCode, ServerMessage, ServerRefusal,
};

/// How many messages may wait for a game that is slow to read.
const MAX_QUEUED_MESSAGES: usize = 256;

struct Client<'a> {
    socket: Socket,
    server: &'a ServerState,
}

pub async fn answer(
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
    let Limits { messages, idle, .. } = server.options.limits;
    let limits = SocketLimits { message_bytes: MAX_CLIENT_MESSAGE_BYTES, messages, idle };
    Socket::open(upgrade, accepted, limits, async move |socket| serve(socket, &server, code, address).await)
}

async fn serve(socket: Socket, server: &ServerState, code: RoomCode, address: Option<ClientAddress>) {
    let mut client = Client { socket, server };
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
            _ = self.socket.send(&ServerMessage::Refused(refusal)).await;
        }
        self.socket.close().await;
    }

    /// Passes messages both ways until the connection ends. `Ok` and `Err` both say why: the `Result` is there for `?`.
    async fn relay_messages(
        &mut self,
        registration: &Registration,
        welcome: ServerMessage,
        mut inbox: Receiver<ServerMessage>,
    ) -> Result<CloseReason, CloseReason> {
        self.socket.send(&welcome).await?;
        loop {
            tokio::select! {
                message = inbox.recv() => match message {
                    Some(ServerMessage::Refused(refusal)) => return Ok(refusal.into()),
                    Some(message) => self.socket.send(&message).await?,
                    None => return Ok(CloseReason::Vanished),
                },
                request = self.receive() => match request? {
                    ClientMessage::Ping => self.socket.send(&ServerMessage::Pong(self.ice(registration))).await?,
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
        Ok(read(&self.socket.receive().await?)?)
    }

    fn ice(&self, registration: &Registration) -> Ice {
        let relay = self.server.options.relay.as_ref().map(|relay| relay.credentials_for(registration.machine));
        Ice { stun_port: self.server.stun_port, relay }
    }
}

fn read(text: &str) -> Result<ClientMessage, ServerRefusal> {
    let json: Value = serde_json::from_str(text).or(Err(ServerRefusal::Unreadable))?;
    // The protocol number is read first, since the rest of another version's hello may have any form.
    if json["hello"]["protocol"].as_u64().is_some_and(|protocol| protocol != u64::from(PROTOCOL)) {
        return Err(ServerRefusal::OtherProtocol);
    }
    serde_json::from_value(json).or(Err(ServerRefusal::Unreadable))
}
