//! A line about the whole match, such as what it is waiting for.

use bevy::prelude::*;

use super::{Layout, View};
use crate::game::canvas::{Canvas, Cut, theme};
use crate::game::show::Show;
use crate::sim::{Phase, TICKS_PER_SECOND};
use crate::words::say;

const TEXT_SIZE: f32 = 17.0;

/// Returns the room that the line takes, if there is anything to say.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout, show: &Show) -> Option<Rect> {
    let words = reason_to_wait(view, show).or_else(|| hint(canvas, view, layout))?;
    let area = layout.status_strip(canvas).middle(40.0 + canvas.width_of(&words, TEXT_SIZE), f32::MAX);
    canvas.card(area, theme::GOLD, theme::NIGHT);
    canvas.write(words, area.middle(area.width() - 16.0, area.height() - 4.0), TEXT_SIZE);
    Some(area)
}

fn reason_to_wait(view: &View, show: &Show) -> Option<String> {
    match show {
        Show::Online(online) => {
            let reason = online.wait_reason().map(|reason| reason.to_string());
            reason.or_else(|| view.local.is_empty().then(|| say!(match_watching)))
        }
        Show::Couch(couch) if couch.is_waiting() => Some(say!(match_get_ready)),
        _ => None,
    }
}

/// What is worth saying while the match waits for nothing.
fn hint(canvas: &Canvas, view: &View, layout: &Layout) -> Option<String> {
    let (setup, state) = (view.scene.setup, view.scene.state);
    if let Some(ticks) = state.ticks_left_to_bots(setup) {
        return Some(say!(match_bots_alone, seconds = u32::from(ticks).div_ceil(TICKS_PER_SECOND)));
    }
    let is_upright_phone = canvas.is_upright() && layout.has_thumbs;
    let is_wide =
        layout.boards.iter().all(|(only, board)| only.is_none() && board.area.width() > 1.5 * board.area.height());
    let is_opening = state.round == 0 && state.phase.get() == Phase::Countdown;
    (is_upright_phone && is_wide && is_opening).then(|| say!(match_turn_phone))
}
