//! Who calls whom, and when to call again. A state machine with no I/O.
//!
//! Of each pair, the lower [`Machine`] dials, and the other answers its latest call. A call that is connected owes
//! nothing to the server, and outlives it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::allowance::{Allowance, Rate};
use super::protocol::{MAX_MEMBERS, Member, Notice, Signal};
use crate::net::Machine;

/// How long a call may ring. Each that fails gives the next this much more, up to [`LONGEST_RING`].
const RING: Duration = Duration::from_secs(8);
const LONGEST_RING: Duration = Duration::from_secs(32);
/// WebRTC takes 30 s to give up on a route. A new call finds another, if the server is there to set it up.
const SILENCE: Duration = Duration::from_secs(5);
const UNREACHABLE_AFTER: Duration = Duration::from_secs(12);

/// A call costs a certificate and some sockets, so neither a peer nor a server may cause them at will.
const DIALS: Rate = Rate { burst: 2, interval: Duration::from_secs(1) };
const ANSWERS: Rate = Rate { burst: 4, interval: Duration::from_millis(900) };
const ALL_CALLS: Rate = Rate { burst: 2 * MAX_MEMBERS as u32, interval: Duration::from_millis(50) };

#[derive(Debug, PartialEq)]
pub enum CallOrder {
    /// Starts a call, by dialling or by waiting for the offer.
    Start {
        with: Member,
        call: u32,
        is_dialling: bool,
    },
    Pass(Machine, Signal),
    HangUp(Machine),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Idle,
    Ringing { until: Duration },
    Connected { heard_at: Duration },
}

struct Pair {
    member: Member,
    /// Whether the server has it in the room.
    is_present: bool,
    stage: Stage,
    call: u32,
    /// Calls started since one last connected.
    tries: u32,
    starts: Allowance,
}

impl Pair {
    fn is_connected(&self) -> bool {
        matches!(self.stage, Stage::Connected { .. })
    }

    fn start(&mut self, call: u32, is_dialling: bool, now: Duration, orders: &mut VecDeque<CallOrder>) {
        self.hang_up(orders);
        orders.push_back(CallOrder::Start { with: self.member, call, is_dialling });
        self.tries = self.tries.saturating_add(1);
        let ring = if is_dialling { LONGEST_RING.min(RING * self.tries) } else { LONGEST_RING };
        (self.call, self.stage) = (call, Stage::Ringing { until: now + ring });
    }

    fn hang_up(&mut self, orders: &mut VecDeque<CallOrder>) {
        if std::mem::replace(&mut self.stage, Stage::Idle) != Stage::Idle {
            orders.push_back(CallOrder::HangUp(self.member.machine));
        }
    }
}

pub struct Mesh {
    me: Member,
    pairs: BTreeMap<Machine, Pair>,
    last_call: u32,
    starts: Allowance,
    /// Since when there have been others, and no connection to any.
    cut_off_at: Option<Duration>,
    orders: VecDeque<CallOrder>,
}

impl Mesh {
    pub fn new(me: Member) -> Self {
        let starts = Allowance::default();
        Self { me, pairs: BTreeMap::new(), last_call: 0, starts, cut_off_at: None, orders: VecDeque::new() }
    }

    pub fn next_order(&mut self) -> Option<CallOrder> {
        self.orders.pop_front()
    }

    pub fn is_unreachable(&self, now: Duration) -> bool {
        self.cut_off_at.is_some_and(|since| now >= since + UNREACHABLE_AFTER)
    }

    pub fn hear(&mut self, notice: Notice, now: Duration) {
        match notice {
            Notice::Welcome { others, .. } => {
                self.pairs.values_mut().for_each(|pair| pair.is_present = false);
                others.into_iter().for_each(|other| self.add(other));
            }
            Notice::Joined(other) => self.add(other),
            Notice::Left(machine) => _ = self.pairs.entry(machine).and_modify(|pair| pair.is_present = false),
            Notice::Signal { from, call, signal } => self.take_signal(from, call, signal, now),
            Notice::Pong(_) => {
                for pair in self.pairs.values_mut() {
                    if matches!(pair.stage, Stage::Connected { heard_at } if now >= heard_at + SILENCE) {
                        pair.hang_up(&mut self.orders);
                    }
                }
            }
            Notice::Refused(_) => {}
        }
    }

    /// The call has connected, or has carried something.
    pub fn heard_from(&mut self, machine: Machine, now: Duration) {
        if let Some(pair) = self.pairs.get_mut(&machine) {
            (pair.stage, pair.tries) = (Stage::Connected { heard_at: now }, 0);
        }
    }

    pub fn hang_up(&mut self, machine: Machine) {
        self.pairs.entry(machine).and_modify(|pair| pair.hang_up(&mut self.orders));
    }

    pub fn tick(&mut self, now: Duration, is_signalling: bool) {
        self.pairs.retain(|&machine, pair| {
            if matches!(pair.stage, Stage::Ringing { until } if now >= until) {
                pair.hang_up(&mut self.orders);
            }
            let is_ours_to_dial = is_signalling && pair.is_present && self.me.machine < machine;
            if is_ours_to_dial
                && pair.stage == Stage::Idle
                && !self.starts.is_spent(ALL_CALLS, now)
                && pair.starts.spend(DIALS, now)
            {
                self.starts.spend(ALL_CALLS, now);
                self.last_call = self.last_call.wrapping_add(1);
                pair.start(self.last_call, true, now, &mut self.orders);
            }
            pair.is_present || pair.stage != Stage::Idle
        });
        let has_company = is_signalling && self.pairs.values().any(|pair| pair.is_present);
        // If the other end gives up a moment before we would, we are still owed the reason.
        let is_verdict_due =
            self.cut_off_at.is_some_and(|since| (RING..UNREACHABLE_AFTER + RING).contains(&(now - since)));
        let is_cut_off = (has_company || is_verdict_due) && !self.pairs.values().any(Pair::is_connected);
        self.cut_off_at = is_cut_off.then(|| self.cut_off_at.unwrap_or(now));
    }

    fn add(&mut self, member: Member) {
        if !self.me.pairs_with(member) {
            return;
        }
        if self.pairs.len() >= 2 * MAX_MEMBERS {
            self.pairs.retain(|_, pair| {
                let is_kept = pair.is_present || pair.is_connected();
                if !is_kept {
                    pair.hang_up(&mut self.orders);
                }
                is_kept
            });
            if self.pairs.len() >= 2 * MAX_MEMBERS {
                return;
            }
        }
        let starts = Allowance::default();
        let fresh = Pair { member, is_present: true, stage: Stage::Idle, call: 0, tries: 0, starts };
        let pair = self.pairs.entry(member.machine).or_insert(fresh);
        // A call that still rings may have lost its signals while one end was away from the server.
        if pair.member != member || !pair.is_connected() {
            pair.hang_up(&mut self.orders);
        }
        (pair.member, pair.is_present, pair.tries) = (member, true, 0);
    }

    fn take_signal(&mut self, from: Machine, call: u32, signal: Signal, now: Duration) {
        let Some(pair) = self.pairs.get_mut(&from) else { return };
        if matches!(signal, Signal::Offer(_)) {
            if self.me.machine < from || !pair.starts.spend(ANSWERS, now) || !self.starts.spend(ALL_CALLS, now) {
                return;
            }
            pair.start(call, false, now, &mut self.orders);
        }
        if pair.call == call && pair.stage != Stage::Idle {
            self.orders.push_back(CallOrder::Pass(from, signal));
        }
    }
}
