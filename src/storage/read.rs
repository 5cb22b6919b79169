//! Reading files that people give us, within limits.

use std::path::Path;

use super::{FileError, disk};
use crate::arena::Terrain;
use crate::replay::{self, Replay};

/// The largest map, scenario or settings file.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(path, &read_bytes(path, MAX_TEXT_BYTES)?)
}

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    check_length(path, bytes, MAX_TEXT_BYTES)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER) {
        Some(offset) => Err(FileError::at(path, &text, offset, "this is not UTF-8 text: save the file as UTF-8")),
        None => Ok(text.into_owned()),
    }
}

pub fn read_map(path: &Path) -> Result<Terrain, FileError> {
    let fault = |place, cause: String| FileError { place: Some(place), ..FileError::new(path, cause) };
    match read_text(path)?.parse::<Terrain>() {
        Ok(map) if map.spawns().is_empty() => Err(fault((1, 1), "the map has no spawn (S)".into())),
        Ok(map) => Ok(map),
        Err(error) => Err(fault((error.line, error.column), error.fault.to_string())),
    }
}

pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    decode_replay(path, &read_bytes(path, replay::MAX_FILE_BYTES)?)
}

pub(super) fn decode_replay(path: &Path, bytes: &[u8]) -> Result<Replay, FileError> {
    check_length(path, bytes, replay::MAX_FILE_BYTES)?;
    Replay::from_bytes(bytes).map_err(|error| FileError::new(path, error))
}

/// One byte more than `limit` at most, which shows that the file is over it.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    disk::read(path, limit + 1).map_err(|error| FileError::new(path, error))
}

fn check_length(path: &Path, bytes: &[u8], limit: u64) -> Result<(), FileError> {
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path, format!("the file is over the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}
