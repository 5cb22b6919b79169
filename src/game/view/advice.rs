//! A line that tells the people at this machine who have just gone out what they can do now. It hides no floor: it lies
//! on the top or bottom wall of a shared arena, and on the card over an arena of one's own.

use bevy::prelude::*;

use super::{Board, Layout, View};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::sim::{Phase, Seat, Seats};

/// Long enough for a slow reader. After that the player's card has a few words of it.
const ADVICE_SECONDS: f32 = 6.0;
const TEXT_SIZE: f32 = 18.0;
const LINE_HEIGHT: f32 = 32.0;
const FACE_WIDTH: f32 = 26.0;
const MARGIN: f32 = 8.0;

/// The line on a wall. It is kept from frame to frame, so that it stays put while riders move.
pub struct WallLine {
    words: String,
    told: Seats,
    /// The arena that it was placed for.
    arena: Rect,
    area: Rect,
}

/// Draws each line clear of what is `taken`, and adds its room to that. A line with no free place is left out.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout, last: &mut Option<WallLine>, taken: &mut Vec<Rect>) {
    let (mut before, mut lines) = (last.take(), Vec::new());
    for &(only, board) in &layout.boards {
        let Some((words, told)) = advice(view, only.map_or(view.local, Into::into)) else { continue };
        let width = FACE_WIDTH * told.len() as f32 + canvas.width_of(&words, TEXT_SIZE) + 3.0 * MARGIN;
        let is_free = |area: &Rect| taken.iter().all(|other| other.intersect(*area).is_empty());
        let area = match only {
            Some(seat) => {
                let card = layout.cards.iter().find(|(own, _)| *own == seat);
                // A slim card is not quite high enough for two lines.
                card.map(|(_, card)| card.inflate(2.5)).filter(is_free)
            }
            None => {
                let is_same =
                    |line: &WallLine| line.words == words && told.are_all_among(line.told) && line.arena == board.area;
                let kept = before.take().filter(|line| is_same(line) && is_free(&line.area));
                *last = kept.or_else(|| {
                    let free = places_on_walls(canvas, board, width).filter(is_free);
                    let area = free.min_by_key(|&area| riders_near(view, board, area))?;
                    Some(WallLine { words: words.clone(), told, arena: board.area, area })
                });
                last.as_ref().map(|line| line.area)
            }
        };
        if let Some(area) = area {
            draw_line(canvas, view, area, told, words);
            lines.push(area);
        }
    }
    taken.extend(lines);
}

/// What the last of `seats` to go out is told, and all of them who are told the same.
fn advice(view: &View, seats: Seats) -> Option<(String, Seats)> {
    let (setup, state) = (view.scene.setup, view.scene.state);
    // A round that is left to bots has a line of its own.
    if state.phase.get() != Phase::Running || state.ticks_left_to_bots(setup).is_some() {
        return None;
    }
    let age = |seat: &Seat| view.places.settled_seconds[seat.index()];
    let is_person_here = |seat: &Seat| view.local.contains(*seat) && view.is_person(*seat);
    let fallen =
        || seats.iter().filter(is_person_here).filter(|seat| !state[*seat].is_alive() && age(seat) < ADVICE_SECONDS);
    let newest = fallen().min_by(|one, other| age(one).total_cmp(&age(other)))?;
    let words = looks::advice(setup, state, newest);
    let told = fallen().filter(|&seat| looks::advice(setup, state, seat) == words).collect();
    Some((words, told))
}

/// Places for a line of `width` along the bottom and top walls, from their middles outwards.
fn places_on_walls(canvas: &Canvas, board: Board, width: f32) -> impl Iterator<Item = Rect> + use<> {
    // It reaches outwards from a thin wall, to hide no floor.
    let walls = board.area.inflate((LINE_HEIGHT - board.cell).max(0.0) + 2.0).intersect(canvas.area);
    let height = if width > 1.3 * walls.width() { 1.3 * LINE_HEIGHT } else { LINE_HEIGHT };
    let middles = [{ walls }.cut_bottom(height), { walls }.cut_top(height)].map(|wall| wall.middle(width, f32::MAX));
    let steps = ((walls.width() - width) / 2.0 / board.cell) as u8;
    let offsets = (0..=steps).flat_map(move |step| [-1.0, 1.0].map(|way| way * f32::from(step) * board.cell));
    offsets.flat_map(move |offset| middles.map(|middle| middle.moved(Vec2::X * offset)))
}

/// How many of the fallen are over `area`, or in its half of the arena and so about to ride there.
fn riders_near(view: &View, board: Board, area: Rect) -> usize {
    let state = view.scene.state;
    let reach = area.inflate(board.cell).union_point(vec2(area.center().x, board.area.center().y));
    let fallen = state.seats.iter().filter(|&seat| !state[seat].is_alive());
    fallen.filter(|&seat| reach.contains(board.of(state[seat].cell()))).count()
}

/// `words` after the faces of those who are `told`.
fn draw_line(canvas: &mut Canvas, view: &View, area: Rect, told: Seats, words: String) {
    canvas.card(area, theme::GOOD, theme::NIGHT);
    let mut line = area.middle(area.width() - 2.0 * MARGIN, area.height() - 4.0);
    for seat in told.iter() {
        canvas.icon(Picture::portrait(view.breed(seat)), line.cut_left(FACE_WIDTH));
    }
    canvas.write(words, line, TEXT_SIZE).wrap();
}
