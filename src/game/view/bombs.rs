//! Bombs, each with the emblem of the bunny that owns it.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::board::middle;
use super::{Board, View};
use crate::arena::{Bomb, BombTraits};
use crate::game::canvas::{Canvas, Picture, theme};
use crate::sim::{Breed, CELL, Seat, THROW_CELLS};

/// A bomb's picture is this many cells wide.
const BOMB_SIZE: f32 = 1.15;
/// Where the emblem is on a bomb's picture, from its middle, and how wide, as parts of the picture's width.
const EMBLEM_OFFSET: Vec2 = Vec2::new(-0.012, 0.125);
const EMBLEM_SIZE: f32 = 0.47;

pub fn draw(canvas: &mut Canvas, view: &View, board: Board, bomb: &Bomb) {
    let place = |bomb: &Bomb| {
        let (x, y) = bomb.motion.heading.get().offset();
        middle(bomb.cell()) + vec2(x.into(), y.into()) * f32::from(bomb.motion.progress) / f32::from(CELL)
    };
    let mut spot = place(bomb);
    if view.scene.state.way_of(bomb, &view.scene.setup.rules).is_some() {
        let earlier = view.scene.previous.arena.bombs.iter().filter(|it| it.owner == bomb.owner).map(place);
        let before = earlier.min_by(|one, other| one.distance(spot).total_cmp(&other.distance(spot)));
        spot = before.filter(|it| it.distance(spot) < 0.5).map_or(spot, |it| it.lerp(spot, view.scene.blend));
    }
    let flown = f32::from(bomb.motion.cells_flown) + f32::from(bomb.motion.progress) / f32::from(CELL);
    // After its first arc, a thrown bomb bounces from cell to cell.
    let first_arc = f32::from(THROW_CELLS);
    let height = match bomb.is_airborne() {
        true if flown < first_arc => 1.3 * (PI * flown / first_arc).sin(),
        true => 0.4 * (PI * flown.fract()).sin(),
        false => 0.0,
    };
    canvas.stamp(Picture::SHADOW, board.at(spot + Vec2::Y * 0.36), board.cell).scale(0.85);

    let fuse = f32::from(bomb.fuse) - view.scene.blend;
    let burnt = 1.0 - (fuse / f32::from(view.scene.setup.rules.fuse.max(1))).clamp(0.0, 1.0);
    let (picture, beat) = match bomb.traits {
        traits if traits.contains(BombTraits::WAITING) => (Picture::REMOTE_BOMB, 0.3 * view.wave(1.0)),
        // It beats ever faster.
        traits => {
            let is_spiked = traits.contains(BombTraits::PIERCING) && burnt < 0.75;
            let picture = if is_spiked { Picture::PIERCING_BOMB } else { Picture::bomb((burnt * 4.0) as u8) };
            (picture, (fuse.max(0.0).sqrt() * 3.2).sin())
        }
    };
    let stretch = vec2(1.0 + 0.07 * beat, 1.0 - 0.05 * beat) * (1.0 + 0.12 * burnt);
    let owner = Seat::of(bomb.owner).map(|seat| view.breed(seat));
    draw_marked(canvas, picture, owner, board.at(spot - Vec2::Y * (0.12 + height)), board.cell, stretch * BOMB_SIZE);
}

/// A bomb's `picture` with the emblem of its `owner`, whose shape tells as much as its colour.
pub fn draw_marked(
    canvas: &mut Canvas,
    picture: Picture,
    owner: Option<Breed>,
    centre: Vec2,
    width: f32,
    stretch: Vec2,
) {
    canvas.stamp(picture, centre, width).stretch(stretch);
    if let Some(breed) = owner {
        let emblem = canvas.stamp(Picture::emblem(breed), centre + EMBLEM_OFFSET * width * stretch, width);
        emblem.stretch(stretch * EMBLEM_SIZE).tint(theme::bunny(breed));
    }
}
