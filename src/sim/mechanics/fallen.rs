//! What the bunnies do that are off their feet: come back after a lost life, or sit the round out.

use crate::arena::{Cell, Mask, byte_enum};
use crate::sim::step::Tick;
use crate::sim::{Event, Input, Position, Seat, Status};

/// Ticks between losing a life and coming back.
const DOWN_TICKS: u8 = 60;

byte_enum! {
    /// What a bunny does that has no life left.
    #[derive(Default)]
    pub enum Fallen {
        /// It is out until the next round.
        #[default]
        Watch = "watch",
    }
}

impl Fallen {
    /// Whether those who are out ride round the arena's rim.
    pub fn ride_the_rim(self) -> bool {
        match self {
            Self::Watch => false,
        }
    }
}

impl Tick<'_> {
    #[inline(always)]
    pub fn tend_fallen(&mut self) {
        for seat in self.state.seats.without(self.playing()).iter() {
            let bunny = &mut self.state[seat];
            bunny.fallen_ticks = bunny.fallen_ticks.saturating_add(1);
            match (bunny.is_alive(), self.rules.fallen) {
                (true, _) if bunny.fallen_ticks >= DOWN_TICKS => self.respawn(seat),
                (true, _) | (false, Fallen::Watch) => {}
            }
        }
    }

    #[cold]
    fn respawn(&mut self, seat: Seat) {
        let Some(cell) = self.safest_cell(seat) else {
            return self.change(seat, |bunny| bunny.status = Status::Out.into());
        };
        let safe_ticks = self.rules.safe_ticks;
        self.change(seat, |bunny| {
            bunny.status = Status::Playing.into();
            (bunny.position, bunny.safe_ticks, bunny.presses) = (Position::centre(cell), safe_ticks, Input::empty());
        });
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
