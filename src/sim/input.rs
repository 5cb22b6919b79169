//! What a bunny is told to do on one tick: one byte, whoever it comes from.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Seat};
use crate::arena::Direction;

/// The buttons that are held. The step finds presses by comparing with the tick before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Input(u8);

bitflags::bitflags! {
    impl Input: u8 {
        /// Walk down.
        const DOWN = 1;
        /// Walk up.
        const UP = 2;
        /// Walk left.
        const LEFT = 4;
        /// Walk right.
        const RIGHT = 8;
        /// Drop a bomb, or hop in Chase.
        const BOMB = 16;
        /// Throw, stop a kicked bomb or fire a remote one.
        const ACTION = 32;
        /// The seat's bot decides.
        const AUTOPILOT = 64;
    }
}

const LETTERS: [(char, Input); 6] = [
    ('U', Input::UP),
    ('D', Input::DOWN),
    ('L', Input::LEFT),
    ('R', Input::RIGHT),
    ('B', Input::BOMB),
    ('A', Input::ACTION),
];

impl Input {
    /// The four directions.
    pub const DIRECTIONS: Self = Self(15);

    /// Left or right. Both together cancel.
    pub fn horizontal(self) -> Option<Direction> {
        self.either(Direction::Left)
    }

    /// Up or down. Both together cancel.
    pub fn vertical(self) -> Option<Direction> {
        self.either(Direction::Up)
    }

    /// The buttons that went down. What is held while a seat passes between a person and its bot is no press.
    pub(super) fn presses_since(self, before: Self) -> Self {
        let changed = self ^ before;
        if changed.contains(Self::AUTOPILOT) { Self::empty() } else { changed & self }
    }

    fn either(self, way: Direction) -> Option<Direction> {
        match (self.contains(way.into()), self.contains(way.opposite().into())) {
            (true, false) => Some(way),
            (false, true) => Some(way.opposite()),
            _ => None,
        }
    }
}

impl From<Direction> for Input {
    fn from(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }
}

/// A character that stands for no button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownButton(pub char);

impl FromStr for Input {
    type Err = UnknownButton;

    /// A word of the letters `U D L R B A`, or `-` for nothing.
    fn from_str(word: &str) -> Result<Self, UnknownButton> {
        let button = |letter: char| {
            let found = LETTERS.iter().find(|(known, _)| *known == letter.to_ascii_uppercase());
            found.map(|&(_, button)| button).ok_or(UnknownButton(letter))
        };
        if word == "-" { Ok(Self::empty()) } else { word.chars().map(button).collect() }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word: String = LETTERS.iter().filter(|(_, button)| self.contains(*button)).map(|(it, _)| it).collect();
        f.pad(if word.is_empty() { "-" } else { &word })
    }
}

/// An input for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Inputs(pub [Input; MAX_SEATS]);

impl Inputs {
    /// Every seat is played by its bot.
    pub const AUTOPILOT: Self = Self([Input::AUTOPILOT; MAX_SEATS]);

    /// All eight bytes as one number, with seat 0 lowest, so that one operation serves every seat.
    pub(crate) fn to_word(self) -> u64 {
        u64::from_le_bytes(bytemuck::cast(self))
    }

    /// The first `seats` bytes of `word`, less the bit that is no button.
    #[inline]
    pub(crate) fn from_word(word: u64, seats: usize) -> Self {
        let buttons = Self([Input::all(); MAX_SEATS]).to_word().unbounded_shr(8 * (MAX_SEATS - seats) as u32);
        bytemuck::cast((word & buttons).to_le_bytes())
    }
}

impl Index<Seat> for Inputs {
    type Output = Input;

    fn index(&self, seat: Seat) -> &Input {
        &self.0[seat.index()]
    }
}

impl IndexMut<Seat> for Inputs {
    fn index_mut(&mut self, seat: Seat) -> &mut Input {
        &mut self.0[seat.index()]
    }
}
