//! The items that lie on the floor.

use bytemuck::{Pod, Zeroable};

use super::item::ItemByte;
use super::{Item, Seat, Seats};
use crate::arena::{Cell, Grid, Mask};

/// The items in sight, at most one a cell. In Chase each seat has its own copy of each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Items {
    cells: Mask,
    kinds: Grid<ItemByte>,
    /// The seats that have taken their copy.
    taken_by: Grid<Seats>,
    count: u32,
}

impl Items {
    /// The cells with an item. In Chase, in any seat's arena.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Each item and its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Item)> {
        self.cells.iter().map(|cell| (cell, self.kinds[cell].get()))
    }

    /// The item that `seat` would pick up at `cell`.
    pub fn at(&self, cell: Cell, seat: Seat) -> Option<Item> {
        let is_there = self.cells.contains(cell) && !self.taken_by[cell].contains(seat);
        is_there.then(|| self.kinds[cell].get())
    }

    pub(super) fn put(&mut self, cell: Cell, item: Item) {
        self.count += u32::from(!self.cells.contains(cell));
        self.cells.insert(cell);
        self.kinds[cell] = item.into();
        self.taken_by[cell] = Seats::NONE;
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.count -= u32::from(self.cells.contains(cell));
        self.cells.remove(cell);
    }

    /// Takes the copy of `seat`, one of `seats` that each had one.
    pub(super) fn remove_copy(&mut self, cell: Cell, seat: Seat, seats: Seats) {
        self.taken_by[cell] |= seat;
        if self.taken_by[cell] == seats {
            self.remove(cell);
        }
    }

    pub(super) fn clear(&mut self) {
        (self.cells, self.count) = (Mask::EMPTY, 0);
    }
}
