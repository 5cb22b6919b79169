//! A set of the machines that have seats in a match.

use serde::{Deserialize, Serialize};

use crate::sim::MAX_SEATS;

/// One bit for each peer, by its number. Peers are numbered in seat order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerSet(u8);

impl PeerSet {
    pub fn contains(self, peer: usize) -> bool {
        self.0 >> peer & 1 == 1
    }

    pub fn includes(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub fn overlaps(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Lowest seat first.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_SEATS).filter(move |&peer| self.contains(peer))
    }

    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|&peer| keep(peer)).collect()
    }

    pub fn subsets(self) -> impl Iterator<Item = Self> {
        (0..=self.0).map(Self).filter(move |&subset| self.includes(subset))
    }

    /// A key that orders groups from worst to best. The larger group wins, and the lowest seat breaks a tie.
    pub fn rank(self) -> (u32, u8) {
        (self.count(), self.0.reverse_bits())
    }
}

impl FromIterator<usize> for PeerSet {
    fn from_iter<I: IntoIterator<Item = usize>>(peers: I) -> Self {
        Self(peers.into_iter().fold(0, |bits, peer| bits | 1 << peer))
    }
}
