//! The title.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Screen;
use super::gather::Purpose;
use crate::arena::Direction;
use crate::game::IN_BROWSER;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::menu::Ui;
use crate::game::show::Show;
use crate::game::view::pop;
use crate::sim::{MAX_SEATS, Seat};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), |mut show: NonSendMut<Show>| *show = Show::Nothing);
    Screen::Title.run(app, show);
}

fn show(mut ui: Ui, mut purpose: ResMut<Purpose>, mut exit: MessageWriter<AppExit>) {
    let (seconds, age, whole) = (ui.seconds(), ui.age_seconds(), ui.canvas.area);
    draw_bunnies(&mut ui.canvas, seconds);
    let mut area = whole.middle(460.0, 520.0).moved(-Vec2::Y * if ui.canvas.is_upright() { 70.0 } else { 0.0 });
    let logo = area.cut_top(190.0).center() + Vec2::Y * 4.0 * (seconds * 1.6).sin();
    let width = (whole.width() - 24.0).min(540.0);
    ui.canvas.stamp(Picture::LOGO, logo, width).scale(0.8 + 0.2 * pop(age * 2.5));
    let spark = logo + vec2(0.438, -0.095) * width;
    ui.canvas.stamp(Picture::GLOW, spark, 90.0).tint(theme::FIRE).fade(0.3 + 0.08 * (seconds * 9.0).sin());

    let mut rows = ui.rows(area.cut_top(280.0).middle(340.0, f32::MAX), 5);
    for (label, then) in [("Play", Screen::Setup), ("Play online", Screen::Online)] {
        if ui.button(rows.take(), label) {
            *purpose = Purpose { then, host: ui.controls.last_used };
            ui.go(Screen::Gather);
        }
    }
    let others = [
        ("How to play", Screen::Help),
        ("Replays", Screen::Replays),
        ("Best scores", Screen::Scores),
        ("Settings", Screen::Settings),
    ];
    let places = [rows.take(), rows.take()].into_iter().flat_map(|row| row.columns::<2>(8.0));
    for (place, (label, screen)) in places.zip(others) {
        if ui.button(place, label) {
            ui.go(screen);
        }
    }
    // A page in a browser has nothing to quit to.
    if !IN_BROWSER && ui.button(rows.take().middle(166.0, f32::MAX), "Quit") {
        exit.write(AppExit::Success);
    }
}

/// The eight along the bottom, with a cheer that goes through them like a wave.
fn draw_bunnies(canvas: &mut Canvas, seconds: f32) {
    let area = canvas.area;
    let (gap, size) = if canvas.is_upright() { (0.0, 92.0) } else { (340.0, 104.0) };
    let pitch = ((area.width() - gap - 40.0) / MAX_SEATS as f32).min(80.0);
    for index in [0, 2, 5, 7, 1, 3, 4, 6] {
        let (seat, from_middle) = (Seat::new(index), index as f32 - 3.5);
        let is_behind = matches!(index, 0 | 2 | 5 | 7);
        let x = area.center().x + from_middle * pitch + from_middle.signum() * gap / 2.0;
        let feet = vec2(x, area.max.y - if is_behind { 52.0 } else { 22.0 });
        let turn = (seconds - index as f32 * 0.16).rem_euclid(4.2) / 0.55;
        let height = if turn < 1.0 { 38.0 * (PI * turn).sin() } else { 0.0 };
        let picture = if turn < 1.5 {
            Picture::cheering(seat, seconds)
        } else {
            Picture::standing(seat, Direction::Down, seconds)
        };
        let breath = 0.02 * (seconds * 3.0 + index as f32).sin();
        canvas.stamp(Picture::SHADOW, feet - Vec2::Y * 4.0, size).scale(0.7 - height / 200.0);
        canvas
            .stamp(picture, feet - Vec2::Y * (height + size * (0.48 + breath / 2.0)), size)
            .stretch(vec2(1.0 - breath, 1.0 + breath));
    }
}
