//! The choices that a player makes, and the [`Setup`] that they come to.

use serde::{Deserialize, Serialize};

use super::seed::Topic;
use super::{Level, Mode, Part, PlacedEnemy, RuleError, RuleValue, Rules, SeatSetup, Seed, Setup, SetupError, Stage};
use super::{Version, content, generate};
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
        let usual = Rules::of(mode);
        match (self, mode) {
            (Self::Classic, Mode::Chase) => Rules { speed: 26, clones: 2, clone_every: 420, item_every: 150, ..usual },
            (Self::Quick, Mode::Chase) => {
                Rules { speed: 28, clock: 1800, clones: 3, clone_every: 300, item_every: 120, ..usual }
            }
            (Self::Chaos, Mode::Chase) => Rules { speed: 32, clones: 3, clone_every: 360, item_every: 90, ..usual },
            (Self::Classic, _) => usual,
            (Self::Quick, _) => {
                let wins = usual.wins.min(2);
                Rules {
                    speed: 20,
                    bombs: 2,
                    fuse: 120,
                    round_ticks: 3600,
                    wall_every: 5,
                    countdown: 120,
                    wins,
                    ..usual
                }
            }
            (Self::Chaos, _) => Rules { speed: 22, bombs: 3, range: 4, item_percent: 85, round_ticks: 5400, ..usual },
        }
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
        let count = self.seats.len().max(*self.mode.seats().start());
        self.seats.resize(count, SeatSetup::bot(Level::Normal));
    }

    /// Makes the match go on round after round, whatever was asked for.
    pub fn make_endless(&mut self) {
        self.rules.extend([RuleValue::new("wins", 0), RuleValue::new("continues", 1)]);
    }

    /// The preset's rules, with the changes made.
    pub fn changed_rules(&self) -> Result<Rules, RuleError> {
        let mut rules = self.preset.rules(self.mode);
        self.rules.iter().try_for_each(|rule| rules.set(&rule.name, rule.value)).map(|()| rules)
    }

    /// The setup, checked.
    pub fn build(&self) -> Result<Setup, SetupError> {
        let rules = self.changed_rules().map_err(|error| SetupError::new(Part::Whole, error))?;
        let (seed, seats) = (self.seed.clone(), self.seats.clone());
        let setup = Setup { version: Version::NEWEST, mode: self.mode, seed, rules, seats, stages: self.stages() };
        setup.validate().map(|()| setup)
    }

    /// What is played on.
    pub fn stages(&self) -> Vec<Stage> {
        let mut dice = self.seed.dice().fork(Topic::Stage);
        let world = dice.below(content::WORLDS.into()) as u8;
        let map = match (self.mode, self.map) {
            (_, Some(map)) => map,
            (Mode::Battle, None) => generate::battle_map(&self.seed, self.seats.len()),
            (Mode::Chase, None) => {
                let maps = content::maps(Mode::Chase);
                maps[dice.below(maps.len() as u32) as usize].1
            }
            (Mode::Maze, None) => {
                let stages = content::stages();
                return stages[usize::from(self.first_stage).min(stages.len() - 1)..].to_vec();
            }
        };
        let mut stage = Stage { world, ..map.into() };
        if self.mode == Mode::Maze {
            generate::populate(&map, dice, 0, |at, kind| stage.enemies.push(PlacedEnemy { at, kind }));
        }
        vec![stage]
    }
}
