//! A replay that is being watched.

use std::time::Duration;

use super::Scene;
use crate::replay::Playback;
use crate::rollback::TICK;
use crate::sim::{Event, State};

const SPEEDS: [(f32, &str); 7] =
    [(0.25, "¼"), (0.5, "½"), (1.0, "1"), (2.0, "2"), (4.0, "4"), (8.0, "8"), (16.0, "16")];
const USUAL_SPEED: usize = 2;
/// After a longer gap between frames, the replay does not jump to make up the time.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

pub struct Viewer {
    playback: Playback,
    previous: State,
    speed: usize,
    is_playing: bool,
    backlog: Duration,
    events: Vec<Event>,
}

impl Viewer {
    pub(super) fn new(playback: Playback) -> Self {
        let previous = *playback.state();
        Self { playback, previous, speed: USUAL_SPEED, is_playing: true, backlog: Duration::ZERO, events: Vec::new() }
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn tick(&self) -> u32 {
        self.playback.state().tick
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    /// Pauses, or plays: from the start, if it is at the end.
    pub fn toggle(&mut self) {
        self.is_playing ^= true;
        if self.is_playing && self.tick() == self.playback.replay().ticks() {
            self.seek(0);
        }
    }

    pub fn seek(&mut self, tick: u32) {
        self.playback.seek(tick);
        self.previous = *self.playback.state();
    }

    /// Pauses, and goes on or back by `ticks`.
    pub fn step(&mut self, ticks: i32) {
        self.is_playing = false;
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let blend = if self.is_playing { self.backlog.div_duration_f32(TICK) } else { 1.0 };
        Scene { setup: &self.playback.replay().setup, state: self.playback.state(), previous: &self.previous, blend }
    }

    /// Returns how much of the match's time that was.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Duration {
        if !self.is_playing {
            return if self.playback.state().is_over() { elapsed } else { Duration::ZERO };
        }
        let shown = elapsed.min(LONGEST_FRAME).mul_f32(SPEEDS[self.speed].0);
        self.backlog += shown;
        while let Some(rest) = self.backlog.checked_sub(TICK) {
            (self.backlog, self.previous) = (rest, *self.playback.state());
            self.is_playing = self.playback.step(&mut |event| self.events.push(event));
        }
        shown
    }

    pub(super) fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }
}
