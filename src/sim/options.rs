//! The choices that a player makes, and the [`Setup`] that they come to.

use serde::{Deserialize, Serialize};

use super::enemies::placement;
use super::seed::Topic;
use super::{ArenaShape, Level, MAX_SEATS, Mode, Part, RuleError, RuleValue, Rules, SeatSetup, Seed, Setup};
use super::{SetupError, SetupFault, Spawns, Stage, TICKS_PER_SECOND, Version, content};
use crate::arena::{Cell, Terrain, byte_enum};

/// The most that people watch bots play, under a preset.
const BOTS_ALONE_TICKS: u16 = 9 * TICKS_PER_SECOND as u16;

byte_enum! {
    /// A set of rules with a character of its own.
    #[derive(Default)]
    pub enum Preset {
        /// The usual game.
        #[default]
        Classic = "classic",
        /// Short rounds.
        Quick = "quick",
        /// More of everything.
        Chaos = "chaos",
    }
}

impl Preset {
    /// The rules for `mode`. Every preset sees to it that nobody is left out.
    pub fn rules(self, mode: Mode) -> Rules {
        let traits = mode.traits();
        let (fallen, spawns, arena) = (traits.fallen, Spawns::Fair, ArenaShape::Wide);
        (traits.preset)(self, Rules { fallen, spawns, arena, bots_alone: BOTS_ALONE_TICKS, ..Rules::of(mode) })
    }
}

/// A match as it is asked for, in a menu, a lobby or on the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchOptions {
    /// Which game.
    pub mode: Mode,
    /// Picks the map, unless one is given, and all else that is random.
    pub seed: Seed,
    /// A map to play on.
    pub map: Option<Terrain>,
    /// The Maze stage to start at, from 0.
    pub first_stage: u8,
    /// The rules to start from.
    pub preset: Preset,
    /// Changes to the preset, in order.
    pub rules: Vec<RuleValue>,
    /// Who plays.
    pub seats: Vec<SeatSetup>,
}

impl MatchOptions {
    /// These options with a seat for each of `people`, and then their own seats, which are the bots.
    ///
    /// A person or a bot keeps its own team. `teams` is by seat, for those who have none, as `--teams` is.
    /// In a mode without teams nobody has one.
    #[must_use]
    pub fn seated(&self, people: impl IntoIterator<Item = SeatSetup>, teams: &[Option<u8>]) -> Self {
        let seat = |(index, seat): (usize, SeatSetup)| {
            let team = seat.team.or(teams.get(index).copied().flatten());
            SeatSetup { team: team.filter(|_| self.mode.traits().has_teams()), ..seat }
        };
        let seats = people.into_iter().chain(self.seats.iter().cloned()).enumerate().map(seat).collect();
        Self { seats, ..self.clone() }
    }

    /// Adds `normal` bots until the mode has enough players.
    pub fn fill_with_bots(&mut self) {
        let count = self.seats.len().max(*self.mode.traits().seats.start());
        self.seats.resize(count, SeatSetup::bot(Level::Normal));
    }

    /// Makes the match go on round after round, whatever was asked for.
    pub fn make_endless(&mut self) {
        self.rules.extend([RuleValue::new("wins", 0), RuleValue::new("continues", 1)]);
    }

    /// The preset's rules, with the changes made.
    pub fn changed_rules(&self) -> Result<Rules, RuleError> {
        let mut rules = self.preset.rules(self.mode);
        self.rules.iter().try_for_each(|rule| rules.set(&rule.name, rule.value.clone())).map(|()| rules)
    }

    /// The setup, checked. In Maze, a map of the player's own gets its enemies here.
    pub fn build(&self) -> Result<Setup, SetupError> {
        let mut setup =
            self.with_rules(self.changed_rules().map_err(|error| Part::Whole.has(SetupFault::Rule(error)))?);
        setup.validate()?;
        if self.map.is_some() && self.mode.traits().has_stages {
            setup.stages[0].enemies = placement::on_own_map(&setup).map_err(|fault| Part::Map.has(fault))?;
        }
        Ok(setup)
    }

    /// The setup with `rules` in place of the preset and its changes. It is not checked, and no enemy is added.
    pub fn with_rules(&self, rules: Rules) -> Setup {
        let seats = self.seats.iter().map(|seat| seat.clone().helped(self.mode, &rules)).collect();
        let seed = self.seed.clone();
        Setup { version: Version::NEWEST, mode: self.mode, seed, rules, seats, stages: self.stages_under(&rules) }
    }

    /// What is played on.
    pub fn stages(&self) -> Vec<Stage> {
        self.stages_under(&self.rules_or_preset())
    }

    /// Where each seat starts the first round, for a preview. Seats that the map has no spawn for are left off the end.
    pub fn starts(&self) -> Vec<Cell> {
        let mut setup = self.with_rules(self.rules_or_preset());
        let spawns = setup.stages[0].map.spawns().len() as usize;
        let fits = |&count: &usize| self.mode.traits().spawns_needed(count) <= spawns;
        setup.seats.truncate((1..=self.seats.len().min(MAX_SEATS)).rfind(fits).unwrap_or(0));
        setup.starts_on(&setup.stages[0].map, 0)[..setup.seats.len()].to_vec()
    }

    /// A preview is shown even while a change is wrong. [`MatchOptions::build`] then reports it.
    fn rules_or_preset(&self) -> Rules {
        self.changed_rules().unwrap_or_else(|_| self.preset.rules(self.mode))
    }

    fn stages_under(&self, rules: &Rules) -> Vec<Stage> {
        let mut dice = self.seed.dice().fork(Topic::Stage);
        let world = dice.below(content::WORLDS.into()) as u8;
        match self.map {
            Some(map) => vec![Stage { world, ..map.into() }],
            None => (self.mode.traits().stages)(self, rules, world, dice),
        }
    }
}
