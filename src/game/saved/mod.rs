//! What is remembered between runs: the settings, the players, the choices in the menus, and progress in Maze.

mod bindings;
mod choices;
mod players;
mod progress;
mod saver;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use bindings::{Binding, Bindings, Control, KEY_SETS, PADS};
pub use choices::{BotChoice, Choices, GameChoice, MapChoice};
pub use players::{Players, Profile};
pub use progress::{MazeProgress, RunReport, RunScore};
pub use saver::Saver;
pub use settings::{Percent, Settings};

use super::notices::Notices;
use crate::storage::Document;

pub(super) fn plugin(app: &mut App) {
    let (settings, progress) = (load::<Settings>(app), load::<MazeProgress>(app));
    app.insert_resource(settings).insert_resource(progress).add_systems(PostUpdate, save_settings);
}

/// What is stored, or else the default, with a warning that says why.
pub fn load<T: Document>(app: &mut App) -> T {
    T::load().inspect_err(|error| app.world_mut().resource_mut::<Notices>().warn(error)).unwrap_or_default()
}

fn save_settings(settings: Res<Settings>, mut notices: ResMut<Notices>, mut saver: Local<Option<Saver<Settings>>>) {
    notices.check(saver.get_or_insert_with(|| Saver::new(&*settings)).save(&settings));
}
