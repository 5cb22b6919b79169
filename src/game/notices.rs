//! Sentences that show for a while and stop nothing. They have a strip of their own, so that they cover no control.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;

use bevy::prelude::*;

use super::canvas::{Canvas, Cut, theme};
use super::frame::FrameSet;
use super::screen::Screen;

/// Far more different warnings than anybody would sit through. All of them are in the log too.
const MAX_WAITING: usize = 32;
/// A warning follows the player from screen to screen until it has been shown for this long.
const GLANCE_SECONDS: f32 = 2.0;
const NOTICE_TEXT_SIZE: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire.in_set(FrameSet::Begin));
    app.add_systems(Update, draw.after(FrameSet::Overlay).before(FrameSet::End));
}

/// The newest is shown. News that it replaces is gone for good, but a warning gets the rest of its time afterwards.
#[derive(Resource, Default)]
pub struct Notices {
    waiting: VecDeque<Notice>,
    /// Whether this frame has a place for them other than the foot of the window.
    is_placed: bool,
}

struct Notice {
    words: String,
    is_warning: bool,
    shown_seconds: f32,
    /// The screen that it goes with, once it has one.
    screen: Option<Screen>,
}

impl Notices {
    /// News, which matters only until something newer is said.
    pub fn tell(&mut self, words: impl Display) {
        self.add(words.to_string(), false);
    }

    /// Something that has gone wrong, which the player must get to read.
    pub fn warn(&mut self, words: impl Display) {
        log(&words);
        self.add(words.to_string(), true);
    }

    pub fn check(&mut self, result: Result<(), impl Display>) {
        result.unwrap_or_else(|error| self.warn(error));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// For a screen that uses the foot of the window: draws the notice now, in the first of `strips` in which it takes
    /// no more than two lines, or else the last. Returns the room that it takes.
    pub fn draw_in(&mut self, canvas: &mut Canvas, strips: &[Rect]) -> Option<Rect> {
        self.is_placed = true;
        let notice = self.waiting.back()?;
        let width = notice.width(canvas);
        let area = strips.iter().find(|strip| width < 2.0 * strip.width()).or(strips.last())?.inflate(-2.0);
        notice.draw(canvas, area);
        Some(area)
    }

    fn add(&mut self, words: String, is_warning: bool) {
        self.waiting.retain(|notice| notice.is_warning && notice.words != words);
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Notice { words, is_warning, shown_seconds: 0.0, screen: None });
    }
}

impl Notice {
    fn is_over(&self, screen: Screen) -> bool {
        let reading_seconds = GLANCE_SECONDS + self.words.len().min(250) as f32 / 20.0;
        let is_unread_warning = self.is_warning && self.shown_seconds < GLANCE_SECONDS;
        self.shown_seconds >= reading_seconds || !is_unread_warning && self.screen.is_some_and(|own| own != screen)
    }

    /// The width that holds it on one line.
    fn width(&self, canvas: &Canvas) -> f32 {
        40.0 + canvas.width_of(&self.words, NOTICE_TEXT_SIZE)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.card(area, if self.is_warning { theme::BAD } else { theme::GOOD }, theme::NIGHT);
        canvas.write(&self.words, area.middle(area.width() - 20.0, area.height() - 4.0), NOTICE_TEXT_SIZE).wrap();
    }
}

/// The height that menus leave free at the foot of the window.
pub fn foot_height(canvas: &Canvas) -> f32 {
    if canvas.is_upright() { 66.0 } else { 44.0 }
}

/// Writes to standard error, where a path can be copied from.
pub fn log(words: impl Display) {
    _ = writeln!(std::io::stderr(), "{words}");
}

fn expire(mut notices: ResMut<Notices>, screen: Res<State<Screen>>) {
    notices.waiting.retain(|notice| !notice.is_over(**screen));
}

fn draw(
    mut notices: ResMut<Notices>,
    mut canvas: ResMut<Canvas>,
    (screen, next): (Res<State<Screen>>, Res<NextState<Screen>>),
    time: Res<Time>,
) {
    let is_placed = std::mem::take(&mut notices.is_placed);
    // What is said on the way out of a screen is for the next one.
    if matches!(*next, NextState::Unchanged) {
        notices.waiting.iter_mut().for_each(|notice| notice.screen = Some(**screen));
    }
    let Some(notice) = notices.waiting.back_mut() else { return };
    notice.shown_seconds += time.delta_secs();
    if !is_placed {
        let (width, foot) = (notice.width(&canvas), { canvas.area }.cut_bottom(foot_height(&canvas)).inflate(-2.0));
        notice.draw(&mut canvas, if width < foot.width() { foot.middle(width, 34.0) } else { foot });
    }
}
