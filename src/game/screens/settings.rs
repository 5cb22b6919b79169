//! Volumes, speed, the screen, and what helps people to see.

use bevy::prelude::*;

use super::{Screen, home};
use crate::game::menu::Ui;
use crate::game::saved::{Percent, Settings};
use crate::game::show::Show;

pub fn plugin(app: &mut App) {
    Screen::Settings.run(app, show);
}

fn show(mut ui: Ui, mut settings: ResMut<Settings>, show: NonSend<Show>) {
    let area = ui.page("Settings", 520.0);
    let mut rows = ui.rows(area, 8);
    if ui.button(rows.take(), "Keys and buttons") {
        ui.go(Screen::Controls);
    }
    percent(&mut ui, rows.take(), "Music", &mut settings.music);
    percent(&mut ui, rows.take(), "Sounds", &mut settings.effects);
    percent(&mut ui, rows.take(), "Game speed", &mut settings.speed);
    ui.explain("Slows matches on this machine down. Online ones keep their speed.");
    ui.toggle(rows.take(), "Full screen", &mut settings.full_screen);
    ui.explain("F11 does this too, on any screen.");
    ui.toggle(rows.take(), "Shake", &mut settings.shake);
    ui.toggle(rows.take(), "Flashing", &mut settings.flashing);
    ui.explain("With it off, nothing blinks and flames are dimmer.");
    ui.toggle(rows.take(), "High contrast", &mut settings.high_contrast);
    ui.explain("Darkens the floor and the walls, and keeps a name over each bunny.");
    if ui.is_leaving() {
        ui.go(home(&show));
    }
}

fn percent<const LEAST: u8>(ui: &mut Ui, row: Rect, label: &str, value: &mut Percent<LEAST>) {
    *value = value.stepped(ui.choice(row, label, &value.to_string()));
}
