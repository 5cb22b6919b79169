//! The platform's folders for Warren's files.

use std::io;
use std::path::PathBuf;

use directories::ProjectDirs;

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
        let folders = ProjectDirs::from("", "", "warren").ok_or_else(|| io::Error::other("there is no home folder"))?;
        Ok(match self {
            Self::Settings => folders.config_dir().to_owned(),
            Self::Data => folders.data_dir().to_owned(),
            Self::Replays => folders.data_dir().join("replays"),
            Self::Maps => folders.data_dir().join("maps"),
            Self::DesyncReports => folders.data_dir().join("desyncs"),
            Self::Tickets => folders.data_dir().join("tickets"),
        })
    }

    /// Where it is, having made it if need be.
    pub fn create(self) -> io::Result<PathBuf> {
        let path = self.path()?;
        std::fs::create_dir_all(&path).map(|()| path)
    }
}
