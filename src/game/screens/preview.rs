//! A card that shows the map of a match before it is played.

use bevy::prelude::*;

use super::roster::bunnies_of;
use crate::cup::NextMatch;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::game::view::Board;
use crate::sim::{EnemyKind, MatchOptions};

const MAX_HEIGHT: f32 = 426.0;

/// The match of `options`, with a line about its mode, or else the `obstacle`.
pub fn draw_match(canvas: &mut Canvas, area: Rect, options: &MatchOptions, obstacle: Option<String>) {
    let (line, color) = obstacle.map_or((looks::mode_blurb(options.mode), theme::FAINT), |it| (it, theme::BAD));
    let area = draw_card(canvas, area, line, color);
    draw_arena(canvas, area, options);
}

/// A cup's next match: what was drawn, and how to come first in it.
pub fn draw_cup_match(canvas: &mut Canvas, area: Rect, NextMatch { drawn, options }: &NextMatch) {
    let goal = options.changed_rules().unwrap_or_default().goal;
    let mut area = draw_card(canvas, area, looks::how_to_place(goal), theme::FAINT);
    canvas.write(looks::cup_match(*drawn), area.cut_top(26.0), 18.0).color(theme::GOLD);
    draw_arena(canvas, area, options);
}

/// Draws a card with `line` at its foot, and returns the room above that.
pub fn draw_card(canvas: &mut Canvas, area: Rect, line: String, color: Color) -> Rect {
    let mut area = area.middle(f32::MAX, MAX_HEIGHT);
    canvas.card(area, theme::RIM, theme::PANEL);
    area = area.inflate(-10.0);
    canvas.write(line, area.cut_bottom(if area.height() > 300.0 { 56.0 } else { 40.0 }), 16.0).color(color).wrap();
    area
}

/// The map, with everybody where they start the first round.
pub fn draw_arena(canvas: &mut Canvas, area: Rect, options: &MatchOptions) {
    let stage = &options.stages()[0];
    let board = Board::fit(canvas, area, &stage.map);
    board.draw_map(canvas, &stage.map, stage.world);
    for enemy in &stage.enemies {
        let is_hidden = enemy.kind == EnemyKind::Mimic;
        let picture = if is_hidden { Picture::breakable(stage.world, 0) } else { Picture::enemy(enemy.kind, 0) };
        canvas.stamp(picture, board.of(enemy.at), board.cell);
    }
    // Where all start on one cell, the first seat is drawn in front.
    for (bunny, start) in bunnies_of(&options.seats).into_iter().zip(options.starts()).rev() {
        canvas.stamp(Picture::portrait(bunny), board.of(start) - Vec2::Y * board.cell * 0.25, board.cell * 1.4);
    }
}
