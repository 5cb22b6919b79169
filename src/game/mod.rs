//! The window. It reads the match's state, and never writes it.
//!
//! Each frame goes one way: `controls` reads the devices, `show` runs the match, `view` and `screens` describe what is
//! to be seen on the [`Canvas`], and only `window` needs a display. So the rest is tested without one.

mod canvas;
mod controls;
mod menu;
mod notices;
mod saved;
mod screens;
mod show;
mod sound;
mod view;
mod window;
mod words;

use bevy::prelude::*;

pub use canvas::Canvas;
pub use canvas::render::plugin as renderer;
pub use screens::Screen;
pub use show::Show;
pub use sound::{Effect, Sound};
pub use window::{WindowError, run};
pub use words::fresh_seed;

use crate::replay::Playback;
use crate::session::Online;
use crate::sim::{MatchOptions, Setup};
use crate::storage::Record;
use controls::Party;
use screens::Draft;

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window opens on.
pub enum Start {
    Title,
    /// A match on this machine, and the options that its setup was built from.
    Play(Box<MatchOptions>, Setup, Record),
    Online(Box<Online>),
    Watch(Playback),
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Begin,
    Read,
    Play,
    /// To what has happened in the match.
    React,
    View,
    Screen,
    Overlay,
    End,
}

/// Adds all of the game but its display and its speaker. `app` needs time, input, states and a window.
pub fn install(app: &mut App, start: Start) {
    use Step::*;
    app.configure_sets(Update, (Begin, Read, Play, React, View, Screen, Overlay, End).chain());
    app.add_plugins((canvas::plugin, notices::plugin, saved::plugin, controls::plugin, show::plugin, sound::plugin));
    app.add_plugins((view::plugin, menu::plugin, screens::plugin));
    let (show, screen) = match start {
        Start::Title => (Show::Nothing, screens::Screen::Title),
        Start::Play(options, setup, record) => {
            let people = setup.seats.iter().filter(|seat| seat.bot.is_none()).count();
            app.insert_resource(Party::of(people)).insert_resource(Draft::from(*options));
            (Show::couch(setup, record), screens::Screen::Match)
        }
        Start::Online(online) => (Show::Online(online), screens::Screen::Lobby),
        Start::Watch(playback) => (Show::replay(playback), screens::Screen::Viewer),
    };
    app.insert_non_send(show).insert_state(screen);
}
