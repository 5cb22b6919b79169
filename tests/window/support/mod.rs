pub mod desktop;
#[path = "../../rooms/support/namespace.rs"]
mod namespace;
mod rig;

pub use namespace::{Process, isolated, succeed};
pub use rig::Rig;

use std::path::PathBuf;

use warren::storage::Folder;

/// The recordings that the game has made by itself, oldest first.
pub fn recordings() -> Vec<PathBuf> {
    Folder::Replays.list().unwrap()
}
