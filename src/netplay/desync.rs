//! The desync detector, which notices that the peers' states differ and finds which peer is wrong.
//!
//! Each status report has the checksum of its peer's newest checkpoint. A peer whose own checksum of that tick differs
//! *disputes* the tick: it sends its whole checkpoint, which has a hash of each field, and the other members answer
//! with theirs. All then have the same checkpoints, and so blame the same peer.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::Serialize;

use super::PeerSet;
use crate::rollback::Checkpoint;
use crate::sim::MAX_SEATS;

/// How many of our own checkpoints are kept, and also the most ticks that can be in dispute at once.
const KEPT_CHECKPOINTS: usize = 16;
/// How long a dispute waits for the checkpoints of all the members, since one may have gone.
const DISPUTE_TIMEOUT: Duration = Duration::from_secs(1);

/// A peer whose state was found to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Desync {
    /// The tick of the checkpoint that showed it.
    pub tick: u32,
    pub peer: usize,
    /// The first of [`State::FIELDS`](crate::sim::State::FIELDS) that differed, or "state" if that cannot be told.
    pub field: &'static str,
}

/// Each member's checkpoint of one tick, by peer. None where it has not arrived.
type Dispute = [Option<Checkpoint>; MAX_SEATS];

/// Watches one session.
pub struct DesyncDetector {
    pub session_id: u32,
    pub members: PeerSet,
    me: usize,
    /// Our own checkpoints, the newest first.
    checkpoints: VecDeque<Checkpoint>,
    /// The open disputes, by tick.
    disputes: BTreeMap<u32, Dispute>,
    disputed_since: Option<Duration>,
    /// Only the first desync of a session is reported, since any later difference has the same cause.
    has_found_desync: bool,
}

impl DesyncDetector {
    pub fn new(session_id: u32, members: PeerSet, me: usize) -> Self {
        let (checkpoints, disputes) = Default::default();
        Self { session_id, members, me, checkpoints, disputes, disputed_since: None, has_found_desync: false }
    }

    /// Keeps one of our own checkpoints.
    pub fn add(&mut self, checkpoint: Checkpoint) {
        self.checkpoints.truncate(KEPT_CHECKPOINTS - 1);
        self.checkpoints.push_front(checkpoint);
        if !checkpoint.matches_own_log {
            self.dispute(checkpoint.tick);
        }
    }

    /// The tick and the checksum of our newest checkpoint, for our status report.
    pub fn newest(&self) -> Option<(u32, u64)> {
        self.checkpoints.front().map(|checkpoint| (checkpoint.tick, checkpoint.checksum()))
    }

    /// Compares the checksum in a member's status report with our own of that tick.
    pub fn compare(&mut self, (tick, checksum): (u32, u64)) {
        if self.checkpoints.iter().any(|ours| ours.tick == tick && ours.checksum() != checksum) {
            self.dispute(tick);
        }
    }

    /// Takes a member's checkpoint of a tick that is in dispute.
    pub fn receive(&mut self, peer: usize, checkpoint: Checkpoint) {
        if let Some(dispute) = self.members.contains(peer).then(|| self.dispute(checkpoint.tick)).flatten() {
            dispute[peer] = Some(checkpoint);
        }
    }

    pub fn has_open_dispute(&self) -> bool {
        !self.has_found_desync && !self.disputes.is_empty()
    }

    /// Our checkpoint of a tick in dispute, if there is one that the other members have not been sent yet.
    pub fn next_to_send(&mut self) -> Option<Checkpoint> {
        self.disputes.iter_mut().filter(|(_, dispute)| dispute[self.me].is_none()).find_map(|(&tick, dispute)| {
            dispute[self.me] = self.checkpoints.iter().find(|ours| ours.tick == tick).copied();
            dispute[self.me]
        })
    }

    /// A desync for each peer that is wrong, once a dispute has all its checkpoints or has waited long enough.
    pub fn conclude(&mut self, now: Duration) -> Vec<Desync> {
        if !self.has_open_dispute() {
            return Vec::new();
        }
        let has_timed_out = now >= *self.disputed_since.get_or_insert(now) + DISPUTE_TIMEOUT;
        let is_complete = |dispute: &&Dispute| has_timed_out || self.members.iter().all(|peer| dispute[peer].is_some());
        let desyncs =
            self.disputes.values().filter(is_complete).map(blame).find(|it| !it.is_empty()).unwrap_or_default();
        self.has_found_desync = !desyncs.is_empty();
        if has_timed_out && !self.has_found_desync {
            // It was a false alarm. Forget it, so that there is room for a real dispute later.
            (self.disputes, self.disputed_since) = Default::default();
        }
        desyncs
    }

    /// The dispute about `tick`, which is opened if need be. None if too many are open.
    fn dispute(&mut self, tick: u32) -> Option<&mut Dispute> {
        let has_room = self.disputes.len() < KEPT_CHECKPOINTS || self.disputes.contains_key(&tick);
        has_room.then(|| self.disputes.entry(tick).or_default())
    }
}

/// A desync for each peer whose checkpoint differs from the right one. The right one is the most common among those
/// that match their own peer's log. The lowest seat breaks a tie.
fn blame(dispute: &Dispute) -> Vec<Desync> {
    let all = || dispute.iter().enumerate().filter_map(|(peer, checkpoint)| Some((peer, (*checkpoint)?)));
    let peers_with = |checkpoint| all().filter(|&(_, it)| it == checkpoint).map(|(peer, _)| peer).collect::<PeerSet>();
    let right = all().map(|(_, it)| it).filter(|it| it.matches_own_log).max_by_key(|&it| peers_with(it).rank());
    let desync = |(peer, wrong): (usize, Checkpoint)| {
        let field = right.and_then(|right| right.first_difference(&wrong)).unwrap_or("state");
        Desync { tick: wrong.tick, peer, field }
    };
    all().filter(|&(_, checkpoint)| Some(checkpoint) != right).map(desync).collect()
}
