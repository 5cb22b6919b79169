//! Each bunny's own clock, in Chase.

use crate::sim::step::Tick;
use crate::sim::{Cause, Event, Seats, TICKS_PER_SECOND};

const LOW_CLOCK_SECONDS: u32 = 5;

impl Tick<'_> {
    /// Runs after this tick's items, so that clocks which they made equal run out together.
    pub fn run_clocks(&mut self) {
        for seat in self.playing().iter() {
            let clock = &mut self.state[seat].clock;
            *clock = (*clock - 1).max(0);
            match (*clock as u32 / TICKS_PER_SECOND, *clock as u32 % TICKS_PER_SECOND) {
                (0, 0) => self.put_out(seat, Cause::Clock),
                (seconds @ ..=LOW_CLOCK_SECONDS, 0) => {
                    self.report(Event::ClockLow { player: seat, seconds: seconds as u16 });
                }
                _ => {}
            }
        }
    }

    pub fn move_clocks(&mut self, seats: Seats, ticks: i32) {
        if self.mode.has_clocks() {
            seats.iter().for_each(|seat| self.state[seat].clock = self.state[seat].clock.saturating_add(ticks));
        }
    }
}
