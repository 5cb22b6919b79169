//! The screens. Each is one system, which lays itself out and acts on what was pressed.

mod attract;
mod controls;
mod cup;
mod devices;
mod draft;
mod gather;
mod help;
mod invitations;
mod latecomers;
mod line_up;
mod lobby;
mod online;
mod pause;
#[cfg(not(target_family = "wasm"))]
mod phones;
mod player_card;
mod playing;
mod podium;
mod preview;
mod replays;
mod results;
mod roster;
mod rules;
mod scoreboard;
mod scores;
mod settings;
mod setup;
mod speller;
mod standings;
mod start;
mod title;
mod trouble;
mod viewer;

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

pub use draft::SeedSource;
pub(super) use draft::{Draft, Venue};

use super::frame::FrameSet;
use super::screen::Screen;
use super::show::Show;
use crate::words::say;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        draft::plugin,
        line_up::plugin,
        cup::plugin,
        standings::plugin,
        latecomers::plugin,
        pause::plugin,
    ));
    app.add_plugins((title::plugin, attract::plugin, gather::plugin, setup::plugin, rules::plugin, playing::plugin));
    app.add_plugins((results::plugin, online::plugin, lobby::plugin, replays::plugin, viewer::plugin));
    app.add_plugins((help::plugin, scores::plugin, settings::plugin, controls::plugin, trouble::plugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(phones::plugin);
}

impl Screen {
    /// Runs `system` on every frame of this screen.
    fn run<M>(self, app: &mut App, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        app.add_systems(Update, system.in_set(FrameSet::Screen).run_if(in_state(self)));
    }
}

/// Several facts on one line.
fn in_a_line(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().collect::<Vec<_>>().join(&say!(menu_separator))
}

/// Where Back leads from a screen that both the title and the pause menu can open.
fn home(show: &Show) -> Screen {
    if matches!(show, Show::Nothing) { Screen::Title } else { Screen::Pause }
}
