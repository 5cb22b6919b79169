//! An arena in play, from the floor up: tiles, items, warnings, bombs, flames, and then the bodies.

use bevy::prelude::*;

use super::board::middle;
use super::{Board, View, bodies, bombs, rim};
use crate::arena::{Cell, Direction};
use crate::game::canvas::{Canvas, Picture, theme};
use crate::sim::{Breed, Item, Phase, Seat};

/// A closing wall is announced this many ticks before it lands, and is seen falling for the last of them.
const WALL_WARNING_TICKS: u32 = 45;
const WALL_FALL_TICKS: f32 = 7.0;

/// All that lies flat. With a `seat`, it is that seat's arena in Chase.
pub fn draw_floor(canvas: &mut Canvas, view: &View, board: Board, seat: Option<Seat>) {
    let state = view.scene.state;
    let is_out = seat.is_some_and(|seat| !state[seat].is_alive());
    let is_dim = view.settings.high_contrast || is_out;
    // Before a round the stones are dimmed too, so that the bunnies and their markers stand out.
    let stone_light = if state.phase.get() == Phase::Countdown { 0.85 } else { 1.0 };
    let light = if is_dim { 0.75 } else { stone_light };
    board.draw_ground(canvas, &state.arena.terrain, view.world(), light);
    let played_ticks =
        if state.phase.get() == Phase::Running { state.phase_ticks as f32 + view.scene.blend } else { 0.0 };
    board.draw_features(canvas, &state.arena.terrain, &view.scene.setup.rules, played_ticks, light);
    // Unseen, so that their sheets are made now and not at the first bomb.
    for picture in
        [Picture::WEB, Picture::PUFF, Picture::STAR, Picture::item(Item::Bomb), Picture::emblem(Breed::Clover)]
    {
        canvas.stamp(picture, board.area.center(), board.cell).scale(0.0);
    }
    for cell in state.webs.iter() {
        canvas.stamp(Picture::WEB, board.of(cell), board.cell);
    }
    for cell in (*state.arena.terrain.breakable() - *state.arena.flames.cells()).iter() {
        canvas.stamp(Picture::breakable(view.world(), 0), board.of(cell), board.cell).tint(Color::srgb(
            stone_light,
            stone_light,
            stone_light,
        ));
    }
    for (cell, item) in state.items.iter().filter(|&(cell, _)| seat.is_none_or(|it| state.items.at(cell, it).is_some()))
    {
        let bob = (view.clock.seconds * 4.0 + cell.index() as f32).sin() * 0.035;
        canvas.stamp(Picture::item(item), board.at(middle(cell) + Vec2::Y * bob), board.cell).scale(0.9);
    }
    for cell in state.enemies.visible().flat_map(|enemy| state.warned_cells(enemy).iter()) {
        canvas.stamp(Picture::WARNING, board.of(cell), board.cell).fade(0.45 + 0.45 * view.flash(2.5));
    }
    state.arena.bombs.iter().filter(|bomb| !bomb.is_airborne()).for_each(|it| bombs::draw(canvas, view, board, it));
    draw_flames(canvas, view, board);
    rim::draw_aims(canvas, view, board);
}

/// All that stands or flies, which no words may hide.
pub fn draw_above_floor(canvas: &mut Canvas, view: &View, board: Board, seat: Option<Seat>) {
    let state = view.scene.state;
    bodies::draw(canvas, view, board, seat);
    state.arena.bombs.iter().filter(|bomb| bomb.is_airborne()).for_each(|it| bombs::draw(canvas, view, board, it));
    draw_coming_walls(canvas, view, board);
}

fn draw_flames(canvas: &mut Canvas, view: &View, board: Board) {
    let (arena, rules) = (&view.scene.state.arena, &view.scene.setup.rules);
    let life = |cell: Cell| f32::from(arena.flames.life(cell)) - view.scene.blend - view.ticks_over();
    let burning = || arena.flames.cells().iter().filter(|&cell| life(cell) > -1.0);
    if view.settings.flashing {
        for cell in burning() {
            canvas
                .stamp(Picture::GLOW, board.of(cell), board.cell)
                .scale(2.4)
                .tint(theme::FIRE)
                .fade(0.4 * (life(cell) / 12.0).min(1.0));
        }
    }
    for cell in burning() {
        let joins = |way: Direction| arena.flames.cells().contains(cell.step(way));
        // It reddens as it dies, but stays plain to see for as long as it hurts.
        let heat = (life(cell) / 9.0).clamp(0.0, 1.0) * if view.settings.flashing { 1.0 } else { 0.5 };
        let tint = Color::srgba(1.0, 0.6 + 0.4 * heat, 0.35 + 0.65 * heat, 0.7 + 0.3 * heat);
        let is_straight = !joins(Direction::Left) && !joins(Direction::Right);
        let flickers = is_straight && view.settings.flashing && view.wave(5.0) > 0.0;
        canvas.stamp(Picture::flame(joins), board.of(cell), board.cell).tint(tint).mirror(flickers);
        if arena.terrain.breakable().contains(cell) {
            let damage = 4.0 - 3.0 * life(cell) / f32::from(rules.flame);
            canvas.stamp(Picture::breakable(view.world(), (damage as u8).max(1)), board.of(cell), board.cell);
        }
    }
}

fn draw_coming_walls(canvas: &mut Canvas, view: &View, board: Board) {
    let coming = view.scene.state.coming_walls(view.scene.setup);
    for (cell, ticks) in coming.take_while(|&(_, ticks)| ticks <= WALL_WARNING_TICKS) {
        canvas
            .stamp(Picture::WARNING, board.of(cell), board.cell)
            .fade(1.6 - 1.3 * ticks as f32 / WALL_WARNING_TICKS as f32);
        let height = (ticks as f32 - view.scene.blend) / WALL_FALL_TICKS;
        if height < 1.0 {
            let falling =
                canvas.stamp(Picture::solid(view.world()), board.at(middle(cell) - Vec2::Y * height), board.cell);
            falling.scale(1.0 + 0.5 * height).fade(2.0 - 2.0 * height);
        }
    }
}
