//! The user's files: where they live, and reading and writing them with errors that name the place.

mod error;
mod folders;
mod read;
mod recording;

pub use error::FileError;
pub use folders::Folder;
pub use read::{MAX_TEXT_BYTES, read_map, read_replay, read_text};
pub use recording::{Record, Recording};
