//! What wears off, and coming back after a lost life.

use crate::arena::{Cell, Mask};
use crate::sim::step::Tick;
use crate::sim::{Event, Input, Position, Seat, Status};

/// Ticks between losing a life and coming back.
const DOWN_TICKS: u8 = 60;

impl Tick<'_> {
    #[inline(always)]
    pub fn run_timers(&mut self) {
        for seat in self.timed.iter() {
            self.wear_off(seat);
        }
        for seat in self.state.seats.without(self.playing).iter() {
            let bunny = &mut self.state[seat];
            bunny.fallen_ticks = bunny.fallen_ticks.saturating_add(1);
            if bunny.is_alive() && bunny.fallen_ticks >= DOWN_TICKS {
                self.respawn(seat);
            }
        }
    }

    fn wear_off(&mut self, seat: Seat) {
        let bunny = &mut self.state[seat];
        bunny.safe_ticks = bunny.safe_ticks.saturating_sub(1);
        bunny.curse_ticks = bunny.curse_ticks.saturating_sub(1);
        let (ghost_ticks, cell) = (bunny.ghost_ticks, bunny.cell());
        if ghost_ticks > 1 || ghost_ticks == 1 && !self.is_walled_in(cell) {
            self.state[seat].ghost_ticks -= 1;
        }
    }

    /// Whether a bunny needs `ghost` to get out of `cell`. Then the last tick of it waits.
    fn is_walled_in(&self, cell: Cell) -> bool {
        let floor = self.state.arena.terrain.walkable();
        !floor.contains(cell) || !cell.neighbours().into_iter().any(|next| floor.contains(next))
    }

    #[cold]
    fn respawn(&mut self, seat: Seat) {
        let Some(cell) = self.safest_cell(seat) else {
            self.state[seat].status = Status::Out.into();
            return;
        };
        let bunny = &mut self.state[seat];
        bunny.status = Status::Playing.into();
        bunny.position = Position::centre(cell);
        bunny.safe_ticks = self.rules.safe_ticks;
        bunny.presses = Input::empty();
        self.playing |= seat;
        self.report(Event::Respawned { player: seat, cell });
    }

    /// The cell nearest to the seat's spawn that no flame, bomb or enemy threatens, or else the nearest floor.
    fn safest_cell(&self, seat: Seat) -> Option<Cell> {
        let arena = &self.state.arena;
        let home = self.state[seat].home;
        let enemies: Mask = self.state.enemies.visible().map(|enemy| enemy.cell()).collect();
        let mut threatened = enemies.grown().grown() | *arena.flames.cells();
        for bomb in arena.bombs.iter() {
            arena.terrain.blast(bomb.cell(), bomb.range, |_| true, |cell| threatened.insert(cell));
        }
        let floor = *arena.terrain.walkable();
        let homeland = Mask::from(home).flooded(&floor) & floor;
        let choices = [homeland - threatened, homeland, floor];
        choices.into_iter().find_map(|cells| cells.iter().min_by_key(|cell| cell.distance(home)))
    }
}
