//! The night behind everything.

use bevy::prelude::*;

use crate::game::Screen;
use crate::game::canvas::{Canvas, Picture};

const FIREFLIES: usize = 18;

pub fn draw(mut canvas: ResMut<Canvas>, screen: Res<State<Screen>>, time: Res<Time>) {
    let area = canvas.area;
    let width = area.width().max(area.height() * 16.0 / 9.0) + 2.0;
    let centre = vec2(area.center().x, area.max.y + 1.0 - width * 9.0 / 32.0);
    let light = if **screen == Screen::Title { 1.0 } else { 0.72 };
    // An upright window shows only a strip of it, and all of it at full sharpness would be a huge texture.
    let blur = if canvas.is_upright() { 2.5 } else { 1.0 };
    canvas.stamp(Picture::BACKDROP, centre, width / blur).scale(blur).tint(Color::srgb(light, light, light.sqrt()));
    if **screen != Screen::Title {
        return;
    }
    for firefly in (0..FIREFLIES).map(|index| index as f32) {
        let seconds = time.elapsed_secs_wrapped() + firefly * 7.3;
        let home = vec2((firefly * 0.618).fract(), 0.45 + (firefly * 0.377).fract() * 0.5) * area.size();
        let place = home + vec2((seconds * 0.31).sin() * 50.0, (seconds * 0.47).cos() * 24.0);
        canvas.stamp(Picture::GLOW, place, 16.0).tint(Color::srgb(1.0, 0.93, 0.5)).fade((seconds * 1.1).sin() + 0.3);
    }
}
