//! Which press a screen gets in each frame. A press that was not meant for this screen never reaches it:
//!
//! - A click is aimed at what was on show, so it goes with its screen, and so does the rest of a double click.
//! - Keys may be typed ahead from one menu into the next, but not into a screen that came up by itself, or a question.
//! - After a match, a device is ignored until it has rested.

use std::collections::HashMap;

use bevy::prelude::*;

use super::field;
use super::focus::{Focus, Widget, WidgetId};
use super::question::OpenQuestion;
use crate::game::canvas::Canvas;
use crate::game::controls::{Controls, Device, Intent, Press};
use crate::game::saved::Control;
use crate::game::screen::Screen;
use crate::game::view::pause_button;

/// Two clicks are a double click if they are this close, in seconds and in units.
const DOUBLE_CLICK_SECONDS: f32 = 0.5;
const DOUBLE_CLICK_DISTANCE: f32 = 30.0;
/// How long the buttons must rest before the pause menu takes them. Whoever paused is waiting for it.
const PAUSE_REST_SECONDS: f32 = 0.5;
/// The same for a screen that nobody asked for, such as the results.
const SURPRISE_REST_SECONDS: f32 = 0.9;

#[derive(Resource, Default)]
pub struct Navigator {
    screen: Option<Screen>,
    /// The widgets of this frame, in the order in which they were laid out.
    pub(super) widgets: Vec<Widget>,
    /// What can be clicked in this frame, but never has the focus.
    pub(super) click_targets: Vec<Widget>,
    pub(super) focus: Focus,
    /// Where the focus was on each screen when it was left.
    left_at: HashMap<Screen, Focus>,
    /// This frame's press, until a widget has used it.
    pub(super) press: Press,
    /// Whether the last frame had a press. If not, a new screen came up by itself.
    had_press: bool,
    last_click: Option<Click>,
    /// The devices whose presses were ignored, and which have still not rested.
    restless: Vec<Option<Device>>,
    pub(super) edit: Option<field::Edit>,
    /// The field that was closed in this frame, and the text that it keeps.
    pub(super) typed: Option<(WidgetId, String)>,
    /// The click that closed a field. It waits a frame, so that the widget under it acts on the field's new text.
    pub(super) held_press: Option<Press>,
    pub(super) question: Option<OpenQuestion>,
    /// The question that was answered with yes in the last frame.
    pub(super) confirmed: Option<WidgetId>,
    /// A line about the widget that has the focus.
    pub(super) hint: Option<String>,
    pub(super) age_seconds: f32,
    idle_seconds: f32,
}

struct Click {
    place: Vec2,
    /// The widget that it was on, if that takes double clicks and its screen is still up.
    widget: Option<WidgetId>,
    age_seconds: f32,
}

impl Navigator {
    /// For how long nothing has been pressed or moved.
    pub fn idle_seconds(&self) -> f32 {
        self.idle_seconds
    }

    pub(super) fn is_last_clicked(&self, id: WidgetId) -> bool {
        self.last_click.as_ref().is_some_and(|click| click.widget == Some(id))
    }

    /// Whether somebody is pressing buttons in vain, and should be told why.
    pub(super) fn is_waiting_for_rest(&self) -> bool {
        !self.restless.is_empty()
    }

    fn enter(&mut self, screen: Screen, controls: &mut Controls) {
        let Some(left) = self.screen.replace(screen) else { return };
        self.left_at.insert(left, self.focus);
        self.focus = self.left_at.remove(&screen).filter(|_| screen.keeps_focus_after(left)).unwrap_or_default();
        (self.edit, self.held_press, self.question, self.confirmed) = (None, None, None, None);
        (self.age_seconds, self.idle_seconds) = (0.0, 0.0);
        self.widgets.clear();
        self.click_targets.clear();
        self.last_click.iter_mut().for_each(|click| click.widget = None);
        // An action button means Back on most screens, but on "Who is playing?" it takes its player out.
        let is_stale = |press: &Press| press.place.is_some() || press.control == Some(Control::Action);
        controls.drop_presses(|press| !self.had_press || is_stale(press));
        if left == Screen::Match || (left, screen) == (Screen::Pause, Screen::Results) {
            controls.wait_for_rest(if screen == Screen::Pause { PAUSE_REST_SECONDS } else { SURPRISE_REST_SECONDS });
        }
    }

    fn next_press(&mut self, screen: Screen, controls: &mut Controls, canvas: &Canvas) -> Option<Press> {
        if screen == Screen::Match {
            controls.drop_presses(|press| !pauses(press, canvas));
        } else {
            controls.spend_buttons();
        }
        if self.question.as_mut().is_some_and(OpenQuestion::take_is_new) {
            controls.drop_presses(|_| true);
        }
        if self.held_press.is_some() {
            return self.held_press.take();
        }
        self.restless.retain(|&device| controls.is_restless(device));
        while let Some(press) = controls.next_press() {
            let is_exempt = screen == Screen::Match || screen == Screen::Pause && press.is_pause_button();
            if is_exempt || !controls.is_restless(press.device) {
                return Some(press).filter(|press| press.place.is_none_or(|place| self.accept_click(place)));
            }
            if !self.restless.contains(&press.device) {
                self.restless.push(press.device);
            }
        }
        None
    }

    /// The second half of a double click counts only on the same widget as the first, and only if that wants it.
    fn accept_click(&mut self, place: Vec2) -> bool {
        let under = self.widgets.iter().chain(&self.click_targets).rfind(|widget| widget.area.contains(place));
        let widget = under.filter(|widget| widget.takes_double_click).map(|widget| widget.id);
        let first = self.last_click.as_ref().filter(|first| {
            first.age_seconds < DOUBLE_CLICK_SECONDS && first.place.distance(place) < DOUBLE_CLICK_DISTANCE
        });
        let is_accepted = first.is_none_or(|first| widget.is_some() && widget == first.widget);
        if is_accepted {
            self.last_click = Some(Click { place, widget, age_seconds: 0.0 });
        }
        is_accepted
    }
}

/// Whether `press` pauses a match. That is the only kind which the match's screen gets: the rest are play.
fn pauses(press: &Press, canvas: &Canvas) -> bool {
    let target = pause_button(canvas).inflate(14.0);
    press.is_pause_button() || matches!(press.intent, Some(Intent::Point(place)) if target.contains(place))
}

pub fn take_press(
    navigator: ResMut<Navigator>,
    mut controls: ResMut<Controls>,
    screen: Res<State<Screen>>,
    canvas: Res<Canvas>,
    time: Res<Time>,
) {
    let (navigator, seconds) = (navigator.into_inner(), time.delta_secs());
    if navigator.screen != Some(**screen) {
        navigator.enter(**screen, &mut controls);
    }
    // In the frame after a yes, the screen acts on that and on nothing else.
    let is_confirming = navigator.confirmed.is_some();
    let press = if is_confirming { None } else { navigator.next_press(**screen, &mut controls, &canvas) };
    navigator.had_press = press.is_some() || is_confirming;
    let is_idle = press.is_none() && controls.hover.is_none();
    navigator.idle_seconds = if is_idle { navigator.idle_seconds + seconds } else { 0.0 };
    navigator.age_seconds += seconds;
    // These seconds have passed since the last frame, so they came before a click of this one.
    if press.as_ref().is_none_or(|press| press.place.is_none()) {
        navigator.last_click.iter_mut().for_each(|click| click.age_seconds += seconds);
    }
    navigator.widgets.clear();
    navigator.click_targets.clear();
    navigator.press = press.unwrap_or_default();
    if let Some(question) = &mut navigator.question {
        question.take(&mut navigator.press);
    } else {
        navigator.type_press();
    }
}
