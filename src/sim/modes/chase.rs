//! Chase: hops, clones, clocks, and the last one standing.

use super::Trail;
use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Cause, Event, Input, Item, Mode, Seat, Seats, TICKS_PER_SECOND};

/// The most bunnies in Chase.
pub const CHASE_SEATS: usize = 4;
const LOW_CLOCK_SECONDS: u32 = 5;

impl Tick<'_> {
    pub fn hop(&mut self) {
        for seat in self.state.seats.iter() {
            let trail = &mut self.state.trails[seat.index()];
            trail.hop_cooldown = trail.hop_cooldown.saturating_sub(1);
            if self.playing.contains(seat)
                && trail.hop_cooldown == 0
                && self.state.bunnies[seat.index()].presses.contains(Input::BOMB)
            {
                trail.hop_cooldown = Trail::HOP_COOLDOWN;
                self.report(Event::Hopped { player: seat });
            }
        }
    }

    pub fn move_clones(&mut self) {
        for seat in self.state.seats.iter() {
            self.state.trails[seat.index()].record(&self.state.bunnies[seat.index()]);
        }
        if self.is_due(self.rules.clone_every) {
            self.playing.iter().for_each(|seat| self.add_clone(seat));
        }
    }

    pub fn touch_clones(&mut self) {
        for seat in self.playing.iter() {
            let (trail, position) = (&self.state.trails[seat.index()], self.state[seat].position);
            let is_touched = trail.clones().any(|it| it.warning_ticks == 0 && it.pose.position().touches(position));
            if is_touched && trail.air_ticks() == 0 {
                self.hit(seat, Cause::Clone, Seats::NONE);
            }
        }
    }

    pub fn drop_chase_item(&mut self) {
        if !self.is_due(self.rules.item_every) {
            return;
        }
        let mut dice = self.state.dice(self.setup, Topic::ChaseItem).fork(self.state.phase_ticks);
        if let Some(cell) = dice.pick((*self.state.arena.terrain.walkable() - *self.state.items.cells()).iter()) {
            self.show_item(cell, Item::draw(Mode::Chase, &mut dice));
        }
    }

    /// Runs after this tick's items, so that clocks which they made equal run out together.
    pub fn run_clocks(&mut self) {
        for seat in self.playing.iter() {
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

    pub fn judge_chase(&self) -> Option<Seats> {
        Some(self.playing).filter(|alive| alive.len() <= 1)
    }

    pub fn move_clocks(&mut self, seats: Seats, ticks: i32) {
        if self.setup.mode == Mode::Chase {
            seats.iter().for_each(|seat| self.state[seat].clock = self.state[seat].clock.saturating_add(ticks));
        }
    }

    pub fn add_clone(&mut self, seat: Seat) {
        if self.setup.mode == Mode::Chase && self.state.trails[seat.index()].add_clone() {
            self.report(Event::CloneAppeared { player: seat });
        }
    }

    pub fn remove_clone(&mut self, seat: Seat) {
        if self.setup.mode == Mode::Chase {
            self.state.trails[seat.index()].remove_clone();
        }
    }

    fn is_due(&self, every: u16) -> bool {
        every > 0 && self.state.phase_ticks.is_multiple_of(every.into())
    }
}
