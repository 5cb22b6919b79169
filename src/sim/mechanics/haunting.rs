//! Chase's way back: a bunny that is out runs on in its own arena, with no clones and no clock, and gathers items.

use crate::sim::step::Tick;
use crate::sim::{Event, Seat, State, Status};

/// How many items bring a haunting bunny back. Any kind counts, and none has its usual effect.
pub const ITEMS_TO_COME_BACK: u8 = 3;

impl State {
    /// How many of the [`ITEMS_TO_COME_BACK`] a bunny has. It is 0 unless it haunts.
    pub fn items_gathered(&self, seat: Seat) -> u8 {
        if self[seat].status == Status::Haunting.into() { self.gathered[seat.index()] } else { 0 }
    }
}

impl Tick<'_> {
    pub fn haunt(&mut self, seat: Seat) {
        let State { bunnies, arena, .. } = &mut *self.state;
        bunnies[seat.index()].roam(arena);
        let cell = self.state[seat].cell();
        if self.take_item(seat).is_none() {
            return;
        }
        self.state.gathered[seat.index()] += 1;
        let left = ITEMS_TO_COME_BACK - self.state.items_gathered(seat);
        self.report(Event::ItemGathered { player: seat, cell, left });
        if left == 0 {
            // With less time than anybody who stayed in, being out is no gain, and the clocks still end the round.
            let shortest = self.state.alive().iter().map(|runner| self.state[runner].clock).min();
            self.state[seat].clock = (shortest.unwrap_or(0) / 2).max(1);
            self.bring_back(seat, cell);
        }
    }
}
