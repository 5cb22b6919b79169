//! Replay files: writing one as its match is played, without destroying what was there, and listing the library.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::error::InFile;
use super::{FileError, FileFault, Folder, dates, disk, folders};
use crate::replay::{Encoder, Journal, Replay, ReplayError};

const EXTENSION: &str = "replay";
/// Enough of a file to tell whether it is a replay.
const SIGNATURE_BYTES: u64 = 8;

/// Where a match is recorded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Record {
    Off,
    /// A new file in [`Folder::Replays`], named by the time and the mode.
    #[default]
    Library,
    /// A replay that is already at this path is renamed, from `match.replay` to `match.1.replay` or the next free
    /// number. Any other file that has content is refused.
    File(PathBuf),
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
        let mut encoder = Encoder::default();
        let mut beginning = || encoder.catch_up(journal);
        let (path, file) = match record {
            Record::Off => return Ok(None),
            Record::File(path) => (path.clone(), create(path, &beginning())?),
            Record::Library => Folder::Replays.start_dated(journal.setup().mode.name(), EXTENSION, &beginning())?,
        };
        Ok(Some(Self { path, file, encoder }))
    }

    /// Writes the whole seconds that `journal` has gained.
    pub fn catch_up(&mut self, journal: &Journal) -> Result<(), FileError> {
        self.file.append(&self.encoder.catch_up(journal)).in_file(&self.path)
    }

    /// Writes the rest, and marks the file complete.
    pub fn finish(mut self, journal: &Journal) -> Result<(), FileError> {
        self.file.append(&self.encoder.finish(journal)).in_file(&self.path)
    }
}

/// Saves a match that has already been played. What is at `path` is treated as for [`Record::File`].
pub fn write_replay(path: &Path, journal: &Journal) -> Result<(), FileError> {
    create(path, &journal.to_bytes()).map(drop)
}

/// Finds out whether a match could be recorded to `path`, and changes nothing. It is for commands that record only
/// later, when a refusal would cost the players their match.
#[cfg(not(target_family = "wasm"))]
pub fn check_recordable(path: &Path) -> Result<(), FileError> {
    if disk::has_content(path) {
        ensure_replay(path)?;
    }
    disk::check_writable(path).in_file(path)
}

/// The replays in [`Folder::Replays`], newest first.
pub fn list_replays() -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Folder::Replays.list()?;
    // An empty file is what Warren 0.1.0 left when there was no room to record.
    paths.retain(|path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && disk::has_content(path)
    });
    paths.sort_by_cached_key(|path| dates::age_key(path));
    paths.reverse();
    Ok(paths)
}

/// Starts the file of a [`Record::File`] with `bytes`.
fn create(path: &Path, bytes: &[u8]) -> Result<disk::Log, FileError> {
    // This goes round more than twice only while other programs are recording to the same path.
    loop {
        match disk::Log::create(path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.in_file(path),
        }
        match ensure_replay(path).and_then(|()| folders::set_aside(&disk::follow_link(path), "")) {
            Err(error) if !error.is_missing() => return Err(error),
            _ => {}
        }
    }
}

/// A replay that is damaged, cut short or from a later release still counts as one.
fn ensure_replay(path: &Path) -> Result<(), FileError> {
    match Replay::from_bytes(&disk::read(path, SIGNATURE_BYTES).in_file(path)?) {
        Err(ReplayError::NotAReplay) => Err(FileError::new(path, FileFault::WouldBeDestroyed)),
        _ => Ok(()),
    }
}
