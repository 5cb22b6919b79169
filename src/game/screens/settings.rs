//! Volumes, speed, the screen, and what helps people to see.

use bevy::prelude::*;

use super::{Screen, home};
use crate::game::menu::Ui;
use crate::game::saved::{Percent, Settings};
use crate::game::show::Show;
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Settings.run(app, show);
}

fn show(mut ui: Ui, mut settings: ResMut<Settings>, show: NonSend<Show>) {
    let area = ui.page(&say!(title_settings), 520.0);
    let mut rows = ui.rows(area, 8);
    ui.button_to(Screen::Controls, rows.take(), &say!(settings_controls));
    percent(&mut ui, "music", rows.take(), &say!(settings_music), &mut settings.music);
    percent(&mut ui, "effects", rows.take(), &say!(settings_effects), &mut settings.effects);
    percent(&mut ui, "speed", rows.take(), &say!(settings_speed), &mut settings.speed);
    ui.explain(say!(settings_speed_hint));
    ui.toggle("full screen", rows.take(), &say!(settings_full_screen), &mut settings.full_screen);
    ui.explain(say!(settings_full_screen_hint));
    ui.toggle("shake", rows.take(), &say!(settings_shake), &mut settings.shake);
    ui.toggle("flashing", rows.take(), &say!(settings_flashing), &mut settings.flashing);
    ui.explain(say!(settings_flashing_hint));
    ui.toggle("contrast", rows.take(), &say!(settings_contrast), &mut settings.high_contrast);
    ui.explain(say!(settings_contrast_hint));
    if ui.is_leaving() {
        ui.go(home(&show));
    }
}

fn percent<const LEAST: u8>(ui: &mut Ui, id: &'static str, row: Rect, label: &str, value: &mut Percent<LEAST>) {
    *value = value.stepped(ui.choice(id, row, label, &value.to_string()));
}
