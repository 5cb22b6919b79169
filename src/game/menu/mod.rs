//! Menus. A screen lays its widgets out anew in every frame, and each tells at once whether it was used. One navigator
//! moves the focus among them for keys, pads, the mouse and fingers.

mod field;
mod focus;
mod navigator;
mod page;
mod question;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::TextEdit;

pub use focus::WidgetId;
pub use navigator::Navigator;
pub use question::Question;
pub use widgets::{Plate, cycled};

use super::canvas::Canvas;
use super::controls::{Controls, Intent, Press};
use super::frame::FrameSet;
use super::notices::Notices;
use super::screen::Screen;
use super::sound::{Effect, Sound};
use focus::Widget;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Navigator>().add_plugins(field::plugin);
    app.add_systems(Update, navigator::take_press.after(FrameSet::View).before(FrameSet::Screen));
    app.add_systems(Update, finish_frame.after(FrameSet::Screen).before(FrameSet::Overlay));
}

/// All that a screen needs in order to show itself and be used.
#[derive(SystemParam)]
pub struct Ui<'w> {
    pub canvas: ResMut<'w, Canvas>,
    pub controls: Res<'w, Controls>,
    pub notices: ResMut<'w, Notices>,
    navigator: ResMut<'w, Navigator>,
    next: ResMut<'w, NextState<Screen>>,
    sounds: MessageWriter<'w, Sound>,
    editing: field::Resources<'w>,
    time: Res<'w, Time>,
}

impl Ui<'_> {
    pub fn go(&mut self, screen: Screen) {
        self.next.set(screen);
    }

    pub fn sound(&mut self, effect: Effect) {
        self.sounds.write(Sound(effect));
    }

    /// The time for animations.
    pub fn seconds(&self) -> f32 {
        self.time.elapsed_secs_wrapped()
    }

    /// For how long this screen has been up.
    pub fn age_seconds(&self) -> f32 {
        self.navigator.age_seconds
    }

    pub fn idle_seconds(&self) -> f32 {
        self.navigator.idle_seconds()
    }

    /// This frame's press, unless a widget has used it.
    pub fn press(&self) -> &Press {
        &self.navigator.press
    }

    /// This frame's press, which no widget will then see.
    pub fn take_press(&mut self) -> Press {
        std::mem::take(&mut self.navigator.press)
    }

    /// Uses up the press if it means `intent`.
    pub fn take(&mut self, intent: Intent) -> bool {
        self.press().intent == Some(intent) && self.take_press().is_some()
    }

    /// Uses up the press if it is nobody's key, and either types `letter` or is where a US keyboard has it.
    pub fn take_letter(&mut self, letter: char, place: KeyCode) -> bool {
        let Press { control, key, edit, .. } = self.press();
        let is_typed = matches!(edit, Some(TextEdit::Insert(text)) if text.to_lowercase().chars().eq([letter]));
        control.is_none() && (is_typed || *key == Some(place)) && self.take_press().is_some()
    }

    /// Where this frame's press is, if it is a click or a tap.
    pub fn point(&self) -> Option<Vec2> {
        if let Some(Intent::Point(place)) = self.press().intent { Some(place) } else { None }
    }

    /// Uses up the press if it is a click or a tap in `area`, and tells where.
    pub fn take_point(&mut self, area: Rect) -> Option<Vec2> {
        self.point().filter(|&place| area.contains(place) && self.take(Intent::Point(place)))
    }

    /// Uses up a turn of the wheel, and tells which way it went.
    pub fn take_scroll(&mut self) -> isize {
        [-1, 1].into_iter().find(|&way| self.take(Intent::Scroll(way))).unwrap_or(0)
    }

    /// Whether the widget that was laid out last has the focus.
    pub fn is_focused(&self) -> bool {
        self.last_id().is_some_and(|id| self.navigator.focus.is_on(id))
    }

    /// Gives the focus to the screen's first widget, as when the screen comes up.
    #[cfg(not(target_family = "wasm"))]
    pub fn reset_focus(&mut self) {
        self.navigator.focus = default();
    }

    /// Where the mouse or the finger is, while it drags from the widget that was laid out last.
    pub fn drag(&self) -> Option<Vec2> {
        self.controls.drag.filter(|_| self.last_id().is_some_and(|id| self.navigator.is_last_clicked(id)))
    }

    /// The widget that was laid out last.
    fn last_id(&self) -> Option<WidgetId> {
        self.navigator.widgets.last().map(|widget| widget.id)
    }

    /// Adds a widget, and tells whether it has the focus. Behind a question, a widget is only drawn.
    fn add(&mut self, id: WidgetId, area: Rect) -> bool {
        if self.navigator.question.is_some() {
            return false;
        }
        debug_assert!(self.navigator.widgets.iter().all(|other| other.id != id), "two widgets have the same id");
        let hover = self.controls.hover.filter(|_| self.navigator.edit.is_none());
        let is_pointed_at = self.point().or(hover).is_some_and(|place| area.contains(place));
        let widget = Widget { id, area, takes_double_click: true };
        self.navigator.focus.offer(widget, is_pointed_at);
        self.navigator.widgets.push(widget);
        self.is_focused()
    }
}

/// Runs after the screen: shows its question and its hint, and moves the focus by a press that no widget has used.
fn finish_frame(mut ui: Ui) {
    let is_answered = ui.show_question();
    ui.draw_hint();
    if is_answered {
        // The screen's own widgets are laid out again in the next frame.
        return;
    }
    let Navigator { focus, widgets, press, .. } = &mut *ui.navigator;
    focus.settle(widgets);
    if let Some(Intent::Move(way)) = press.intent
        && focus.step(widgets, way)
    {
        ui.sound(Effect::MenuMove);
    }
}
