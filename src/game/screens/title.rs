//! The title.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Screen;
use super::gather::Gathering;
use crate::arena::Direction;
use crate::game::IN_BROWSER;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::{Device, Party};
use crate::game::menu::Ui;
use crate::game::show::Show;
use crate::game::view::pop;
use crate::sim::Breed;
use crate::words::say;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), |mut show: NonSendMut<Show>| *show = Show::Nothing);
    Screen::Title.run(app, show);
}

fn show(mut ui: Ui, mut gathering: ResMut<Gathering>, mut party: ResMut<Party>, mut exit: MessageWriter<AppExit>) {
    let (seconds, age, whole) = (ui.seconds(), ui.age_seconds(), ui.canvas.area);
    draw_bunnies(&mut ui.canvas, seconds);
    let mut area = whole.middle(460.0, 520.0).moved(-Vec2::Y * if ui.canvas.is_upright() { 70.0 } else { 0.0 });
    let logo = area.cut_top(190.0).center() + Vec2::Y * 4.0 * (seconds * 1.6).sin();
    let width = (whole.width() - 24.0).min(540.0);
    ui.canvas.stamp(Picture::LOGO, logo, width).scale(0.8 + 0.2 * pop(age * 2.5));
    let spark = logo + vec2(0.438, -0.095) * width;
    ui.canvas.stamp(Picture::GLOW, spark, 90.0).tint(theme::FIRE).fade(0.3 + 0.08 * (seconds * 9.0).sin());

    let mut rows = ui.rows(area.cut_top(280.0).middle(340.0, f32::MAX), 5);
    let press = ui.press().clone();
    for (label, then) in [(say!(title_play), Screen::Setup), (say!(title_online), Screen::Online)] {
        if ui.button(("gather", then), rows.take(), &label) {
            gathering.open(&mut ui, &mut party, &press, then);
        }
    }
    let others = [
        (say!(title_help), Screen::Help),
        (say!(title_replays), Screen::Replays),
        (say!(title_scores), Screen::Scores),
        (say!(title_settings), Screen::Settings),
    ];
    let places = [rows.take(), rows.take()].into_iter().flat_map(|row| row.columns::<2>(8.0));
    for (place, (label, screen)) in places.zip(others) {
        ui.button_to(screen, place, &label);
    }
    // A page in a browser has nothing to quit to, and a guest's phone must not end the evening.
    if !IN_BROWSER
        && ui.button("quit", rows.take().middle(166.0, f32::MAX), &say!(title_quit))
        && !press.device.is_some_and(Device::is_phone)
    {
        exit.write(AppExit::Success);
    }
}

/// The eight bunnies along the bottom, with a cheer that goes through them like a wave.
fn draw_bunnies(canvas: &mut Canvas, seconds: f32) {
    let area = canvas.area;
    let (gap, size) = if canvas.is_upright() { (0.0, 92.0) } else { (340.0, 104.0) };
    let pitch = ((area.width() - gap - 40.0) / Breed::ALL.len() as f32).min(80.0);
    for index in [0, 2, 5, 7, 1, 3, 4, 6] {
        let (bunny, from_middle) = (Breed::ALL[index], index as f32 - 3.5);
        let is_behind = matches!(index, 0 | 2 | 5 | 7);
        let x = area.center().x + from_middle * pitch + from_middle.signum() * gap / 2.0;
        let feet = vec2(x, area.max.y - if is_behind { 52.0 } else { 22.0 });
        let turn = (seconds - index as f32 * 0.16).rem_euclid(4.2) / 0.55;
        let height = if turn < 1.0 { 38.0 * (PI * turn).sin() } else { 0.0 };
        let picture = if turn < 1.5 {
            Picture::cheering(bunny, seconds)
        } else {
            Picture::standing(bunny, Direction::Down, seconds)
        };
        let breath = 0.02 * (seconds * 3.0 + index as f32).sin();
        canvas.stamp(Picture::SHADOW, feet - Vec2::Y * 4.0, size).scale(0.7 - height / 200.0);
        canvas
            .stamp(picture, feet - Vec2::Y * (height + size * (0.48 + breath / 2.0)), size)
            .stretch(vec2(1.0 - breath, 1.0 + breath));
    }
}
