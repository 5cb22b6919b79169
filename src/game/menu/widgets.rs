//! Buttons and choosers.

use bevy::prelude::*;

use super::focus::Widget;
use super::{Ui, WidgetId};
use crate::arena::Direction;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::Intent;
use crate::game::screen::Screen;
use crate::game::sound::Effect;
use crate::words::say;

pub(super) const TEXT_SIZE: f32 = 20.0;
const LIP: f32 = 4.0;
const ARROW_WIDTH: f32 = 40.0;

/// A blank widget that has been drawn, for its caller to put things on.
pub struct Plate {
    pub face: Rect,
    /// The colour that can be read on it.
    pub ink: Color,
    pub is_picked: bool,
}

/// The one of `choices` that is `steps` on from `current`, going round.
pub fn cycled<T: PartialEq + Clone>(choices: &[T], current: &T, steps: isize) -> T {
    let index = choices.iter().position(|choice| choice == current).map_or(0, |index| index as isize + steps);
    choices[index.rem_euclid(choices.len() as isize) as usize].clone()
}

impl Ui<'_> {
    pub fn plate(&mut self, id: impl Into<WidgetId>, area: Rect) -> Plate {
        let is_focused = self.add(id.into(), area);
        let (lip, color, ink) = match is_focused {
            true => (theme::DEEP_GOLD, theme::GOLD, theme::INK),
            false => (theme::PANEL, theme::BUTTON, theme::TEXT),
        };
        let face = { area }.cut_top(area.height() - LIP);
        self.canvas.panel(area.inflate(2.0), 14.0, theme::NIGHT);
        self.canvas.panel(area, 12.0, lip);
        self.canvas.panel(face, 12.0, color);
        let is_confirmed = is_focused && (self.take(Intent::Confirm) || self.take(Intent::Start));
        let is_picked = is_confirmed || self.take_point(area).is_some();
        if is_picked {
            self.sound(Effect::MenuPick);
        }
        Plate { face, ink, is_picked }
    }

    pub fn button(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str) -> bool {
        let Plate { face, ink, is_picked } = self.plate(id, area);
        self.canvas.write(label, face.inflate(-6.0), TEXT_SIZE).color(ink);
        self.refuse_double_click();
        is_picked
    }

    /// A [`Ui::button`] with a picture before its label.
    pub fn picture_button(&mut self, id: impl Into<WidgetId>, area: Rect, picture: Picture, label: &str) -> bool {
        let Plate { face, ink, is_picked } = self.plate(id, area);
        let mut face = face.inflate(-4.0);
        self.canvas.icon(picture, face.cut_left(face.height() + 12.0));
        self.canvas.write(label, face, TEXT_SIZE).color(ink);
        self.refuse_double_click();
        is_picked
    }

    /// Uses up a click or a tap on a value that the focus never comes to. Its left third is a step back, and the rest a
    /// step on.
    pub fn take_step(&mut self, id: impl Into<WidgetId>, area: Rect) -> Option<isize> {
        self.navigator.click_targets.push(Widget { id: id.into(), area, takes_double_click: true });
        let place = self.take_point(area)?;
        self.sound(Effect::MenuMove);
        Some(if place.x < area.min.x + area.width() / 3.0 { -1 } else { 1 })
    }

    /// A button that opens `screen`.
    pub fn button_to(&mut self, screen: Screen, area: Rect, label: &str) {
        if self.button(("screen", screen), area, label) {
            self.go(screen);
        }
    }

    pub fn icon_button(&mut self, id: impl Into<WidgetId>, area: Rect, picture: Picture, is_mirrored: bool) -> bool {
        let Plate { face, ink, is_picked } = self.plate(id, area);
        self.canvas.icon(picture, face.middle(26.0, 26.0)).mirror(is_mirrored).tint(ink);
        is_picked
    }

    /// A row that leads to another screen. `value` sums up what is chosen there.
    pub fn link(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str, value: &str) -> bool {
        let is_picked = self.text_plate(id, area, label, value, "").is_picked;
        self.refuse_double_click();
        is_picked
    }

    /// A row with `text`, or else a faint `blank`. The face that is returned is the part beside the label.
    pub(super) fn text_plate(
        &mut self,
        id: impl Into<WidgetId>,
        area: Rect,
        label: &str,
        text: &str,
        blank: &str,
    ) -> Plate {
        let mut plate = self.plate(id, area);
        self.label(&mut plate.face, label, plate.ink);
        let (text, alpha) = if text.is_empty() { (blank, 0.6) } else { (text, 1.0) };
        self.canvas.write(text, plate.face.inflate(-12.0), TEXT_SIZE).color(plate.ink.with_alpha(alpha));
        plate
    }

    /// A value between two arrows. Returns which way it is to change, or 0.
    pub fn choice(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str, value: &str) -> isize {
        let pointed = self.point();
        let Plate { mut face, ink, is_picked } = self.plate(id, area);
        self.label(&mut face, label, ink);
        let (less, more) = (face.cut_left(ARROW_WIDTH), face.cut_right(ARROW_WIDTH));
        self.canvas.icon(Picture::CHEVRON, less.middle(18.0, 18.0)).mirror(true).tint(ink);
        self.canvas.icon(Picture::CHEVRON, more.middle(18.0, 18.0)).tint(ink);
        self.canvas.write(value, face, TEXT_SIZE).color(ink);
        match is_picked {
            true if pointed.is_some_and(|place| (less.center().x - place.x).abs() < ARROW_WIDTH) => -1,
            true => 1,
            false => self.take_sideways(),
        }
    }

    /// A [`Ui::choice`] among a few values, which it goes round. Tells whether it changed.
    pub fn pick<T: PartialEq + Clone>(
        &mut self,
        id: impl Into<WidgetId>,
        area: Rect,
        label: &str,
        value: &mut T,
        choices: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        let steps = self.choice(id, area, label, &name(value));
        if steps != 0 {
            *value = cycled(choices, value, steps);
        }
        steps != 0
    }

    pub fn toggle(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str, value: &mut bool) {
        self.pick(id, area, label, value, &[true, false], |&is_on| if is_on { say!(menu_on) } else { say!(menu_off) });
    }

    /// Uses up a press of left or right, if the widget that was laid out last has the focus.
    pub fn take_sideways(&mut self) -> isize {
        let ways = [(Direction::Left, -1), (Direction::Right, 1)];
        let found = ways.into_iter().find(|&(way, _)| self.is_focused() && self.take(Intent::Move(way)));
        found.inspect(|_| self.sound(Effect::MenuMove)).map_or(0, |(_, steps)| steps)
    }

    /// Makes a double click on the widget that was laid out last count as one click.
    fn refuse_double_click(&mut self) {
        self.navigator.widgets.last_mut().into_iter().for_each(|widget| widget.takes_double_click = false);
    }

    /// Writes `label` on the left of a row, and leaves the rest in `face`.
    fn label(&mut self, face: &mut Rect, label: &str, ink: Color) {
        if !label.is_empty() {
            let mut area = face.cut_left(face.width() * 0.4);
            area.cut_left(16.0);
            self.canvas.write(label, area, TEXT_SIZE).color(ink).left();
        }
    }
}
