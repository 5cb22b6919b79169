//! The arenas that a cup can draw.

use serde::{Deserialize, Serialize};

use super::CupOptionError;
use crate::arena::Terrain;
use crate::sim::{EnemyKind, MatchOptions, Mode, Stage, content};

/// This many bunnies or more want a wide arena.
const CROWD: usize = 5;

/// A place to play one mode in. In a file it is written as `battle/garden`, `battle/generated` or `maze/1-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct CupArena {
    mode: Mode,
    source: ArenaSource,
}

/// Where an arena's map comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArenaSource {
    /// It is made from the match's seed.
    Generated,
    /// It is the built-in map of this name.
    Map(&'static str),
    /// It is this one of [`content::stages`], from 0.
    Stage(u8),
}

impl CupArena {
    /// All the arenas of `mode`.
    pub fn all_of(mode: Mode) -> Vec<Self> {
        let maps = content::maps(mode).iter().map(|map| ArenaSource::Map(map.0));
        let sources: Vec<_> = match mode {
            Mode::Battle => [ArenaSource::Generated].into_iter().chain(maps).collect(),
            Mode::Chase => maps.collect(),
            // A boss takes long to beat, and only the last hit on it would count.
            Mode::Maze => {
                let stages = (0..).zip(content::stages()).filter(|(_, stage)| !has_boss(stage));
                stages.map(|(index, _)| ArenaSource::Stage(index)).collect()
            }
        };
        sources.into_iter().map(|source| Self { mode, source }).collect()
    }

    /// What is played in it.
    pub fn mode(self) -> Mode {
        self.mode
    }

    /// Where its map comes from.
    pub fn source(self) -> ArenaSource {
        self.source
    }

    /// The options of a match in this arena, with nothing else chosen.
    pub fn options(self) -> MatchOptions {
        let options = MatchOptions { mode: self.mode, ..MatchOptions::default() };
        match self.source {
            ArenaSource::Generated => options,
            ArenaSource::Map(name) => {
                MatchOptions { map: content::maps(self.mode).iter().find(|it| it.0 == name).map(|it| it.1), ..options }
            }
            ArenaSource::Stage(first_stage) => MatchOptions { first_stage, ..options },
        }
    }

    /// Whether `count` bunnies can play in it.
    pub fn seats(self, count: usize) -> bool {
        let traits = self.mode.traits();
        let has_spawns = |map: Terrain| map.spawns().len() as usize >= traits.spawns_needed(count);
        traits.seats.contains(&count) && self.map().is_none_or(has_spawns)
    }

    /// Whether it has the right shape for `count` bunnies: wide for a crowd, and compact for a few.
    pub fn suits(self, count: usize) -> bool {
        let is_wide = |map: Terrain| 2 * u32::from(map.width()) >= 3 * u32::from(map.height());
        self.map().is_none_or(|map| is_wide(map) == (count >= CROWD))
    }

    /// None if it is generated, and so made to fit.
    fn map(self) -> Option<Terrain> {
        match self.source {
            ArenaSource::Stage(index) => Some(content::stages()[usize::from(index)].map),
            ArenaSource::Generated | ArenaSource::Map(_) => self.options().map,
        }
    }
}

fn has_boss(stage: &Stage) -> bool {
    stage.enemies.iter().any(|enemy| EnemyKind::BOSSES.contains(&enemy.kind))
}

impl From<CupArena> for String {
    fn from(CupArena { mode, source }: CupArena) -> Self {
        let name = match source {
            ArenaSource::Generated => "generated",
            ArenaSource::Map(name) => name,
            ArenaSource::Stage(index) => &content::stages()[usize::from(index)].id,
        };
        format!("{mode}/{name}")
    }
}

impl TryFrom<String> for CupArena {
    type Error = CupOptionError;

    fn try_from(name: String) -> Result<Self, CupOptionError> {
        let mut all = Mode::ALL.into_iter().flat_map(Self::all_of);
        all.find(|&arena| String::from(arena).eq_ignore_ascii_case(&name)).ok_or(CupOptionError::UnknownArena(name))
    }
}
