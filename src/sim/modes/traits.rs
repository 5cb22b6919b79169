//! What tells one mode from another.

use std::ops::RangeInclusive;

use crate::sim::content::NamedMap;
use crate::sim::{Dice, Fallen, MatchOptions, Preset, Rules, Stage};

/// What is fixed for every match of a mode. What a match can change is in [`Rules`].
pub struct ModeTraits {
    /// How many bunnies can play.
    pub seats: RangeInclusive<usize>,
    /// How many play unless somebody says otherwise. Bots make up the number.
    pub usual_seats: usize,
    /// Who wins together.
    pub sides: Sides,
    /// Whether the bomb button drops bombs. Otherwise it hops, items fall from the sky, and each bunny has a clock.
    pub has_bombs: bool,
    /// Whether each round is the next stage of one run, which keeps its score and its bunnies' upgrades.
    pub has_stages: bool,
    /// Whether walls close in when a round's time is up.
    pub has_walls: bool,
    /// Whether each bunny has its own copy of the arena and its items. All then start on the first spawn.
    pub has_own_arenas: bool,
    /// What the presets give a bunny with no life left to do. Menus offer this and [`Fallen::Watch`].
    pub fallen: Fallen,
    /// The built-in maps to choose from.
    pub maps: fn() -> &'static [NamedMap],
    /// Changes the rules that the modes share to this mode's own.
    pub(in crate::sim) rules: fn(Rules) -> Rules,
    /// Changes this mode's rules to a preset's.
    pub(in crate::sim) preset: fn(Preset, Rules) -> Rules,
    /// What is played on when no map is chosen. A single map is given the look `world`.
    pub(in crate::sim) stages: fn(options: &MatchOptions, rules: &Rules, world: u8, dice: Dice) -> Vec<Stage>,
}

/// Who wins together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Seats with the same team. A seat without a team is a side of its own.
    Teams,
    /// Everybody.
    Together,
    /// Nobody: teams do not count.
    Alone,
}

impl ModeTraits {
    /// Whether a seat's team counts.
    pub fn has_teams(&self) -> bool {
        self.sides == Sides::Teams
    }

    /// Whether each bunny has a clock, and is out when that runs down.
    pub fn has_clocks(&self) -> bool {
        !self.has_bombs
    }

    /// How many spawns a map needs for that many `seats`. Only rivals in one arena need one each.
    pub fn spawns_needed(&self, seats: usize) -> usize {
        match self.sides {
            _ if self.has_own_arenas => 1,
            Sides::Together => 1,
            Sides::Teams | Sides::Alone => seats,
        }
    }

    /// Which of a setup's stages `round` is played on.
    pub(in crate::sim) fn stage_of(&self, round: u32) -> usize {
        if self.has_stages { round as usize } else { 0 }
    }
}
