//! The choices that a player makes, and the [`Setup`] that they come to.

use serde::{Deserialize, Serialize};

use super::enemies::placement;
use super::seed::Topic;
use super::{Level, Mode, Part, RuleError, RuleValue, Rules, SeatSetup, Seed, Setup, SetupError, SetupFault};
use super::{Stage, Version, content};
use crate::arena::{Terrain, byte_enum};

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
    /// The rules for `mode`.
    pub fn rules(self, mode: Mode) -> Rules {
        (mode.traits().preset)(self, Rules::of(mode))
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
        let (seed, seats) = (self.seed.clone(), self.seats.clone());
        Setup { version: Version::NEWEST, mode: self.mode, seed, rules, seats, stages: self.stages() }
    }

    /// What is played on.
    pub fn stages(&self) -> Vec<Stage> {
        let mut dice = self.seed.dice().fork(Topic::Stage);
        let world = dice.below(content::WORLDS.into()) as u8;
        match self.map {
            Some(map) => vec![Stage { world, ..map.into() }],
            None => (self.mode.traits().stages)(self, world, dice),
        }
    }
}
