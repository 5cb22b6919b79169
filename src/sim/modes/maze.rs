//! Maze: a run through stages of enemies, together.

use super::{ModeTraits, Sides, battle};
use crate::sim::{Fallen, Goal, MAX_SEATS, Rules, content};

pub(super) const TRAITS: ModeTraits = ModeTraits {
    seats: 1..=MAX_SEATS,
    usual_seats: 1,
    sides: Sides::Together,
    has_bombs: true,
    has_stages: true,
    has_walls: false,
    has_own_arenas: false,
    fallen: Fallen::Rescue,
    maps: || &[],
    rules: |shared| Rules { goal: Goal::Clear, wins: 0, ..shared },
    // Five or more fill the room in which a stage starts, so that nobody could hide from the others' first bombs.
    preset: |preset, usual| Rules { friendly_fire_up_to: 4, ..battle::preset(preset, usual) },
    stages: |options, _, _, _| {
        let stages = content::stages();
        stages[usize::from(options.first_stage).min(stages.len() - 1)..].to_vec()
    },
};
