//! The operations of `disk`, on the browser's storage. And the way that files get in and out of it.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::FileError;
use crate::replay::{MAX_FILE_BYTES, Replay};

#[wasm_bindgen(module = "/src/storage/browser.js")]
extern "C" {
    type Chosen;

    #[wasm_bindgen(catch)]
    fn load(path: &str) -> Result<Option<Vec<u8>>, js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn store(path: &str, bytes: &[u8], is_appended: bool) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn forget(path: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn paths() -> Result<Vec<String>, js_sys::Error>;
    fn save_as(name: &str, bytes: &[u8]);
    fn choose_file(extension: &str, most_bytes: u32);
    fn take_chosen() -> Option<Chosen>;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Chosen) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Chosen) -> Vec<u8>;
}

fn refusal(error: js_sys::Error) -> io::Error {
    io::Error::other(match String::from(error.name()).as_str() {
        "QuotaExceededError" => "the browser's storage is full: delete some replays",
        _ => "the browser does not let this page store anything",
    })
}

pub fn homes() -> io::Result<(PathBuf, PathBuf)> {
    Ok(("settings".into(), "data".into()))
}

/// A folder is only the start of its files' names.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn is_file(path: &Path) -> bool {
    read(path, 0).is_ok()
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(paths().map_err(refusal)?.into_iter().map(PathBuf::from).filter(|it| it.parent() == Some(folder)).collect())
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = load(&path.to_string_lossy()).map_err(refusal)?.ok_or(ErrorKind::NotFound)?;
    bytes.truncate(most.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    store(&path.to_string_lossy(), bytes, false).map_err(refusal)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &read(from, u64::MAX)?)?;
    remove(from)
}

pub fn remove(path: &Path) -> io::Result<()> {
    forget(&path.to_string_lossy()).map_err(refusal)
}

/// Each write is stored at once, since a tab is closed with no warning.
pub struct Log(PathBuf);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        store(&self.0.to_string_lossy(), bytes, true).map(|()| bytes.len()).map_err(refusal)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn create(path: &Path) -> io::Result<Log> {
    replace(path, &[]).map(|()| Log(path.to_owned()))
}

pub fn create_new(path: &Path) -> io::Result<Log> {
    if is_file(path) { Err(ErrorKind::AlreadyExists.into()) } else { create(path) }
}

/// Hands a stored file to the browser, to be saved among the user's own.
pub fn download(path: &Path) -> Result<(), FileError> {
    let bytes = read(path, u64::MAX).map_err(|error| FileError::new(path, error))?;
    save_as(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    Ok(())
}

/// Opens the browser's dialog for choosing a file. The answer comes from [`chosen_replay`].
pub fn choose_replay() {
    choose_file(".replay", MAX_FILE_BYTES as u32 + 1);
}

/// The replay that was chosen since the last call, and its file's name.
pub fn chosen_replay() -> Option<(PathBuf, Result<Replay, FileError>)> {
    let file = take_chosen()?;
    let path = PathBuf::from(file.name());
    let replay = super::read::decode_replay(&path, &file.bytes());
    Some((path, replay))
}
