//! The versions of the simulation. A replay must play as it was recorded, so the step keeps its old behaviours.

use serde::{Deserialize, Serialize};

/// Which behaviour the step has. Each place that differs has a method here, which says what changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u16", try_from = "u16")]
pub enum Version {
    /// Warren 0.1.0.
    V1 = 1,
    /// Since Warren 0.2.0.
    V2 = 2,
}

impl Version {
    /// What new matches get.
    pub const NEWEST: Self = Self::V2;

    /// Whether the enemies of Maze's seeded stages start too far away to reach a bunny before its first bomb goes off.
    /// In version 1 they started five cells from any spawn, however quick they were.
    pub(in crate::sim) fn places_enemies_out_of_reach(self) -> bool {
        self >= Self::V2
    }
}

/// A version from a later release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownVersion(pub u16);

impl TryFrom<u16> for Version {
    type Error = UnknownVersion;

    fn try_from(number: u16) -> Result<Self, UnknownVersion> {
        match number {
            ..=1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            _ => Err(UnknownVersion(number)),
        }
    }
}

impl From<Version> for u16 {
    fn from(version: Version) -> Self {
        version as Self
    }
}
