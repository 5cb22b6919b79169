//! The client of a room server. It gets into a room, and back in whenever the socket is lost.
//! It is a state machine with no I/O.

use std::collections::VecDeque;
use std::time::Duration;

use super::{
    ClientMessage, Hello, Member, PROTOCOL, RoomIntent, RoomLink, Secret, ServerMessage, ServerRefusal, game_version,
    remember,
};
use crate::transport::{EntryError, Machine, SocketError, Unreachable, platform, random};

/// A guest may be started a moment before its host. So for this long, a missing server or room is tried again.
const HOST_GRACE: Duration = Duration::from_secs(3);
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(250);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(2);
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// A server that has been silent for this long is given up on, and connected to afresh.
const SERVER_TIMEOUT: Duration = Duration::from_secs(7);

/// What to do with the WebSocket.
#[derive(Debug, PartialEq)]
pub enum SocketCommand {
    Open,
    Send(ClientMessage),
    Close,
}

#[derive(Clone, Copy)]
enum ClientState {
    Waiting { until: Duration },
    Connecting { since: Duration },
    Joined { heard_at: Duration, pinged_at: Duration },
    Closed,
}

pub struct SignallingClient {
    link: RoomLink,
    hello: Hello,
    state: ClientState,
    retry_delay: Duration,
    /// The players seen in the room, the newest last. A restarted server learns from this who belongs there.
    known_players: Vec<Machine>,
    outcome: Option<Result<RoomLink, EntryError>>,
    commands: VecDeque<SocketCommand>,
}

impl SignallingClient {
    /// Every `now` that it is given later counts from this call.
    pub fn new(link: RoomLink, secret: Secret, intent: RoomIntent, is_spectator: bool) -> Self {
        let hello = Hello {
            protocol: PROTOCOL,
            game: game_version(),
            secret,
            run: random(),
            is_spectator,
            may_sleep: cfg!(target_arch = "wasm32"),
            intent,
        };
        let state = ClientState::Waiting { until: Duration::ZERO };
        Self {
            link,
            hello,
            state,
            retry_delay: FIRST_RETRY_DELAY,
            known_players: Vec::new(),
            outcome: None,
            commands: VecDeque::new(),
        }
    }

    pub fn me(&self) -> Member {
        let Hello { secret, run, is_spectator, .. } = self.hello;
        Member { machine: secret.machine(&self.link.room), run, is_spectator }
    }

    /// How the first entry went, once that is known. It never changes afterwards.
    pub fn outcome(&self) -> Option<&Result<RoomLink, EntryError>> {
        self.outcome.as_ref()
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.state, ClientState::Joined { .. })
    }

    pub fn next_command(&mut self) -> Option<SocketCommand> {
        self.commands.pop_front()
    }

    /// Runs the timers: connecting again, timing out, and pinging.
    pub fn tick(&mut self, now: Duration) {
        match self.state {
            ClientState::Waiting { until } if now >= until => {
                if self.outcome.is_some() {
                    self.hello.intent = RoomIntent::Return(self.known_players.clone());
                }
                self.commands
                    .extend([SocketCommand::Open, SocketCommand::Send(ClientMessage::Hello(self.hello.clone()))]);
                self.state = ClientState::Connecting { since: now };
            }
            ClientState::Connecting { since: heard_at } | ClientState::Joined { heard_at, .. }
                if now >= heard_at + SERVER_TIMEOUT =>
            {
                self.lose(SocketError::Unreachable(Unreachable::TimedOut), now);
            }
            ClientState::Joined { heard_at, pinged_at } if now >= pinged_at + PING_INTERVAL => {
                self.commands.push_back(SocketCommand::Send(ClientMessage::Ping));
                self.state = ClientState::Joined { heard_at, pinged_at: now };
            }
            _ => {}
        }
    }

    /// Reads a message from the server, and returns it unless it is a refusal or makes no sense.
    pub fn hear(&mut self, text: &str, now: Duration) -> Option<ServerMessage> {
        let message = match (serde_json::from_str(text), self.state) {
            (_, ClientState::Waiting { .. } | ClientState::Closed) => return None,
            (Ok(ServerMessage::Refused(refusal)), _) => Err(SocketError::Refused(refusal)),
            (Ok(message @ ServerMessage::Welcome { .. }), ClientState::Connecting { .. }) => Ok((message, now)),
            (Ok(message), ClientState::Joined { pinged_at, .. }) => Ok((message, pinged_at)),
            _ => Err(SocketError::NotWarren),
        };
        let (message, pinged_at) = message.map_err(|error| self.lose(error, now)).ok()?;
        self.state = ClientState::Joined { heard_at: now, pinged_at };
        match &message {
            ServerMessage::Welcome { others, has_page, .. } => {
                others.iter().for_each(|&other| remember(&mut self.known_players, other));
                let page = platform::page().or_else(|| has_page.then(|| self.link.server.page()));
                self.outcome.get_or_insert(Ok(RoomLink { page, ..self.link.clone() }));
            }
            ServerMessage::Joined(other) => remember(&mut self.known_players, *other),
            ServerMessage::Pong(_) => self.retry_delay = FIRST_RETRY_DELAY,
            _ => {}
        }
        Some(message)
    }

    /// Closes the socket after `error`, and schedules another try unless the error is final.
    pub fn lose(&mut self, error: SocketError, now: Duration) {
        if matches!(self.state, ClientState::Waiting { .. } | ClientState::Closed) {
            return;
        }
        self.commands.push_back(SocketCommand::Close);
        self.state = ClientState::Waiting { until: now + self.retry_delay };
        if self.outcome.is_some() {
            self.retry_delay = MAX_RETRY_DELAY.min(self.retry_delay * 2);
            // Another copy of the game has our secret. If we came back, the two would replace each other for ever.
            if matches!(error, SocketError::Refused(ServerRefusal::Replaced)) {
                self.state = ClientState::Closed;
            }
        } else if now >= HOST_GRACE
            || !matches!(error, SocketError::Unreachable(_) | SocketError::Refused(ServerRefusal::NoSuchRoom))
        {
            self.outcome = Some(Err(EntryError { server: self.link.server.clone(), cause: error }));
            self.state = ClientState::Closed;
        }
    }

    pub fn leave(&mut self) {
        self.commands.push_back(SocketCommand::Close);
        self.state = ClientState::Closed;
    }
}
