//! Sentences that show for a while in front of everything, and stop nothing.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;

use bevy::prelude::*;

use super::Step;
use super::canvas::{Canvas, Cut, theme};

const MAX_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, draw.in_set(Step::Overlay));
}

#[derive(Resource, Default)]
pub struct Notices(VecDeque<Notice>);

struct Notice {
    words: String,
    is_warning: bool,
    seconds_left: f32,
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
        self.0.is_empty()
    }

    fn add(&mut self, words: String, is_warning: bool) {
        self.0.retain(|notice| notice.words != words);
        if self.0.len() == MAX_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back(Notice { seconds_left: 2.0 + words.len().min(250) as f32 / 20.0, words, is_warning });
    }
}

/// Writes to standard error, where a path can be copied from.
pub fn log(words: impl Display) {
    _ = writeln!(std::io::stderr(), "{words}");
}

fn draw(mut notices: ResMut<Notices>, mut canvas: ResMut<Canvas>, time: Res<Time>) {
    let mut room = canvas.area.inflate(-6.0);
    notices.0.retain_mut(|notice| {
        let length = notice.words.chars().count() as f32 * 8.4;
        let width = (length + 40.0).min(room.width()).min(760.0);
        let height = 12.0 + 20.0 * (length / (width - 39.0)).ceil().min(5.0);
        let area = room.cut_bottom(height + 4.0).middle(width, height);
        canvas.card(area, if notice.is_warning { theme::BAD } else { theme::GOOD }, theme::NIGHT);
        canvas.write(&notice.words, area.middle(width - 20.0, height - 8.0), 15.0).wrap();
        notice.seconds_left -= time.delta_secs();
        notice.seconds_left > 0.0
    });
}
