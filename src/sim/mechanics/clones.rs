//! The clones that walk a bunny's own past, and the hop that clears them.

use crate::arena::byte_enum;
use crate::sim::step::Tick;
use crate::sim::{Cause, Event, Input, Seat, Seats, Trail};

byte_enum! {
    /// What follows each bunny.
    #[derive(Default)]
    pub enum Chasers {
        /// Nothing.
        #[default]
        None = "none",
        /// Clones of its own past, whose touch costs a life.
        Clones = "clones",
    }
}

impl Tick<'_> {
    pub fn hop(&mut self) {
        for seat in self.state.seats.iter() {
            let is_asked = self.playing().contains(seat) && self.state[seat].presses.contains(Input::BOMB);
            let trail = &mut self.state.trails[seat.index()];
            trail.hop_cooldown = trail.hop_cooldown.saturating_sub(1);
            if is_asked && trail.hop_cooldown == 0 {
                trail.hop_cooldown = Trail::HOP_COOLDOWN;
                self.report(Event::Hopped { player: seat });
            }
        }
    }

    #[inline(always)]
    pub fn run_chasers(&mut self) {
        match self.rules.chasers {
            Chasers::None => {}
            Chasers::Clones => self.run_clones(),
        }
    }

    #[inline(never)]
    fn run_clones(&mut self) {
        for seat in self.state.seats.iter() {
            self.state.trails[seat.index()].record(&self.state.bunnies[seat.index()]);
        }
        if self.is_due(self.rules.clone_every) {
            self.add_clones(self.playing());
        }
        for seat in self.playing().iter() {
            let (trail, position) = (&self.state.trails[seat.index()], self.state[seat].position);
            let is_touched = trail.clones().any(|it| it.warning_ticks == 0 && it.pose.position().touches(position));
            if is_touched && trail.air_ticks() == 0 {
                self.hit(seat, Cause::Clone, Seats::NONE);
            }
        }
    }

    pub fn add_clones(&mut self, seats: Seats) {
        for seat in seats.iter() {
            if self.trail(seat).is_some_and(Trail::add_clone) {
                self.report(Event::CloneAppeared { player: seat });
            }
        }
    }

    pub fn remove_clone(&mut self, seat: Seat) {
        if let Some(trail) = self.trail(seat) {
            trail.remove_clone();
        }
    }

    /// The trail of `seat`, if anything walks it.
    #[inline]
    pub fn trail(&mut self, seat: Seat) -> Option<&mut Trail> {
        match self.rules.chasers {
            Chasers::None => None,
            Chasers::Clones => Some(&mut self.state.trails[seat.index()]),
        }
    }
}
