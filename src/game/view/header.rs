//! The round, its clock and the seed.

use bevy::prelude::*;

use super::View;
use super::layout::{BAR_HEIGHT, CLOCK_WIDTH, Header};
use crate::game::canvas::{Canvas, Cut, LEAST_TEXT_SIZE, theme};
use crate::game::looks;
use crate::sim::{Phase, TICKS_PER_SECOND};
use crate::words::say;

/// A clock with less than this on it turns red.
const LOW_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Darkens the sky behind a bar, where the moon would hide the seed.
pub fn draw_ground(canvas: &mut Canvas, header: Header) {
    if let Header::Bar(bar) = header {
        canvas.fill(Rect { min: bar.min - 1.0, max: bar.max + Vec2::X }, theme::NIGHT.with_alpha(0.92));
    }
}

pub fn draw(canvas: &mut Canvas, view: &View, header: Header) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    match header {
        Header::Bar(bar) => {
            draw_clock(canvas, view, bar.middle(CLOCK_WIDTH, BAR_HEIGHT - 7.0));
            let side = (bar.width() - CLOCK_WIDTH) / 2.0;
            let left = { bar }.cut_left(side).middle(side - 24.0, f32::MAX);
            canvas.write(looks::round(setup, state), left, 17.0).left();
            let right = { bar }.cut_right(side - 10.0).cut_left(side - 20.0 - BAR_HEIGHT);
            canvas.write(say!(match_seed, seed = setup.seed.to_string()), right, 14.0).color(theme::FAINT).right();
        }
        Header::Corner(mut corner) => {
            corner.cut_right(4.0);
            canvas.write(looks::round(setup, state), corner.cut_bottom(22.0), LEAST_TEXT_SIZE);
            draw_clock(canvas, view, corner);
        }
    }
}

/// The colour of a clock with `ticks` left on it.
pub fn clock_color(ticks: u32) -> Color {
    if ticks < LOW_TICKS { theme::BAD } else { theme::TEXT }
}

/// The time until the walls close, or else the score or the mode.
fn draw_clock(canvas: &mut Canvas, view: &View, area: Rect) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    let traits = setup.mode.traits();
    let (words, color) = match state.phase.get() {
        _ if traits.has_stages => (state.score.to_string(), theme::GOLD),
        Phase::Countdown if traits.has_walls => (looks::time(setup.rules.round_ticks), theme::TEXT),
        Phase::Running if traits.has_walls => {
            let left = state.ticks_to_walls(setup).unwrap_or(0);
            (looks::time(left), clock_color(left))
        }
        _ => (looks::mode(setup.mode), theme::TEXT),
    };
    canvas.card(area, theme::RIM, theme::PANEL);
    canvas.write(words, area.inflate(-6.0), 20.0).color(color);
}
