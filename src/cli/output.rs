//! Printing that does not panic when a pipe closes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use indicatif::ProgressBar;
use serde::Serialize;

/// Standard output, for results.
pub fn results() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A line on standard error, for progress and errors. If that is closed there is nobody to tell.
///
/// It may quote a file or a peer, so what would steer the terminal is replaced.
pub fn note(text: impl Display) {
    let text = text.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}");
    _ = writeln!(io::stderr(), "{text}");
}

/// A bar on standard error, shown only if that is a terminal.
pub fn progress(length: usize) -> ProgressBar {
    ProgressBar::new(length as u64).with_finish(indicatif::ProgressFinish::AndClear)
}
