//! The window. It reads the match's state, and never writes it.
//!
//! Each frame goes one way: `controls` reads the devices, `show` runs the match, `view` and `screens` describe what is
//! to be seen on the [`Canvas`], and only `window` needs a display. So the rest is tested without one.
//!
//! Each module uses only those before it in this list: `frame`, `screen`, `looks`, `canvas`, `notices`, `saved`,
//! `controls`, `show`, `sound`, `phones`, `view`, `menu`, `screens`, `window`.

mod canvas;
mod controls;
mod frame;
mod looks;
mod menu;
mod notices;
// A browser cannot listen, so it has no phones.
#[cfg(not(target_family = "wasm"))]
mod phones;
mod saved;
mod screen;
mod screens;
mod show;
mod sound;
mod view;
mod window;

use bevy::prelude::*;

pub use canvas::render::plugin as renderer;
pub use canvas::{Canvas, Picture};
pub use looks::fresh_seed;
pub use notices::Notices;
pub use screen::Screen;
pub use screens::SeedSource;
pub use show::Show;
pub use sound::{Effect, Sound};
pub use view::{LastLayout, Layout};
pub use window::{WindowError, run};

use crate::online::Online;
use crate::replay::Playback;
use crate::sim::{MatchOptions, Setup};
use crate::storage::Record;
use controls::{Controls, Party};
use screens::{Draft, Venue};

const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// What the window opens on.
pub enum Start {
    Title,
    /// A match on this machine, and the options that its setup was built from.
    Play(Box<MatchOptions>, Setup, Record),
    Online(Box<Online>),
    Watch(Playback),
}

/// Adds all of the game but its display and its speaker. `app` needs time, input, states and a window.
pub fn install(app: &mut App, start: Start) {
    app.add_plugins((frame::plugin, canvas::plugin, notices::plugin, saved::plugin, controls::plugin, show::plugin));
    app.add_plugins((sound::plugin, view::plugin, menu::plugin, screens::plugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(phones::plugin);
    let (show, screen) = match start {
        Start::Title => (Show::Nothing, Screen::Title),
        Start::Play(options, setup, record) => app.world_mut().resource_scope(|world, mut party: Mut<Party>| {
            party.seat_in_order(setup.seats.iter().filter(|seat| seat.bot.is_none()).count());
            world.resource_mut::<Draft>().adopt(&options, Venue::Sofa(&party));
            (Show::couch(setup, &party, record), Screen::Match)
        }),
        Start::Online(online) => {
            let names: Vec<_> = online.peer.lobby.players().iter().map(|player| player.name.clone()).collect();
            let usual_device = app.world().resource::<Controls>().last_used;
            app.world_mut().resource_mut::<Party>().seat_named(&names, usual_device);
            (Show::Online(online), Screen::Lobby)
        }
        Start::Watch(playback) => (Show::replay(playback), Screen::Viewer),
    };
    app.insert_non_send(show).insert_state(screen);
}
