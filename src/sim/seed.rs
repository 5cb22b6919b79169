//! Seeds, and the random numbers that follow from them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64;

const MAX_SEED_CHARS: usize = 64;

/// A number or words. Letter case and spacing do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed {
    text: String,
    value: u64,
}

impl Seed {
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() || text.chars().count() > MAX_SEED_CHARS || text.contains(char::is_control) {
            return Err(format!("a seed is a number or words, of 1 to {MAX_SEED_CHARS} characters"));
        }
        // Through upper case, so that letters with two lower cases, such as ß and ς, come out alike.
        let letters = text.replace(' ', "").to_uppercase();
        Ok(letters.parse().map_or_else(|_| Self { value: xxh3_64(letters.as_bytes()), text }, |n: u64| n.into()))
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
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a seed is a whole number or words")]
        enum Written {
            Number(i64),
            Words(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(number) => number.to_string().parse(),
            Written::Words(words) => words.parse(),
        }
        .map_err(de::Error::custom)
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
}

impl From<Topic> for u64 {
    fn from(topic: Topic) -> Self {
        topic as Self
    }
}
