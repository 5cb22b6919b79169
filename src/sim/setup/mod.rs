//! Everything that is fixed for a match.

mod breed;
mod help;
mod stage;
mod stored;
mod text;
mod validate;
mod version;

use serde::{Deserialize, Serialize};

pub use breed::Breed;
pub use help::Help;
pub use stage::{PlacedBomb, PlacedEnemy, PlacedItem, Stage};
pub use text::{MAX_NAME_CHARS, clean_name};
pub use validate::{Part, SetupError, SetupFault};
pub use version::{UnknownVersion, Version};

use super::seed::Topic;
use super::{Dice, Item, Level, Mode, Rules, Seat, Seats, Seed, Sides};
use crate::arena::Cell;

/// A match before its first tick. With its inputs, it is the whole match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "stored::StoredSetup", try_from = "stored::StoredSetup")]
pub struct Setup {
    /// Which behaviour the step has, where that has changed between releases.
    pub version: Version,
    /// Which game is played.
    pub mode: Mode,
    /// What hidden items, enemies and bots draw from.
    pub seed: Seed,
    /// The numbers, the goal, and the weights of items and curses.
    pub rules: Rules,
    /// Who plays.
    pub seats: Vec<SeatSetup>,
    /// The map. In Maze, the designed stages in order; seeded ones follow.
    pub stages: Vec<Stage>,
}

impl Setup {
    /// The same match, to be played anew from its start. Unlike a take-over, that gets the newest [`Version`].
    #[must_use]
    pub fn rematch(&self) -> Self {
        Self { version: Version::NEWEST, ..self.clone() }
    }

    /// The seats that are taken.
    pub fn all_seats(&self) -> Seats {
        Seats::first(self.seats.len())
    }

    /// Dice for `topic` in `round`.
    pub(super) fn round_dice(&self, round: u32, topic: Topic) -> Dice {
        self.seed.dice().fork(u64::from(topic) << 32 | u64::from(round))
    }

    /// The team of `seat`, if it has one and teams count in this mode.
    pub fn team(&self, seat: Seat) -> Option<u8> {
        self.seats[seat.index()].team.filter(|_| self.mode.traits().has_teams())
    }

    /// The seats that win together with `seat`, itself included.
    #[inline]
    pub fn side(&self, seat: Seat) -> Seats {
        let team = |seat: Seat| self.seats[seat.index()].team;
        match self.mode.traits().sides {
            Sides::Together => self.all_seats(),
            Sides::Teams if team(seat).is_some() => {
                self.all_seats().iter().filter(|&it| team(it) == team(seat)).collect()
            }
            Sides::Teams | Sides::Alone => seat.into(),
        }
    }

    /// The seats whose blasts do not harm `seat`.
    #[inline]
    pub fn harmless_to(&self, seat: Seat) -> Seats {
        let spares_itself = self.seats[seat.index()].own_bombs_harm == Some(false);
        let itself = if spares_itself { seat.into() } else { Seats::NONE };
        let most = usize::from(self.rules.friendly_fire_up_to);
        let is_crowd = self.seats.len() > most && self.side(seat).len() > most;
        if is_crowd { itself | self.side(seat).without(seat) } else { itself }
    }
}

/// Who has a seat, and how its bunny differs from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeatSetup {
    /// What the player is called. It may be empty.
    pub name: String,
    /// The bunny that the player chose; see [`Setup::breed`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bunny: Option<Breed>,
    /// The bot, if no person has the seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Level>,
    /// Seats with the same team win together in Battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// The step of help that the player chose.
    #[serde(skip_serializing_if = "Help::is_none")]
    pub help: Help,
    /// Where it starts, instead of at its spawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Cell>,
    /// Instead of [`Rules::bombs`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bombs: Option<u8>,
    /// Instead of [`Rules::range`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<u8>,
    /// Instead of [`Rules::speed`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<u16>,
    /// Instead of [`Rules::lives`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lives: Option<u8>,
    /// Instead of [`Rules::clock`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<u32>,
    /// With `false`, the blasts that it alone set off do not harm it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_bombs_harm: Option<bool>,
    /// Items that it starts with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<Item>,
}

impl SeatSetup {
    /// A person's seat.
    pub fn human(name: &str) -> Self {
        Self { name: clean_name(name), ..Self::default() }
    }

    /// A bot's seat.
    pub fn bot(level: Level) -> Self {
        Self { bot: Some(level), ..Self::default() }
    }

    /// `rules` with this seat's own values in them.
    #[inline]
    pub fn rules(&self, rules: &Rules) -> Rules {
        Rules {
            bombs: self.bombs.unwrap_or(rules.bombs),
            range: self.range.unwrap_or(rules.range),
            speed: self.speed.unwrap_or(rules.speed),
            lives: self.lives.unwrap_or(rules.lives),
            clock: self.clock.unwrap_or(rules.clock),
            ..*rules
        }
    }
}
