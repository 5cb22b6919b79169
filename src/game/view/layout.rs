//! Shares the window out among the arenas, the players' cards and the round's clock.

use bevy::prelude::*;

use super::Board;
use crate::arena::Terrain;
use crate::game::canvas::{Canvas, Cut};
use crate::game::controls::touch::THUMB_ROOM;
use crate::game::show::Scene;
use crate::sim::{Seat, Seats};

pub const BAR_HEIGHT: f32 = 36.0;
/// The width of the clock in the middle of the bar.
pub const CLOCK_WIDTH: f32 = 100.0;
const GAP: f32 = 8.0;
const CARD: Vec2 = Vec2::new(176.0, 122.0);
/// The flattest card that still shows a bunny's bombs, fire and items.
const LEAST_CARD: Vec2 = Vec2::new(132.0, 56.0);
/// The width of the clock at the left end of a band of cards.
const CORNER_WIDTH: f32 = 76.0;
/// A band has small cards and no seed, so it is used only if it makes the arena this many times as large.
const BAND_GAIN: f32 = 1.08;
/// The card over an arena in Chase, with two lines and with one.
const ROOMY_LABEL_HEIGHT: f32 = 46.0;
const SLIM_LABEL_HEIGHT: f32 = 30.0;
/// Arenas in Chase whose cells would be smaller than this lose their border wall, and get slim cards.
const ROOMY_CELL: f32 = 34.0;
/// Nothing can be made out in cells that are smaller than this, so such a rival's arena is not shown.
const LEAST_CELL: f32 = 10.0;
/// In Chase this machine's arenas are shown larger than the rivals', if they grow by this many times.
const FEATURE_GAIN: f32 = 1.15;

/// Where the parts of a match are, in the canvas's units.
#[derive(Clone)]
pub struct Layout {
    pub(super) header: Header,
    /// What holds the arenas.
    pub field: Rect,
    /// One arena for all, or one for each seat.
    pub boards: Vec<(Option<Seat>, Board)>,
    pub cards: Vec<(Seat, Rect)>,
    /// Whether it leaves room for the touch controls.
    pub has_thumbs: bool,
}

/// Where the round and its clock are.
#[derive(Clone, Copy)]
pub enum Header {
    /// Across the top, with the seed.
    Bar(Rect),
    /// At the left end of a band of cards.
    Corner(Rect),
}

/// The corner that the header leaves free.
pub fn pause_button(canvas: &Canvas) -> Rect {
    { canvas.area }.cut_top(BAR_HEIGHT).cut_right(BAR_HEIGHT + GAP)
}

/// What a layout is made from.
struct Planner<'a> {
    canvas: &'a Canvas,
    terrain: &'a Terrain,
    seats: Seats,
    bar: Rect,
    /// All that is below the bar, and free.
    room: Rect,
    has_thumbs: bool,
    /// The room in each bottom corner of `room` that the touch controls take.
    thumbs: Vec2,
}

impl Layout {
    pub(super) fn new(canvas: &Canvas, scene: Scene, local: Seats, room_below: f32, has_thumbs: bool) -> Self {
        let mut room = canvas.area;
        let bar = room.cut_top(BAR_HEIGHT);
        room.cut_bottom(room_below + GAP / 2.0);
        let mut thumbs = if has_thumbs { THUMB_ROOM } else { Vec2::ZERO };
        if canvas.is_upright() {
            room.cut_bottom(std::mem::take(&mut thumbs).y);
        }
        let (terrain, seats) = (&scene.state.arena.terrain, scene.state.seats);
        let planner = Planner { canvas, terrain, seats, bar, room, has_thumbs, thumbs };
        match (scene.setup.mode.traits().has_own_arenas, canvas.is_upright()) {
            (true, _) => planner.own_arenas(local),
            (false, true) => planner.stack(),
            // A band's arena would reach under the thumbs.
            (false, false) if has_thumbs => planner.flank(),
            (false, false) => planner.flank().or_larger(planner.band(), BAND_GAIN),
        }
    }

    /// The arena that `seat` plays in, if it is shown.
    pub fn board_of(&self, seat: Seat) -> Option<Board> {
        self.boards.iter().find(|(only, _)| only.is_none_or(|only| only == seat)).map(|&(_, board)| board)
    }

    /// Where a line about the whole match goes, such as what it is waiting for: on the top wall of a shared arena, or
    /// else under the bar.
    pub(super) fn status_strip(&self, canvas: &Canvas) -> Rect {
        let (Header::Bar(header) | Header::Corner(header)) = self.header;
        let top = match self.boards[..] {
            [(None, board)] => board.area.min.y + board.cell / 2.0 - BAR_HEIGHT,
            _ => header.max.y,
        };
        let top = top.max(header.max.y);
        Rect::new(0.0, top, canvas.area.max.x, top + BAR_HEIGHT + GAP / 2.0).inflate(-GAP / 2.0)
    }

    /// Where notices go, best first. In a bar they take the place of the seed, which nobody needs in play, and only
    /// one too long for that hides the clock as well. Under a band they lie on the arena's bottom wall.
    pub(super) fn notice_strips(&self, canvas: &Canvas) -> [Rect; 2] {
        match self.header {
            Header::Bar(bar) => {
                let whole = Rect { max: bar.max.with_x(pause_button(canvas).min.x), ..bar };
                [Rect { min: bar.min.with_x(bar.center().x + (CLOCK_WIDTH + GAP) / 2.0), ..whole }, whole]
            }
            Header::Corner(_) => {
                let wall = { self.field }.cut_bottom(BAR_HEIGHT);
                [wall.middle(wall.width() / 2.0, f32::MAX), wall]
            }
        }
    }

    /// `other` if its first arena is `gain` times as large as this one's, or else this.
    fn or_larger(self, other: Self, gain: f32) -> Self {
        let cell = |layout: &Self| layout.boards.first().map_or(0.0, |(_, board)| board.cell);
        if cell(&other) > gain * cell(&self) { other } else { self }
    }
}

impl Planner<'_> {
    /// One with no arena and no card yet.
    fn empty(&self, header: Header, field: Rect) -> Layout {
        Layout { header, field, boards: Vec::new(), cards: Vec::new(), has_thumbs: self.has_thumbs }
    }

    /// One arena for all, with a card for each seat in `places`.
    fn shared(&self, header: Header, board: Board, places: impl Iterator<Item = Rect>) -> Layout {
        let cards = self.seats.iter().zip(places).collect();
        Layout { boards: vec![(None, board)], cards, ..self.empty(header, board.area) }
    }

    /// Cards on both sides of the arena.
    fn flank(&self) -> Layout {
        let between = self.room.middle(self.room.width() - 2.0 * (LEAST_CARD.x + 2.0 * GAP), f32::MAX);
        let board = Board::fit(self.canvas, between, self.terrain);
        let width = ((self.room.width() - board.area.width()) / 2.0 - 2.5 * GAP).min(CARD.x);
        let mut sides =
            self.room.middle(board.area.width() + 2.0 * (width + 1.6 * GAP), board.area.height().max(480.0));
        sides.cut_bottom(self.thumbs.y);
        let rows = self.seats.len().div_ceil(2);
        let height = ((sides.height() + GAP) / rows as f32 - GAP).min(CARD.y);
        let pitch = if rows > 1 { (sides.height() - height) / (rows - 1) as f32 } else { 0.0 };
        let places = (0..self.seats.len()).map(|index| {
            let left = if index % 2 == 0 { sides.min.x } else { sides.max.x - width };
            let min = vec2(left, sides.min.y + pitch * (index / 2) as f32);
            Rect { min, max: min + vec2(width, height) }
        });
        self.shared(Header::Bar(self.bar), board, places)
    }

    /// The clock and all the cards in one band in place of the bar, which leaves a wide arena the rest of the window.
    fn band(&self) -> Layout {
        let mut room = self.room.union(self.bar);
        let mut band = room.cut_top(LEAST_CARD.y + GAP / 2.0).inflate(-GAP / 4.0);
        band.max.x = pause_button(self.canvas).min.x;
        let corner = band.cut_left(CORNER_WIDTH);
        let places = band.middle(CARD.x * self.seats.len() as f32, f32::MAX).grid(self.seats.len(), 1, GAP / 2.0);
        self.shared(Header::Corner(corner), Board::fit(self.canvas, room, self.terrain), places)
    }

    /// Cards above the arena.
    fn stack(&self) -> Layout {
        let (mut room, count) = (self.room, self.seats.len());
        let spare = room.height() - Board::fit(self.canvas, room, self.terrain).area.height() - 2.0 * GAP;
        let least_pitch = LEAST_CARD.y + GAP / 2.0;
        let columns = count.min(if count <= 4 || spare >= least_pitch * count.div_ceil(2) as f32 { 2 } else { 4 });
        let rows = count.div_ceil(columns);
        let most_pitch = if rows > 2 { 1.3 * least_pitch } else { CARD.y };
        let height = (spare / rows as f32).clamp(least_pitch, most_pitch) * rows as f32;
        let places = room.cut_top(height + GAP).inflate(-GAP / 2.0).grid(columns, rows, GAP / 2.0);
        self.shared(Header::Bar(self.bar), Board::fit(self.canvas, room, self.terrain), places)
    }

    /// An arena for each seat: all of one size, or else large ones for the people at this machine.
    fn own_arenas(&self, local: Seats) -> Layout {
        let field = self.room.middle(self.room.width() - GAP - 1.8 * self.thumbs.x, f32::MAX);
        let mut equal = self.empty(Header::Bar(self.bar), field);
        let (mut featured, rivals) = (equal.clone(), self.seats.without(local));
        self.share_out(&mut equal, self.seats, field);
        if local.is_empty() || rivals.is_empty() || self.seats.len() == 2 && equal.boards[0].1.cell >= ROOMY_CELL {
            return equal;
        }
        let mut own = field;
        let mut side = match (self.canvas.is_upright(), self.thumbs == Vec2::ZERO) {
            (true, _) => own.cut_top(field.height() * 0.3),
            (false, true) => match local.len() {
                1 => own.cut_right(field.width() * 0.48),
                2 => own.cut_right(field.width() * 0.25),
                _ => own.cut_top(2.0 * (SLIM_LABEL_HEIGHT + GAP)),
            },
            (false, false) => own.cut_right(self.thumbs.x * 0.5),
        };
        self.share_out(&mut featured, local, own);
        if self.thumbs != Vec2::ZERO {
            // Over the buttons, where no hand is in the way.
            side.min.x = featured.cards.iter().fold(0.0, |right, (_, card)| card.max.x.max(right)) + GAP;
            side.max.x = self.room.max.x - GAP;
            side.cut_bottom(self.thumbs.y);
        }
        let mut whole = featured.clone();
        self.share_out(&mut whole, rivals, side);
        if whole.boards.iter().all(|(_, board)| board.cell >= LEAST_CELL) {
            featured = whole;
        } else {
            featured.cards.extend(list(rivals, side));
        }
        equal.or_larger(featured, FEATURE_GAIN)
    }

    /// Adds the arenas of `seats` with their cards on top, in as many columns as make them largest.
    fn share_out(&self, layout: &mut Layout, seats: Seats, field: Rect) {
        let grid = |field: Rect, columns: usize| {
            field.grid(columns, seats.len().div_ceil(columns), GAP).map(|room| self.labelled(room))
        };
        let width = |columns| grid(field, columns).next().map_or(0.0, |(_, board)| board.area.width());
        // For each number of rows, the fewest columns that will do.
        let choices = (1..=seats.len()).rev().map(|rows| seats.len().div_ceil(rows));
        let columns = choices.max_by_key(|&columns| width(columns) as u32).unwrap_or(1);
        // Drawn together, so that spare room is round the arenas and not between them.
        let each = grid(field, columns).next().map_or(Vec2::ZERO, |(label, board)| label.union(board.area).size());
        let size = (each + 3.0 * GAP) * vec2(columns as f32, seats.len().div_ceil(columns) as f32);
        for (seat, (label, board)) in seats.iter().zip(grid(field.middle(size.x, size.y), columns)) {
            layout.cards.push((seat, label));
            layout.boards.push((Some(seat), board));
        }
    }

    /// An arena as large as fits in `room`, and the card above it.
    fn labelled(&self, room: Rect) -> (Rect, Board) {
        let below = |height: f32| Rect { min: room.min + Vec2::Y * (height + GAP / 2.0), ..room };
        let (height, board) = match Board::fit(self.canvas, below(ROOMY_LABEL_HEIGHT), self.terrain) {
            board if board.cell >= ROOMY_CELL => (ROOMY_LABEL_HEIGHT, board),
            _ => (SLIM_LABEL_HEIGHT, Board::fit_without_border(self.canvas, below(SLIM_LABEL_HEIGHT), self.terrain)),
        };
        let centre = vec2(board.area.center().x, board.area.min.y - (height + GAP) / 2.0);
        (Rect::from_center_size(centre, vec2(board.area.width().max(room.width().min(CARD.x)), height)), board)
    }
}

/// Slim cards for `seats`, in as few columns as fit in `area`.
fn list(seats: Seats, area: Rect) -> impl Iterator<Item = (Seat, Rect)> {
    let pitch = SLIM_LABEL_HEIGHT + GAP / 2.0;
    let columns = seats.len().div_ceil(((area.height() / pitch) as usize).max(1));
    let rows = seats.len().div_ceil(columns);
    seats.iter().zip(area.middle(2.0 * CARD.x * columns as f32, pitch * rows as f32 - GAP / 2.0).grid(
        columns,
        rows,
        GAP / 2.0,
    ))
}
