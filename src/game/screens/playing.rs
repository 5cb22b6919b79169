//! A match in play.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Device;
use crate::game::controls::touch::Thumbs;
use crate::game::menu::Ui;
use crate::game::show::{Clock, Show};
use crate::game::view::{BAR_HEIGHT, pause_button};
use crate::words::say;

/// How long the end of a match is watched before its results come up.
const CHEER_SECONDS: f32 = 2.2;

pub fn plugin(app: &mut App) {
    Screen::Match.run(app, show);
}

fn show(mut ui: Ui, show: NonSend<Show>, clock: Res<Clock>, thumbs: Res<Thumbs>) {
    let button = pause_button(&ui.canvas);
    ui.canvas.card(button.middle(32.0, 29.0), theme::RIM, theme::PANEL);
    ui.canvas.icon(Picture::PAUSE, button.middle(17.0, 17.0)).tint(theme::TEXT);
    show_notices_in_bar(&mut ui);
    let Some(driver) = show.driver() else { return };
    let is_watching = show.is_online() && show.local_seats().is_empty();
    if ui.controls.last_used == Device::Touch && !is_watching {
        thumbs.draw(&mut ui.canvas, driver.setup().mode);
    }
    let status = match &*show {
        Show::Online(online) => {
            online.wait_reason().map(|reason| reason.to_string()).or(is_watching.then(|| say!(match_watching)))
        }
        Show::Couch(couch) if couch.is_waiting() => Some(say!(match_get_ready)),
        _ => None,
    };
    status.into_iter().for_each(|status| draw_status(&mut ui.canvas, &status));

    if driver.journal().state().is_over() && clock.over_seconds > CHEER_SECONDS {
        ui.go(Screen::Results);
    } else if ui.take_press().is_some() {
        // The navigator lets only the presses that pause through to this screen.
        ui.go(Screen::Pause);
    }
}

fn draw_status(canvas: &mut Canvas, status: &str) {
    let mut area = canvas.area.inflate(-4.0);
    area.cut_top(BAR_HEIGHT);
    let area = area.cut_top(32.0).middle(40.0 + canvas.width_of(status, 17.0), 32.0);
    canvas.card(area, theme::GOLD, theme::NIGHT);
    canvas.write(status, area.inflate(-8.0), 17.0);
}

/// For the screens whose foot is taken by the match or its controls: notices go in the bar on top. They take the
/// place of the seed, which nobody needs in play, and only one too long for that hides the clock as well.
pub fn show_notices_in_bar(ui: &mut Ui) {
    let mut bar = { ui.canvas.area }.cut_top(BAR_HEIGHT);
    bar.max.x = pause_button(&ui.canvas).min.x;
    let seed = Rect { min: bar.min.with_x(ui.canvas.area.center().x + 54.0), ..bar };
    ui.notices.show_in(&[seed, bar]);
}
