//! The confirmed part of a match that is being played.

use std::sync::Arc;

use super::{CHUNK_TICKS, Encoder, digest};
use crate::sim::{Inputs, Setup, State, apply};

/// A setup, the inputs that are final, and the state that they lead to. It only grows.
#[derive(Clone)]
pub struct Journal {
    setup: Arc<Setup>,
    inputs: Vec<Inputs>,
    digests: Vec<u32>,
    state: Box<State>,
}

impl Journal {
    /// A match at tick 0.
    pub fn new(setup: Arc<Setup>) -> Self {
        Self { state: Box::new(State::new(&setup)), setup, inputs: Vec::new(), digests: Vec::new() }
    }

    /// A match that has got as far as `inputs` take it.
    pub fn from_inputs(setup: Arc<Setup>, inputs: &[Inputs]) -> Self {
        let mut journal = Self::new(setup);
        inputs.iter().for_each(|&resolved| journal.push(resolved));
        journal
    }

    /// Adds a tick whose inputs are [resolved](crate::sim::resolve).
    pub fn push(&mut self, resolved: Inputs) {
        apply(&mut self.state, &self.setup, resolved, &mut |_| {});
        self.inputs.push(resolved);
        if self.inputs.len().is_multiple_of(CHUNK_TICKS) {
            self.digests.push(digest(&self.state));
        }
    }

    /// What is played.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The resolved inputs of each tick.
    pub fn inputs(&self) -> &[Inputs] {
        &self.inputs
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The state after the last tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A complete `.replay` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Encoder::default().finish(self)
    }

    pub(super) fn digests(&self) -> &[u32] {
        &self.digests
    }
}
