//! The user's files: where they live, and reading and writing them with errors that name the place.

mod disk;
mod document;
mod error;
mod folders;
mod read;
mod recording;

pub use document::{Document, DocumentError};
pub use error::FileError;
pub use folders::{Folder, date_of};
pub use read::{MAX_TEXT_BYTES, read_map, read_replay, read_text};
pub use recording::{Record, Recording};
