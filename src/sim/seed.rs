//! Seeds, and the random numbers that follow from them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64;

/// A number or words. Letter case and spacing do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed {
    text: String,
    value: u64,
}

/// A text that is no seed: it is empty, too long, or has a control character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SeedError;

impl Seed {
    /// The most characters in a seed's words.
    pub const MAX_CHARS: usize = 64;

    /// The number that its words come to.
    pub fn number(&self) -> u64 {
        self.value
    }

    /// A seed whose number was worked out earlier.
    pub(super) fn with_number(text: String, value: u64) -> Self {
        Self { text, value }
    }

    /// Works the number out, and refuses nothing. Files of 0.1.0 have only the words, so this never changes.
    pub(super) fn from_words(text: &str) -> Self {
        let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        // Through upper case, so that letters with two lower cases, such as ß and ς, come out alike.
        let letters = text.replace(' ', "").to_uppercase();
        letters.parse().map_or_else(|_| Self { value: xxh3_64(letters.as_bytes()), text }, |n: u64| n.into())
    }

    /// Released files are read through this, so it must never refuse more.
    pub(super) fn is_printable(text: &str) -> bool {
        (1..=Self::MAX_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control)
    }

    /// The dice that everything random in a match is drawn from.
    pub fn dice(&self) -> Dice {
        Dice(self.value)
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<u64> for Seed {
    fn from(value: u64) -> Self {
        Self { text: value.to_string(), value }
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        Some(Self::from_words(text)).filter(|seed| Self::is_printable(&seed.text)).ok_or(SeedError)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = WrittenSeed::deserialize(deserializer).map_err(|_| de::Error::custom(SeedError))?;
        written.into_text().parse().map_err(de::Error::custom)
    }
}

/// A seed as a file has it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum WrittenSeed {
    Number(i64),
    Words(String),
}

impl WrittenSeed {
    pub fn into_text(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Words(words) => words,
        }
    }
}

/// A stream of random numbers (SplitMix64). Replays depend on it, so it is ours and never changes.
///
/// The state holds no generator: each use forks the seed by what it is about, so one draw never shifts another.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u64);

impl Dice {
    /// A stream of its own for `topic`.
    #[must_use]
    pub fn fork(mut self, topic: impl Into<u64>) -> Self {
        Self(self.next() ^ topic.into().wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.next() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// True `percent` times in 100.
    pub fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < percent.into()
    }

    /// One of `choices`, unless there is none.
    pub fn pick<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count();
        choices.nth(self.below(count as u32) as usize)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

/// What the step draws numbers for. The values are part of the simulation's version.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Map = 1,
    HiddenItem = 2,
    Curse = 3,
    Walls = 4,
    Enemy = 5,
    Stage = 6,
    ChaseItem = 7,
    Bot = 8,
    Spawns = 9,
}

impl From<Topic> for u64 {
    fn from(topic: Topic) -> Self {
        topic as Self
    }
}
