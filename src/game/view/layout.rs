//! Shares the window out among the arenas, the players' cards and the bar on top.

use bevy::prelude::*;

use super::Board;
use crate::game::canvas::{Canvas, Cut};
use crate::game::controls::touch::THUMB_ROOM;
use crate::game::show::Scene;
use crate::sim::{Seat, Seats};

pub const BAR_HEIGHT: f32 = 36.0;
const GAP: f32 = 8.0;
const CARD: Vec2 = Vec2::new(176.0, 122.0);
const LEAST_CARD_WIDTH: f32 = 132.0;
const FLAT_CARD_HEIGHT: f32 = 46.0;

pub struct Layout {
    pub bar: Rect,
    /// What holds the arenas.
    pub field: Rect,
    /// One arena for all, or one for each seat.
    pub boards: Vec<(Option<Seat>, Board)>,
    pub cards: Vec<(Seat, Rect)>,
}

/// The corner that the bar leaves free.
pub fn pause_button(canvas: &Canvas) -> Rect {
    { canvas.area }.cut_top(BAR_HEIGHT).cut_right(BAR_HEIGHT + GAP)
}

impl Layout {
    pub fn new(canvas: &Canvas, scene: Scene, local: Seats, room_below: f32, has_thumbs: bool) -> Self {
        let mut area = canvas.area;
        let bar = area.cut_top(BAR_HEIGHT);
        area.cut_bottom(room_below + GAP / 2.0);
        let thumbs = if has_thumbs { THUMB_ROOM } else { Vec2::ZERO };
        if canvas.is_upright() {
            area.cut_bottom(thumbs.y);
        }
        let mut layout = Self { bar, field: area, boards: Vec::new(), cards: Vec::new() };
        match (scene.setup.mode.traits().has_own_arenas, canvas.is_upright()) {
            (true, _) => layout.race(canvas, scene, local, thumbs),
            (false, true) => layout.stack(canvas, scene),
            (false, false) => layout.flank(canvas, scene, thumbs.y),
        }
        layout
    }

    /// Cards on both sides of the arena, each near its bunny's corner.
    fn flank(&mut self, canvas: &Canvas, scene: Scene, thumb_height: f32) {
        let room = self.field.middle(self.field.width() - 2.0 * (LEAST_CARD_WIDTH + 2.0 * GAP), f32::MAX);
        let board = Board::fit(canvas, room, &scene.state.arena.terrain);
        let width = ((self.field.width() - board.area.width()) / 2.0 - 2.5 * GAP).min(CARD.x);
        let mut sides =
            self.field.middle(board.area.width() + 2.0 * (width + 1.6 * GAP), board.area.height().max(480.0));
        sides.cut_bottom(thumb_height);
        let rows = scene.state.seats.len().div_ceil(2);
        let height = ((sides.height() + GAP) / rows as f32 - GAP).min(CARD.y);
        let pitch = if rows > 1 { (sides.height() - height) / (rows - 1) as f32 } else { 0.0 };
        for seat in scene.state.seats.iter() {
            let left = if seat.index() % 2 == 0 { sides.min.x } else { sides.max.x - width };
            let min = vec2(left, sides.min.y + pitch * (seat.index() / 2) as f32);
            self.cards.push((seat, Rect { min, max: min + vec2(width, height) }));
        }
        (self.field, self.boards) = (board.area, vec![(None, board)]);
    }

    /// Cards above the arena.
    fn stack(&mut self, canvas: &Canvas, scene: Scene) {
        let (seats, terrain) = (scene.state.seats, &scene.state.arena.terrain);
        let columns = seats.len().min(if seats.len() > 4 { 4 } else { 2 });
        let rows = seats.len().div_ceil(columns);
        let spare = self.field.height() - Board::fit(canvas, self.field, terrain).area.height() - 2.0 * GAP;
        let height = (spare / rows as f32).clamp(FLAT_CARD_HEIGHT + GAP, CARD.y) * rows as f32;
        let cards = self.field.cut_top(height + GAP).inflate(-GAP / 2.0);
        self.cards.extend(seats.iter().zip(cards.grid(columns, rows, GAP / 2.0)));
        let board = Board::fit(canvas, self.field, terrain);
        (self.field, self.boards) = (board.area, vec![(None, board)]);
    }

    /// An arena for each seat. Somebody who is alone at this machine gets a large one, if equal ones would be small.
    fn race(&mut self, canvas: &Canvas, scene: Scene, local: Seats, thumbs: Vec2) {
        let (seats, is_upright) = (scene.state.seats, canvas.is_upright());
        let margin = GAP / 2.0 + if is_upright { 0.0 } else { thumbs.x * 0.9 };
        let mut field = self.field.middle(self.field.width() - 2.0 * margin, f32::MAX);
        if local.len() != 1 || seats.len() == 2 && thumbs == Vec2::ZERO {
            return self.share_out(canvas, scene, seats, field);
        }
        let mut rivals = match (is_upright, thumbs == Vec2::ZERO) {
            (true, _) => field.cut_top(field.height() * 0.3),
            (false, true) => field.cut_right(field.width() * 0.48),
            (false, false) => field.cut_right(thumbs.x * 0.5),
        };
        self.share_out(canvas, scene, local, field);
        if !is_upright && thumbs != Vec2::ZERO {
            // Over the buttons, where no hand is in the way.
            (rivals.min.x, rivals.max.x) = (self.boards[0].1.area.max.x + GAP, self.field.max.x - GAP);
            rivals.cut_bottom(thumbs.y);
        }
        self.share_out(canvas, scene, seats.without(local), rivals);
    }

    /// The arenas of `seats` with their cards on top, in as many columns as make them largest.
    fn share_out(&mut self, canvas: &Canvas, scene: Scene, seats: Seats, field: Rect) {
        let terrain = &scene.state.arena.terrain;
        let fit = |mut room: Rect| {
            room.cut_top(FLAT_CARD_HEIGHT + GAP / 2.0);
            Board::fit(canvas, room, terrain)
        };
        let grid = |field: Rect, columns: usize| field.grid(columns, seats.len().div_ceil(columns), GAP).map(fit);
        let first = |columns| grid(field, columns).next().map_or(Vec2::ZERO, |board| board.area.size());
        let columns = (1..=seats.len()).max_by_key(|&columns| first(columns).x as u32).unwrap_or(1);
        let counts = vec2(columns as f32, seats.len().div_ceil(columns) as f32);
        let size =
            (first(columns).max(Vec2::X * LEAST_CARD_WIDTH) + vec2(3.0 * GAP, FLAT_CARD_HEIGHT + 3.0 * GAP)) * counts;
        for (seat, board) in seats.iter().zip(grid(field.middle(size.x, size.y), columns)) {
            let mut above = board.area.moved(-Vec2::Y * (FLAT_CARD_HEIGHT + GAP * 0.7));
            let above = above.cut_top(FLAT_CARD_HEIGHT);
            let width = above.width().max((field.width() / counts.x - GAP).min(LEAST_CARD_WIDTH));
            self.cards.push((seat, Rect::from_center_size(above.center(), above.size().with_x(width))));
            self.boards.push((Some(seat), board));
        }
    }
}
