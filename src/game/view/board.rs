//! Where an arena is on the canvas, and its tiles.

use bevy::prelude::*;

use crate::arena::{Cell, Direction, Terrain, Tile};
use crate::game::canvas::{Canvas, Picture, theme};
use crate::game::looks;
use crate::sim::{CELL, Position, Rules};

/// The width of the dark edge round an arena, in cells.
const EDGE: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Board {
    /// The cells that are shown.
    pub area: Rect,
    /// The side of a cell, in units.
    pub cell: f32,
    /// How many cells are left out on each side.
    trim: f32,
}

/// The middle of `cell`, in cells from the arena's top left.
pub fn middle(cell: Cell) -> Vec2 {
    spot(Position::centre(cell))
}

/// `position`, in cells.
pub fn spot(position: Position) -> Vec2 {
    vec2(position.x.into(), position.y.into()) / f32::from(CELL)
}

impl Board {
    /// `terrain` as large as fits in the middle of `room`.
    pub fn fit(canvas: &Canvas, room: Rect, terrain: &Terrain) -> Self {
        Self::fit_trimmed(canvas, room, terrain, 0.0)
    }

    /// The same without the wall that runs all round it, if there is one. That leaves more room for the rest.
    pub(super) fn fit_without_border(canvas: &Canvas, room: Rect, terrain: &Terrain) -> Self {
        let is_inside = |Cell { column, row }| {
            (1..terrain.width() - 1).contains(&column) && (1..terrain.height() - 1).contains(&row)
        };
        let has_border = (*terrain.walkable() | *terrain.breakable()).iter().all(is_inside);
        Self::fit_trimmed(canvas, room, terrain, has_border.into())
    }

    fn fit_trimmed(canvas: &Canvas, room: Rect, terrain: &Terrain, trim: f32) -> Self {
        let cells = vec2(terrain.width().into(), terrain.height().into()) - 2.0 * trim;
        let cell = canvas.snap((room.size() / (cells + 2.0 * EDGE)).min_element().clamp(2.0, 72.0));
        let min = (room.center() - cells * cell / 2.0).map(|at| canvas.snap(at));
        Self { area: Rect { min, max: min + cells * cell }, cell, trim }
    }

    pub(super) fn shaken(self, cells: Vec2) -> Self {
        Self { area: Rect::from_center_size(self.area.center() + cells * self.cell, self.area.size()), ..self }
    }

    /// The place on the canvas of a `spot` in cells.
    pub fn at(self, spot: Vec2) -> Vec2 {
        self.area.min + (spot - self.trim) * self.cell
    }

    pub fn of(self, cell: Cell) -> Vec2 {
        self.at(middle(cell))
    }

    /// The floors, lit by `light` from 0 to 1, and the solid walls, which darken faster so that they stay distinct.
    pub fn draw_ground(self, canvas: &mut Canvas, terrain: &Terrain, world: u8, light: f32) {
        let is_void = |cell| terrain.tile(cell) == Tile::Void || !self.area.contains(self.of(cell));
        let tiles = || terrain.cells().filter(|&cell| !is_void(cell));
        for cell in tiles().filter(|cell| cell.neighbours().into_iter().any(is_void)) {
            canvas
                .fill(Rect::from_center_half_size(self.of(cell), Vec2::splat(self.cell * (0.5 + EDGE))), theme::NIGHT);
        }
        for cell in tiles() {
            let is_odd = (cell.column + cell.row) % 2 == 1;
            let (picture, light) = match terrain.tile(cell) {
                Tile::Solid => (Picture::solid(world), light.powi(4)),
                _ if !is_odd && cell.index() * 2_654_435 % 97 < 16 => (Picture::decorated_floor(world), light),
                _ => (Picture::floor(world, is_odd), light),
            };
            canvas.stamp(picture, self.of(cell), self.cell).tint(Color::srgb(light, light, light));
        }
        let is_shaded =
            |&cell: &Cell| terrain.solid().contains(cell.step(Direction::Up)) && !terrain.solid().contains(cell);
        for cell in tiles().filter(is_shaded) {
            let shade = canvas.stamp(Picture::FADE, self.at(middle(cell) - Vec2::Y * 0.36), self.cell);
            shade.stretch(vec2(1.0, 0.28)).tint(theme::NIGHT).fade(0.55);
        }
    }

    /// The floor features, as they are after `ticks` of play.
    pub(super) fn draw_features(self, canvas: &mut Canvas, terrain: &Terrain, rules: &Rules, ticks: f32, light: f32) {
        for (cell, feature) in terrain.featured().iter().filter_map(|cell| Some((cell, terrain.feature(cell)?))) {
            let (look, (x, y)) = (looks::feature_look(feature, rules), feature.direction().offset());
            let stamp = canvas.stamp(Picture::feature(look.row, ticks * look.turns_per_tick), self.of(cell), self.cell);
            stamp.turn(vec2(x.into(), y.into()).to_angle()).tint(Color::srgb(light, light, light));
        }
    }

    /// A map as it is before a match.
    pub fn draw_map(self, canvas: &mut Canvas, terrain: &Terrain, world: u8) {
        self.draw_ground(canvas, terrain, world, 1.0);
        self.draw_features(canvas, terrain, &Rules::default(), 0.0, 1.0);
        for cell in terrain.breakable().iter() {
            canvas.stamp(Picture::breakable(world, 0), self.of(cell), self.cell);
        }
    }
}
