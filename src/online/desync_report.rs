//! What a peer saves about a desync: the replay that reproduces it, and a note of the tick, the peer and the field.

use std::io::Write;
use std::path::PathBuf;

use crate::netplay::{Desync, OnlineMatch};
use crate::storage::{FileError, Folder};

/// Returns the path of the note.
pub fn save(current: &OnlineMatch, desync: &DesyncReport) -> Result<PathBuf, FileError> {
    let write = |extension, bytes: &[u8]| {
        let (path, mut file) = Folder::DesyncReports.create_dated("desync", extension)?;
        file.write_all(bytes).map_err(|error| FileError::new(&path, error)).map(|()| path)
    };
    let Desync { tick, peer, field } = desync.verdict;
    let note = serde_json::json!({
        "tick": tick,
        "peer": peer,
        "players": current.name_of(peer),
        "field": field,
        "replay": write("replay", &desync.replay)?.file_name().map(|name| name.to_string_lossy()),
        "version": env!("CARGO_PKG_VERSION"),
        "platform": format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH),
    });
    write("json", format!("{note:#}\n").as_bytes())
}

pub struct DesyncReport {
    pub verdict: Desync,
    /// This machine's log when the verdict came, as a file.
    pub replay: Vec<u8>,
}
