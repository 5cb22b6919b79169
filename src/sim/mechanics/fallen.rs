//! What the bunnies do that are off their feet: come back after a lost life, watch, or take up a role from which they
//! can win their way back. Each role has a file: `riding`, `floating` and `haunting`.

use crate::arena::{Cell, Mask, byte_enum};
use crate::sim::step::Tick;
use crate::sim::{Event, Input, Position, Seat, Setup, State, Status};

/// Ticks between losing a life and coming back, or taking up a role.
const DOWN_TICKS: u8 = 60;

byte_enum! {
    /// What a bunny does that has no life left.
    #[derive(Default)]
    pub enum Fallen {
        /// It is out until the next round.
        #[default]
        Watch = "watch",
        /// It rides the rim and lobs bombs in. In a mode without bombs it haunts its arena instead.
        Revenge = "revenge",
        /// It floats in a bubble until a team-mate brings it back.
        Rescue = "rescue",
    }
}

impl State {
    /// The status that `seat` has while it is out, as things stand: a role, or [`Status::Out`] if it can only watch.
    pub fn role_when_out(&self, setup: &Setup, seat: Seat) -> Status {
        match setup.rules.fallen {
            _ if self.are_walls_closing() => Status::Out,
            Fallen::Revenge if setup.mode.traits().has_bombs => Status::Riding,
            Fallen::Revenge => Status::Haunting,
            Fallen::Rescue if self[seat].side.iter().any(|mate| self[mate].is_alive()) => Status::Floating,
            Fallen::Rescue | Fallen::Watch => Status::Out,
        }
    }

    /// The cells that are aflame, in the path of a bomb's blast, or within two steps of an enemy.
    pub fn threatened_cells(&self) -> Mask {
        let enemies: Mask = self.enemies.visible().map(|enemy| enemy.cell()).collect();
        let mut threatened = enemies.grown().grown() | *self.arena.flames.cells();
        for bomb in self.arena.bombs.iter() {
            self.arena.terrain.blast(bomb.cell(), bomb.range, |_| true, |cell| threatened.insert(cell));
        }
        threatened
    }
}

impl Tick<'_> {
    #[inline(always)]
    pub fn tend_fallen(&mut self) {
        for seat in self.state.seats.without(self.playing()).iter() {
            let bunny = &mut self.state[seat];
            bunny.fallen_ticks = bunny.fallen_ticks.saturating_add(1);
            if bunny.status == Status::Down.into() {
                if bunny.fallen_ticks >= DOWN_TICKS {
                    self.respawn(seat);
                }
            } else if self.rules.fallen != Fallen::Watch {
                self.play_role(seat);
            }
        }
    }

    #[inline(never)]
    fn play_role(&mut self, seat: Seat) {
        let role = self.state.role_when_out(self.setup, seat);
        if self.state[seat].fallen_ticks < DOWN_TICKS {
            return;
        }
        if self.state[seat].status != role.into() {
            return self.change_role(seat, role);
        }
        match role {
            Status::Riding => self.ride(seat),
            Status::Floating => self.float(seat),
            Status::Haunting => self.haunt(seat),
            Status::Out | Status::Playing | Status::Down => {}
        }
    }

    fn change_role(&mut self, seat: Seat, role: Status) {
        self.change(seat, |bunny| (bunny.status, bunny.presses, bunny.walked) = (role.into(), Input::empty(), 0));
        match role {
            Status::Riding => self.mount_rim(seat),
            Status::Haunting => self.state.gathered[seat.index()] = 0,
            Status::Floating | Status::Out | Status::Playing | Status::Down => {}
        }
        let (player, cell) = (seat, self.state[seat].cell());
        self.report(if role == Status::Out {
            Event::RoleEnded { player, cell }
        } else {
            Event::RoleTaken { player, cell }
        });
    }

    #[cold]
    fn respawn(&mut self, seat: Seat) {
        match self.safest_cell(self.state[seat].home) {
            Some(cell) => self.stand_up(seat, cell, self.rules.safe_ticks),
            None => self.change(seat, |bunny| bunny.status = Status::Out.into()),
        }
    }

    /// Brings a bunny that was out back into the round, with one life and its upgrades, on or near `cell`.
    pub fn bring_back(&mut self, seat: Seat, cell: Cell) {
        // Whoever stood there may have been inside a breakable, with `ghost`.
        let on_floor = Some(cell).filter(|&cell| self.state.arena.terrain.walkable().contains(cell));
        let cell = on_floor.or_else(|| self.safest_cell(cell)).unwrap_or(cell);
        self.state[seat].lives = 1;
        // The round is open again, if it was about to be decided.
        self.state.grace_ticks = 0;
        self.stand_up(seat, cell, self.rules.safe_ticks.max(self.state.arena.flames.life(cell)));
        let bunny = self.state[seat];
        if let Some(trail) = self.trail(seat) {
            trail.restart(&bunny);
        }
    }

    fn stand_up(&mut self, seat: Seat, cell: Cell, safe_ticks: u16) {
        self.change(seat, |bunny| {
            (bunny.status, bunny.walked) = (Status::Playing.into(), 0);
            (bunny.position, bunny.safe_ticks, bunny.presses) = (Position::centre(cell), safe_ticks, Input::empty());
        });
        self.report(Event::Respawned { player: seat, cell });
    }

    /// The cell nearest to `home` that no flame, bomb or enemy threatens, or else the nearest floor.
    fn safest_cell(&self, home: Cell) -> Option<Cell> {
        let arena = &self.state.arena;
        let floor = *arena.terrain.walkable();
        let homeland = Mask::from(home).flooded(&floor) & floor;
        let choices = [homeland - self.state.threatened_cells(), homeland, floor];
        choices.into_iter().find_map(|cells| cells.iter().min_by_key(|cell| cell.distance(home)))
    }
}
