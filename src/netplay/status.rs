//! What each peer keeps telling the others about its part in the match. Only the newest report counts, so any of
//! them may be lost.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::PeerSet;

/// Stands for an input log: two logs with one mark are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPrefix {
    pub ticks: u32,
    pub hash: u64,
}

/// A GGRS session: who plays, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SessionPlan {
    /// Higher than that of any session which a member has played.
    pub epoch: u32,
    pub members: PeerSet,
    pub start: LogPrefix,
}

impl SessionPlan {
    /// The number that the session's packets carry.
    pub fn session(&self) -> u32 {
        xxh3_64(&postcard::to_stdvec(self).expect("a plan is plain data")) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeerState {
    Playing(SessionPlan),
    /// Between sessions. It proposes a plan once it has the log that the plan starts from.
    Negotiating(Option<SessionPlan>),
    /// Copying another peer's log. It is ready when it has nearly all of it, and wants its seats back.
    Following {
        is_ready: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusReport {
    /// The [`MatchStart::id`](super::MatchStart::id) of the match.
    pub fixture: u32,
    pub state: PeerState,
    /// That of the last session that it played.
    pub epoch: u32,
    /// The session that its log came from, which tells the branches of a split match apart.
    pub branch: Option<u32>,
    pub log: LogPrefix,
    /// Whom it would play with.
    pub hears: PeerSet,
    /// Its newest confirmed tick with a check, and the checksum of that.
    pub check: Option<(u32, u64)>,
}

impl StatusReport {
    pub fn plan(&self) -> Option<SessionPlan> {
        if let PeerState::Playing(plan) = self.state { Some(plan) } else { None }
    }

    pub fn is_following(&self) -> bool {
        matches!(self.state, PeerState::Following { .. })
    }

    /// Whether it is done with `plan`, as opposed to playing it or being about to.
    pub fn has_left(&self, plan: SessionPlan) -> bool {
        self.epoch >= plan.epoch && self.plan() != Some(plan)
    }
}
