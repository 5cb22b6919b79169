//! A failure, as a sentence with a way back.

use std::fmt::Display;

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::menu::Ui;
use crate::game::{notices, words};
use crate::sim::Seat;

pub fn plugin(app: &mut App) {
    app.insert_resource(Trouble { sentence: String::new(), back: Screen::Title });
    Screen::Trouble.run(app, show);
}

#[derive(Resource)]
pub struct Trouble {
    sentence: String,
    back: Screen,
}

impl Trouble {
    pub fn report(&mut self, ui: &mut Ui, cause: impl Display, back: Screen) {
        notices::log(&cause);
        *self = Self { sentence: format!("{}.", words::capitalised(cause).trim_end_matches('.')), back };
        ui.go(Screen::Trouble);
    }
}

fn show(mut ui: Ui, trouble: Res<Trouble>) {
    let mut area = ui.page("Oh dear", 640.0).middle(f32::MAX, 400.0);
    ui.canvas.icon(Picture::singed(Seat::new(0)), area.cut_top(130.0));
    let back = area.cut_bottom(70.0).middle(280.0, 48.0);
    ui.canvas.card(area, theme::BAD, theme::PANEL);
    ui.canvas.write(&trouble.sentence, area.inflate(-16.0), 20.0).wrap();
    if ui.button(back, "Go back") || ui.is_leaving() {
        ui.go(trouble.back);
    }
}
