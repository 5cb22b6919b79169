//! The status report, in which a peer tells the others about its part in the match ten times a second.
//!
//! Each report is complete in itself and only the newest counts, so any of them may be lost.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::PeerSet;
use crate::rollback::LogPrefix;

/// What the peers have to agree on in order to start a GGRS session: who plays, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SessionPlan {
    /// Higher than that of any session that a member has played, so a new plan is never mistaken for an old one.
    pub epoch: u32,
    pub members: PeerSet,
    /// The log that every member has when the session starts.
    pub start: LogPrefix,
}

impl SessionPlan {
    /// The session's id. Its packets carry this, and packets of any other session are ignored.
    pub fn id(&self) -> u32 {
        xxh3_64(&postcard::to_vec(self).expect("a plan is plain data")) as u32
    }
}

/// Where a peer is in the membership protocol. `docs/protocol.md` has the state diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeerState {
    Playing(SessionPlan),
    /// Between sessions. It proposes a plan once it has the log that the plan starts from.
    Negotiating(Option<SessionPlan>),
    /// Copying another peer's log, as a spectator always is. `is_ready` once it has caught up and wants its seats back.
    Following {
        is_ready: bool,
    },
}

/// One peer's part in a match, as that peer (the sender) sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusReport {
    /// The [`MatchStart::id`](crate::lobby::MatchStart::id) of the match that this is about.
    pub match_id: u32,
    pub state: PeerState,
    /// The epoch of the last session that the sender started.
    pub epoch: u32,
    /// The id of the session that the end of the sender's log came from. When the network splits, each side plays a
    /// session of its own, and this tells their logs apart. None until the sender has played or copied a session.
    pub branch: Option<u32>,
    /// Its whole confirmed log.
    pub log: LogPrefix,
    /// The peers that it hears and is willing to play with, itself included.
    pub hears: PeerSet,
    /// The tick and the checksum of its newest checkpoint.
    pub checkpoint: Option<(u32, u64)>,
}

impl StatusReport {
    /// The session that it is playing.
    pub fn plan(&self) -> Option<SessionPlan> {
        if let PeerState::Playing(plan) = self.state { Some(plan) } else { None }
    }

    pub fn is_following(&self) -> bool {
        matches!(self.state, PeerState::Following { .. })
    }

    /// Whether the sender has ended or passed the session `plan`. A member with a lower epoch has yet to start it.
    pub fn has_left(&self, plan: SessionPlan) -> bool {
        self.epoch >= plan.epoch && self.plan() != Some(plan)
    }
}
