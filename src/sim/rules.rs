//! The numbers that a match can change.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Mode;

/// Why a rule cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// No rule has this name.
    #[error("there is no rule `{0}`; the rules are {names}", names = Rules::NAMES.join(", "))]
    Unknown(String),
    /// The value is out of range.
    #[error("`{name}` is from {least} to {most}")]
    OutOfRange {
        /// The rule.
        name: &'static str,
        /// Its lowest value.
        least: i64,
        /// Its highest value.
        most: i64,
    },
    /// The text is not `NAME=VALUE`.
    #[error("write a rule as NAME=VALUE with a whole number, such as fuse=120")]
    Malformed,
}

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:literal, $least:literal..=$most:literal;)+) => {
        /// The numbers of a match. Times are in ticks. A replay that lacks one gets its
        /// default, so a default never changes: see [`Rules::of`] for what a new match starts from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Rules {
            $($(#[$doc])* pub $name: $type,)+
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Rules {
            /// The name of every rule.
            pub const NAMES: &[&str] = &[$(stringify!($name)),+];

            /// Sets the rule called `name`.
            pub fn set(&mut self, name: &str, value: i64) -> Result<(), RuleError> {
                match name {
                    $(stringify!($name) => match value {
                        $least..=$most => self.$name = value as $type,
                        _ => return Err(RuleError::OutOfRange { name: stringify!($name), least: $least, most: $most }),
                    },)+
                    _ => return Err(RuleError::Unknown(name.to_owned())),
                }
                Ok(())
            }

            /// Checks that each rule is in its range.
            pub fn validate(mut self) -> Result<(), RuleError> {
                $(self.set(stringify!($name), self.$name.into())?;)+
                Ok(())
            }
        }
    };
}

rules! {
    /// Ticks before a round runs.
    countdown: u16 = 180, 0..=65_535;
    /// Ticks of a Battle round before the walls close.
    round_ticks: u32 = 7200, 0..=1_000_000_000;
    /// Ticks between two closing walls.
    wall_every: u16 = 8, 1..=65_535;
    /// Ticks from when at most one side is left until a Battle round is decided.
    grace: u16 = 30, 0..=65_535;
    /// Ticks between rounds.
    intermission: u16 = 180, 0..=65_535;
    /// Rounds, or Maze stages, that win the match. With 0 it is never won.
    wins: u16 = 3, 0..=65_535;
    /// With 1, a lost Maze starts again instead of ending the match.
    continues: u8 = 0, 0..=1;
    /// Lives to start with.
    lives: u8 = 3, 1..=255;
    /// Ticks for which a bunny is untouchable after losing a life.
    safe_ticks: u16 = 120, 0..=65_535;
    /// Units walked in a tick, at the start.
    speed: u16 = 16, 0..=256;
    /// Bombs out at once, at the start.
    bombs: u8 = 1, 0..=255;
    /// Cells that a blast reaches, at the start.
    range: u8 = 2, 0..=255;
    /// Ticks until a bomb explodes.
    fuse: u16 = 150, 0..=65_535;
    /// Ticks that a flame lasts.
    flame: u16 = 30, 1..=65_535;
    /// The longest fuse of a bomb in a flame.
    chain_delay: u16 = 4, 0..=65_535;
    /// Breakables in 100 that hide an item.
    item_percent: u8 = 40, 0..=100;
    /// Ticks that a curse lasts.
    curse_ticks: u16 = 600, 1..=65_535;
    /// Ticks that `ghost` lasts.
    ghost_ticks: u16 = 600, 1..=65_535;
    /// Clones to start with in Chase.
    clones: u8 = 1, 0..=8;
    /// Ticks between new clones, or 0 for none.
    clone_every: u16 = 600, 0..=65_535;
    /// Ticks on each bunny's clock in Chase.
    clock: u32 = 3600, 1..=1_000_000_000;
    /// Ticks between items in Chase, or 0 for none.
    item_every: u16 = 240, 0..=65_535;
}

impl Rules {
    /// The defaults for `mode`.
    pub fn of(mode: Mode) -> Self {
        let defaults = Self::default();
        match mode {
            Mode::Battle => Self { lives: 1, ..defaults },
            Mode::Maze => Self { wins: 0, ..defaults },
            Mode::Chase => Self { wins: 1, ..defaults },
        }
    }
}

/// A value for one rule, written `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleValue {
    /// One of [`Rules::NAMES`].
    pub name: String,
    /// What it becomes.
    pub value: i64,
}

impl RuleValue {
    /// `name` set to `value`.
    pub fn new(name: &str, value: i64) -> Self {
        Self { name: name.to_owned(), value }
    }
}

impl FromStr for RuleValue {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (name, value) = text.split_once('=').ok_or(RuleError::Malformed)?;
        let rule = Self::new(&name.trim().to_lowercase(), value.trim().parse().map_err(|_| RuleError::Malformed)?);
        Rules::default().set(&rule.name, rule.value).map(|()| rule)
    }
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
