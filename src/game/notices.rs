//! Sentences that show for a while and stop nothing. They have a strip of their own, so that they cover no control.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;

use bevy::prelude::*;

use super::canvas::{Canvas, Cut, theme};
use super::frame::FrameSet;
use super::screen::Screen;

const MAX_WAITING: usize = 3;
const NOTICE_TEXT_SIZE: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, draw.after(FrameSet::Overlay).before(FrameSet::End));
}

/// The newest is shown. The older ones get the rest of their time after it.
#[derive(Resource, Default)]
pub struct Notices {
    waiting: VecDeque<Notice>,
    /// Where they may go in this frame, if not at the foot of the window.
    strips: Vec<Rect>,
}

struct Notice {
    words: String,
    is_warning: bool,
    seconds_left: f32,
    /// The screen on which it first showed. It goes when that screen does.
    screen: Option<Screen>,
}

impl Notices {
    pub fn tell(&mut self, words: impl Display) {
        self.add(words.to_string(), false);
    }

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

    /// For a screen that uses the foot of the window: this frame's notice fills the first of `strips` in which it takes
    /// no more than two lines, or else the last.
    pub fn show_in(&mut self, strips: &[Rect]) {
        self.strips = strips.into();
    }

    fn add(&mut self, words: String, is_warning: bool) {
        self.waiting.retain(|notice| notice.words != words);
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        let seconds_left = 2.0 + words.len().min(250) as f32 / 20.0;
        self.waiting.push_back(Notice { words, is_warning, seconds_left, screen: None });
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

fn draw(
    mut notices: ResMut<Notices>,
    mut canvas: ResMut<Canvas>,
    (screen, next): (Res<State<Screen>>, Res<NextState<Screen>>),
    time: Res<Time>,
) {
    let strips = std::mem::take(&mut notices.strips);
    notices.waiting.retain(|notice| notice.seconds_left > 0.0 && notice.screen.is_none_or(|own| own == **screen));
    // What is said on the way out of a screen is for the next one.
    if matches!(*next, NextState::Unchanged) {
        notices.waiting.iter_mut().for_each(|notice| notice.screen = Some(**screen));
    }
    let Some(notice) = notices.waiting.back_mut() else { return };
    notice.seconds_left -= time.delta_secs();
    let width = 40.0 + canvas.width_of(&notice.words, NOTICE_TEXT_SIZE);
    let foot = { canvas.area }.cut_bottom(foot_height(&canvas)).inflate(-2.0);
    let area = match strips.iter().find(|strip| width < 2.0 * strip.width()).or(strips.last()) {
        Some(strip) => strip.inflate(-2.0),
        None if width < foot.width() => foot.middle(width, 34.0),
        None => foot,
    };
    canvas.card(area, if notice.is_warning { theme::BAD } else { theme::GOOD }, theme::NIGHT);
    canvas.write(&notice.words, area.middle(area.width() - 20.0, area.height() - 4.0), NOTICE_TEXT_SIZE).wrap();
}
