//! The designed maps and stages, and the bunnies' names, built into the binary.

use std::sync::LazyLock;

use super::{Mode, Seat, Stage};
use crate::arena::Terrain;

/// How many looks there are for a stage. The last is for Maze's seeded stages.
pub const WORLDS: u8 = 4;
/// Stages in each world of Maze. The last has a boss.
pub const STAGES_PER_WORLD: usize = 5;

macro_rules! files {
    ($folder:literal, $extension:literal: $($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../assets/", $folder, "/", $name, $extension)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

const BATTLE: Files = files!("maps/battle", ".txt":
    "garden" "plaza" "pond" "bowling" "clover" "bridges" "burrow" "manor" "arena" "lagoon" "orchard" "stadium");
const CHASE: Files = files!("maps/chase", ".txt": "lattice" "bricks" "pinwheel" "petals" "fountain");
const STAGES: Files = files!("stages", ".toml":
    "1-1" "1-2" "1-3" "1-4" "1-5" "2-1" "2-2" "2-3" "2-4" "2-5" "3-1" "3-2" "3-3" "3-4" "3-5");

/// The designed maps for `mode`, by name. Maze has [`stages`] instead.
pub fn maps(mode: Mode) -> &'static [(&'static str, Terrain)] {
    static MAPS: LazyLock<[Vec<(&str, Terrain)>; 2]> = LazyLock::new(|| {
        let parse = |&(name, text): &(&'static str, &str)| (name, text.parse().expect("a built-in map is valid"));
        [BATTLE, CHASE].map(|files| files.iter().map(parse).collect())
    });
    match mode {
        Mode::Battle => &MAPS[0],
        Mode::Chase => &MAPS[1],
        Mode::Maze => &[],
    }
}

/// The designed stages of Maze, in order.
pub fn stages() -> &'static [Stage] {
    static PARSED: LazyLock<Vec<Stage>> = LazyLock::new(|| {
        let parse = |(index, (number, text)): (usize, &(&str, &str))| {
            let stage: Stage = toml::from_str(text).expect("a built-in stage is valid");
            Stage { name: format!("{number} {}", stage.name), world: (index / STAGES_PER_WORLD) as u8, ..stage }
        };
        STAGES.iter().enumerate().map(parse).collect()
    });
    &PARSED
}

/// The name that a player gave, or else their bunny's.
pub fn name_or_bunny(name: &str, seat: Seat) -> &str {
    let bunny = ["Clover", "Pepper", "Ginger", "Sky", "Minty", "Sunny", "Poppy", "Plum"][seat.index()];
    if name.is_empty() { bunny } else { name }
}
