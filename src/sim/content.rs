//! The designed maps and stages, built into the binary.

use std::sync::LazyLock;

use super::{Mode, Setup, Stage, State};
use crate::arena::Terrain;

/// How many looks there are for a stage. The last is for Maze's seeded stages.
pub const WORLDS: u8 = 4;
/// Stages in each world of Maze. The last has a boss.
pub const STAGES_PER_WORLD: usize = 5;

/// A built-in map, and what `--map` calls it.
pub type NamedMap = (&'static str, Terrain);

macro_rules! files {
    ($folder:literal, $extension:literal: $($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../assets/", $folder, "/", $name, $extension)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

const BATTLE_MAPS: Files = files!("maps/battle", ".txt":
    "garden" "plaza" "pond" "bowling" "clover" "bridges" "burrow" "manor" "arena" "lagoon" "orchard" "stadium"
    "factory" "meadow" "canals" "runway" "castle" "hive");
const CHASE_MAPS: Files = files!("maps/chase", ".txt":
    "lattice" "bricks" "pinwheel" "petals" "fountain" "rings" "stairs" "kite");
const STAGES: Files = files!("stages", ".toml":
    "1-1" "1-2" "1-3" "1-4" "1-5" "2-1" "2-2" "2-3" "2-4" "2-5" "3-1" "3-2" "3-3" "3-4" "3-5");

/// The designed maps for `mode`, by name. Maze has [`stages`] instead.
pub fn maps(mode: Mode) -> &'static [NamedMap] {
    (mode.traits().maps)()
}

pub(super) fn battle_maps() -> &'static [NamedMap] {
    static MAPS: LazyLock<Vec<NamedMap>> = LazyLock::new(|| parse_maps(BATTLE_MAPS));
    &MAPS
}

pub(super) fn chase_maps() -> &'static [NamedMap] {
    static MAPS: LazyLock<Vec<NamedMap>> = LazyLock::new(|| parse_maps(CHASE_MAPS));
    &MAPS
}

fn parse_maps(files: Files) -> Vec<NamedMap> {
    files.iter().map(|&(name, text)| (name, text.parse().expect("a built-in map is valid"))).collect()
}

/// The designed stages of Maze, in order. A stage's id is the name of its file.
pub fn stages() -> &'static [Stage] {
    static PARSED: LazyLock<Vec<Stage>> = LazyLock::new(|| {
        let parse = |(index, &(id, text)): (usize, &(&str, &str))| {
            let stage = toml::from_str(text).expect("a built-in stage is valid");
            Stage { id: id.to_owned(), world: (index / STAGES_PER_WORLD) as u8, ..stage }
        };
        STAGES.iter().enumerate().map(parse).collect()
    });
    &PARSED
}

/// Which of Maze's stages is in play, from 1, unless the run began on a map of the player's own.
pub fn stage_number(setup: &Setup, state: &State) -> Option<u32> {
    let first = STAGES.iter().position(|&(id, _)| id == setup.stages[0].id)?;
    Some(state.round.saturating_add(first as u32 + 1))
}
