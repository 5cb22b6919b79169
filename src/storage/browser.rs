//! The operations of `disk.rs` on the browser's `localStorage`, and the way that files get in and out of it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use wasm_bindgen::prelude::*;

use super::error::InFile;
use super::{FileError, FileFault};
use crate::replay::{MAX_FILE_BYTES, Replay};

/// A [`Log`] grows only while this much of the storage stays free, so that settings, progress and maps always fit.
const RESERVED_BYTES: usize = 200_000;

#[wasm_bindgen(module = "/src/storage/browser.js")]
extern "C" {
    type Chosen;

    #[wasm_bindgen(catch)]
    fn load(path: &str) -> Result<Option<Vec<u8>>, js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn length_of(path: &str) -> Result<usize, js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn store(path: &str, bytes: &[u8], reserved_bytes: usize) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn forget(path: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn paths() -> Result<Vec<String>, js_sys::Error>;
    #[wasm_bindgen(catch)]
    async fn fetch_file(path: &str) -> Result<JsValue, JsValue>;
    fn save_as(name: &str, bytes: &[u8]);
    fn choose_file(extension: &str, most_bytes: u32);
    fn take_chosen() -> Option<Chosen>;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Chosen) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Chosen) -> Vec<u8>;
}

fn refusal(error: js_sys::Error) -> io::Error {
    let is_full = error.name() == "QuotaExceededError";
    io::Error::other(if is_full { FileFault::BrowserStorageFull } else { FileFault::BrowserStorageForbidden })
}

pub fn homes() -> io::Result<(PathBuf, PathBuf)> {
    Ok(("settings".into(), "data".into()))
}

/// There is nothing to make: a folder is only the start of its files' keys.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(paths().map_err(refusal)?.into_iter().map(PathBuf::from).filter(|it| it.parent() == Some(folder)).collect())
}

pub fn has_content(path: &Path) -> bool {
    length_of(&path.to_string_lossy()).is_ok_and(|length| length > 0)
}

/// `localStorage` keeps no times.
pub fn modified(_: &Path) -> Option<Timestamp> {
    None
}

/// `localStorage` has no links.
pub fn follow_link(path: &Path) -> PathBuf {
    path.to_owned()
}

pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = load(&path.to_string_lossy()).map_err(refusal)?.ok_or(ErrorKind::NotFound)?;
    bytes.truncate(most.try_into().unwrap_or(usize::MAX));
    Ok(bytes)
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    store(&path.to_string_lossy(), bytes, 0).map_err(refusal)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    ensure_vacant(to)?;
    replace(to, &read(from, u64::MAX)?)?;
    remove(from)
}

pub fn remove(path: &Path) -> io::Result<()> {
    forget(&path.to_string_lossy()).map_err(refusal)
}

/// `localStorage` has no lock. `work` does not yield, so only a write that another tab makes during it can be missed.
pub fn with_lock<T>(_: &Path, work: impl FnOnce() -> T) -> T {
    work()
}

/// A file that grows at its end. Each addition is stored at once, since a tab is closed with no warning.
///
/// The whole file is stored each time, so what another tab does to the entry can never leave a part of one.
pub struct Log {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Log {
    pub fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        ensure_vacant(path)?;
        let log = Self { path: path.to_owned(), bytes: bytes.to_vec() };
        log.store().map(|()| log)
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        if !has_content(&self.path) {
            return Err(io::Error::other(FileFault::DeletedElsewhere));
        }
        self.bytes.extend(bytes);
        self.store()
    }

    fn store(&self) -> io::Result<()> {
        store(&self.path.to_string_lossy(), &self.bytes, RESERVED_BYTES).map_err(refusal)
    }
}

fn ensure_vacant(path: &Path) -> io::Result<()> {
    if has_content(path) { Err(ErrorKind::AlreadyExists.into()) } else { Ok(()) }
}

/// Fetches a file of the web bundle, by its `path` from the page. Returns nothing if that fails or takes too long.
pub async fn fetch_bundled(path: String) -> Option<Vec<u8>> {
    Some(js_sys::Uint8Array::new(&fetch_file(&path).await.ok()?).to_vec())
}

/// Hands a stored file to the browser, to be saved among the user's own.
pub fn download(path: &Path) -> Result<(), FileError> {
    let bytes = read(path, u64::MAX).in_file(path)?;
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
