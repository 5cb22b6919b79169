//! What can be wrong with a `.replay` file.

use crate::sim::SetupError;

/// Why a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It is some other kind of file.
    NotAReplay,
    /// It is from a later release.
    TooNew {
        /// Its format version.
        format: u16,
        /// Its simulation version.
        simulation: u16,
    },
    /// It is whole, but its match uses a rule, an item or the like that this release does not have.
    /// The text is the JSON reader's.
    UnknownSetup(String),
    /// It is whole, but its match does not pass this release's checks.
    InvalidSetup(SetupError),
    /// It ends before it says what was played.
    NoHeader(usize),
    /// A check value or the content is wrong.
    Damaged {
        /// Where the damaged part begins.
        byte: usize,
        /// The last tick before it.
        tick: u32,
        /// What is wrong.
        cause: Damage,
    },
    /// The inputs do not lead to the world that was recorded.
    Diverged {
        /// Where the digests first differ.
        tick: u32,
    },
}

/// How a part of a file is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the description")]
pub enum Damage {
    WrongCheckValue,
    SetupCannotBeUnpacked,
    WrongChunkLength,
    WrongTickCount,
    UnreadableInputs,
    TooLong,
    BytesAfterEnd,
}
