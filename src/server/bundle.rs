//! Serving a page to browsers. The files are read into memory at the start, so no request can name a file outside
//! the bundle, and rebuilding the folder cannot mix old files with new.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use axum::body::Bytes;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

use super::PlainPage;
use crate::storage::FileError;

const INDEX: &str = "index.html";
const GAME: &str = "warren_bg.wasm";
/// Only these are served, so that a wrong folder gives little away.
const TYPES: [(&str, &str); 8] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css"),
    (".js", "text/javascript"),
    (".svg", "image/svg+xml"),
    ("OFL.txt", "text/plain; charset=utf-8"),
    (".otf", "font/otf"),
    (".ttf", "font/ttf"),
    (".wasm", "application/wasm"),
];
/// The content encodings, best first, each with the ending of its precompressed files.
const ENCODINGS: [(&str, &str); 3] = [("br", ".br"), ("gzip", ".gz"), ("identity", "")];

/// The files of a page, by their paths: those that `scripts/web` made, or the phones'.
#[derive(Clone)]
pub struct WebBundle(Arc<HashMap<String, Vec<EncodedFile>>>);

/// A folder lacks the game's page or its WebAssembly.
#[derive(Debug, thiserror::Error)]
pub struct NotABundle;

/// A file in one encoding.
struct EncodedFile {
    content_type: &'static str,
    encoding: &'static str,
    tag: String,
    bytes: Bytes,
}

impl EncodedFile {
    fn new(content_type: &'static str, encoding: &'static str, bytes: Bytes) -> Self {
        Self { content_type, encoding, tag: format!("\"{:016x}\"", xxhash_rust::xxh3::xxh3_64(&bytes)), bytes }
    }
}

impl WebBundle {
    /// A page from the names and the texts of its files.
    pub fn of_texts(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let encode = |(name, text): (String, String)| {
            let file = EncodedFile::new(content_type(&name)?, "identity", text.into());
            Some((name, vec![file]))
        };
        Self(Arc::new(files.into_iter().filter_map(encode).collect()))
    }

    pub fn read(folder: &Path) -> Result<Self, FileError> {
        if ![INDEX, GAME].iter().all(|name| folder.join(name).is_file()) {
            return Err(FileError::new(folder, NotABundle));
        }
        let mut files = HashMap::new();
        gather(folder, "", &mut files).map_err(|error| FileError::new(folder, error))?;
        Ok(Self(Arc::new(files)))
    }

    pub(super) fn respond(&self, path: &str, headers: &HeaderMap) -> Response {
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let accepted = header(ACCEPT_ENCODING);
        let is_accepted =
            |it: &&EncodedFile| it.encoding == "identity" || accepted.split(',').any(|word| word.trim() == it.encoding);
        // A proxy may have put anything before the file's name.
        let path = if path.ends_with('/') { "/index.html" } else { path };
        let variants = path.match_indices('/').find_map(|(slash, _)| self.0.get(&path[slash + 1..]));
        let Some(EncodedFile { content_type, encoding, tag, bytes }) =
            variants.and_then(|it| it.iter().find(is_accepted))
        else {
            return (StatusCode::NOT_FOUND, PlainPage::NotFound.to_string()).into_response();
        };
        // A browser must check its cached copy each time, since a room takes only one version of the game.
        let caching = [(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache"), (VARY, "accept-encoding")];
        if header(IF_NONE_MATCH).contains(tag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let encoding = (*encoding != "identity").then_some([(CONTENT_ENCODING, *encoding)]);
        (caching, encoding, [(CONTENT_TYPE, *content_type)], bytes.clone()).into_response()
    }
}

fn content_type(name: &str) -> Option<&'static str> {
    TYPES.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, content_type)| content_type)
}

fn gather(folder: &Path, prefix: &str, files: &mut HashMap<String, Vec<EncodedFile>>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            gather(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else if let Some(content_type) = content_type(&name) {
            let paths = ENCODINGS.map(|(encoding, ending)| (encoding, folder.join(format!("{name}{ending}"))));
            for (encoding, path) in paths.into_iter().filter(|(_, path)| path.is_file()) {
                let file = EncodedFile::new(content_type, encoding, fs::read(path)?.into());
                files.entry(format!("{prefix}{name}")).or_default().push(file);
            }
        }
    }
    Ok(())
}
