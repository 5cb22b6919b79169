//! Battle: bombs, closing walls, and the last side standing.

use super::{ModeTraits, Sides};
use crate::sim::{Fallen, MAX_SEATS, Preset, Rules, Stage, battle_map, content};

pub(super) const TRAITS: ModeTraits = ModeTraits {
    seats: 2..=MAX_SEATS,
    usual_seats: 4,
    sides: Sides::Teams,
    has_bombs: true,
    has_stages: false,
    has_walls: true,
    has_own_arenas: false,
    fallen: Fallen::Revenge,
    maps: content::battle_maps,
    rules: |shared| Rules { lives: 1, ..shared },
    preset,
    stages: |options, rules, world, _| {
        vec![Stage { world, ..battle_map(&options.seed, options.seats.len(), rules.arena).into() }]
    },
};

pub(super) fn preset(preset: Preset, usual: Rules) -> Rules {
    match preset {
        Preset::Classic => usual,
        Preset::Quick => {
            let wins = usual.wins.min(2);
            Rules { speed: 20, bombs: 2, fuse: 120, round_ticks: 3600, wall_every: 5, countdown: 120, wins, ..usual }
        }
        Preset::Chaos => Rules { speed: 22, bombs: 3, range: 4, item_percent: 85, round_ticks: 5400, ..usual },
    }
}
