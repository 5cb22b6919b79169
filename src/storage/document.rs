//! Versioned TOML files, such as the settings. What cannot be understood is never written over.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::InFile;
use super::folders::set_aside;
use super::read::decode;
use super::{FileError, Folder, MAX_TEXT_BYTES, disk};

/// Why a document was not read or written.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DocumentError {
    /// The file was damaged, and has been renamed to `aside`.
    SetAside {
        fault: FileError,
        aside: PathBuf,
    },
    /// The file is from a later release, and is left alone.
    Newer(PathBuf),
    Disk(#[from] FileError),
}

/// A value that is kept in a file of its own.
pub trait Document: Default + Serialize + DeserializeOwned {
    const FOLDER: Folder;
    const NAME: &str;
    /// Raised with every new key, since an older release takes a key that it does not know for damage.
    const VERSION: u32;

    /// What is stored, or the default if nothing is. A damaged file is set aside.
    fn load() -> Result<Self, DocumentError> {
        let folder = Self::FOLDER.path().map_err(|error| Self::FOLDER.fault(error))?;
        disk::with_lock(&folder, || read(&folder))
    }

    /// Changes what is stored now, which another window may have written. If that was damaged, the change is made to
    /// the default, and saved all the same.
    fn update(change: impl FnOnce(&mut Self)) -> Result<(), DocumentError> {
        let folder = Self::FOLDER.create().map_err(|error| Self::FOLDER.fault(error))?;
        // Without the lock, two windows could both read the old file, and the second write would undo the first.
        disk::with_lock(&folder, || {
            let (mut document, outcome) = match read(&folder) {
                Ok(document) => (document, Ok(())),
                Err(error @ DocumentError::SetAside { .. }) => (Self::default(), Err(error)),
                Err(error) => return Err(error),
            };
            change(&mut document);
            Self::FOLDER.write(Self::NAME, document.to_text().as_bytes())?;
            outcome
        })
    }

    /// The document in a file's `bytes`, or none if they are from a newer release.
    fn parse(path: &Path, bytes: &[u8]) -> Result<Option<Self>, FileError> {
        let text = decode(path, bytes)?;
        let fault = |error| FileError::in_toml(path, &text, &error);
        let mut table = toml::de::DeTable::parse(&text).map_err(fault)?;
        let version = table.get_mut().remove("version").map(toml::de::ValueDeserializer::from);
        let version: Option<u32> = version.map(serde::Deserialize::deserialize).transpose().map_err(fault)?;
        if version > Some(Self::VERSION) {
            return Ok(None);
        }
        Self::deserialize(toml::de::Deserializer::from(table)).map(Some).map_err(fault)
    }

    /// The text of its file.
    fn to_text(&self) -> String {
        format!("version = {}\n{}", Self::VERSION, toml::to_string(self).expect("a document is plain data"))
    }
}

/// [`Document::load`], for a caller that holds the lock on `folder`.
fn read<T: Document>(folder: &Path) -> Result<T, DocumentError> {
    let path = folder.join(T::NAME);
    let bytes = match disk::read(&path, MAX_TEXT_BYTES + 1).in_file(&path) {
        Err(error) if error.is_missing() => return Ok(T::default()),
        read => read?,
    };
    match T::parse(&path, &bytes) {
        Ok(document) => document.ok_or(DocumentError::Newer(path)),
        Err(fault) => Err(DocumentError::SetAside { fault, aside: set_aside(&path, "damaged-")? }),
    }
}
