//! Menus. A screen lays its widgets out anew in every frame, and each tells at once whether it was used. One navigator
//! moves the focus among them for keys, pads, the mouse and fingers.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod field;
mod page;
mod widgets;

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use widgets::{Plate, cycled};

use super::canvas::Canvas;
use super::controls::{Controls, Order, Press};
use super::notices::Notices;
use super::sound::{Effect, Sound};
use super::{Screen, Step};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Navigator>();
    app.add_systems(Update, take_press.after(Step::View).before(Step::Screen));
    app.add_systems(Update, move_focus.after(Step::Screen).before(Step::Overlay));
}

#[derive(Resource, Default)]
pub struct Navigator {
    screen: Option<Screen>,
    /// The widgets of this frame. The focus is a place in this list.
    widgets: Vec<Rect>,
    focus: usize,
    /// Where the focus was on the screens that one comes back to.
    left_at: HashMap<Screen, usize>,
    /// This frame's press, until a widget has used it.
    press: Press,
    edit: Option<field::Edit>,
    /// A line about the widget that has the focus.
    hint: Option<String>,
    age_seconds: f32,
    idle_seconds: f32,
}

impl Navigator {
    /// For how long nothing has been pressed or moved.
    pub fn idle_seconds(&self) -> f32 {
        self.idle_seconds
    }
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
    #[cfg(not(target_family = "wasm"))]
    clipboard: ResMut<'w, bevy::clipboard::Clipboard>,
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
        self.navigator.idle_seconds
    }

    /// This frame's press, unless a widget has used it.
    pub fn press(&self) -> &Press {
        &self.navigator.press
    }

    /// This frame's press, which no widget will then see.
    pub fn take_press(&mut self) -> Press {
        std::mem::take(&mut self.navigator.press)
    }

    /// Uses up the press if it is `order`.
    pub fn take(&mut self, order: Order) -> bool {
        self.press().order == Some(order) && self.take_press().order.is_some()
    }

    /// Uses up the press if it is a click or a tap in `area`, and tells where.
    pub fn take_point(&mut self, area: Rect) -> Option<Vec2> {
        let Some(Order::Point(place)) = self.press().order else { return None };
        (area.contains(place) && self.take(Order::Point(place))).then_some(place)
    }

    /// Uses up a turn of the wheel, and tells which way it went.
    pub fn take_scroll(&mut self) -> isize {
        [-1, 1].into_iter().find(|&way| self.take(Order::Scroll(way))).unwrap_or(0)
    }

    /// Whether the widget that was laid out last has the focus.
    pub fn is_focused(&self) -> bool {
        self.navigator.focus + 1 == self.navigator.widgets.len()
    }

    /// Adds a widget, and tells whether it has the focus.
    fn add(&mut self, area: Rect) -> bool {
        let pointed = if let Some(Order::Point(place)) = self.press().order { Some(place) } else { None };
        let hover = self.controls.hover.filter(|_| self.navigator.edit.is_none());
        if pointed.or(hover).is_some_and(|place| area.contains(place)) {
            self.navigator.focus = self.navigator.widgets.len();
        }
        self.navigator.widgets.push(area);
        self.is_focused()
    }
}

fn take_press(
    navigator: ResMut<Navigator>,
    mut controls: ResMut<Controls>,
    screen: Res<State<Screen>>,
    time: Res<Time>,
) {
    let navigator = navigator.into_inner();
    if navigator.screen != Some(**screen) {
        let left = navigator.screen.replace(**screen).unwrap_or(**screen);
        navigator.left_at.insert(left, navigator.focus);
        navigator.focus = navigator.left_at.remove(&**screen).filter(|_| screen.keeps_focus_after(left)).unwrap_or(0);
        (navigator.edit, navigator.age_seconds, navigator.idle_seconds) = (None, 0.0, 0.0);
    }
    let press = if **screen == Screen::Match {
        controls.skip_to_press(|it| {
            matches!(it.order, Some(Order::Start | Order::Point(_))) || it.key == Some(KeyCode::Escape)
        })
    } else {
        controls.spend_buttons();
        controls.next_press()
    };
    let is_idle = press.is_none() && controls.hover.is_none();
    navigator.idle_seconds = if is_idle { navigator.idle_seconds + time.delta_secs() } else { 0.0 };
    navigator.age_seconds += time.delta_secs();
    navigator.press = press.unwrap_or_default();
    navigator.widgets.clear();
    if let Some(edit) = &mut navigator.edit {
        edit.take(&mut navigator.press);
    }
}

fn move_focus(mut ui: Ui) {
    ui.draw_hint();
    let navigator = &mut *ui.navigator;
    navigator.focus = navigator.focus.min(navigator.widgets.len().saturating_sub(1));
    let Some(Order::Move(way)) = navigator.press.order else { return };
    if let Some(next) =
        neighbour(&navigator.widgets, navigator.focus, vec2(way.offset().0.into(), way.offset().1.into()))
    {
        navigator.focus = next;
        ui.sound(Effect::MenuMove);
    }
}

/// The nearest widget in the direction `way`, or else the furthest in the other, so that the focus goes round.
fn neighbour(widgets: &[Rect], focus: usize, way: Vec2) -> Option<usize> {
    let from = *widgets.get(focus)?;
    let cost = |to: &Rect| {
        let gap = ((to.center() - from.center()).abs() - to.half_size() - from.half_size()).max(Vec2::ZERO);
        let (along, aside) = ((to.center() - from.center()).dot(way), gap.dot(way.yx().abs()));
        let is_in_line = along.abs() > from.half_size().dot(way.abs()) && (way.x == 0.0 || aside == 0.0);
        let off_centre = (to.center() - from.center()).dot(way.yx()).abs();
        is_in_line.then_some((along < 0.0, along.round() as i32, aside as i32, off_centre as i32))
    };
    widgets.iter().enumerate().filter_map(|(index, to)| Some((cost(to)?, index))).min().map(|(_, index)| index)
}
