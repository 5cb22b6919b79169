//! A line that tells the people at this machine who have just gone out what they can do now.

use bevy::prelude::*;

use super::{Layout, View};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::sim::{Phase, Seat, Seats};

/// Long enough for a slow reader. After that the player's card has a few words of it.
const ADVICE_SECONDS: f32 = 6.0;
const TEXT_SIZE: f32 = 18.0;
const LINE_HEIGHT: f32 = 32.0;
const FACE_WIDTH: f32 = 26.0;

pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    // A round that is left to bots has a line of its own.
    if state.phase.get() != Phase::Running || state.ticks_left_to_bots(setup).is_some() {
        return;
    }
    let age = |seat: &Seat| view.places.settled_seconds[seat.index()];
    let advice = |seat: Seat| looks::advice(setup, state, seat);
    let needs_advice = |seat: &Seat| view.is_person(*seat) && !state[*seat].is_alive() && age(seat) < ADVICE_SECONDS;
    for &(only, board) in &layout.boards {
        let seats = view.local.iter().filter(|&seat| only.is_none_or(|only| only == seat)).filter(needs_advice);
        let seats: Vec<_> = seats.collect();
        // An arena has room for one line. It is for the last to go out, and for all who are told the same.
        let Some(&newest) = seats.iter().min_by(|one, other| age(one).total_cmp(&age(other))) else { continue };
        let words = advice(newest);
        let told = seats.into_iter().filter(|&seat| advice(seat) == words).collect();
        let is_low = 2 * state[newest].cell().row > state.arena.terrain.height();
        // It reaches outwards from a thin wall, to hide no floor. An arena of one's own has its card there.
        let reach = if only.is_none() { (LINE_HEIGHT - board.cell).max(0.0) } else { 0.0 };
        draw_line(canvas, view, board.area.inflate(reach + 2.0).intersect(canvas.area), told, words, is_low);
    }
}

/// `words` after the faces of those who are `told`, at the bottom of `walls` or else `on_top`.
fn draw_line(canvas: &mut Canvas, view: &View, mut walls: Rect, told: Seats, words: String, on_top: bool) {
    let faces = FACE_WIDTH * told.len() as f32;
    let width = faces + canvas.width_of(&words, TEXT_SIZE) + 24.0;
    let height = if width > 1.3 * walls.width() { 1.3 * LINE_HEIGHT } else { LINE_HEIGHT };
    let area = if on_top { walls.cut_top(height) } else { walls.cut_bottom(height) }.middle(width, f32::MAX);
    canvas.card(area, theme::GOOD, theme::NIGHT);
    let mut line = area.middle(area.width() - 16.0, height - 4.0);
    for seat in told.iter() {
        canvas.icon(Picture::portrait(view.breed(seat)), line.cut_left(FACE_WIDTH));
    }
    canvas.write(words, line, TEXT_SIZE).wrap();
}
