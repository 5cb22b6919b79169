//! Who calls whom, and when to call again. A state machine with no I/O.
//!
//! Of each two machines, the one with the lower [`Machine`] id dials, and the other answers its latest call. The room
//! server is needed only to set a call up, so a connected call goes on if the server stops.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::transport::signalling::{MAX_MEMBERS, Member, ServerMessage, Signal};
use crate::transport::{Machine, Rate, RateLimiter};

/// How long a first call may take to connect. Each retry gets this much more, up to [`MAX_DIAL_TIMEOUT`].
const DIAL_TIMEOUT: Duration = Duration::from_secs(8);
const MAX_DIAL_TIMEOUT: Duration = Duration::from_secs(32);
/// A connected call that has been silent for this long is hung up and made again, which finds a new route much sooner
/// than WebRTC's own 30 s. That needs the server, so it is checked only when the server has just answered a ping.
const CALL_TIMEOUT: Duration = Duration::from_secs(5);
/// When no call to anyone has connected for this long, the player is told that there is no route.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(12);

/// Each call costs a certificate and some sockets, so a peer or a server must not be able to cause any number of them.
const DIAL_RATE: Rate = Rate { burst: 2, interval: Duration::from_secs(1) };
const ANSWER_RATE: Rate = Rate { burst: 4, interval: Duration::from_millis(900) };
const TOTAL_CALL_RATE: Rate = Rate { burst: 2 * MAX_MEMBERS as u32, interval: Duration::from_millis(50) };

#[derive(Debug, PartialEq)]
pub enum CallCommand {
    /// Starts a call, by dialling or by waiting for the offer.
    Start {
        with: Member,
        call: u32,
        is_dialling: bool,
    },
    /// Gives the call to this machine a signal from its other end.
    Pass(Machine, Signal),
    HangUp(Machine),
}

#[derive(Clone, Copy, PartialEq)]
enum CallState {
    Idle,
    Ringing { until: Duration },
    Connected { heard_at: Duration },
}

/// Our call to one other machine.
struct Pair {
    member: Member,
    /// Whether the room server lists that machine as in the room.
    is_present: bool,
    state: CallState,
    /// The number of the latest call. Signals of an earlier one are ignored.
    call: u32,
    /// Calls started since one last connected.
    tries: u32,
    start_limiter: RateLimiter,
}

impl Pair {
    fn is_connected(&self) -> bool {
        matches!(self.state, CallState::Connected { .. })
    }

    fn start(&mut self, call: u32, is_dialling: bool, now: Duration, commands: &mut VecDeque<CallCommand>) {
        self.hang_up(commands);
        commands.push_back(CallCommand::Start { with: self.member, call, is_dialling });
        self.tries = self.tries.saturating_add(1);
        let ring = if is_dialling { MAX_DIAL_TIMEOUT.min(DIAL_TIMEOUT * self.tries) } else { MAX_DIAL_TIMEOUT };
        (self.call, self.state) = (call, CallState::Ringing { until: now + ring });
    }

    fn hang_up(&mut self, commands: &mut VecDeque<CallCommand>) {
        if std::mem::replace(&mut self.state, CallState::Idle) != CallState::Idle {
            commands.push_back(CallCommand::HangUp(self.member.machine));
        }
    }
}

pub struct Mesh {
    me: Member,
    pairs: BTreeMap<Machine, Pair>,
    last_call: u32,
    start_limiter: RateLimiter,
    /// Since when the room has had other machines, and no call to any of them has been connected.
    isolated_since: Option<Duration>,
    commands: VecDeque<CallCommand>,
}

impl Mesh {
    pub fn new(me: Member) -> Self {
        let start_limiter = RateLimiter::default();
        Self {
            me,
            pairs: BTreeMap::new(),
            last_call: 0,
            start_limiter,
            isolated_since: None,
            commands: VecDeque::new(),
        }
    }

    pub fn next_command(&mut self) -> Option<CallCommand> {
        self.commands.pop_front()
    }

    pub fn is_unreachable(&self, now: Duration) -> bool {
        self.isolated_since.is_some_and(|since| now >= since + UNREACHABLE_AFTER)
    }

    pub fn hear(&mut self, message: ServerMessage, now: Duration) {
        match message {
            ServerMessage::Welcome { others, .. } => {
                self.pairs.values_mut().for_each(|pair| pair.is_present = false);
                others.into_iter().for_each(|other| self.add(other));
            }
            ServerMessage::Joined(other) => self.add(other),
            ServerMessage::Left(machine) => _ = self.pairs.entry(machine).and_modify(|pair| pair.is_present = false),
            ServerMessage::Signal { from, call, signal } => self.take_signal(from, call, signal, now),
            ServerMessage::Pong(_) => {
                for pair in self.pairs.values_mut() {
                    if matches!(pair.state, CallState::Connected { heard_at } if now >= heard_at + CALL_TIMEOUT) {
                        pair.hang_up(&mut self.commands);
                    }
                }
            }
            ServerMessage::Refused(_) => {}
        }
    }

    /// The call has connected, or has carried something.
    pub fn heard_from(&mut self, machine: Machine, now: Duration) {
        if let Some(pair) = self.pairs.get_mut(&machine) {
            (pair.state, pair.tries) = (CallState::Connected { heard_at: now }, 0);
        }
    }

    pub fn hang_up(&mut self, machine: Machine) {
        self.pairs.entry(machine).and_modify(|pair| pair.hang_up(&mut self.commands));
    }

    pub fn tick(&mut self, now: Duration, is_signalling: bool) {
        self.pairs.retain(|&machine, pair| {
            if matches!(pair.state, CallState::Ringing { until } if now >= until) {
                pair.hang_up(&mut self.commands);
            }
            let is_ours_to_dial = is_signalling && pair.is_present && self.me.machine < machine;
            if is_ours_to_dial
                && pair.state == CallState::Idle
                && !self.start_limiter.is_exhausted(TOTAL_CALL_RATE, now)
                && pair.start_limiter.try_acquire(DIAL_RATE, now)
            {
                self.start_limiter.try_acquire(TOTAL_CALL_RATE, now);
                self.last_call = self.last_call.wrapping_add(1);
                pair.start(self.last_call, true, now, &mut self.commands);
            }
            pair.is_present || pair.state != CallState::Idle
        });
        let has_others = is_signalling && self.pairs.values().any(|pair| pair.is_present);
        // The other machine may give up and leave just before [`UNREACHABLE_AFTER`]. If a whole call had failed by
        // then, keep counting for a while, so that the player is still told that there was no route.
        let is_report_due = self
            .isolated_since
            .is_some_and(|since| (DIAL_TIMEOUT..UNREACHABLE_AFTER + DIAL_TIMEOUT).contains(&(now - since)));
        let is_isolated = (has_others || is_report_due) && !self.pairs.values().any(Pair::is_connected);
        self.isolated_since = is_isolated.then(|| self.isolated_since.unwrap_or(now));
    }

    fn add(&mut self, member: Member) {
        if !self.me.pairs_with(member) {
            return;
        }
        // Bound the map, whatever the server sends. Machines that have left and are not connected make room first.
        if self.pairs.len() >= 2 * MAX_MEMBERS {
            self.pairs.retain(|_, pair| {
                let is_kept = pair.is_present || pair.is_connected();
                if !is_kept {
                    pair.hang_up(&mut self.commands);
                }
                is_kept
            });
            if self.pairs.len() >= 2 * MAX_MEMBERS {
                return;
            }
        }
        let start_limiter = RateLimiter::default();
        let fresh = Pair { member, is_present: true, state: CallState::Idle, call: 0, tries: 0, start_limiter };
        let pair = self.pairs.entry(member.machine).or_insert(fresh);
        // Hang up if the machine was restarted, or if the call still rings: it may have lost its signals while one end
        // was away from the server.
        if pair.member != member || !pair.is_connected() {
            pair.hang_up(&mut self.commands);
        }
        (pair.member, pair.is_present, pair.tries) = (member, true, 0);
    }

    fn take_signal(&mut self, from: Machine, call: u32, signal: Signal, now: Duration) {
        let Some(pair) = self.pairs.get_mut(&from) else { return };
        if matches!(signal, Signal::Offer(_)) {
            if self.me.machine < from
                || !pair.start_limiter.try_acquire(ANSWER_RATE, now)
                || !self.start_limiter.try_acquire(TOTAL_CALL_RATE, now)
            {
                return;
            }
            pair.start(call, false, now, &mut self.commands);
        }
        if pair.call == call && pair.state != CallState::Idle {
            self.commands.push_back(CallCommand::Pass(from, signal));
        }
    }
}
