//! A replay file that grows while its match is played.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{FileError, Folder, disk, folders};
use crate::replay::{Encoder, Journal};

/// Where a match is recorded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Record {
    Off,
    /// A new file in [`Folder::Replays`], named by the time and the mode.
    #[default]
    Library,
    File(PathBuf),
}

impl Record {
    /// Makes room for a new recording: `match.replay` becomes `match.1.replay`, or the next number that is free.
    pub fn set_aside(&self) -> Result<(), FileError> {
        match self {
            Self::File(path) if disk::is_file(path) => folders::set_aside(path, "").map(drop),
            _ => Ok(()),
        }
    }
}

/// Each second goes to the operating system as it is confirmed, so a killed game loses one at most.
pub struct Recording {
    path: PathBuf,
    file: disk::Log,
    encoder: Encoder,
}

impl Recording {
    /// Creates the file, unless `record` is off, and writes what `journal` already holds.
    pub fn start(record: &Record, journal: &Journal) -> Result<Option<Self>, FileError> {
        let (path, file) = match record {
            Record::Off => return Ok(None),
            Record::File(path) => (path.clone(), disk::create(path).map_err(|error| FileError::new(path, error))?),
            Record::Library => Folder::Replays.create_dated(journal.setup().mode.name(), "replay")?,
        };
        let mut recording = Self { path, file, encoder: Encoder::default() };
        recording.catch_up(journal).map(|()| Some(recording))
    }

    /// Writes the whole seconds that `journal` has gained.
    pub fn catch_up(&mut self, journal: &Journal) -> Result<(), FileError> {
        self.file.write_all(&self.encoder.catch_up(journal)).map_err(|error| FileError::new(&self.path, error))
    }

    /// Writes the rest, and marks the file complete.
    pub fn finish(mut self, journal: &Journal) -> Result<(), FileError> {
        self.file.write_all(&self.encoder.finish(journal)).map_err(|error| FileError::new(&self.path, error))
    }
}

/// Saves a match that has already been played.
pub fn write_replay(path: &Path, journal: &Journal) -> Result<(), FileError> {
    disk::create(path).and_then(|mut file| file.write_all(&journal.to_bytes())).map_err(|it| FileError::new(path, it))
}
