//! Flames: where they are, how long they last, and what they hit.

use bytemuck::{Pod, Zeroable};

use super::{Cell, Grid, Mask, Owners};

/// The burning cells. Each stores when it ends, so a tick on which none ends costs nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flames {
    cells: Mask,
    /// On `clock`, which wraps. This and `owners` mean nothing outside `cells`.
    ends: Grid<u16>,
    owners: Grid<Owners>,
    clock: u16,
    /// Ticks until the next flame ends, or 0 when there is no flame.
    next_end: u16,
    /// Not 0 if a cell was set aflame since the flames last aged.
    are_new: u32,
}

impl Flames {
    /// The cells that are aflame.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// A quick test that is false only if there is no flame.
    pub fn are_burning(&self) -> bool {
        self.next_end != 0
    }

    /// Whether a cell has been set aflame on this tick.
    pub fn are_new(&self) -> bool {
        self.are_new != 0
    }

    /// Whether a target in `cell` is hit, and who set off the blasts.
    pub fn hit(&self, cell: Cell) -> Option<Owners> {
        self.cells.contains(cell).then(|| self.owners[cell])
    }

    /// Ticks until the flame on `cell` ends, or 0 if there is none.
    pub fn life(&self, cell: Cell) -> u16 {
        if self.cells.contains(cell) { self.ends[cell].wrapping_sub(self.clock) } else { 0 }
    }

    /// Sets `cell` aflame for `ticks`, at least one. A flame that is already there keeps the longer life.
    #[inline]
    pub fn ignite(&mut self, cell: Cell, ticks: u16, credit: impl Into<Owners>) {
        let ticks = ticks.max(1);
        let (owners, life) = self.hit(cell).map_or((Owners::default(), ticks), |it| (it, ticks.max(self.life(cell))));
        self.owners[cell] = owners.with(credit);
        self.are_new = 1;
        self.ends[cell] = self.clock.wrapping_add(life);
        self.cells.insert(cell);
        if self.next_end == 0 || ticks < self.next_end {
            self.next_end = ticks;
        }
    }

    pub(super) fn put_out(&mut self, cell: Cell) {
        self.cells.remove(cell);
    }

    #[inline]
    pub(super) fn age(&mut self, ended: impl FnMut(Cell)) {
        if self.are_burning() {
            self.are_new = 0;
            self.clock = self.clock.wrapping_add(1);
            self.next_end -= 1;
            if self.next_end == 0 {
                self.end_oldest(ended);
            }
        }
    }

    #[inline(never)]
    fn end_oldest(&mut self, mut ended: impl FnMut(Cell)) {
        let mut soonest = None;
        for cell in self.cells.iter() {
            match self.ends[cell].wrapping_sub(self.clock) {
                0 => {
                    self.cells.remove(cell);
                    ended(cell);
                }
                life => soonest = Some(life.min(soonest.unwrap_or(life))),
            }
        }
        self.next_end = soonest.unwrap_or(0);
    }

    pub(super) fn clear(&mut self) {
        self.cells = Mask::EMPTY;
        (self.next_end, self.are_new) = (0, 0);
    }
}
