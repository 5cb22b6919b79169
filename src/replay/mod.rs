//! A match as its [`Setup`] plus the log of its inputs: keeping it, its file format, and playing it back.
//!
//! ```
//! use warren::replay::{Journal, Playback, Replay};
//! use warren::sim::{Inputs, MatchOptions, resolve};
//!
//! let mut options = MatchOptions::default();
//! options.fill_with_bots();
//! let mut journal = Journal::new(options.build()?.into());
//! for _ in 0..600 {
//!     journal.push(resolve(journal.state(), journal.setup(), Inputs::AUTOPILOT));
//! }
//!
//! let mut playback = Playback::open(Replay::from_bytes(&journal.to_bytes())?)?;
//! playback.seek(600);
//! assert_eq!(playback.state().checksum(), journal.state().checksum());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]
#![warn(missing_docs)]

pub mod changes;
mod digest;
mod error;
mod format;
mod journal;
mod playback;

use std::sync::Arc;

pub use digest::digest;
pub use error::{Damage, ReplayError};
pub use format::{Encoder, FORMAT_VERSION, MAX_FILE_BYTES, SIMULATION_VERSION};
pub use journal::Journal;
pub use playback::{Mark, Playback};

use crate::sim::{Event, Inputs, Setup, State, TICKS_PER_SECOND, apply};

/// The longest match: 24 hours.
pub const MAX_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
/// Ticks between digests, and in a chunk of the file.
const CHUNK_TICKS: usize = TICKS_PER_SECOND as usize;

/// A match that was read from a file.
#[derive(Clone, Debug)]
pub struct Replay {
    /// What was played.
    pub setup: Arc<Setup>,
    /// The resolved inputs of each tick.
    pub inputs: Vec<Inputs>,
    /// False if the recording was cut short.
    pub complete: bool,
    /// The digest after each chunk of `inputs`.
    digests: Vec<u32>,
}

/// The first thing in which two replays differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// They are of different matches.
    Setup,
    /// Their inputs differ on this tick.
    Inputs(u32),
    /// Their inputs agree, but the worlds that were recorded differ on this tick.
    World(u32),
}

impl Replay {
    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// Plays it to the end, checking each digest, and returns the last state.
    pub fn verify(&self) -> Result<State, ReplayError> {
        self.check(State::new(&self.setup), |state, inputs| {
            apply(state, &self.setup, inputs, &mut |_| {});
            Ok(())
        })
    }

    /// Like [`Replay::verify`], and calls `visit` with each state from tick 0 on and the events that led to it.
    pub fn play<E>(&self, mut visit: impl FnMut(&State, &[Event]) -> Result<(), E>) -> Result<State, E>
    where
        E: From<ReplayError>,
    {
        let (start, mut events) = (State::new(&self.setup), Vec::new());
        visit(&start, &events)?;
        self.check(start, |state, inputs| {
            events.clear();
            apply(state, &self.setup, inputs, &mut |event| events.push(event));
            visit(state, &events)
        })
    }

    fn check<E>(&self, mut state: State, mut step: impl FnMut(&mut State, Inputs) -> Result<(), E>) -> Result<State, E>
    where
        E: From<ReplayError>,
    {
        for (chunk, &recorded) in self.inputs.chunks(CHUNK_TICKS).zip(&self.digests) {
            chunk.iter().try_for_each(|&inputs| step(&mut state, inputs))?;
            if digest(&state) != recorded {
                return Err(ReplayError::Diverged { tick: state.tick }.into());
            }
        }
        Ok(state)
    }

    /// Compares the ticks that both have.
    pub fn first_difference(&self, other: &Self) -> Option<Difference> {
        if self.setup != other.setup {
            return Some(Difference::Setup);
        }
        let inputs = self.inputs.iter().zip(&other.inputs).position(|(ours, theirs)| ours != theirs);
        let inputs = inputs.map(|index| index as u32 + 1);
        let world = self.checkpoints().zip(other.checkpoints()).find_map(|((tick, ours), (their_tick, theirs))| {
            (tick == their_tick && ours != theirs && inputs.is_none_or(|differing| tick < differing)).then_some(tick)
        });
        world.map(Difference::World).or(inputs.map(Difference::Inputs))
    }

    /// Each recorded digest, after its tick.
    fn checkpoints(&self) -> impl Iterator<Item = (u32, u32)> {
        (1..).map(|chunk| self.ticks().min(chunk * CHUNK_TICKS as u32)).zip(self.digests.iter().copied())
    }
}
