//! The secret behind a seat, kept on disk so that a game that was killed can have the seat back.
//!
//! A ticket is a file that only its owner can read, named after a hash of the room's link. It holds the secret, and one
//! more byte if its game left cleanly. A running game locks the file, so that copies of the game which share a home
//! folder each get their own. Each link has its own secrets, so that one server cannot learn those used with another.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::storage::Folder;
use crate::transport::signalling::{RoomLink, Secret, sign};

const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const SECRET_BYTES: u64 = size_of::<Secret>() as u64;
const HOST_SUFFIX: &str = ".host";
const GUEST_SUFFIX: &str = ".guest";

pub struct Ticket {
    file: File,
    path: PathBuf,
    secret: Secret,
    is_new: bool,
}

impl Ticket {
    /// Takes a ticket for `link` that no running game holds, or else makes one. It prefers one that was left by a
    /// crash, then one of the same role, and then the newest.
    pub fn claim(link: &RoomLink, is_host: bool) -> io::Result<Self> {
        let folder = Folder::Tickets.create()?;
        let prefix: String = sign(b"ticket", &link.to_string())[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let mut found = Vec::new();
        for entry in fs::read_dir(&folder)?.flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let was_host = name.ends_with(HOST_SUFFIX);
            if !was_host && !name.ends_with(GUEST_SUFFIX) {
                continue;
            }
            let Ok((length, used_at)) = entry.metadata().and_then(|it| Ok((it.len(), it.modified()?))) else {
                continue;
            };
            if used_at.elapsed().is_ok_and(|age| age > KEPT_FOR) {
                _ = open_locked(&path).and_then(|_unused| fs::remove_file(&path));
            // A host's ticket can be used to join, but a guest's cannot be used to host. The server would know its
            // machine, and let it into the room instead of saying that the code is taken.
            } else if name.starts_with(&prefix) && length >= SECRET_BYTES && (was_host || !is_host) {
                let has_left = length > SECRET_BYTES;
                found.push((has_left, was_host != is_host, Reverse(used_at), path));
            }
        }
        found.sort();
        if let Some(ticket) = found.into_iter().find_map(|(.., path)| Self::resume(path).ok()) {
            return Ok(ticket);
        }
        let (mut file, path) = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(if is_host { HOST_SUFFIX } else { GUEST_SUFFIX })
            .tempfile_in(folder)?
            .keep()?;
        // No other game can take it before this lock, since they skip files that are too short to hold a secret.
        file.try_lock()?;
        let secret = Secret::random();
        file.write_all(&secret.0)?;
        Ok(Self { file, path, secret, is_new: true })
    }

    fn resume(path: PathBuf) -> io::Result<Self> {
        let mut file = open_locked(&path)?;
        let mut secret = Secret(Default::default());
        file.read_exact(&mut secret.0)?;
        file.set_len(SECRET_BYTES)?;
        file.set_modified(SystemTime::now())?;
        Ok(Self { file, path, secret, is_new: false })
    }

    pub fn secret(&self) -> Secret {
        self.secret
    }

    /// Marks the ticket as left cleanly. A new ticket that never got into the room is deleted instead.
    pub fn hand_in(&mut self, has_entered: bool) -> io::Result<()> {
        match (has_entered, self.is_new) {
            (true, _) => self.file.write_all(b"\n"),
            (false, true) => fs::remove_file(&self.path),
            (false, false) => Ok(()),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        // Closing the file would not free the lock while a child process that is just starting has a copy of it.
        _ = self.file.unlock();
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).open(path)?;
    file.try_lock()?;
    Ok(file)
}
