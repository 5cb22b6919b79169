//! What is wrong with a file, and where in it. The sentences are in `words::files`.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Any typed error: the system's, a [`FileFault`], or one from whichever layer understands the file's content.
pub type FileCause = Box<dyn Error + Send + Sync>;

/// Prints as `path:line:column: cause`, which editors can follow.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: Arc<dyn Error + Send + Sync>,
}

/// The causes that `storage` finds by itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileFault {
    NoHomeFolder,
    TooLarge {
        limit_bytes: u64,
    },
    NotUtf8,
    Toml(Box<toml::de::Error>),
    NoSpawn,
    /// A recording was to go where there is some other kind of file.
    WouldBeDestroyed,
    /// Another tab deleted a replay that this one was still recording.
    DeletedElsewhere,
    BrowserStorageFull,
    BrowserStorageForbidden,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, cause: impl Into<FileCause>) -> Self {
        Self { path: path.to_owned(), place: None, cause: cause.into().into() }
    }

    /// A fault that the TOML reader found in `text`.
    pub fn in_toml(path: &Path, text: &str, error: &toml::de::Error) -> Self {
        let offset = error.span().map_or(0, |span| span.start);
        Self::new(path, FileFault::Toml(error.clone().into())).at_offset(text, offset)
    }

    /// The same fault, at a `line` and `column` that count from 1.
    pub fn at_place(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    /// The same fault, at byte `offset` of the file's `text`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.at_place(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    /// The cause, if it is a `T` or an [`io::Error`] that wraps one.
    pub fn cause_as<T: Error + 'static>(&self) -> Option<&T> {
        self.cause.downcast_ref().or_else(|| self.cause.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref())
    }

    /// Whether the trouble is that there is no such file.
    pub fn is_missing(&self) -> bool {
        self.cause_as::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
    }
}

/// A cause of any type can only be compared by what it says.
impl PartialEq for FileError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for FileError {}

/// Adds a file's path to the error of an operation on it.
pub(super) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: Into<FileCause>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(path, cause))
    }
}
