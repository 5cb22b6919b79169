//! A match in play, and its pause menu.

use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::Screen;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::touch::Thumbs;
use crate::game::controls::{Device, Order};
use crate::game::menu::Ui;
use crate::game::show::{Clock, Show};
use crate::game::view::{BAR_HEIGHT, pause_button};

/// How long the end of a match is watched before its results come up.
const CHEER_SECONDS: f32 = 2.2;

pub fn plugin(app: &mut App) {
    Screen::Match.run(app, show);
    Screen::Pause.run(app, show_pause);
    app.add_systems(Update, pause_when_left.in_set(crate::game::Step::React));
}

fn show(mut ui: Ui, show: NonSend<Show>, clock: Res<Clock>, thumbs: Res<Thumbs>) {
    let button = pause_button(&ui.canvas);
    ui.canvas.card(button.middle(32.0, 29.0), theme::RIM, theme::PANEL);
    ui.canvas.icon(Picture::PAUSE, button.middle(17.0, 17.0)).tint(theme::TEXT);
    let Some(driver) = show.driver() else { return };
    let is_watching = show.is_online() && show.local_seats().is_empty();
    if ui.controls.last_used == Device::Touch && !is_watching {
        thumbs.draw(&mut ui.canvas, driver.setup().mode);
    }
    let status = match &*show {
        Show::Online(online) => online.status().or(is_watching.then(|| "You are watching".into())),
        Show::Couch(couch) if couch.is_waiting() => Some("Get ready!".into()),
        _ => None,
    };
    status.into_iter().for_each(|status| draw_status(&mut ui.canvas, &status));

    if driver.journal().state().is_over() && clock.over_seconds > CHEER_SECONDS {
        ui.go(Screen::Results);
    } else if ui.take(Order::Back) || ui.take(Order::Start) || ui.take_point(button.inflate(14.0)).is_some() {
        ui.go(Screen::Pause);
    }
}

fn draw_status(canvas: &mut Canvas, status: &str) {
    let mut area = canvas.area.inflate(-4.0);
    area.cut_top(BAR_HEIGHT);
    let area = area.cut_top(32.0).middle(40.0 + 9.5 * status.chars().count() as f32, 32.0);
    canvas.card(area, theme::GOLD, theme::NIGHT);
    canvas.write(status, area.inflate(-8.0), 17.0);
}

/// A window that never had the focus, as some desktops open them, has not lost it.
fn pause_when_left(
    mut messages: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    show: NonSend<Show>,
) {
    for message in messages.read() {
        let is_lost = std::mem::replace(&mut *had_focus, message.focused) && !message.focused;
        if is_lost && **screen == Screen::Match && !show.is_online() && !show.local_seats().is_empty() {
            next.set(Screen::Pause);
        }
    }
}

fn show_pause(mut ui: Ui, mut show: NonSendMut<Show>) {
    ui.veil(0.9);
    let area = ui.page(if show.is_online() { "Menu" } else { "Paused" }, 340.0);
    if show.is_online() {
        ui.hint("The match goes on. A bot minds your bunny until you are back.");
    }
    let mut rows = ui.rows(area, 5);
    let is_unpaused = ui.take(Order::Start) || ui.is_leaving();
    if ui.button(rows.take(), "Carry on") || is_unpaused {
        ui.go(Screen::Match);
    }
    match &mut *show {
        Show::Couch(couch) if ui.button(rows.take(), "Start again") => {
            **couch = couch.rematch();
            ui.go(Screen::Match);
        }
        Show::Online(online) => super::lobby::copy_button(&mut ui, rows.take(), online),
        _ => {}
    }
    for (label, screen) in [("How to play", Screen::Help), ("Settings", Screen::Settings), ("Leave", Screen::Title)] {
        if ui.button(rows.take(), label) {
            ui.go(screen);
        }
    }
}
