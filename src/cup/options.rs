//! What the players choose about a cup: its length, and what its matches are drawn from.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::CupArena;
use crate::sim::{Mode, Preset};

/// The sets list what is left out, so whatever a later release adds is in the draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CupOptions {
    /// How many matches score.
    pub matches: CupLength,
    /// The modes that are not drawn.
    pub without_modes: BTreeSet<Mode>,
    /// The styles that are not drawn.
    pub without_styles: BTreeSet<Preset>,
    /// The arenas that are not drawn, unless no other seats everybody.
    pub without_arenas: BTreeSet<CupArena>,
}

/// Three, five or seven matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct CupLength(u8);

/// Why stored options cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CupOptionError {
    /// The number of matches is not a [`CupLength`].
    WrongLength,
    /// No [`CupArena`] has this name.
    UnknownArena(String),
}

impl CupLength {
    /// Every length, the shortest first.
    pub const ALL: [Self; 3] = [Self(3), Self(5), Self(7)];

    /// The number of matches.
    pub fn count(self) -> usize {
        self.0.into()
    }
}

impl Default for CupLength {
    fn default() -> Self {
        Self(5)
    }
}

impl TryFrom<u8> for CupLength {
    type Error = CupOptionError;

    fn try_from(count: u8) -> Result<Self, CupOptionError> {
        Some(Self(count)).filter(|length| Self::ALL.contains(length)).ok_or(CupOptionError::WrongLength)
    }
}

impl From<CupLength> for u8 {
    fn from(length: CupLength) -> Self {
        length.0
    }
}
