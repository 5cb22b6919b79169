//! The frame of a menu: its heading, the way back, and the hint at its foot.

use bevy::prelude::*;

use super::Ui;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::{Device, Intent};
use crate::game::notices::foot_height;
use crate::game::sound::Effect;
use crate::words::say;

const HEADING: f32 = 60.0;
const ROW_GAP: f32 = 6.0;

/// Hands out rows of equal height, from the top.
pub struct Rows {
    area: Rect,
    pitch: f32,
}

impl Rows {
    pub fn take(&mut self) -> Rect {
        self.area.cut_top(self.pitch).middle(f32::MAX, self.pitch - ROW_GAP)
    }
}

impl Ui<'_> {
    /// Draws a heading and a button to go back, and returns the room below them, no wider than `width`.
    pub fn page(&mut self, title: &str, width: f32) -> Rect {
        let mut area = self.frame();
        let heading = area.cut_top(HEADING);
        area.cut_bottom(foot_height(&self.canvas));
        self.canvas.shout(title, heading.middle(heading.width() - 2.0 * HEADING, HEADING), 34.0, 1.0, theme::GOLD);
        let back = self.back_button();
        self.canvas.card(back, theme::RIM, theme::PANEL);
        self.canvas.icon(Picture::CHEVRON, back.inflate(-12.0)).mirror(true).tint(theme::TEXT);
        self.hint_at_controls();
        area.middle(width, f32::MAX)
    }

    /// Room of this `size` at the right end of a [`Ui::page`]'s heading.
    pub fn beside_heading(&self, size: Vec2) -> Rect {
        self.frame().cut_top(HEADING).cut_right(size.x).middle(size.x, size.y)
    }

    /// Whether the player wants to leave a [`Ui::page`].
    pub fn is_leaving(&mut self) -> bool {
        let is_leaving = self.take(Intent::Back) || self.take_point(self.back_button().inflate(ROW_GAP)).is_some();
        if is_leaving {
            self.sound(Effect::MenuBack);
        }
        is_leaving
    }

    /// `count` rows in the middle of `area`.
    pub fn rows(&self, area: Rect, count: usize) -> Rows {
        let most = if self.canvas.is_upright() { 66.0 } else { 54.0 };
        let pitch = (area.height() / count as f32).min(most);
        Rows { area: area.middle(f32::MAX, pitch * count as f32), pitch }
    }

    /// Cuts a side panel off `area`: on the right, or on top if the window is upright.
    pub fn cut_side(&self, area: &mut Rect, size: Vec2) -> Rect {
        let side = if self.canvas.is_upright() { area.cut_top(size.y) } else { area.cut_right(size.x) };
        _ = if self.canvas.is_upright() { area.cut_top(ROW_GAP) } else { area.cut_right(3.0 * ROW_GAP) };
        side
    }

    /// Says `words` at the foot of the page while the widget that was laid out last has the focus.
    pub fn explain(&mut self, words: impl Into<String>) {
        if self.is_focused() && self.navigator.edit.is_none() {
            self.hint(words);
        }
    }

    pub fn hint(&mut self, words: impl Into<String>) {
        self.navigator.hint = Some(words.into());
    }

    /// Dims all that has been drawn.
    pub fn veil(&mut self, strength: f32) {
        let area = self.canvas.area.inflate(2.0);
        self.canvas.fill(area, theme::NIGHT.with_alpha(strength));
    }

    /// The usual hint: how to work a menu with the device that was used last.
    pub(super) fn hint_at_controls(&mut self) {
        self.hint(match self.controls.last_used {
            Device::Keys(_) => say!(menu_hint_keys),
            Device::Pad(_) => say!(menu_hint_pad),
            Device::Touch => String::new(),
            Device::Phone(_) => say!(menu_hint_phone),
        });
    }

    /// A notice takes the hint's place while there is one.
    pub(super) fn draw_hint(&mut self) {
        if self.navigator.is_waiting_for_rest() && self.navigator.hint.is_some() {
            self.hint(say!(menu_hint_rest));
        }
        let foot = self.frame().cut_bottom(foot_height(&self.canvas));
        if let Some(hint) = self.navigator.hint.take().filter(|hint| !hint.is_empty() && self.notices.is_empty()) {
            let ground = { self.canvas.area }.cut_bottom(self.canvas.area.max.y - foot.min.y);
            self.canvas.fill(ground.inflate(1.0).moved(Vec2::Y * 3.0), theme::NIGHT.with_alpha(0.85));
            self.canvas.write(hint, foot.inflate(-3.0).moved(Vec2::Y * 2.0), 15.0).color(theme::FAINT).wrap();
        }
    }

    fn frame(&self) -> Rect {
        let size = if self.canvas.is_upright() { vec2(640.0, 1000.0) } else { vec2(1000.0, 600.0) };
        let area = self.canvas.area;
        area.middle(size.x.min(area.width() - 24.0), size.y.min(area.height() - 6.0))
    }

    fn back_button(&self) -> Rect {
        self.frame().cut_top(HEADING).cut_left(46.0).middle(46.0, 46.0)
    }
}
