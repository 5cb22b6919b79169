//! A match in play.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::touch::Thumbs;
use crate::game::menu::Ui;
use crate::game::show::{Clock, Show};
use crate::game::view::{LastLayout, pause_button};

/// How long the end of a match is watched before its results come up.
const CHEER_SECONDS: f32 = 2.2;

pub fn plugin(app: &mut App) {
    Screen::Match.run(app, show);
}

fn show(mut ui: Ui, show: NonSend<Show>, clock: Res<Clock>, thumbs: Res<Thumbs>, layout: Res<LastLayout>) {
    let button = pause_button(&ui.canvas);
    ui.canvas.card(button.middle(32.0, 29.0), theme::RIM, theme::PANEL);
    ui.canvas.icon(Picture::PAUSE, button.middle(17.0, 17.0)).tint(theme::TEXT);
    let Some((driver, layout)) = show.driver().zip(layout.as_ref().as_ref()) else { return };
    if layout.has_thumbs {
        thumbs.draw(&mut ui.canvas, driver.setup().mode);
    }

    if are_results_due(&show, &clock) {
        ui.go(Screen::Results);
    } else if ui.take_press().is_some() {
        // The navigator lets only the presses that pause through to this screen.
        ui.go(Screen::Pause);
    }
}

/// Whether the match has surely ended, and its end has been on show for long enough.
pub fn are_results_due(show: &Show, clock: &Clock) -> bool {
    show.driver().is_some_and(|driver| driver.journal().state().is_over()) && clock.over_seconds > CHEER_SECONDS
}
