//! The winners of a match or a cup, cheering.

use bevy::prelude::*;

use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::view::pop;
use crate::sim::Breed;

const CONFETTI: usize = 60;
/// More bunnies than this stand in two rows.
const ROW_LENGTH: usize = 4;
const MAX_BUNNY_SIZE: f32 = 170.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// Nobody won.
    Loss,
    Win,
    Cup,
}

/// `bunnies` side by side on a block, `seconds` after they came on.
pub fn draw(canvas: &mut Canvas, area: Rect, bunnies: &[Breed], occasion: Occasion, seconds: f32) {
    // The cup takes a place in the middle of its winners.
    let mut figures: Vec<_> = bunnies.iter().copied().map(Some).collect();
    if occasion == Occasion::Cup {
        figures.insert(bunnies.len().div_ceil(2), None);
    }
    let row_count = figures.len().div_ceil(ROW_LENGTH + 1).max(1);
    let columns = figures.len().div_ceil(row_count).max(1);
    let block_height = (area.height() * 0.2).min(56.0);
    let size =
        (1.2 * area.width() / columns as f32).min((area.height() - block_height) / (0.4 + 0.6 * row_count as f32));
    let size = size.min(MAX_BUNNY_SIZE);
    let mut area =
        area.middle(size * columns as f32 / 1.2 + 20.0, size * (0.4 + 0.6 * row_count as f32) + block_height);
    let block = area.cut_bottom(block_height);
    if occasion != Occasion::Loss {
        canvas.stamp(Picture::GLOW, area.center(), area.height() * 1.7).tint(theme::GOLD).fade(0.3);
        canvas.card(block, theme::GOLD, theme::BUTTON);
        canvas.icon(if occasion == Occasion::Cup { Picture::STAR } else { Picture::TROPHY }, block.inflate(-8.0));
    } else {
        canvas.card(block, theme::RIM, theme::PANEL);
    }
    for (depth, row) in figures.chunks(columns).enumerate().rev() {
        for (index, figure) in row.iter().enumerate() {
            let across = (index as f32 - (row.len() - 1) as f32 / 2.0) * size / 1.2;
            let stand = vec2(block.center().x + across, block.min.y - size * (0.45 + 0.6 * depth as f32));
            let hop = Vec2::Y * size * 0.14 * (seconds * 6.3 + index as f32).sin().abs();
            match *figure {
                None => canvas.stamp(Picture::CUP, stand, size * 0.95),
                Some(bunny) if occasion == Occasion::Loss => canvas.stamp(Picture::singed(bunny), stand, size),
                Some(bunny) => canvas.stamp(Picture::cheering(bunny, seconds), stand - hop, size),
            }
            .scale(pop(seconds * 3.0));
        }
    }
}

pub fn draw_confetti(canvas: &mut Canvas, seconds: f32) {
    let size = canvas.area.size();
    for index in 0..CONFETTI {
        let [across, start, pace] = [0.618, 0.377, 0.291].map(|step| (index as f32 * step).fract());
        let fallen = seconds * (0.16 + 0.14 * pace) - start;
        let place =
            vec2(across * size.x + 20.0 * (seconds * 2.0 + start * 20.0).sin(), fallen % 1.0 * (size.y + 40.0) - 20.0);
        let scrap = canvas.stamp(Picture::DOT, place, 12.0).tint(theme::bunny(Breed::ALL[index % Breed::ALL.len()]));
        scrap.stretch(vec2(1.0, (seconds * 5.0 + start * 30.0).sin().abs().max(0.2))).turn(start * 9.0 + seconds);
    }
}
