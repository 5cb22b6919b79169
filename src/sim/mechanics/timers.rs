//! What wears off: protection, curses and `ghost`.

use crate::arena::Cell;
use crate::sim::Seat;
use crate::sim::step::Tick;

impl Tick<'_> {
    #[inline(always)]
    pub fn run_timers(&mut self) {
        for seat in self.timed().iter() {
            self.wear_off(seat);
        }
    }

    fn wear_off(&mut self, seat: Seat) {
        let needs_ghost = self.state[seat].ghost_ticks == 1 && self.is_walled_in(self.state[seat].cell());
        self.change(seat, |bunny| {
            bunny.safe_ticks = bunny.safe_ticks.saturating_sub(1);
            bunny.curse_ticks = bunny.curse_ticks.saturating_sub(1);
            bunny.ghost_ticks = bunny.ghost_ticks.saturating_sub((!needs_ghost).into());
        });
    }

    /// Whether a bunny needs `ghost` to get out of `cell`. If so, it keeps the last tick of it.
    fn is_walled_in(&self, cell: Cell) -> bool {
        let floor = self.state.arena.terrain.walkable();
        !floor.contains(cell) || !cell.neighbours().into_iter().any(|next| floor.contains(next))
    }
}
