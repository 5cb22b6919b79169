//! Where items come from, and picking them up. What each does is in `item.rs`.

use crate::arena::Cell;
use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Dice, Event, Item, Seat};

const ITEM_POINTS: u32 = 50;

impl Tick<'_> {
    /// Shows what the breakable that stood on `cell` was hiding.
    pub fn uncover(&mut self, cell: Cell) {
        self.report(Event::Crumbled { cell });
        let mut dice = self.state.dice(self.setup, Topic::HiddenItem).fork(cell.index() as u64);
        if dice.chance(self.rules.item_percent) {
            self.draw_item(cell, &mut dice);
        }
    }

    /// Without bombs no stone is broken, so items fall on free cells instead.
    pub fn drop_item(&mut self) {
        if !self.is_due(self.rules.item_every) {
            return;
        }
        let mut dice = self.state.dice(self.setup, Topic::ChaseItem).fork(self.state.phase_ticks);
        if let Some(cell) = dice.pick((*self.state.arena.terrain.walkable() - *self.state.items.cells()).iter()) {
            self.draw_item(cell, &mut dice);
        }
    }

    fn draw_item(&mut self, cell: Cell, dice: &mut Dice) {
        if let Some(item) = self.rules.items.draw(dice) {
            self.state.items.put(cell, item);
            self.report(Event::ItemAppeared { item, cell });
        }
    }

    #[inline(always)]
    pub fn pick_up_items(&mut self) {
        let items = &self.state.items;
        if !items.is_empty() {
            let finders = self.playing().iter().filter(|&seat| items.cells().contains(self.state[seat].cell()));
            for seat in self.by_priority(finders.collect()) {
                self.pick_up(seat);
            }
        }
    }

    fn pick_up(&mut self, seat: Seat) {
        let Some(item) = self.take_item(seat) else { return };
        self.report(Event::ItemTaken { player: seat, item, cell: self.state[seat].cell() });
        self.add_points(ITEM_POINTS);
        self.give(seat, item);
    }

    /// Takes away the item on which `seat` stands, or its own copy of it.
    #[inline]
    pub fn take_item(&mut self, seat: Seat) -> Option<Item> {
        let cell = self.state[seat].cell();
        let item = self.state.items.at(cell, seat)?;
        if self.mode.has_own_arenas {
            self.state.items.remove_copy(cell, seat, self.state.seats);
        } else {
            self.state.items.remove(cell);
        }
        Some(item)
    }
}
