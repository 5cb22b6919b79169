//! Where bombs will come down: those in the air, and those that the riders on the rim are about to lob.

use super::board::middle;
use super::{Board, View};
use crate::game::canvas::{Canvas, Picture, theme};
use crate::sim::{Phase, Seat};

/// The distance between two dots of a line of aim, in cells.
const DOT_PITCH: f32 = 0.5;

pub fn draw_aims(canvas: &mut Canvas, view: &View, board: Board) {
    let state = view.scene.state;
    if state.phase.get() != Phase::Running {
        return;
    }
    let color = |seat: Option<Seat>| seat.map_or(theme::TEXT, |seat| theme::bunny(view.breed(seat)));
    for (seat, landing) in state.seats.iter().filter_map(|seat| Some((seat, middle(state.lob_landing(seat)?)))) {
        // A bot needs no help with its aim, and a faint target is warning enough.
        let strength = if view.is_person(seat) { 1.0 } else { 0.4 };
        canvas.stamp(Picture::TARGET, board.at(landing), board.cell).tint(color(Some(seat))).fade(strength);
        if view.is_person(seat) {
            let rider = view.places.bunnies[seat.index()].spot();
            let dots = (rider.distance(landing) / DOT_PITCH).round();
            for dot in 2..dots as u8 {
                let place = board.at(rider.lerp(landing, f32::from(dot) / dots));
                canvas.stamp(Picture::PEBBLE, place, board.cell).scale(0.24).tint(color(Some(seat)));
            }
        }
    }
    for (bomb, landing) in state.arena.bombs.iter().filter_map(|bomb| Some((bomb, state.landing_of(bomb)?))) {
        let target = canvas.stamp(Picture::TARGET, board.of(landing), board.cell);
        target.tint(color(Seat::of(bomb.owner))).scale(0.85 + 0.3 * view.flash(4.0));
    }
}

/// How near a rider is to its next bomb, from 0 to 1. It has that once its last has gone off.
pub fn reload(view: &View, seat: Seat) -> f32 {
    let own = view.scene.state.arena.bombs.iter().filter(|bomb| bomb.owner == seat.owner());
    let fuse = own.map(|bomb| bomb.fuse.max(1)).max().unwrap_or(0);
    (1.0 - f32::from(fuse) / f32::from(view.scene.setup.rules.fuse.max(1))).max(0.0)
}
