//! The cup that the match on show belongs to. The sofa keeps its own, and a room's is in its lobby.

use super::Show;
use crate::cup::{Cup, CupProgress};

impl Show {
    pub fn sofa_cup(&self) -> Option<&Cup<String>> {
        if let Self::Couch(couch) = self { couch.cup.as_ref() } else { None }
    }

    /// Whether the match that is on, or was last, was drawn by a cup.
    pub fn is_cup_match(&self) -> bool {
        match self {
            Self::Online(online) => online.peer.current.as_ref().is_some_and(|current| current.start.cup.is_some()),
            _ => self.sofa_cup().is_some(),
        }
    }

    /// Which of a cup's matches is on. On the sofa it moves on to the next as soon as this one is over.
    pub fn cup_progress(&self) -> Option<CupProgress> {
        match self {
            Self::Online(online) => online.peer.current.as_ref()?.start.cup.as_ref().map(Cup::progress),
            _ => self.sofa_cup().map(Cup::progress),
        }
    }

    /// Whether a cup has begun and is not over.
    pub fn is_cup_under_way(&self) -> bool {
        match self {
            Self::Online(online) => online.peer.lobby.cup().is_some_and(|cup| cup.is_under_way()),
            _ => self.sofa_cup().is_some_and(Cup::is_under_way),
        }
    }
}
