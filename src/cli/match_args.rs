//! The arguments that describe a match, which several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::Failure;
use crate::arena::Terrain;
use crate::sim::{Level, MatchOptions, Mode, Part, Preset, RuleValue, SeatSetup, Seed, SetupError, content};
use crate::storage::{self, FileError};
use crate::words::say;

/// A parser for a named enum, which lists the names in help and completions.
macro_rules! one_of {
    ($type:ty) => {
        PossibleValuesParser::new(<$type>::ALL.map(<$type>::name)).try_map(|name| name.parse::<$type>())
    };
}

#[derive(Args)]
pub struct MatchArguments {
    /// Which game
    #[arg(long, default_value = "battle", ignore_case = true, value_parser = one_of!(Mode))]
    pub mode: Mode,
    /// A number or words; the same seed gives the same map and items
    #[arg(long, allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// A map's file, or the name of a built-in map
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The Maze stage to start at
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..=15))]
    pub stage: u8,
    /// People playing on this machine
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(0..=8))]
    pub local: u8,
    /// A level for each bot
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', ignore_case = true, value_parser = one_of!(Level))]
    pub bots: Vec<Level>,
    /// A team for each seat, people first, such as 1,1,2,2
    #[arg(long, value_delimiter = ',')]
    pub teams: Vec<u8>,
    /// The rules to start from
    #[arg(long, default_value = "classic", ignore_case = true, value_parser = one_of!(Preset))]
    pub preset: Preset,
    /// Change a rule, such as fuse=120 or items.skull=0; may be repeated
    #[arg(long = "rule", value_name = "NAME=VALUE")]
    pub rules: Vec<RuleValue>,
    /// Record to this file; of a tournament, the first round
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl MatchArguments {
    /// The match, with a seat for each of `people` and then the bots. With no `--seed` it has seed 0.
    pub fn options(&self, people: usize) -> Result<MatchOptions, Failure> {
        let teams: Vec<_> = self.teams.iter().copied().map(Some).collect();
        let options = self.options_for_bots()?.seated(vec![SeatSetup::default(); people], &teams);
        if teams.len() > options.seats.len() {
            let (teams, players) = (teams.len(), options.seats.len());
            return Err(Failure::WrongCall(say!(command_too_many_teams, teams = teams, players = players)));
        }
        Ok(options)
    }

    /// The match with only its bots seated, and no teams.
    pub fn options_for_bots(&self) -> Result<MatchOptions, Failure> {
        Ok(MatchOptions {
            mode: self.mode,
            seed: self.seed.clone().unwrap_or_default(),
            map: self.map()?,
            first_stage: self.stage - 1,
            preset: self.preset,
            rules: self.rules.clone(),
            seats: self.bots.iter().map(|&level| SeatSetup::bot(level)).collect(),
        })
    }

    /// Blames the map's file or the call.
    pub fn explain(&self, error: SetupError) -> Failure {
        match (&self.map, error.part) {
            (Some(path), Part::Map) => FileError::new(path, error).at_place(1, 1).into(),
            _ => Failure::WrongCall(error.to_string()),
        }
    }

    fn map(&self) -> Result<Option<Terrain>, FileError> {
        let Some(path) = &self.map else { return Ok(None) };
        match content::maps(self.mode).iter().find(|(name, _)| path.as_os_str() == *name && !path.is_file()) {
            Some(&(_, map)) => Ok(Some(map)),
            None => storage::read_map(path).map(Some),
        }
    }
}
