//! The platform's folders for Warren's files.

use std::io;
use std::path::{Path, PathBuf};

use super::{FileError, disk, read};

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

    /// What is in it, by name, but for hidden files. A folder that does not exist is empty.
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
        disk::replace(&path, bytes).map_err(|error| FileError::new(&path, error)).map(|()| path)
    }

    /// A new file whose name begins with the local time, so that names sort by age.
    pub fn create_dated(self, label: &str, extension: &str) -> Result<(PathBuf, disk::Log), FileError> {
        let folder = self.create().map_err(|error| self.fault(error))?;
        let stem = format!("{}_{label}", jiff::ZonedDateTime::now().strftime(DATE_IN_NAME));
        let mut path = folder.join(format!("{stem}.{extension}"));
        for copy in 2.. {
            match disk::create_new(&path) {
                Ok(file) => return Ok((path, file)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(FileError::new(&path, error)),
            }
            path = folder.join(format!("{stem}_{copy}.{extension}"));
        }
        unreachable!("a folder has fewer files than there are numbers")
    }

    pub(super) fn fault(self, error: io::Error) -> FileError {
        FileError::new(&self.path().unwrap_or_default(), error)
    }
}

const DATE_IN_NAME: &str = "%Y-%m-%d_%H-%M-%S";

/// When [`Folder::create_dated`] made a file.
pub fn date_of(path: &Path) -> Option<jiff::civil::DateTime> {
    let (parts, _) =
        jiff::fmt::strtime::BrokenDownTime::parse_prefix(DATE_IN_NAME, path.file_name()?.to_str()?).ok()?;
    parts.to_datetime().ok()
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    disk::remove(path).map_err(|error| FileError::new(path, error))
}

/// Renames `match.replay` to `match.1.replay`, or the next number that is free, with `label` before the number.
pub(super) fn set_aside(path: &Path, label: &str) -> Result<PathBuf, FileError> {
    let extension = path.extension().unwrap_or("replay".as_ref()).display();
    let mut names = (1u64..).map(|number| path.with_extension(format!("{label}{number}.{extension}")));
    let aside = names.find(|name| !disk::is_file(name)).unwrap_or_default();
    disk::rename(path, &aside).map_err(|error| FileError::new(path, error)).map(|()| aside)
}
