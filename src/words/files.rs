//! What can be wrong with a file or a folder.

use super::{say, worded};
use crate::storage::{DocumentError, FileError, FileFault};

// This is the form that editors follow, so it is the same in every language.
worded!(FileError, |FileError { path, place, cause }| match place {
    Some((line, column)) => format!("{}:{line}:{column}: {cause}", path.display()),
    None => format!("{}: {cause}", path.display()),
});

worded!(FileFault, |fault| match fault {
    FileFault::NoHomeFolder => say!(file_no_home_folder),
    FileFault::TooLarge { limit_bytes } => say!(file_too_large, mebibytes = limit_bytes >> 20),
    FileFault::NotUtf8 => say!(file_not_utf8),
    FileFault::Toml(error) => error.message().trim_end().to_owned(),
    FileFault::NoSpawn => say!(file_no_spawn),
    FileFault::WouldBeDestroyed => say!(file_would_be_destroyed),
    FileFault::DeletedElsewhere => say!(file_deleted_elsewhere),
    FileFault::BrowserStorageFull => say!(file_browser_storage_full),
    FileFault::BrowserStorageForbidden => say!(file_browser_storage_forbidden),
});

worded!(DocumentError, |error| match error {
    DocumentError::SetAside { fault, aside } => {
        say!(document_set_aside, aside = aside.display().to_string(), fault = fault.to_string())
    }
    DocumentError::Newer(path) => say!(document_newer, path = path.display().to_string()),
    DocumentError::Disk(fault) => say!(document_not_saved, fault = fault.to_string()),
});
