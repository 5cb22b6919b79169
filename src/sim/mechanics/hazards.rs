//! Flames and enemies against bunnies, and flames against what lies on the floor.

use crate::arena::byte_enum;
use crate::sim::step::Tick;
use crate::sim::{Cause, Event, Fallen, Powers, Seat, Seats, Status};

/// The least time for which a broken shield still protects, so that its bunny can get away.
const SHIELD_TICKS: u16 = 45;

byte_enum! {
    /// What a bunny does that is hit and has a life left. Either way it is then untouchable for a while.
    #[derive(Default)]
    pub enum AfterHit {
        /// It falls, and comes back near its spawn.
        #[default]
        Respawn = "respawn",
        /// It stays on its feet where it is.
        CarryOn = "carry_on",
    }
}

impl Tick<'_> {
    #[inline]
    pub fn hit_bunnies(&mut self) {
        if self.state.arena.flames.are_burning() {
            for seat in self.playing().iter() {
                if let Some(owners) = self.state.arena.flames.hit(self.state[seat].cell()) {
                    self.burn_bunny(seat, owners.into());
                }
            }
        }
        for index in 0..self.state.enemies.len() {
            let enemy = self.state.enemies[index];
            for seat in self.playing().iter() {
                if enemy.position.touches(self.state[seat].position) && enemy.is_harmful() {
                    self.hit(seat, Cause::Enemy, Seats::NONE);
                }
            }
        }
    }

    #[inline]
    fn burn_bunny(&mut self, seat: Seat, by: Seats) {
        if !by.are_all_among(self.setup.harmless_to(seat)) {
            self.hit(seat, Cause::Flame, by);
        }
    }

    /// A hit that a shield, or being untouchable, can turn away.
    pub fn hit(&mut self, seat: Seat, cause: Cause, by: Seats) {
        let (bunny, rules) = (self.state[seat], self.rules);
        if bunny.safe_ticks > 0 {
            return;
        }
        if bunny.powers.contains(Powers::SHIELD) {
            let safe_ticks = SHIELD_TICKS.max(self.state.arena.flames.life(bunny.cell()));
            self.change(seat, |bunny| (bunny.powers, bunny.safe_ticks) = (bunny.powers - Powers::SHIELD, safe_ticks));
            return self.report(Event::ShieldBroke { player: seat });
        }
        self.state[seat].lives = bunny.lives.saturating_sub(1);
        let out = self.state[seat].lives == 0;
        match (out, rules.after_hit) {
            (true, _) => self.fall(seat, Status::Out),
            (false, AfterHit::Respawn) => self.fall(seat, Status::Down),
            (false, AfterHit::CarryOn) => self.change(seat, |bunny| bunny.safe_ticks = rules.safe_ticks),
        }
        self.report(Event::Hit { player: seat, cell: bunny.cell(), cause, by, out });
        if out && self.rules.fallen == Fallen::Revenge {
            self.take_revenge(seat, by);
        }
    }

    /// Ends a bunny's round, whatever protects it.
    pub fn put_out(&mut self, seat: Seat, cause: Cause) {
        self.fall(seat, Status::Out);
        self.report(Event::Hit { player: seat, cell: self.state[seat].cell(), cause, by: Seats::NONE, out: true });
    }

    fn fall(&mut self, seat: Seat, status: Status) {
        self.change(seat, |bunny| {
            bunny.status = status.into();
            (bunny.fallen_ticks, bunny.curse_ticks, bunny.ghost_ticks, bunny.walked) = (0, 0, 0, 0);
        });
        if status == Status::Out {
            self.release_remote_bombs(seat);
        }
    }

    #[inline]
    pub fn burn_items(&mut self) {
        let flames = self.state.arena.flames.cells();
        if self.state.had_enemies() {
            self.state.webs = self.state.webs - *flames;
        }
        if self.state.items.is_empty() {
            return;
        }
        for cell in (*self.state.items.cells() & *flames).iter() {
            self.state.items.remove(cell);
            self.report(Event::ItemBurnt { cell });
        }
    }
}
