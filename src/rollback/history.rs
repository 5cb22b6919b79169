//! The one resource that is rolled back: the newest state, and the states and inputs of the frames before it.

use std::sync::Arc;

use bevy::ecs::resource::Resource;

use super::events::EventFilter;
use crate::sim::{self, Inputs, Setup, State};

/// The most ticks that are played ahead of the confirmed ones, and so the deepest rollback. It covers a round trip of
/// 400 ms with no stall.
pub const PREDICTION_FRAMES: usize = 20;
const KEPT_FRAMES: usize = PREDICTION_FRAMES + 4;

/// Frames count from the last [`StateHistory::restart`], as GGRS counts them from the start of a session.
#[derive(Resource)]
pub struct StateHistory {
    setup: Arc<Setup>,
    state: Box<State>,
    frame: usize,
    /// A ring buffer of the state before each frame, indexed by frame modulo [`KEPT_FRAMES`].
    snapshots: Vec<State>,
    /// A ring buffer of each frame's inputs, with the bots' decisions filled in.
    inputs: [Inputs; KEPT_FRAMES],
    /// The state stops changing at this tick, as it does once the match is over. Frames are still counted.
    pub last_tick: u32,
    pub events: EventFilter,
    /// Ticks at which the state is damaged on purpose, to prove that the desync checks fire.
    pub corrupt_ticks: Vec<u32>,
    corruptions: u16,
}

impl StateHistory {
    pub fn new(setup: Arc<Setup>, state: &State) -> Self {
        Self {
            setup,
            state: Box::new(*state),
            frame: 0,
            snapshots: vec![*state; KEPT_FRAMES],
            inputs: [Inputs::default(); KEPT_FRAMES],
            last_tick: crate::replay::MAX_TICKS,
            events: EventFilter::default(),
            corrupt_ticks: Vec::new(),
            corruptions: 0,
        }
    }

    /// Makes `state` that of frame 0.
    pub fn restart(&mut self, state: &State) {
        *self.state = *state;
        self.frame = 0;
        self.snapshots[KEPT_FRAMES - 1] = *state;
        self.events.rewind(state.tick);
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn previous(&self) -> &State {
        &self.snapshots[(self.frame + KEPT_FRAMES - 1) % KEPT_FRAMES]
    }

    /// How many frames have been simulated.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The inputs of a recent frame, with the bots' decisions, and the state that they led to.
    pub fn outcome_of(&self, frame: usize) -> (Inputs, &State) {
        let after = if frame + 1 == self.frame { &self.state } else { &self.snapshots[(frame + 1) % KEPT_FRAMES] };
        (self.inputs[frame % KEPT_FRAMES], after)
    }

    pub fn save(&mut self) {
        self.snapshots[self.frame % KEPT_FRAMES] = *self.state;
    }

    pub fn load(&mut self, frame: usize) {
        self.frame = frame;
        *self.state = self.snapshots[frame % KEPT_FRAMES];
        self.events.rewind(self.state.tick);
    }

    /// Simulates a frame, with bots deciding for the seats on autopilot.
    pub fn advance(&mut self, inputs: Inputs) {
        self.play_back(sim::resolve(&self.state, &self.setup, inputs));
    }

    /// Simulates a frame whose inputs already have the bots' decisions in them.
    pub fn play_back(&mut self, resolved: Inputs) {
        self.inputs[self.frame % KEPT_FRAMES] = resolved;
        self.frame += 1;
        if self.state.is_over() || self.state.tick >= self.last_tick {
            return;
        }
        let tick = self.state.tick + 1;
        sim::apply(&mut self.state, &self.setup, resolved, &mut |event| self.events.offer(tick, event));
        if self.corrupt_ticks.contains(&tick) {
            // A sync test compares two runs of one tick, so the damage has to differ each time for it to be noticed.
            self.corruptions = self.corruptions % 100 + 1;
            self.state.wins[0] = self.state.wins[0].wrapping_add(self.corruptions);
        }
    }
}
