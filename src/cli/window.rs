//! The commands that open the window.

use std::path::Path;

use super::Failure;
use super::match_args::MatchArguments;

pub fn title() -> Result<(), Failure> {
    Err(no_window())
}

pub fn play(_: &MatchArguments) -> Result<(), Failure> {
    Err(no_window())
}

pub fn watch(_: &Path) -> Result<(), Failure> {
    Err(no_window())
}

fn no_window() -> Failure {
    Failure::WrongCall("this build has no window: see `warren --help` for what it can do".into())
}
#[cfg(feature = "net")]
pub fn online(_: crate::session::Online) -> Result<(), Failure> {
    Err(no_window())
}
