//! Everything that is fixed for a match, and the check that makes it safe to play.

use serde::{Deserialize, Serialize};

use super::content::WORLDS;
use super::{Breed, Enemies, EnemyKind, Item, Level, Mode, Rules, Seat, Seats, Seed, Version};
use crate::arena::{Bombs, Cell, Mask, Terrain};

/// The longest name of a player.
pub const MAX_NAME_CHARS: usize = 16;
const MAX_STAGES: usize = 64;
const MAX_CAPTION_CHARS: usize = 200;
const MAX_POWERS: usize = 32;

/// A match before its first tick. With its inputs, it is the whole match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// Which behaviour the step has, where that has changed between releases.
    #[serde(skip)]
    pub version: Version,
    /// Which game is played.
    pub mode: Mode,
    /// What hidden items, enemies and bots draw from.
    pub seed: Seed,
    /// The numbers.
    pub rules: Rules,
    /// Who plays.
    pub seats: Vec<SeatSetup>,
    /// The map. In Maze, the designed stages in order; seeded ones follow.
    pub stages: Vec<Stage>,
}

/// Who has a seat, and how its bunny differs from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeatSetup {
    /// What the player is called. It may be empty.
    pub name: String,
    /// The bunny that the player chose; see [`Setup::breed`].
    pub bunny: Option<Breed>,
    /// The bot, if no person has the seat.
    pub bot: Option<Level>,
    /// Seats with the same team win together in Battle.
    pub team: Option<u8>,
    /// Where it starts, instead of at its spawn.
    pub at: Option<Cell>,
    /// Instead of [`Rules::bombs`].
    pub bombs: Option<u8>,
    /// Instead of [`Rules::range`].
    pub range: Option<u8>,
    /// Instead of [`Rules::speed`].
    pub speed: Option<u16>,
    /// Instead of [`Rules::lives`].
    pub lives: Option<u8>,
    /// Instead of [`Rules::clock`].
    pub clock: Option<u32>,
    /// Items that it starts with.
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
    pub(super) fn rules(&self, rules: &Rules) -> Rules {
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

/// `name` as it may be shown: short, on one line, and with nothing that steers a terminal or the direction of text.
pub fn clean_name(name: &str) -> String {
    let visible = name.trim().chars().filter(|&letter| is_visible(letter));
    visible.take(MAX_NAME_CHARS).collect::<String>().trim().to_owned()
}

fn is_visible(letter: char) -> bool {
    !letter.is_control()
        && !matches!(letter, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A map and what is on it at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// Shown when it starts.
    #[serde(default)]
    pub name: String,
    /// A line of advice, shown with the name.
    #[serde(default)]
    pub hint: String,
    /// Which look it has, from 0.
    #[serde(default)]
    pub world: u8,
    /// The tiles.
    pub map: Terrain,
    /// Bombs that lie there when it is first played.
    #[serde(default, rename = "bomb")]
    pub bombs: Vec<PlacedBomb>,
    /// Items that lie there when it is first played.
    #[serde(default, rename = "item")]
    pub items: Vec<PlacedItem>,
    /// The enemies.
    #[serde(default, rename = "enemy")]
    pub enemies: Vec<PlacedEnemy>,
}

impl From<Terrain> for Stage {
    fn from(map: Terrain) -> Self {
        Self { name: String::new(), hint: String::new(), world: 0, map, bombs: vec![], items: vec![], enemies: vec![] }
    }
}

/// A bomb that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedBomb {
    /// Where it is.
    pub at: Cell,
    /// Instead of [`Rules::fuse`].
    pub fuse: Option<u16>,
    /// Instead of [`Rules::range`].
    pub range: Option<u8>,
    /// The seat whose limit it counts against.
    pub owner: Option<u8>,
}

/// An item that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedItem {
    /// Where it is.
    pub at: Cell,
    /// What it is.
    pub kind: Item,
}

/// An enemy that a stage starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedEnemy {
    /// Where it is.
    pub at: Cell,
    /// What it is.
    pub kind: EnemyKind,
}

/// The part of a setup that is wrong, so that a file's reader can point at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the place in the list of that name")]
pub enum Part {
    Whole,
    Map,
    Seat(usize),
    Bomb(usize),
    Item(usize),
    Enemy(usize),
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SetupError {
    /// Where.
    pub part: Part,
    /// What is wrong.
    pub cause: String,
}

impl SetupError {
    pub(super) fn new(part: Part, cause: impl ToString) -> Self {
        Self { part, cause: cause.to_string() }
    }
}

macro_rules! require {
    ($holds:expr, $part:expr, $($cause:tt)+) => {
        if !$holds {
            return Err(SetupError::new($part, format_args!($($cause)+)));
        }
    };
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

    /// The seats that win together with `seat`, itself included.
    #[inline]
    pub fn side(&self, seat: Seat) -> Seats {
        let team = |seat: Seat| self.seats[seat.index()].team;
        match self.mode {
            Mode::Maze => self.all_seats(),
            Mode::Battle if team(seat).is_some() => {
                self.all_seats().iter().filter(|&it| team(it) == team(seat)).collect()
            }
            Mode::Battle | Mode::Chase => seat.into(),
        }
    }

    /// Checks all that the step relies on. A setup from a file or a peer must pass this before it is played.
    pub fn validate(&self) -> Result<(), SetupError> {
        let (mode, count) = (self.mode, self.seats.len());
        let (least, most) = mode.seats().into_inner();
        let extra = if count > most { Part::Seat(most) } else { Part::Whole };
        require!(mode.seats().contains(&count), extra, "{mode} is for {least} to {most} players, not {count}");
        let has_rivals = mode != Mode::Battle || self.side(Seat::new(0)) != self.all_seats();
        require!(has_rivals, Part::Seat(count - 1), "a battle needs two sides, and all are in one team");
        self.rules.validate().map_err(|error| SetupError::new(Part::Whole, error))?;
        require!((1..=MAX_STAGES).contains(&self.stages.len()), Part::Whole, "a match has 1 to {MAX_STAGES} stages");
        for (index, seat) in self.seats.iter().enumerate() {
            let part = Part::Seat(index);
            seat.rules(&self.rules).validate().map_err(|error| SetupError::new(part, error))?;
            require!(
                seat.name == clean_name(&seat.name),
                part,
                "a name is at most {MAX_NAME_CHARS} visible characters"
            );
            require!(seat.powers.len() <= MAX_POWERS, part, "a player starts with at most {MAX_POWERS} powers");
            if let Some(at) = seat.at {
                require!(self.stages[0].map.walkable().contains(at), part, "{at} is not a floor");
            }
        }
        self.stages.iter().enumerate().try_for_each(|(index, stage)| self.validate_stage(stage, index == 0))
    }

    fn validate_stage(&self, stage: &Stage, is_first: bool) -> Result<(), SetupError> {
        let is_caption = |text: &str| text.chars().count() <= MAX_CAPTION_CHARS && text.chars().all(is_visible);
        let fits = is_caption(&stage.name) && is_caption(&stage.hint);
        require!(fits, Part::Map, "a stage's name and hint are at most {MAX_CAPTION_CHARS} visible characters");
        require!(stage.world < WORLDS, Part::Map, "a stage's world is from 0 to {}", WORLDS - 1);

        let last_unplaced = self.seats.iter().rposition(|seat| !is_first || seat.at.is_none());
        let needed = last_unplaced.map_or(0, |index| self.mode.spawn_of(Seat::new(index)) + 1);
        let spawns = stage.map.spawns().len() as usize;
        require!(spawns >= needed, Part::Map, "the match needs {needed} spawns (S), and the map has {spawns}");

        let floor = stage.map.walkable();
        let mut taken = Mask::EMPTY;
        for (index, &PlacedBomb { at, owner, .. }) in stage.bombs.iter().enumerate() {
            let part = Part::Bomb(index);
            require!(self.mode != Mode::Chase, part, "there are no bombs in chase");
            require!(index < Bombs::CAPACITY, part, "a stage has at most {} bombs", Bombs::CAPACITY);
            require!(floor.contains(at), part, "{at} is not a floor");
            require!(!taken.contains(at), part, "{at} already has a bomb");
            require!(owner.is_none_or(|it| usize::from(it) < self.seats.len()), part, "the owner is not a seat");
            taken.insert(at);
        }
        taken = Mask::EMPTY;
        for (index, &PlacedItem { at, .. }) in stage.items.iter().enumerate() {
            require!(floor.contains(at), Part::Item(index), "{at} is not a floor");
            require!(!taken.contains(at), Part::Item(index), "{at} already has an item");
            taken.insert(at);
        }
        for (index, &PlacedEnemy { at, kind }) in stage.enemies.iter().enumerate() {
            let part = Part::Enemy(index);
            require!(self.mode != Mode::Chase, part, "there are no enemies in chase");
            require!(index < Enemies::CAPACITY, part, "a stage has at most {} enemies", Enemies::CAPACITY);
            let in_stone = matches!(kind, EnemyKind::Mimic | EnemyKind::Wisp) && stage.map.breakable().contains(at);
            require!(floor.contains(at) || in_stone, part, "{at} is not a floor");
        }
        Ok(())
    }
}
