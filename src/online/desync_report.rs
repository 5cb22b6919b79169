//! What a machine saves about a desync: the replay that leads to it, and a note of the tick, the peer and the field.

use std::path::PathBuf;

use crate::netplay::{Desync, DesyncReport};
use crate::storage::{FileError, Folder};

/// Returns the path of the note.
pub fn save(DesyncReport { desync, players, replay }: &DesyncReport) -> Result<PathBuf, FileError> {
    let write = |extension, bytes: &[u8]| Folder::DesyncReports.write_dated("desync", extension, bytes);
    let Desync { tick, peer, field } = desync;
    let note = serde_json::json!({
        "tick": tick,
        "peer": peer,
        "players": players.to_string(),
        "field": field,
        "replay": write("replay", replay)?.file_name().map(|name| name.to_string_lossy()),
        "version": env!("CARGO_PKG_VERSION"),
        "platform": format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH),
    });
    write("json", format!("{note:#}\n").as_bytes())
}
