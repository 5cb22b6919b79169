pub mod desktop;
#[path = "../../rooms/support/namespace.rs"]
pub mod namespace;
mod rig;
mod view;

pub use namespace::{Process, isolated, succeed};
pub use rig::{Rig, SHAPES};
pub use view::{SCREENS, overlap};

use std::path::PathBuf;

use warren::storage::Folder;

/// Makes the next [`Rig`] start with the usual choices and no players, as on a first run.
pub fn forget_choices() {
    for name in ["choices.toml", "players.toml"] {
        _ = std::fs::remove_file(Folder::Settings.path().unwrap().join(name));
    }
}

/// The recordings that the game has made by itself, oldest first.
pub fn recordings() -> Vec<PathBuf> {
    Folder::Replays.list().unwrap()
}
