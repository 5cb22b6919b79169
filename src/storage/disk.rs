//! The few operations on files that the rest of `storage` is built from. `browser.rs` has the same ones.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use jiff::Timestamp;
use tempfile::NamedTempFile;

use super::FileFault;

/// The folders for settings and for data.
pub fn homes() -> io::Result<(PathBuf, PathBuf)> {
    let folders = ProjectDirs::from("", "", "warren").ok_or_else(|| io::Error::other(FileFault::NoHomeFolder))?;
    Ok((folders.config_dir().to_owned(), folders.data_dir().to_owned()))
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// What is in `folder`, in any order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Whether there is a file with at least one byte in it. A pipe or a device is not such a file.
pub fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// When the file was last written to.
pub fn modified(path: &Path) -> Option<Timestamp> {
    fs::metadata(path).and_then(|file| file.modified()).ok()?.try_into().ok()
}

/// The file that `path` leads to if it is a symbolic link, and otherwise `path`.
pub fn follow_link(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
}

/// The first `most` bytes of a file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// Afterwards the file has all of `bytes`, or is as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file that is a link, as into a folder of dot-files, stays one.
    let path = follow_link(path);
    let mut file = temporary_beside(&path)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Fails with [`ErrorKind::AlreadyExists`] if `to` is taken.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // The system's rename replaces what is at `to`, so the name is first claimed with an empty file.
    File::create_new(to)?;
    fs::rename(from, to).inspect_err(|_| _ = fs::remove_file(to))
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Runs `work` while no other Warren runs any for this `folder`. Where nothing can be locked, it runs all the same.
pub fn with_lock<T>(folder: &Path, work: impl FnOnce() -> T) -> T {
    // Unix can lock the folder itself, which leaves no extra file in it.
    let lock = if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".lock")) };
    let _held = lock.inspect(|lock| _ = lock.lock());
    work()
}

/// A file that grows at its end.
pub struct Log(File);

impl Log {
    /// Starts a file with `bytes`. Fails with [`ErrorKind::AlreadyExists`] if there is one that has content.
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        if has_content(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let is_new = !path.exists() && !path.is_symlink();
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        // Of two programs that find the file empty at the same moment, the lock lets only the first have it.
        if path.is_file() {
            _ = file.lock();
        }
        if file.seek(SeekFrom::End(0)).is_ok_and(|length| length > 0) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        // On a full disk, the start of a header would be listed as a replay that cannot be played.
        file.write_all(bytes).inspect_err(|_| _ = is_new.then(|| remove(path)))?;
        _ = file.unlock();
        Ok(Self(file))
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }
}

/// Finds out whether a [`Log`] could be made at `path` once any content there is moved away. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => temporary_beside(path).map(drop),
        Ok(_) if has_content(path) => temporary_beside(&follow_link(path)).map(drop),
        Ok(it) if it.is_file() || it.is_dir() => File::options().write(true).open(path).map(drop),
        // Opening a pipe would wait for its reader, and closing it would tell the reader that the stream has ended.
        other => other.map(drop),
    }
}

/// A hidden file in the folder of `path`, which is deleted when it is dropped.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened here, since tempfile's own errors name the temporary file, which means nothing to a player.
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |temporary| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(temporary)
    })
}
