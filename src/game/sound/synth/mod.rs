//! Every sound in the game, computed as mono samples, so that no audio files are shipped.

mod effects;
mod instruments;
mod mix;
mod notation;
mod score;
#[cfg(test)]
mod tests;
mod tunes;
mod voice;

pub use effects::Effect;
pub use tunes::Tune;

/// Samples a second. The oscillators reach 20 kHz, and would alias at a lower rate.
pub const SAMPLE_RATE: u32 = 44_100;
