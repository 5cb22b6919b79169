//! The cup's match, the round, its clock and the seed.

use bevy::prelude::*;

use super::View;
use super::layout::{BAR_HEIGHT, CLOCK_WIDTH, Header};
use crate::cup::CupProgress;
use crate::game::canvas::{Canvas, Cut, LEAST_TEXT_SIZE, theme};
use crate::game::looks;
use crate::sim::{Phase, TICKS_PER_SECOND};
use crate::words::say;

/// A clock with less than this on it turns red.
const LOW_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// The height of two lines of the smallest words.
const TWO_LINES: f32 = 2.2 * LEAST_TEXT_SIZE;

/// Darkens the sky behind a bar, where the moon would hide the seed.
pub fn draw_ground(canvas: &mut Canvas, header: Header) {
    if let Header::Bar(bar) = header {
        canvas.fill(Rect { min: bar.min - 1.0, max: bar.max + Vec2::X }, theme::NIGHT.with_alpha(0.92));
    }
}

pub fn draw(canvas: &mut Canvas, view: &View, header: Header) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    let round = looks::round(setup, state);
    match header {
        Header::Bar(bar) => {
            draw_clock(canvas, view, bar.middle(CLOCK_WIDTH, BAR_HEIGHT - 7.0));
            let side = (bar.width() - CLOCK_WIDTH) / 2.0;
            let left = { bar }.cut_left(side).middle(side - 24.0, TWO_LINES);
            let (words, color) = match view.cup {
                Some(cup @ CupProgress::Decider) => (looks::cup_progress(cup), theme::GOLD),
                Some(cup) => (say!(match_round_in_cup, cup = looks::cup_progress(cup), round = round), theme::TEXT),
                None => (round, theme::TEXT),
            };
            canvas.write(words, left, 17.0).color(color).left().wrap();
            let right = { bar }.cut_right(side - 10.0).cut_left(side - 20.0 - BAR_HEIGHT);
            canvas.write(say!(match_seed, seed = setup.seed.to_string()), right, 14.0).color(theme::FAINT).right();
        }
        Header::Corner(mut corner) => {
            corner.cut_right(4.0);
            match view.cup {
                Some(CupProgress::Decider) => {
                    let lines = corner.cut_bottom(TWO_LINES);
                    canvas.write(say!(match_decider_short), lines, LEAST_TEXT_SIZE).color(theme::GOLD).wrap();
                }
                Some(CupProgress::Match { number, of }) => {
                    canvas.write(round, corner.cut_bottom(TWO_LINES / 2.0), LEAST_TEXT_SIZE);
                    let words = say!(match_cup_short, number = number, of = of);
                    canvas.write(words, corner.cut_bottom(TWO_LINES / 2.0), LEAST_TEXT_SIZE);
                }
                Some(CupProgress::Over) | None => _ = canvas.write(round, corner.cut_bottom(22.0), LEAST_TEXT_SIZE),
            }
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
