//! The user's files: that recording destroys none, that the library is in order, and that no change is lost.
#![cfg(target_os = "linux")]

mod documents;
mod library;
#[path = "../rooms/support/namespace.rs"]
#[allow(dead_code, reason = "only its empty home folder is needed here")]
mod namespace;
mod recording;

use warren::replay::Journal;
use warren::sim::{Inputs, MatchOptions};

/// A match that has run for `ticks`, by which its file can be told from others.
fn journal(ticks: usize) -> Journal {
    let mut options = MatchOptions::default();
    options.fill_with_bots();
    Journal::from_inputs(options.build().unwrap().into(), &vec![Inputs::default(); ticks])
}
