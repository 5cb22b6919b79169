//! The large words across the arena: the countdown, the start, the closing walls and who won.

use bevy::prelude::*;

use super::{Layout, View, pop};
use crate::game::canvas::{Canvas, Cut, theme};
use crate::game::looks;
use crate::sim::{Phase, Seat, TICKS_PER_SECOND};
use crate::words::{say, stage_hint};

const LOW_FIELD: f32 = 300.0;

/// `hurry_seconds` is the time since the walls began to close.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout, hurry_seconds: Option<f32>) {
    let field = layout.field;
    let (setup, state, seconds) = (view.scene.setup, view.scene.state, view.phase_seconds());
    let width = field.width().clamp(440.0, 620.0);
    let line = |offset: f32| Rect::from_center_size(field.center() + Vec2::Y * offset, vec2(width - 30.0, 60.0));
    let in_seconds = |ticks: u32| ticks as f32 / TICKS_PER_SECOND as f32;
    match state.phase.get() {
        Phase::Countdown => {
            let left = (in_seconds(setup.rules.countdown.into()) - seconds).max(0.001);
            // Smaller on a low arena, such as a wide one on an upright phone.
            let scale = if field.height() < LOW_FIELD { 0.6 } else { 1.0 };
            let clear = clear_offset(view, layout, width);
            let line = |offset: f32| line(clear + offset * scale).kept_within(canvas.area);
            let [title, number, foot] = [-72.0, 0.0, 88.0].map(line);
            canvas.shout(&looks::round(setup, state), title, 34.0 * scale, pop(seconds * 4.0), theme::TEXT);
            canvas.shout(&left.ceil().to_string(), number, 96.0 * scale, pop((left.ceil() - left) * 4.0), theme::GOLD);
            if let Some(hint) = state.stage(setup).map(stage_hint).filter(|hint| !hint.is_empty()) {
                let area = foot.middle(430.0, 58.0);
                canvas.card(area, theme::RIM, theme::PANEL);
                canvas.write(hint, area.inflate(-8.0), 17.0).wrap();
            }
        }
        Phase::Running => {
            let mut call = |words: String, size, age: f32, lasts: f32, color: Color| {
                if (0.0..lasts).contains(&age) {
                    canvas.shout(
                        &words,
                        line(0.0),
                        size,
                        pop(age * 6.0),
                        color.with_alpha((5.0 * (lasts - age)).min(1.0)),
                    );
                }
            };
            call(say!(match_go), 96.0, seconds, 0.6, theme::GOLD);
            if let Some(age) = hurry_seconds {
                call(say!(match_hurry), 64.0, age, 1.3, theme::BAD);
            }
        }
        Phase::Decided | Phase::Over => {
            // On the half where the first winner is not, so that it can be seen cheering.
            let winner = state
                .outcome()
                .and_then(|winners| winners.iter().next())
                .filter(|_| !setup.mode.traits().has_own_arenas);
            let is_high = winner.map(|seat| 2 * state[seat].cell().row < state.arena.terrain.height());
            let area = line(is_high.map_or(0.0, |is_high| field.height() * if is_high { 0.17 } else { -0.22 }));
            let scale = pop(seconds * 3.0);
            canvas.card(Rect::from_center_size(area.center(), vec2(width, 78.0) * scale), theme::GOLD, theme::PANEL);
            canvas.shout(&looks::outcome(setup, state).unwrap_or_default(), area, 40.0, scale, theme::GOLD);
        }
    }
}

/// How far from the middle of the field a countdown of `width` goes, so that it hides the fewest of this machine's bunnies.
fn clear_offset(view: &View, layout: &Layout, width: f32) -> f32 {
    let hidden = |offset: f32| {
        let banner =
            Rect::from_center_size(layout.field.center() + Vec2::Y * (offset - 20.0), vec2(width / 2.0, 200.0));
        let covers = |&seat: &Seat| {
            layout
                .board_of(seat)
                .is_some_and(|board| banner.contains(board.at(view.places.bunnies[seat.index()].spot())))
        };
        view.local.iter().filter(covers).count()
    };
    let far = (layout.field.height() / 2.0 - 60.0).clamp(0.0, 150.0);
    [0.0, far, 40.0 - far].into_iter().min_by_key(|&offset| hidden(offset)).unwrap_or(0.0)
}
