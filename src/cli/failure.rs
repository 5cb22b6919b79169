//! How a command fails, and the exit status of each way.

use std::io;
use std::process::ExitCode;

use super::output::note;
use crate::replay::ReplayError;
use crate::storage::FileError;
use crate::words::say;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Exit status 2.
    #[error("{0}")]
    WrongCall(String),
    /// A check failed, or the work could not be done.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        // A reader that has seen enough, such as `head`, is no failure.
        if matches!(&self, Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        note(say!(command_failed, cause = self.to_string()));
        ExitCode::from(if matches!(self, Self::WrongCall(_)) { 2 } else { 1 })
    }
}
