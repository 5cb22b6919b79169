//! The user's files: where they live, and reading and writing them with errors that name the place.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod disk;
mod document;
mod error;
mod folders;
mod read;
mod recording;

#[cfg(target_family = "wasm")]
pub use disk::{choose_replay, chosen_replay, download};
pub use document::{Document, DocumentError};
pub use error::FileError;
pub use folders::{Folder, date_of, delete};
pub use read::{MAX_TEXT_BYTES, read_map, read_replay, read_text};
pub use recording::{Record, Recording, write_replay};
