//! A match in play.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::touch::Thumbs;
use crate::game::menu::Ui;
use crate::game::show::{Clock, Show};
use crate::game::view::{LastLayout, Layout, pause_button};
use crate::sim::{Phase, Setup, State, TICKS_PER_SECOND};
use crate::words::say;

/// How long the end of a match is watched before its results come up.
pub const CHEER_SECONDS: f32 = 2.2;

pub fn plugin(app: &mut App) {
    Screen::Match.run(app, show);
}

fn show(mut ui: Ui, show: NonSend<Show>, clock: Res<Clock>, thumbs: Res<Thumbs>, layout: Res<LastLayout>) {
    let button = pause_button(&ui.canvas);
    ui.canvas.card(button.middle(32.0, 29.0), theme::RIM, theme::PANEL);
    ui.canvas.icon(Picture::PAUSE, button.middle(17.0, 17.0)).tint(theme::TEXT);
    let Some((driver, layout)) = show.driver().zip(layout.as_ref().as_ref()) else { return };
    let is_watching = show.is_online() && show.local_seats().is_empty();
    if layout.has_thumbs {
        thumbs.draw(&mut ui.canvas, driver.setup().mode);
    }
    let status = match &*show {
        Show::Online(online) => {
            online.wait_reason().map(|reason| reason.to_string()).or(is_watching.then(|| say!(match_watching)))
        }
        Show::Couch(couch) if couch.is_waiting() => Some(say!(match_get_ready)),
        _ => None,
    };
    if let Some(status) = status.or_else(|| hint(&ui.canvas, driver.setup(), driver.state(), layout)) {
        let strip = layout.status_strip(&ui.canvas);
        draw_status(&mut ui.canvas, &status, strip);
    }

    if driver.journal().state().is_over() && clock.over_seconds > CHEER_SECONDS {
        ui.go(Screen::Results);
    } else if ui.take_press().is_some() {
        // The navigator lets only the presses that pause through to this screen.
        ui.go(Screen::Pause);
    }
}

/// What is worth saying while the match waits for nothing.
fn hint(canvas: &Canvas, setup: &Setup, state: &State, layout: &Layout) -> Option<String> {
    if let Some(ticks) = state.ticks_left_to_bots(setup) {
        return Some(say!(match_bots_alone, seconds = u32::from(ticks).div_ceil(TICKS_PER_SECOND)));
    }
    let is_upright_phone = canvas.is_upright() && layout.has_thumbs;
    let is_wide =
        layout.boards.iter().all(|(only, board)| only.is_none() && board.area.width() > 1.5 * board.area.height());
    let is_opening = state.round == 0 && state.phase.get() == Phase::Countdown;
    (is_upright_phone && is_wide && is_opening).then(|| say!(match_turn_phone))
}

fn draw_status(canvas: &mut Canvas, status: &str, strip: Rect) {
    let area = strip.middle(40.0 + canvas.width_of(status, 17.0), f32::MAX);
    canvas.card(area, theme::GOLD, theme::NIGHT);
    canvas.write(status, area.middle(area.width() - 16.0, area.height() - 4.0), 17.0);
}
