//! Reading files that people give us, within limits.

use std::path::Path;

use super::error::InFile;
use super::{FileError, FileFault, disk};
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
        Some(offset) => Err(FileError::new(path, FileFault::NotUtf8).at_offset(&text, offset)),
        None => Ok(text.into_owned()),
    }
}

pub fn read_map(path: &Path) -> Result<Terrain, FileError> {
    match read_text(path)?.parse::<Terrain>() {
        Ok(map) if map.spawns().is_empty() => Err(FileError::new(path, FileFault::NoSpawn).at_place(1, 1)),
        Ok(map) => Ok(map),
        Err(error) => Err(FileError::new(path, error.fault).at_place(error.line, error.column)),
    }
}

pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    decode_replay(path, &read_bytes(path, replay::MAX_FILE_BYTES)?)
}

pub(super) fn decode_replay(path: &Path, bytes: &[u8]) -> Result<Replay, FileError> {
    check_length(path, bytes, replay::MAX_FILE_BYTES)?;
    Replay::from_bytes(bytes).in_file(path)
}

/// Reads one byte more than `limit`, so that [`check_length`] can tell whether the file is over it.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    disk::read(path, limit + 1).in_file(path)
}

fn check_length(path: &Path, bytes: &[u8], limit: u64) -> Result<(), FileError> {
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path, FileFault::TooLarge { limit_bytes: limit }));
    }
    Ok(())
}
