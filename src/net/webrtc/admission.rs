//! Getting into a room, and back into it whenever the server is lost. A state machine with no I/O.

use std::collections::VecDeque;
use std::time::Duration;

use super::protocol::{GAME_VERSION, Hello, Intent, MAX_REMEMBERED, Member, Notice, PROTOCOL};
use super::protocol::{Refusal, Request, Secret};
use super::{Link, platform, random};
use crate::net::Machine;

/// A guest may start this long before its host's server or room.
const HEAD_START: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
const PING: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(7);

/// What to do with the WebSocket.
#[derive(Debug, PartialEq)]
pub enum SocketOrder {
    Open,
    Send(Request),
    Close,
}

/// Why a WebSocket is no use any more.
#[derive(Debug)]
pub enum Loss {
    Unreachable(String),
    NotWarren,
    Refused(Refusal),
}

#[derive(Clone, Copy)]
enum Stage {
    Waiting { until: Duration },
    Knocking { since: Duration },
    Inside { heard_at: Duration, pinged_at: Duration },
    Over,
}

pub struct Admission {
    link: Link,
    hello: Hello,
    stage: Stage,
    retry: Duration,
    /// The players seen in the room, the latest last.
    met: VecDeque<Machine>,
    outcome: Option<Result<Link, String>>,
    orders: VecDeque<SocketOrder>,
}

impl Admission {
    /// Time is counted from here.
    pub fn new(link: Link, secret: Secret, intent: Intent, is_spectator: bool) -> Self {
        let hello = Hello {
            protocol: PROTOCOL,
            game: GAME_VERSION.into(),
            secret,
            run: random(),
            is_spectator,
            may_sleep: cfg!(target_arch = "wasm32"),
            intent,
        };
        let stage = Stage::Waiting { until: Duration::ZERO };
        Self { link, hello, stage, retry: RETRY, met: VecDeque::new(), outcome: None, orders: VecDeque::new() }
    }

    pub fn me(&self) -> Member {
        let Hello { secret, run, is_spectator, .. } = self.hello;
        Member { machine: secret.machine(&self.link.room), run, is_spectator }
    }

    /// How the first entry went, once that is known. It never changes afterwards.
    pub fn outcome(&self) -> Option<&Result<Link, String>> {
        self.outcome.as_ref()
    }

    pub fn is_inside(&self) -> bool {
        matches!(self.stage, Stage::Inside { .. })
    }

    pub fn next_order(&mut self) -> Option<SocketOrder> {
        self.orders.pop_front()
    }

    pub fn tick(&mut self, now: Duration) {
        match self.stage {
            Stage::Waiting { until } if now >= until => {
                if self.outcome.is_some() {
                    self.hello.intent = Intent::Return(self.met.iter().copied().collect());
                }
                self.orders.extend([SocketOrder::Open, SocketOrder::Send(Request::Hello(self.hello.clone()))]);
                self.stage = Stage::Knocking { since: now };
            }
            Stage::Knocking { since: heard_at } | Stage::Inside { heard_at, .. } if now >= heard_at + SILENCE => {
                self.lose(Loss::Unreachable("it does not answer".into()), now);
            }
            Stage::Inside { heard_at, pinged_at } if now >= pinged_at + PING => {
                self.orders.push_back(SocketOrder::Send(Request::Ping));
                self.stage = Stage::Inside { heard_at, pinged_at: now };
            }
            _ => {}
        }
    }

    /// Reads a message from the server, and passes on what is news of the room.
    pub fn hear(&mut self, text: &str, now: Duration) -> Option<Notice> {
        let notice = match (serde_json::from_str(text), self.stage) {
            (_, Stage::Waiting { .. } | Stage::Over) => return None,
            (Ok(Notice::Refused(refusal)), _) => Err(Loss::Refused(refusal)),
            (Ok(notice @ Notice::Welcome { .. }), Stage::Knocking { .. }) => Ok((notice, now)),
            (Ok(notice), Stage::Inside { pinged_at, .. }) => Ok((notice, pinged_at)),
            _ => Err(Loss::NotWarren),
        };
        let (notice, pinged_at) = notice.map_err(|loss| self.lose(loss, now)).ok()?;
        self.stage = Stage::Inside { heard_at: now, pinged_at };
        match &notice {
            Notice::Welcome { others, has_page, .. } => {
                others.iter().for_each(|&other| self.meet(other));
                let page = platform::page().or_else(|| has_page.then(|| self.link.server.page()));
                self.outcome.get_or_insert(Ok(Link { page, ..self.link.clone() }));
            }
            Notice::Joined(other) => self.meet(*other),
            Notice::Pong(_) => self.retry = RETRY,
            _ => {}
        }
        Some(notice)
    }

    pub fn lose(&mut self, loss: Loss, now: Duration) {
        if matches!(self.stage, Stage::Waiting { .. } | Stage::Over) {
            return;
        }
        self.orders.push_back(SocketOrder::Close);
        self.stage = Stage::Waiting { until: now + self.retry };
        if self.outcome.is_some() {
            self.retry = LONGEST_RETRY.min(self.retry * 2);
            // Two copies with one ticket would throw each other out for ever.
            if matches!(loss, Loss::Refused(Refusal::Replaced)) {
                self.stage = Stage::Over;
            }
        } else if now >= HEAD_START || !matches!(loss, Loss::Unreachable(_) | Loss::Refused(Refusal::NoSuchRoom)) {
            self.outcome = Some(Err(self.explain(loss)));
            self.stage = Stage::Over;
        }
    }

    pub fn leave(&mut self) {
        self.orders.push_back(SocketOrder::Close);
        self.stage = Stage::Over;
    }

    fn meet(&mut self, other: Member) {
        if !other.is_spectator {
            self.met.retain(|&machine| machine != other.machine);
            self.met.push_back(other.machine);
            self.met.drain(..self.met.len().saturating_sub(MAX_REMEMBERED));
        }
    }

    fn explain(&self, loss: Loss) -> String {
        let server = &self.link.server;
        match loss {
            Loss::Unreachable(cause) => format!(
                "Cannot reach the room server at {server}: {cause}. Check the link, and that the host or server is running."
            ),
            Loss::NotWarren => format!("What answers at {server} is not a Warren server. Check the link."),
            Loss::Refused(refusal) => refusal.to_string(),
        }
    }
}
