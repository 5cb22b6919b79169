//! What follows from the peers' reports. PeerSet with the same reports draw the same conclusions, so none has to lead.

use std::cmp::Reverse;
use std::ops::Index;

use super::{PeerSet, SessionPlan, StatusReport};
use crate::sim::MAX_SEATS;

/// The newest report of each peer that is heard, our own among them.
pub struct Reports {
    pub reports: [Option<StatusReport>; MAX_SEATS],
    /// None for a spectator.
    pub me: Option<usize>,
}

impl Reports {
    pub fn all(&self) -> PeerSet {
        (0..MAX_SEATS).filter(|&peer| self.reports[peer].is_some()).collect()
    }

    pub fn others(&self) -> PeerSet {
        self.all().filter(|peer| Some(peer) != self.me)
    }

    /// The session that `peer` plays, if it has no need of us and none of its members is known to have left it.
    pub fn foreign_plan(&self, peer: usize) -> Option<SessionPlan> {
        let is_over = |plan: SessionPlan, member: usize| {
            Some(member) == self.me || self.reports[member].is_some_and(|report| report.has_left(plan))
        };
        self[peer].plan().filter(|&plan| !plan.members.iter().any(|member| is_over(plan, member)))
    }

    /// The highest-ranking session that goes on without us.
    pub fn best_foreign_plan(&self) -> Option<SessionPlan> {
        self.others().iter().filter_map(|peer| self.foreign_plan(peer)).max_by_key(|plan| plan.members.rank())
    }

    /// The highest-ranking group of `candidates`, with `me` in it, in which each hears each.
    pub fn best_group(&self, me: usize, candidates: PeerSet) -> PeerSet {
        let is_connected = |group: &PeerSet| group.iter().all(|peer| self[peer].hears.includes(*group));
        let groups = candidates.subsets().filter(|group| group.contains(me)).filter(is_connected);
        groups.max_by_key(|group| group.rank()).unwrap_or_default()
    }

    /// The peer whose log `group` goes on from: the longest of the branch that most of them are on.
    pub fn best_log(&self, group: PeerSet) -> Option<usize> {
        let votes = |peer: usize| group.filter(|it| self[it].branch.is_some() && self[it].branch == self[peer].branch);
        group.iter().max_by_key(|&peer| (votes(peer).count(), self[peer].log.ticks, Reverse(peer)))
    }
}

impl Index<usize> for Reports {
    type Output = StatusReport;

    fn index(&self, peer: usize) -> &StatusReport {
        self.reports[peer].as_ref().expect("only peers that are heard are asked about")
    }
}
