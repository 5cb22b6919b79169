//! Getting into a room, and back into it whenever the server is lost. A state machine with no I/O.

use std::collections::VecDeque;
use std::time::Duration;

use super::{
    ClientMessage, GAME_VERSION, Hello, Intent, MAX_REMEMBERED, Member, PROTOCOL, RoomLink, Secret, ServerMessage,
    ServerRefusal,
};
use crate::transport::{Machine, platform, random};

/// A guest may start this long before its host's server or room.
const HEAD_START: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
const PING: Duration = Duration::from_secs(2);
const SERVER_TIMEOUT: Duration = Duration::from_secs(7);

/// What to do with the WebSocket.
#[derive(Debug, PartialEq)]
pub enum SocketCommand {
    Open,
    Send(ClientMessage),
    Close,
}

/// Why a WebSocket is no use any more.
#[derive(Debug)]
pub enum SocketError {
    Unreachable(String),
    NotWarren,
    Refused(ServerRefusal),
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
    retry: Duration,
    /// The players seen in the room, the latest last.
    met: VecDeque<Machine>,
    outcome: Option<Result<RoomLink, String>>,
    commands: VecDeque<SocketCommand>,
}

impl SignallingClient {
    /// Time is counted from here.
    pub fn new(link: RoomLink, secret: Secret, intent: Intent, is_spectator: bool) -> Self {
        let hello = Hello {
            protocol: PROTOCOL,
            game: GAME_VERSION.into(),
            secret,
            run: random(),
            is_spectator,
            may_sleep: cfg!(target_arch = "wasm32"),
            intent,
        };
        let state = ClientState::Waiting { until: Duration::ZERO };
        Self { link, hello, state, retry: RETRY, met: VecDeque::new(), outcome: None, commands: VecDeque::new() }
    }

    pub fn me(&self) -> Member {
        let Hello { secret, run, is_spectator, .. } = self.hello;
        Member { machine: secret.machine(&self.link.room), run, is_spectator }
    }

    /// How the first entry went, once that is known. It never changes afterwards.
    pub fn outcome(&self) -> Option<&Result<RoomLink, String>> {
        self.outcome.as_ref()
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.state, ClientState::Joined { .. })
    }

    pub fn next_command(&mut self) -> Option<SocketCommand> {
        self.commands.pop_front()
    }

    pub fn tick(&mut self, now: Duration) {
        match self.state {
            ClientState::Waiting { until } if now >= until => {
                if self.outcome.is_some() {
                    self.hello.intent = Intent::Return(self.met.iter().copied().collect());
                }
                self.commands
                    .extend([SocketCommand::Open, SocketCommand::Send(ClientMessage::Hello(self.hello.clone()))]);
                self.state = ClientState::Connecting { since: now };
            }
            ClientState::Connecting { since: heard_at } | ClientState::Joined { heard_at, .. }
                if now >= heard_at + SERVER_TIMEOUT =>
            {
                self.lose(SocketError::Unreachable("it does not answer".into()), now);
            }
            ClientState::Joined { heard_at, pinged_at } if now >= pinged_at + PING => {
                self.commands.push_back(SocketCommand::Send(ClientMessage::Ping));
                self.state = ClientState::Joined { heard_at, pinged_at: now };
            }
            _ => {}
        }
    }

    /// Reads a message from the server, and passes on what is news of the room.
    pub fn hear(&mut self, text: &str, now: Duration) -> Option<ServerMessage> {
        let notice = match (serde_json::from_str(text), self.state) {
            (_, ClientState::Waiting { .. } | ClientState::Closed) => return None,
            (Ok(ServerMessage::Refused(refusal)), _) => Err(SocketError::Refused(refusal)),
            (Ok(notice @ ServerMessage::Welcome { .. }), ClientState::Connecting { .. }) => Ok((notice, now)),
            (Ok(notice), ClientState::Joined { pinged_at, .. }) => Ok((notice, pinged_at)),
            _ => Err(SocketError::NotWarren),
        };
        let (notice, pinged_at) = notice.map_err(|error| self.lose(error, now)).ok()?;
        self.state = ClientState::Joined { heard_at: now, pinged_at };
        match &notice {
            ServerMessage::Welcome { others, has_page, .. } => {
                others.iter().for_each(|&other| self.meet(other));
                let page = platform::page().or_else(|| has_page.then(|| self.link.server.page()));
                self.outcome.get_or_insert(Ok(RoomLink { page, ..self.link.clone() }));
            }
            ServerMessage::Joined(other) => self.meet(*other),
            ServerMessage::Pong(_) => self.retry = RETRY,
            _ => {}
        }
        Some(notice)
    }

    pub fn lose(&mut self, error: SocketError, now: Duration) {
        if matches!(self.state, ClientState::Waiting { .. } | ClientState::Closed) {
            return;
        }
        self.commands.push_back(SocketCommand::Close);
        self.state = ClientState::Waiting { until: now + self.retry };
        if self.outcome.is_some() {
            self.retry = LONGEST_RETRY.min(self.retry * 2);
            // Two copies with one ticket would throw each other out for ever.
            if matches!(error, SocketError::Refused(ServerRefusal::Replaced)) {
                self.state = ClientState::Closed;
            }
        } else if now >= HEAD_START
            || !matches!(error, SocketError::Unreachable(_) | SocketError::Refused(ServerRefusal::NoSuchRoom))
        {
            self.outcome = Some(Err(self.explain(error)));
            self.state = ClientState::Closed;
        }
    }

    pub fn leave(&mut self) {
        self.commands.push_back(SocketCommand::Close);
        self.state = ClientState::Closed;
    }

    fn meet(&mut self, other: Member) {
        if !other.is_spectator {
            self.met.retain(|&machine| machine != other.machine);
            self.met.push_back(other.machine);
            self.met.drain(..self.met.len().saturating_sub(MAX_REMEMBERED));
        }
    }

    fn explain(&self, error: SocketError) -> String {
        let server = &self.link.server;
        match error {
            SocketError::Unreachable(cause) => format!(
                "Cannot reach the room server at {server}: {cause}. Check the link, and that the host or server is running."
            ),
            SocketError::NotWarren => format!("What answers at {server} is not a Warren server. Check the link."),
            SocketError::Refused(refusal) => refusal.to_string(),
        }
    }
}
