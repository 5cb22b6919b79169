//! What is remembered between runs.

mod progress;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use progress::Progress;
pub use settings::{Percent, Settings};

use super::notices::Notices;
use crate::storage::Document;

pub(super) fn plugin(app: &mut App) {
    load::<Settings>(app);
    load::<Progress>(app);
    app.add_plugins((settings::plugin, progress::plugin));
}

fn load<T: Document + Resource>(app: &mut App) {
    let loaded = T::load().inspect_err(|error| app.world_mut().resource_mut::<Notices>().warn(error));
    app.insert_resource(loaded.unwrap_or_default());
}
