//! Where bodies are drawn: between two ticks, and gliding to where a rollback has put them.

use bevy::prelude::*;

use super::board::spot;
use crate::game::show::{Begun, Clock, Scene, Show};
use crate::sim::{CELL, Enemies, Input, MAX_SEATS, Position, Status, TICKS_PER_SECOND};

/// A body that is moved further than this many cells at once has not been corrected, but has come back elsewhere.
const LONGEST_GLIDE: f32 = 3.0;
/// What is left of a correction shrinks by a factor of e this many times a second.
const CATCH_UP_RATE: f32 = 14.0;

#[derive(Resource, Default)]
pub struct Places {
    pub bunnies: [Eased; MAX_SEATS],
    pub enemies: [Eased; Enemies::CAPACITY],
    /// Seconds since each bunny's status changed, or since a person took it over. Its player is guided for the first few.
    pub settled_seconds: [f32; MAX_SEATS],
    statuses: [Option<Status>; MAX_SEATS],
    round: u32,
    enemy_count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Eased {
    target: Vec2,
    /// From where the body is to where it is drawn.
    error: Vec2,
}

impl Eased {
    /// In cells.
    pub fn spot(self) -> Vec2 {
        self.target + self.error
    }

    /// What a body that moves `speed` cells a second cannot have walked is a correction. Walking is not delayed.
    fn follow(&mut self, target: Vec2, speed: f32, seconds: f32) {
        let jump = target - self.target;
        let error = self.error - (jump - jump.clamp_length_max(speed * seconds));
        let is_far = error.length() > LONGEST_GLIDE;
        *self = Self { target, error: if is_far { Vec2::ZERO } else { error * (-CATCH_UP_RATE * seconds).exp() } };
    }
}

impl Scene<'_> {
    /// Where a body is that went `from` one position `to` another on the last tick, in cells.
    pub(super) fn between(self, from: Position, to: Position) -> Vec2 {
        let (from, to) = (spot(from), spot(to));
        if from.distance(to) > 1.5 { to } else { from.lerp(to, self.blend) }
    }
}

pub fn follow(mut places: ResMut<Places>, show: NonSend<Show>, clock: Res<Clock>, mut begun: MessageReader<Begun>) {
    let Some(scene @ Scene { state, previous, .. }) = show.scene() else { return };
    // Only an online match is ever corrected.
    let is_cut = begun.read().count() > 0 || places.round != state.round || !show.is_online();
    let follow = |eased: &mut Eased, target, pace: i16, is_cut| match is_cut {
        true => *eased = Eased { target, error: Vec2::ZERO },
        // With some slack, since the match hurries a little when it is behind the others.
        false => eased.follow(target, 1.25 * f32::from(pace) * TICKS_PER_SECOND as f32 / f32::from(CELL), clock.delta),
    };
    for seat in state.seats.iter() {
        let target = scene.between(previous[seat].position, state[seat].position);
        // One who is out moves at a pace that is not its own, and would lag.
        follow(&mut places.bunnies[seat.index()], target, state[seat].pace(false), is_cut || state[seat].has_role());
        let is_bots = state[seat].input.contains(Input::AUTOPILOT);
        let status = state[seat].status.get();
        let is_new = places.statuses[seat.index()].replace(status) != Some(status);
        let settled = &mut places.settled_seconds[seat.index()];
        *settled = if is_bots || is_new { 0.0 } else { *settled + clock.delta };
    }
    // Enemies have no names: when one goes, the others change places in their list.
    let is_cut = is_cut || places.enemy_count != state.enemies.len();
    for (index, enemy) in state.enemies.iter().enumerate() {
        let before = if previous.enemies.len() == state.enemies.len() { &previous.enemies[index] } else { enemy };
        follow(&mut places.enemies[index], scene.between(before.position, enemy.position), enemy.pace(), is_cut);
    }
    (places.round, places.enemy_count) = (state.round, state.enemies.len());
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: f32 = 1.0 / 60.0;

    #[test]
    fn walking_is_shown_at_once() {
        let mut eased = Eased::default();
        eased.follow(vec2(0.06, 0.0), 4.0, FRAME);
        assert_eq!(eased.spot(), vec2(0.06, 0.0));
    }

    #[test]
    fn a_correction_is_glided_to() {
        let (mut eased, corrected) = (Eased::default(), vec2(1.0, 0.0));
        for _ in 0..30 {
            let before = eased.spot();
            eased.follow(corrected, 4.0, FRAME);
            assert!(before.distance(eased.spot()) < 0.3);
        }
        assert!(eased.spot().distance(corrected) < 0.01);
    }

    #[test]
    fn a_bunny_that_comes_back_elsewhere_does_not_fly_there() {
        let mut eased = Eased::default();
        eased.follow(vec2(9.0, 5.0), 4.0, FRAME);
        assert_eq!(eased.spot(), vec2(9.0, 5.0));
    }
}
