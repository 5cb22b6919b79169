//! Curses: drawing one, and passing it on.

use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Curse, Event, Seat, Seats};

impl Tick<'_> {
    pub fn draw_curse(&mut self, seat: Seat) {
        let mut dice = self.state.dice(self.setup, Topic::Curse).fork(self.state.tick);
        let curse = Curse::ALL[dice.below(Curse::ALL.len() as u32) as usize];
        self.curse(seat, curse, self.rules.curse_ticks);
    }

    /// A bunny that touches a cursed one catches the curse, for the time that it has left.
    pub fn spread_curses(&mut self) {
        let cursed: Seats = self.state.seats.iter().filter(|&seat| self.state[seat].curse_ticks > 0).collect();
        if cursed.is_empty() {
            return;
        }
        for giver in self.seats_by_priority().filter(|&seat| cursed.contains(seat)) {
            let giver = self.state[giver];
            for seat in self.state.seats.iter() {
                let bunny = &self.state[seat];
                if bunny.is_playing() && bunny.curse_ticks == 0 && bunny.position.touches(giver.position) {
                    self.curse(seat, giver.curse.get(), giver.curse_ticks);
                }
            }
        }
    }

    fn curse(&mut self, seat: Seat, curse: Curse, ticks: u16) {
        self.state[seat].curse = curse.into();
        self.state[seat].curse_ticks = ticks;
        self.report(Event::Cursed { player: seat, curse });
    }
}
