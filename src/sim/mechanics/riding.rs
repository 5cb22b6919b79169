//! Revenge: a bunny that is out rides the [`Rim`] and lobs bombs in. If it gets a rival, it takes that one's place.

use super::course::Course;
use crate::arena::{Bomb, Cell, Travel};
use crate::sim::rim::Rim;
use crate::sim::step::Tick;
use crate::sim::{Event, Input, Seat, Seats, State, Status};

/// Units a tick. It divides a cell, so a rider stops exactly at each corner.
const RIDING_SPEED: i16 = 32;

/// The flight of a bomb from the rim.
#[derive(Clone, Copy)]
struct Lob {
    start: Course,
    landing: Cell,
}

impl State {
    /// Where a bomb would land that `seat` lobs now. None unless it rides, has no bomb out, and faces a free cell
    /// that is not aflame.
    pub fn lob_landing(&self, seat: Seat) -> Option<Cell> {
        self.lob(seat).map(|lob| lob.landing)
    }

    /// Where `bomb` will come down if nothing else moves. None unless it is in the air, and finds a free cell.
    pub fn landing_of(&self, bomb: &Bomb) -> Option<Cell> {
        bomb.is_airborne().then(|| self.end_of_flight(Course::of(bomb)))?
    }

    fn lob(&self, seat: Seat) -> Option<Lob> {
        let (rider, terrain) = (&self[seat], &self.arena.terrain);
        if rider.status != Status::Riding.into() || self.arena.bombs.owned_by(seat.owner()) > 0 {
            return None;
        }
        let inwards = rider.facing.get();
        // From a corner a bomb would only fly along the wall, so the next lane is tried too.
        let to_middle = Rim::of(terrain).way_to_corner(rider.position, inwards.opposite()).opposite();
        let lanes = [rider.cell(), rider.cell().step(to_middle)].into_iter();
        let lob = lanes.filter(|cell| cell.column < terrain.width() && cell.row < terrain.height()).find_map(|cell| {
            let start = Course::starting(cell, inwards, Travel::Flying);
            Some(Lob { start, landing: self.end_of_flight(start)? })
        });
        // In a flame a bomb would go off at once, so a held button would keep that flame burning for ever.
        lob.filter(|lob| self.arena.flames.hit(lob.landing).is_none())
    }

    fn end_of_flight(&self, start: Course) -> Option<Cell> {
        let has_room = |cell| self.has_room_for_bomb(cell);
        let end = std::iter::successors(Some(start), |course| course.next(&self.arena.terrain, has_room)).last()?;
        Some(end.cell).filter(|&cell| has_room(cell))
    }
}

impl Tick<'_> {
    /// Puts a bunny on the rim, at the point nearest to where it fell.
    pub fn mount_rim(&mut self, seat: Seat) {
        let (side, position) = Rim::of(&self.state.arena.terrain).nearest(self.state[seat].cell());
        (self.state[seat].position, self.state[seat].facing) = (position, side.opposite().into());
    }

    pub fn ride(&mut self, seat: Seat) {
        // Either button will do, and holding it lobs each bomb as soon as it can.
        if self.state[seat].input.intersects(Input::BOMB | Input::ACTION) {
            self.lob_bomb(seat);
        }
        let (rim, rider) = (Rim::of(&self.state.arena.terrain), &mut self.state[seat]);
        rider.walked = 0;
        if let Some(way) = rim.way_for(rider.position, rider.input) {
            (rider.position, rider.travel, rider.walked) =
                (rider.position.moved(way, RIDING_SPEED), way.into(), RIDING_SPEED);
            rider.facing = rim.side_along(rider.position, way).map_or(rider.facing, |side| side.opposite().into());
        }
    }

    fn lob_bomb(&mut self, seat: Seat) {
        let Some(Lob { start, .. }) = self.state.lob(seat) else { return };
        let bomb = Bomb::new(start.cell, seat.owner(), self.rules.fuse, self.state[seat].range);
        if self.state.arena.bombs.add_flying(bomb, start.heading).is_ok() {
            self.report(Event::BombThrown { player: seat, cell: start.cell });
        }
    }

    /// Gives the place of `victim`, who has just lost its last life, to a rival among `killers` who is riding.
    pub fn take_revenge(&mut self, victim: Seat, killers: Seats) {
        let rivals = killers.without(self.state[victim].side);
        if let Some(rider) = self.by_priority(rivals).find(|&seat| self.state[seat].status == Status::Riding.into()) {
            self.report(Event::PlaceTaken { player: rider, rival: victim });
            self.bring_back(rider, self.state[victim].cell());
        }
    }
}
