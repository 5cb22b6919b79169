//! `warren map`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Subcommand, value_parser};

use super::Failure;
use crate::sim::{ArenaShape, Seed, battle_map};
use crate::storage;

#[derive(Subcommand)]
pub enum MapCommand {
    /// Print the Battle map that a seed gives
    Show {
        /// A number or words
        #[arg(long, default_value = "0", allow_hyphen_values = true)]
        seed: Seed,
        /// Five or more get a larger map
        #[arg(long, default_value = "4", value_parser = value_parser!(u8).range(2..=8))]
        players: u8,
        /// Its shape, for five or more: wide as under a preset, or square
        #[arg(long, default_value = "wide")]
        arena: ArenaShape,
    },
    /// Read a map, and print it back clean
    Check { file: PathBuf },
}

pub fn run(command: &MapCommand) -> Result<(), Failure> {
    let map = match command {
        MapCommand::Show { seed, players, arena } => battle_map(seed, (*players).into(), *arena),
        MapCommand::Check { file } => storage::read_map(file)?,
    };
    Ok(write!(io::stdout(), "{map}")?)
}
