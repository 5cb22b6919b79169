//! A replay file that grows while its match is played.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FileError, Folder};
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
        let Self::File(path) = self else { return Ok(()) };
        let free = (1..).map(|number| path.with_extension(format!("{number}.replay"))).find(|it| !it.exists());
        match free.filter(|_| path.is_file()) {
            Some(aside) => std::fs::rename(path, aside).map_err(|error| FileError::new(path, error)),
            None => Ok(()),
        }
    }
}

/// Each second goes to the operating system as it is confirmed, so a killed game loses one at most.
pub struct Recording {
    path: PathBuf,
    file: File,
    encoder: Encoder,
}

impl Recording {
    /// Creates the file, unless `record` is off, and writes what `journal` already holds.
    pub fn start(record: &Record, journal: &Journal) -> Result<Option<Self>, FileError> {
        let (path, file) = match record {
            Record::Off => return Ok(None),
            Record::File(path) => (path.clone(), File::create(path).map_err(|error| FileError::new(path, error))?),
            Record::Library => Folder::Replays.create_dated(journal.setup().mode.name(), "replay")?,
        };
        let mut recording = Self { path, file, encoder: Encoder::default() };
        recording.catch_up(journal).map(|()| Some(recording))
    }

    pub fn path(&self) -> &Path {
        &self.path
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

impl Folder {
    /// A new file whose name begins with the local time, so that names sort by age.
    pub fn create_dated(self, label: &str, extension: &str) -> Result<(PathBuf, File), FileError> {
        let folder = self.create().map_err(|error| FileError::new(&self.path().unwrap_or_default(), error))?;
        let stem = format!("{}_{label}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S"));
        let mut path = folder.join(format!("{stem}.{extension}"));
        for copy in 2.. {
            match File::create_new(&path) {
                Ok(file) => return Ok((path, file)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(FileError::new(&path, error)),
            }
            path = folder.join(format!("{stem}_{copy}.{extension}"));
        }
        unreachable!("a folder has fewer files than there are numbers")
    }
}
