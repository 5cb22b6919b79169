//! Noticing a desync in a session, and finding whose it is.
//!
//! PeerSet report a checksum four times a second. One that sees a difference shows a hash of each field at that tick,
//! the others answer with theirs, and all come to the same verdict.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::PeerSet;
use crate::sim::{MAX_SEATS, State};

/// Every so many ticks are checked.
pub const CHECKPOINT_TICKS: u32 = 15;
const KEPT_CHECKS: usize = 16;
/// How long the evidence of a peer that may have gone is waited for.
const HEARING: Duration = Duration::from_secs(1);

/// A confirmed state, in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
    /// A hash of each of [`State::FIELDS`].
    fields: [u32; State::FIELDS.len()],
    /// Whether the peer's own log, played with no rollback, leads to this state.
    is_consistent: bool,
}

impl Checkpoint {
    pub fn new(played: &State, logged: &State) -> Self {
        let is_consistent = bytemuck::bytes_of(played) == bytemuck::bytes_of(logged);
        Self { tick: played.tick, fields: played.field_checksums().map(|hash| hash as u32), is_consistent }
    }

    fn checksum(&self) -> u64 {
        xxh3_64(self.fields.map(u32::to_le_bytes).as_flattened())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Desync {
    /// The check at which the difference was seen.
    pub tick: u32,
    pub peer: usize,
    /// One of [`State::FIELDS`].
    pub field: &'static str,
}

pub struct DesyncDetector {
    pub session: u32,
    pub members: PeerSet,
    me: usize,
    checks: VecDeque<Checkpoint>,
    /// The ticks in doubt, with what each peer has shown for them.
    evidence: BTreeMap<u32, [Option<Checkpoint>; MAX_SEATS]>,
    opened_at: Option<Duration>,
    is_closed: bool,
}

impl DesyncDetector {
    pub fn new(session: u32, members: PeerSet, me: usize) -> Self {
        let (checks, evidence) = Default::default();
        Self { session, members, me, checks, evidence, opened_at: None, is_closed: false }
    }

    /// Notes one of our own checks.
    pub fn check(&mut self, check: Checkpoint) {
        self.checks.truncate(KEPT_CHECKS - 1);
        self.checks.push_front(check);
        if !check.is_consistent {
            self.doubt(check.tick);
        }
    }

    /// For our report.
    pub fn newest(&self) -> Option<(u32, u64)> {
        self.checks.front().map(|check| (check.tick, check.checksum()))
    }

    /// Compares a member's report with our own check of that tick.
    pub fn compare(&mut self, (tick, checksum): (u32, u64)) {
        if self.checks.iter().any(|check| check.tick == tick && check.checksum() != checksum) {
            self.doubt(tick);
        }
    }

    pub fn hear(&mut self, peer: usize, check: Checkpoint) {
        if let Some(shown) = self.members.contains(peer).then(|| self.doubt(check.tick)).flatten() {
            shown[peer] = Some(check);
        }
    }

    pub fn is_open(&self) -> bool {
        !self.is_closed && !self.evidence.is_empty()
    }

    /// The next of our checks that the other members have to be shown.
    pub fn testify(&mut self) -> Option<Checkpoint> {
        self.evidence.iter_mut().filter(|(_, shown)| shown[self.me].is_none()).find_map(|(&tick, shown)| {
            shown[self.me] = self.checks.iter().find(|check| check.tick == tick).copied();
            shown[self.me]
        })
    }

    /// One for each odd peer, once the evidence is in. A session has verdicts only once.
    pub fn conclude(&mut self, now: Duration) -> Vec<Desync> {
        if !self.is_open() {
            return Vec::new();
        }
        let is_late = now >= *self.opened_at.get_or_insert(now) + HEARING;
        let heard = self.evidence.values().filter(|shown| is_late || self.members.iter().all(|it| shown[it].is_some()));
        let verdicts = heard.map(judge).find(|verdicts| !verdicts.is_empty()).unwrap_or_default();
        self.is_closed = !verdicts.is_empty();
        if is_late && !self.is_closed {
            // A false alarm must not deafen us to a true one.
            (self.evidence, self.opened_at) = Default::default();
        }
        verdicts
    }

    fn doubt(&mut self, tick: u32) -> Option<&mut [Option<Checkpoint>; MAX_SEATS]> {
        let has_room = self.evidence.len() < KEPT_CHECKS || self.evidence.contains_key(&tick);
        has_room.then(|| self.evidence.entry(tick).or_default())
    }
}

/// The true state is the one that most of the consistent peers have. A tie goes to the lowest seat.
fn judge(shown: &[Option<Checkpoint>; MAX_SEATS]) -> Vec<Desync> {
    let checks = || shown.iter().enumerate().filter_map(|(peer, check)| Some((peer, (*check)?)));
    let backers =
        |check: Checkpoint| checks().filter(|(_, it)| *it == check).map(|(peer, _)| peer).collect::<PeerSet>();
    let truth = checks().map(|(_, it)| it).filter(|it| it.is_consistent).max_by_key(|&it| backers(it).rank());
    let verdict = |(peer, check): (usize, Checkpoint)| {
        let differs = |&field: &usize| truth.is_some_and(|truth| truth.fields[field] != check.fields[field]);
        let field = (0..State::FIELDS.len()).find(differs).map_or("state", |field| State::FIELDS[field]);
        Desync { tick: check.tick, peer, field }
    };
    checks().filter(|&(_, check)| Some(check) != truth).map(verdict).collect()
}
