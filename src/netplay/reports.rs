//! The newest status report of each peer, and what follows from them.
//!
//! Peers that have the same reports come to the same conclusions, which is why the protocol needs no leader.

use std::cmp::Reverse;
use std::ops::Index;

use super::{PeerSet, SessionPlan, StatusReport};
use crate::sim::MAX_SEATS;

pub struct Reports {
    /// By peer, our own among them. A peer that is not heard has none.
    pub by_peer: [Option<StatusReport>; MAX_SEATS],
    /// None for a spectator.
    pub me: Option<usize>,
}

impl Reports {
    /// The peers that are heard, and this one.
    pub fn all(&self) -> PeerSet {
        (0..MAX_SEATS).filter(|&peer| self.by_peer[peer].is_some()).collect()
    }

    pub fn others(&self) -> PeerSet {
        self.all().filter(|peer| Some(peer) != self.me)
    }

    /// The session that `peer` is playing, if we are not a member of it and no member is known to have left it.
    pub fn session_without_us(&self, peer: usize) -> Option<SessionPlan> {
        let has_left = |member: usize, plan| self.by_peer[member].is_some_and(|report| report.has_left(plan));
        self[peer].plan().filter(|&plan| plan.members.iter().all(|it| Some(it) != self.me && !has_left(it, plan)))
    }

    /// Of the sessions that are going on without us, the one whose members [rank](PeerSet::rank) highest.
    pub fn best_session_without_us(&self) -> Option<SessionPlan> {
        self.others().iter().filter_map(|peer| self.session_without_us(peer)).max_by_key(|plan| plan.members.rank())
    }

    /// The highest-ranking group of `candidates` that has `me` in it, and in which every peer hears every other.
    pub fn best_group(&self, me: usize, candidates: PeerSet) -> PeerSet {
        let is_connected = |group: &PeerSet| group.iter().all(|peer| self[peer].hears.includes(*group));
        let groups = candidates.subsets().filter(|group| group.contains(me)).filter(is_connected);
        groups.max_by_key(|group| group.rank()).unwrap_or_default()
    }

    /// The peer whose log `group` should continue from: the longest log on the branch that most of the group are on.
    /// The lowest seat breaks a tie.
    pub fn best_log(&self, group: PeerSet) -> Option<usize> {
        let on_same_branch =
            |peer: usize| group.filter(|it| self[it].branch.is_some() && self[it].branch == self[peer].branch).count();
        group.iter().max_by_key(|&peer| (on_same_branch(peer), self[peer].log.ticks, Reverse(peer)))
    }
}

impl Index<usize> for Reports {
    type Output = StatusReport;

    fn index(&self, peer: usize) -> &StatusReport {
        self.by_peer[peer].as_ref().expect("only peers that are heard are asked about")
    }
}
