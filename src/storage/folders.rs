//! The platform's folders for Warren's files.

use std::io;
use std::path::{Path, PathBuf};

use super::error::InFile;
use super::{FileError, dates, disk, read};

/// One kind of the user's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Settings,
    /// Progress, and the folders below.
    Data,
    Replays,
    Maps,
    DesyncReports,
    /// What proves, after a crash, that a seat in a room is this machine's.
    Tickets,
}

impl Folder {
    /// Where it is. It may not exist yet.
    pub fn path(self) -> io::Result<PathBuf> {
        let (settings, data) = disk::homes()?;
        Ok(match self {
            Self::Settings => settings,
            Self::Data => data,
            Self::Replays => data.join("replays"),
            Self::Maps => data.join("maps"),
            Self::DesyncReports => data.join("desyncs"),
            Self::Tickets => data.join("tickets"),
        })
    }

    /// Where it is, having made it if need be.
    pub fn create(self) -> io::Result<PathBuf> {
        let path = self.path()?;
        disk::create_folder(&path).map(|()| path)
    }

    /// What is in it, sorted by name and without hidden files. A folder that does not exist is empty.
    pub fn list(self) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = match self.path().and_then(|folder| disk::list(&folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|error| self.fault(error))?,
        };
        paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
        paths.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        Ok(paths)
    }

    /// The text of the file called `name`.
    pub fn read_text(self, name: &str) -> Result<String, FileError> {
        read::read_text(&self.path().map_err(|error| self.fault(error))?.join(name))
    }

    /// Writes the file called `name`, wholly or not at all, and tells where it is.
    pub fn write(self, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        let path = self.create().map_err(|error| self.fault(error))?.join(name);
        disk::replace(&path, bytes).in_file(&path).map(|()| path)
    }

    /// Writes a new file that is named by the time and `label`, and tells where it is.
    pub fn write_dated(self, label: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        self.start_dated(label, extension, bytes).map(|(path, _)| path)
    }

    /// As [`Folder::write_dated`], for a file that will grow.
    pub(super) fn start_dated(
        self,
        label: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<(PathBuf, disk::Log), FileError> {
        let folder = self.create().map_err(|error| self.fault(error))?;
        let stem = format!("{}_{label}", dates::now_for_name());
        let name = |copy| match copy {
            1 => folder.join(format!("{stem}.{extension}")),
            _ => folder.join(format!("{stem}_{copy}.{extension}")),
        };
        let (path, log) = with_free_name(name, |path| disk::Log::create(path, bytes));
        log.in_file(&path).map(|log| (path, log))
    }

    pub(super) fn fault(self, error: io::Error) -> FileError {
        FileError::new(&self.path().unwrap_or_default(), error)
    }
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    disk::remove(path).in_file(path)
}

/// Renames `match.replay` to `match.1.replay`, or the next number that is free, with `label` before the number.
pub(super) fn set_aside(path: &Path, label: &str) -> Result<PathBuf, FileError> {
    let extension = path.extension().unwrap_or("replay".as_ref()).display();
    let name = |number| path.with_extension(format!("{label}{number}.{extension}"));
    let (aside, renamed) = with_free_name(name, |aside| disk::rename(path, aside));
    renamed.in_file(path).map(|()| aside)
}

/// Calls `make` with `name(1)`, `name(2)` and so on, until it does not answer that the name is taken.
fn with_free_name<T>(name: impl Fn(u64) -> PathBuf, make: impl Fn(&Path) -> io::Result<T>) -> (PathBuf, io::Result<T>) {
    let attempt = |path: PathBuf| match make(&path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => None,
        outcome => Some((path, outcome)),
    };
    (1..).map(name).find_map(attempt).expect("a folder has fewer files than there are numbers")
}
