//! The large words across the arena: the countdown, the start, the closing walls and who won.

use bevy::prelude::*;

use super::{Layout, View, pop};
use crate::cup::CupProgress;
use crate::game::canvas::{Canvas, Cut, theme};
use crate::game::looks;
use crate::sim::{Phase, TICKS_PER_SECOND};
use crate::words::{say, stage_hint};

/// The countdown is smaller on a field that is lower than this, such as a wide arena on an upright phone.
const LOW_FIELD: f32 = 300.0;
const LINE_HEIGHT: f32 = 60.0;

/// `hurry_seconds` is the time since the walls began to close. Returns the room that a countdown takes.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout, hurry_seconds: Option<f32>) -> Vec<Rect> {
    let size = vec2(layout.field.width().clamp(440.0, 620.0) - 30.0, LINE_HEIGHT);
    let line = Rect::from_center_size(layout.field.center(), size).kept_within(canvas.area);
    match view.scene.state.phase.get() {
        Phase::Countdown => return draw_countdown(canvas, view, layout, line),
        Phase::Running => {
            // Among many arenas the middle is somebody's whole view.
            let line =
                if layout.boards.len() > 2 { line.moved(Vec2::Y * (layout.field.min.y - line.min.y)) } else { line };
            let mut call = |words: String, size, age: f32, lasts: f32, color: Color| {
                if age < lasts {
                    canvas.shout(&words, line, size, pop(age * 6.0), color.with_alpha((5.0 * (lasts - age)).min(1.0)));
                }
            };
            call(say!(match_go), 96.0, view.phase_seconds(), 0.6, theme::GOLD);
            if let Some(age) = hurry_seconds {
                call(say!(match_hurry), 64.0, age, 1.3, theme::BAD);
            }
        }
        Phase::Decided | Phase::Over => draw_outcome(canvas, view, layout.field, line),
    }
    Vec::new()
}

/// The round's name, the seconds that are left and a stage's hint, round the `middle` line or clear of the players.
fn draw_countdown(canvas: &mut Canvas, view: &View, layout: &Layout, middle: Rect) -> Vec<Rect> {
    let (setup, state, seconds) = (view.scene.setup, view.scene.state, view.phase_seconds());
    let left = (f32::from(setup.rules.countdown) / TICKS_PER_SECOND as f32 - seconds).max(0.001);
    let scale = if layout.field.height() < LOW_FIELD { 0.6 } else { 1.0 };
    let decider = view.cup.filter(|&cup| cup == CupProgress::Decider);
    let title = decider.map_or_else(|| looks::round(setup, state), looks::cup_progress);
    let number = left.ceil().to_string();
    let hint = state.stage(setup).map(stage_hint).unwrap_or_default();
    let [title_size, number_size] = [34.0, 96.0].map(|size| size * scale);
    let hint_width = if hint.is_empty() { 0.0 } else { (canvas.width_of(&hint, 17.0) + 30.0).min(430.0) };
    let rooms = [
        (-72.0, canvas.width_of(&title, title_size), title_size),
        (0.0, canvas.width_of(&number, number_size), LINE_HEIGHT * scale),
        (88.0, hint_width, 52.0),
    ]
    .map(|(offset, width, height)| middle.middle(width, height).moved(Vec2::Y * offset * scale));

    let bunnies =
        view.local.iter().filter_map(|seat| Some(layout.board_of(seat)?.at(view.places.bunnies[seat.index()].spot())));
    let bunnies: Vec<_> = bunnies.collect();
    let hidden = |rooms: &[Rect; 3]| {
        bunnies
            .iter()
            .filter(|&&bunny| rooms.iter().any(|room| !room.is_empty() && room.inflate(40.0).contains(bunny)))
            .count()
    };
    let far = (layout.field.height() / 2.0 - 120.0 * scale).max(0.0);
    let choices = [0.0, far, -far].map(|offset| rooms.map(|room| room.moved(Vec2::Y * offset)));
    let [title_room, number_room, hint_room] = choices.into_iter().min_by_key(hidden).unwrap_or(rooms);

    canvas.shout(&title, title_room, title_size, pop(seconds * 4.0), theme::TEXT);
    canvas.shout(&number, number_room, number_size, pop((left.ceil() - left) * 4.0), theme::GOLD);
    if !hint.is_empty() {
        canvas.card(hint_room, theme::RIM, theme::PANEL);
        canvas.write(hint, hint_room.inflate(-6.0), 17.0).wrap();
    }
    // A digit is taller than its line, and its width must not move the names from one second to the next.
    vec![title_room, Rect::from_center_size(number_room.center(), Vec2::splat(number_size * 0.8)), hint_room]
}

fn draw_outcome(canvas: &mut Canvas, view: &View, field: Rect, middle: Rect) {
    let (setup, state) = (view.scene.setup, view.scene.state);
    // On the half where the first winner is not, so that it can be seen cheering.
    let winner = state.outcome().and_then(|winners| winners.iter().next());
    let winner = winner.filter(|_| !setup.mode.traits().has_own_arenas);
    let is_high = winner.map(|seat| 2 * state[seat].cell().row < state.arena.terrain.height());
    let area =
        middle.moved(Vec2::Y * is_high.map_or(0.0, |is_high| field.height() * if is_high { 0.17 } else { -0.22 }));
    let scale = pop(view.phase_seconds() * 3.0);
    canvas.card(
        Rect::from_center_size(area.center(), (area.size() + vec2(30.0, 18.0)) * scale),
        theme::GOLD,
        theme::PANEL,
    );
    // Whoever wins a deciding round need not be one of those whom it decides between.
    let outcome = if view.cup == Some(CupProgress::Decider) { looks::round_outcome } else { looks::outcome };
    canvas.shout(&outcome(setup, state).unwrap_or_default(), area, 40.0, scale, theme::GOLD);
}
