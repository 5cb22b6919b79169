//! What is wrong with a file, and where in it.

use std::fmt;
use std::path::{Path, PathBuf};

/// Prints as `path:line:column: cause`, which editors can follow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), place: None, cause: cause.to_string() }
    }

    /// A fault at byte `offset` of the file's `text`.
    pub fn at(path: &Path, text: &str, offset: usize, cause: impl ToString) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let place = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { place: Some(place), ..Self::new(path, cause) }
    }

    /// A fault that the TOML reader found in `text`.
    pub fn in_toml(path: &Path, text: &str, error: &toml::de::Error) -> Self {
        Self::at(path, text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}
