//! Hashes of a confirmed state, which peers compare to find a desync.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::sim::State;

/// An online match has a checkpoint every this many ticks, and one at its last tick.
pub const CHECKPOINT_TICKS: u32 = 15;

/// The state at one confirmed tick, as a hash of each of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
    /// In the order of [`State::FIELDS`].
    fields: [u32; State::FIELDS.len()],
    /// Whether playing the log from the start, with no rollback, gives this same state. If it does not, this machine is
    /// at fault whatever the others have.
    pub matches_own_log: bool,
}

impl Checkpoint {
    /// `played` is the state that GGRS reached, and `logged` is the one that the confirmed log leads to.
    pub(super) fn new(played: &State, logged: &State) -> Self {
        let matches_own_log = bytemuck::bytes_of(played) == bytemuck::bytes_of(logged);
        Self { tick: played.tick, fields: played.field_checksums().map(|hash| hash as u32), matches_own_log }
    }

    /// One hash of all the fields, which is short enough to send with every heartbeat.
    pub fn checksum(&self) -> u64 {
        xxh3_64(self.fields.map(u32::to_le_bytes).as_flattened())
    }

    /// The name of the first field of the state in which the two differ.
    pub fn first_difference(&self, other: &Self) -> Option<&'static str> {
        (0..State::FIELDS.len()).find(|&field| self.fields[field] != other.fields[field]).map(|it| State::FIELDS[it])
    }
}
