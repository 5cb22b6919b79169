//! A player's place in a match, and sets of them.

use std::ops::{BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};
use serde::{Serialize, Serializer};

use crate::arena::{Owner, Owners};

/// The most bunnies in a match.
pub const MAX_SEATS: usize = 8;

/// One of the match's places, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Seat(u8);

impl Seat {
    /// The seat at `index`, which wraps at [`MAX_SEATS`].
    pub const fn new(index: usize) -> Self {
        Self((index % MAX_SEATS) as u8)
    }

    /// Its place in a list of seats.
    pub const fn index(self) -> usize {
        self.0 as usize % MAX_SEATS
    }

    /// The seat whose bombs have this owner.
    pub fn of(owner: Owner) -> Option<Self> {
        owner.number().map(Self)
    }

    /// The owner of this seat's bombs.
    pub fn owner(self) -> Owner {
        Owner::new(self.0)
    }
}

/// A set of seats. In JSON it is a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);

    /// The first `count` seats.
    pub fn first(count: usize) -> Self {
        Self(((1u16 << count.min(MAX_SEATS)) - 1) as u8)
    }

    /// Whether `seat` is one of them.
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// These and `seat`.
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.index())
    }

    /// These, less those in `others`.
    pub fn without(self, others: impl Into<Self>) -> Self {
        Self(self.0 & !others.into().0)
    }

    /// Whether there is none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are some, and all of them are among `others`.
    pub fn are_all_among(self, others: Self) -> bool {
        !self.is_empty() && self.without(others).is_empty()
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The seats, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Seat(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }

    /// The seats as if they sat round a table, starting at `first`.
    #[inline]
    pub(super) fn round_from(self, first: Seat, is_backwards: bool) -> impl Iterator<Item = Seat> {
        let start = first.index() + usize::from(is_backwards);
        let mut bits = self.0.rotate_right(start as u32);
        std::iter::from_fn(move || {
            let highest = bits.checked_ilog2()?;
            let place = if is_backwards { highest } else { bits.trailing_zeros() };
            bits ^= 1 << place;
            Some(Seat::new(start + place as usize))
        })
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign<Seat> for Seats {
    fn bitor_assign(&mut self, seat: Seat) {
        *self = self.with(seat);
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::NONE.with(seat)
    }
}

impl From<Owners> for Seats {
    fn from(owners: Owners) -> Self {
        bytemuck::cast(owners)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
