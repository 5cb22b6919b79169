//! The few operations on files that the rest of `storage` is built from. Nothing else in the game touches the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The folders for settings and for data.
pub fn homes() -> io::Result<(PathBuf, PathBuf)> {
    let folders = ProjectDirs::from("", "", "warren").ok_or_else(|| io::Error::other("there is no home folder"))?;
    Ok((folders.config_dir().to_owned(), folders.data_dir().to_owned()))
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// What is in `folder`, in any order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// The first `most` bytes of a file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// Afterwards the file has all of `bytes`, or is as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file that is a link, as into a folder of dot-files, stays one.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// A file that grows at its end.
pub type Log = File;

/// An empty file, in place of any that is there.
pub fn create(path: &Path) -> io::Result<Log> {
    File::create(path)
}

/// An empty file, unless the name is taken.
pub fn create_new(path: &Path) -> io::Result<Log> {
    File::create_new(path)
}
