//! Watching a replay: stepping, and seeking either way.

use super::{Replay, ReplayError};
use crate::sim::{Event, State, apply};

/// A moment worth marking on a timeline: a lost life, or the start or the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// When.
    pub tick: u32,
    /// What.
    pub event: Event,
}

/// A verified replay, and a place in it.
pub struct Playback {
    replay: Replay,
    keyframes: Vec<State>,
    marks: Vec<Mark>,
    state: Box<State>,
}

impl Playback {
    /// Ticks between kept states. A seek simulates fewer than this.
    pub const KEYFRAME_TICKS: u32 = 600;

    /// Plays `replay` through once, to check it and to make seeking quick. It then stands at tick 0.
    pub fn open(replay: Replay) -> Result<Self, ReplayError> {
        let (mut keyframes, mut marks) = (Vec::new(), Vec::new());
        replay.play(|state, events| {
            if state.tick.is_multiple_of(Self::KEYFRAME_TICKS) {
                keyframes.push(*state);
            }
            let is_marked =
                |it: &&Event| matches!(it, Event::Hit { .. } | Event::RoundStarted | Event::RoundDecided { .. });
            marks.extend(events.iter().filter(is_marked).map(|&event| Mark { tick: state.tick, event }));
            Ok::<_, ReplayError>(())
        })?;
        Ok(Self { state: Box::new(keyframes[0]), replay, keyframes, marks })
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The moments worth marking, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The state at the current tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes on by a tick, and tells whether there was one.
    pub fn step(&mut self, on_event: &mut dyn FnMut(Event)) -> bool {
        let inputs = self.replay.inputs.get(self.state.tick as usize);
        inputs.inspect(|&&inputs| apply(&mut self.state, &self.replay.setup, inputs, on_event)).is_some()
    }

    /// Goes to `tick`, or to the end if that is sooner.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.replay.ticks());
        let keyframe = &self.keyframes[(tick / Self::KEYFRAME_TICKS) as usize];
        if !(keyframe.tick..=tick).contains(&self.state.tick) {
            *self.state = *keyframe;
        }
        while self.state.tick < tick && self.step(&mut |_| {}) {}
    }
}
