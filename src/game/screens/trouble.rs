//! A failure, as a sentence with a way back.

use std::fmt::Display;

use bevy::prelude::*;

use super::{Screen, lobby};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::menu::Ui;
use crate::game::notices;
use crate::game::show::Show;
use crate::sim::Breed;
use crate::words::say;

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
        *self = Self { sentence: cause.to_string(), back };
        ui.go(Screen::Trouble);
    }
}

fn show(mut ui: Ui, trouble: Res<Trouble>, show: NonSend<Show>) {
    let mut area = ui.page(&say!(trouble_heading), 640.0).middle(f32::MAX, 400.0);
    ui.canvas.icon(Picture::singed(Breed::Clover), area.cut_top(130.0));
    let back = area.cut_bottom(70.0).middle(280.0, 48.0);
    ui.canvas.card(area, theme::BAD, theme::PANEL);
    ui.canvas.write(&trouble.sentence, area.inflate(-16.0), 20.0).wrap();
    let wants_to_leave = ui.button("back", back, &say!(trouble_back)) || ui.is_leaving();
    // A room's failure may yet mend itself, and going back would give up the seat.
    if lobby::confirm_leaving(&mut ui, &show, wants_to_leave) {
        ui.go(trouble.back);
    }
}
