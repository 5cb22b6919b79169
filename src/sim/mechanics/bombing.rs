//! The bomb button and the action button.

use crate::arena::{Bomb, BombTraits, Cell};
use crate::sim::step::Tick;
use crate::sim::{Bunny, Curse, Event, Input, Powers, Rules, Seat};

impl Bunny {
    /// The bomb that this bunny, which is `seat`'s, would drop on `cell`.
    #[inline(always)]
    pub(in crate::sim) fn bomb(&self, seat: Seat, cell: Cell, rules: &Rules) -> Bomb {
        let is_short = self.curse() == Some(Curse::ShortFuse);
        let mut bomb = Bomb::new(cell, seat.owner(), if is_short { rules.fuse / 3 } else { rules.fuse }, self.range);
        bomb.traits.set(BombTraits::PIERCING, self.powers.contains(Powers::PIERCE));
        bomb.traits.set(BombTraits::WAITING, self.powers.contains(Powers::REMOTE) && !is_short);
        bomb
    }
}

impl Tick<'_> {
    #[inline]
    pub fn use_buttons(&mut self) {
        for seat in self.by_priority(self.pressing() | self.timed()) {
            let bunny = &self.state[seat];
            match (bunny.presses.contains(Input::BOMB), bunny.curse()) {
                (_, Some(Curse::NoBombs)) => {}
                (true, _) => self.press_bomb(seat),
                (false, Some(Curse::ConstantBombs)) => _ = self.place_bomb(seat, bunny.cell()),
                (false, _) => {}
            }
            if self.state[seat].presses.contains(Input::ACTION) {
                // The first of these that can be done is what the button means.
                _ = self.throw_bomb(seat) || self.stop_kicked_bombs(seat) || self.fire_oldest_bomb(seat);
            }
        }
    }

    #[inline]
    fn press_bomb(&mut self, seat: Seat) {
        let bunny = &self.state[seat];
        let bombs = &self.state.arena.bombs;
        let is_on_own_bomb = || bombs.index_at(bunny.cell()).is_some_and(|index| bombs[index].owner == seat.owner());
        if bunny.powers.contains(Powers::LINE) && is_on_own_bomb() {
            self.lay_line(seat);
        } else {
            self.place_bomb(seat, bunny.cell());
        }
    }

    #[inline(never)]
    fn lay_line(&mut self, seat: Seat) {
        let bunny = &self.state[seat];
        let facing = bunny.facing.get();
        let mut cell = bunny.cell().step(facing);
        while self.state.has_room_for_bomb(cell) && self.place_bomb(seat, cell) {
            cell = cell.step(facing);
        }
    }

    #[inline(always)]
    fn place_bomb(&mut self, seat: Seat, cell: Cell) -> bool {
        let bunny = &self.state[seat];
        // Most presses find every bomb out, so that is asked before one is made.
        if self.state.arena.bombs.owned_by(seat.owner()) >= bunny.bombs {
            return false;
        }
        let bomb = bunny.bomb(seat, cell, self.rules);
        let is_placed = self.state.arena.place(bomb, u8::MAX).is_ok();
        if is_placed {
            self.report(Event::BombPlaced { player: seat, cell });
        }
        is_placed
    }

    fn fire_oldest_bomb(&mut self, seat: Seat) -> bool {
        let is_ready = |bomb: &&mut Bomb| {
            bomb.owner == seat.owner() && bomb.traits.contains(BombTraits::WAITING) && !bomb.is_airborne()
        };
        let Some(bomb) = self.state.arena.bombs.iter_mut().find(is_ready) else { return false };
        bomb.traits.remove(BombTraits::WAITING);
        (bomb.fuse, bomb.credit) = (0, seat.owner().into());
        true
    }

    /// Lets the remote bombs of a bunny that has fallen burn like any other.
    pub fn release_remote_bombs(&mut self, seat: Seat) {
        for bomb in self.state.arena.bombs.iter_mut().filter(|bomb| bomb.owner == seat.owner()) {
            bomb.traits.remove(BombTraits::WAITING);
        }
    }
}
