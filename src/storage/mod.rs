//! The user's files: where they live, and reading and writing them with errors that name the place.
//!
//! Nothing here destroys a file that it cannot make again. An older replay or a damaged document is renamed, and only
//! [`delete`] deletes.

mod dates;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod disk;
mod document;
mod error;
mod folders;
mod read;
mod recording;
mod rule_table;

pub use dates::date_of;
#[cfg(target_family = "wasm")]
pub use disk::{choose_replay, chosen_replay, download, fetch_bundled};
pub use document::{Document, DocumentError};
pub use error::{FileCause, FileError, FileFault};
pub use folders::{Folder, delete};
pub use read::{MAX_TEXT_BYTES, read_map, read_replay, read_text};
#[cfg(not(target_family = "wasm"))]
pub use recording::check_recordable;
pub use recording::{Record, Recording, list_replays, write_replay};
pub(crate) use rule_table::rule_settings;
