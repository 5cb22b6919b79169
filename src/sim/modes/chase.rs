//! Chase: no bombs, but clones of one's own past and a clock.

use super::{ModeTraits, Sides};
use crate::sim::{AfterHit, Chasers, Fallen, MAX_SEATS, Preset, Rules, Stage, content};

/// A seed picks among the first few maps only, so that a scenario keeps its map when more are added.
const MAPS_BY_SEED: usize = 5;

pub(super) const TRAITS: ModeTraits = ModeTraits {
    seats: 2..=MAX_SEATS,
    usual_seats: 2,
    sides: Sides::Alone,
    has_bombs: false,
    has_stages: false,
    has_walls: false,
    has_own_arenas: true,
    fallen: Fallen::Revenge,
    maps: content::chase_maps,
    rules: |shared| Rules { chasers: Chasers::Clones, after_hit: AfterHit::CarryOn, wins: 1, ..shared },
    preset,
    stages: |_, _, world, mut dice| {
        let maps = &content::chase_maps()[..MAPS_BY_SEED];
        dice.pick(maps.iter()).map(|&(_, map)| Stage { world, ..map.into() }).into_iter().collect()
    },
};

fn preset(preset: Preset, usual: Rules) -> Rules {
    match preset {
        Preset::Classic => Rules { speed: 26, clones: 2, clone_every: 420, item_every: 150, ..usual },
        Preset::Quick => Rules { speed: 28, clock: 1800, clones: 3, clone_every: 300, item_every: 120, ..usual },
        Preset::Chaos => Rules { speed: 32, clones: 3, clone_every: 360, item_every: 90, ..usual },
    }
}
