//! One game's WebSocket, from its hello to its end.

use std::error::Error;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde_json::Value;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_tungstenite::tungstenite;

use super::addresses::Origin;
use super::rooms::Place;
use super::{Hall, lock};
use crate::net::webrtc::RoomCode;
use crate::net::webrtc::allowance::Allowance;
use crate::net::webrtc::protocol::{Ice, Notice, PROTOCOL, Refusal, Request, to_json};

/// What may wait for a game that is slow to read.
const MAX_UNSENT: usize = 256;
const LINGER: Duration = Duration::from_secs(1);

/// Why a visit ends.
enum End {
    Closed,
    Vanished,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

struct Visit<'a> {
    socket: WebSocket,
    hall: &'a Hall,
    messages: Allowance,
    heard_at: Instant,
}

pub async fn serve(socket: WebSocket, hall: &Hall, code: RoomCode, origin: Option<Origin>) {
    let mut visit = Visit { socket, hall, messages: Allowance::default(), heard_at: Instant::now() };
    let Some(_counted) = hall.visitors.admit(origin) else {
        return visit.end(Refusal::TooManyConnections.into()).await;
    };
    let (outbox, notices) = channel(MAX_UNSENT);
    let hello = match visit.receive().await {
        Ok(Request::Hello(hello)) => hello,
        other => return visit.end(other.err().unwrap_or(Refusal::Unreadable.into())).await,
    };
    let may_sleep = hello.may_sleep;
    let entry = lock(&hall.rooms).enter(code, hello, origin, outbox, hall.started_at.elapsed());
    let (place, others) = match entry {
        Ok(entry) => entry,
        Err(refusal) => return visit.end(refusal.into()).await,
    };
    let welcome = Notice::Welcome { others, ice: visit.ice(&place), has_page: hall.options.page.is_some() };
    let (Ok(end) | Err(end)) = visit.converse(&place, welcome, notices).await;
    let was_last = lock(&hall.rooms).leave(&place);
    if was_last && may_sleep && matches!(end, End::Vanished | End::Refused(Refusal::Idle)) {
        visit.end(end).await;
        sleep(hall.options.limits.sleep).await;
        lock(&hall.rooms).release(place);
    } else {
        lock(&hall.rooms).release(place);
        visit.end(end).await;
    }
}

impl Visit<'_> {
    async fn end(mut self, end: End) {
        if let End::Refused(refusal) = end {
            _ = self.send(&Notice::Refused(refusal)).await;
        }
        _ = timeout(LINGER, async {
            // Closing with input unread would reset the connection, and could take the refusal with it.
            _ = self.socket.send(Message::Close(None)).await;
            while let Some(Ok(_)) = self.socket.recv().await {}
        })
        .await;
    }

    async fn converse(&mut self, place: &Place, welcome: Notice, mut notices: Receiver<Notice>) -> Result<End, End> {
        self.send(&welcome).await?;
        loop {
            tokio::select! {
                notice = notices.recv() => match notice {
                    Some(Notice::Refused(refusal)) => return Ok(refusal.into()),
                    Some(notice) => self.send(&notice).await?,
                    None => return Ok(End::Vanished),
                },
                request = self.receive() => match request? {
                    Request::Ping => self.send(&Notice::Pong(self.ice(place))).await?,
                    Request::Signal { to, call, signal } => {
                        lock(&self.hall.rooms).signal(place, to, call, signal);
                        // The receiver's turn, or one sender's burst could fill its queue.
                        tokio::task::yield_now().await;
                    }
                    Request::Hello(_) => return Ok(Refusal::Unreadable.into()),
                },
            }
        }
    }

    /// Loses nothing if it is cancelled.
    async fn receive(&mut self) -> Result<Request, End> {
        let limits = &self.hall.options.limits;
        loop {
            let message = timeout_at(self.heard_at + limits.idle, self.socket.recv()).await.or(Err(Refusal::Idle))?;
            if !self.messages.spend(limits.messages, self.hall.started_at.elapsed()) {
                return Err(Refusal::TooFast.into());
            }
            match message {
                Some(Ok(Message::Text(text))) => {
                    self.heard_at = Instant::now();
                    return Ok(read(&text)?);
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_))) => return Err(End::Closed),
                Some(Err(error)) if !is_oversized(&error) => return Err(End::Vanished),
                None => return Err(End::Vanished),
                Some(Ok(Message::Binary(_)) | Err(_)) => return Err(Refusal::Unreadable.into()),
            }
        }
    }

    async fn send(&mut self, notice: &Notice) -> Result<(), End> {
        let sending = self.socket.send(Message::text(to_json(notice)));
        timeout(self.hall.options.limits.idle, sending).await.ok().and_then(Result::ok).ok_or(End::Vanished)
    }

    fn ice(&self, place: &Place) -> Ice {
        let relay = self.hall.options.relay.as_ref().map(|relay| relay.pass_for(place.machine));
        Ice { stun_port: self.hall.stun_port, relay }
    }
}

fn is_oversized(error: &axum::Error) -> bool {
    matches!(error.source().and_then(|it| it.downcast_ref()), Some(tungstenite::Error::Capacity(_)))
}

fn read(text: &str) -> Result<Request, Refusal> {
    let json: Value = serde_json::from_str(text).or(Err(Refusal::Unreadable))?;
    // Looked at first, as the rest of another version's hello may have any form.
    if json["hello"]["protocol"].as_u64().is_some_and(|protocol| protocol != u64::from(PROTOCOL)) {
        return Err(Refusal::OtherProtocol);
    }
    serde_json::from_value(json).or(Err(Refusal::Unreadable))
}
