//! Curses: drawing one, and passing it on.

use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Curse, Event, Seat};

impl Tick<'_> {
    pub fn draw_curse(&mut self, seat: Seat) {
        let cell = self.state[seat].cell().index() as u64;
        let mut dice = self.state.dice(self.setup, Topic::Curse).fork(self.state.tick).fork(cell);
        if let Some(curse) = self.rules.curses.draw(&mut dice) {
            self.curse(seat, curse, self.rules.curse_ticks);
        }
    }

    /// A bunny that touches a cursed one catches the curse, for the time that it has left.
    #[inline]
    pub fn spread_curses(&mut self) {
        if self.timed().is_empty() {
            return;
        }
        let cursed = self.timed().iter().filter(|&seat| self.state[seat].curse_ticks > 0).collect();
        for giver in self.by_priority(cursed) {
            let giver = self.state[giver];
            for seat in self.playing().iter() {
                if self.state[seat].curse_ticks == 0 && self.state[seat].position.touches(giver.position) {
                    self.curse(seat, giver.curse.get(), giver.curse_ticks);
                }
            }
        }
    }

    fn curse(&mut self, seat: Seat, curse: Curse, ticks: u16) {
        self.change(seat, |bunny| (bunny.curse, bunny.curse_ticks) = (curse.into(), ticks));
        self.report(Event::Cursed { player: seat, curse });
    }
}
