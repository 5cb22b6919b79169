//! Rescue: a bunny that is out floats in a bubble, over anything, until a team-mate is near enough to burst it.

use crate::sim::rim::Rim;
use crate::sim::step::Tick;
use crate::sim::{Event, Seat};

/// Units a tick. A bubble is slower than a bunny, so it is quicker if the team-mate comes to meet it.
const FLOATING_SPEED: i16 = 10;
/// A team-mate bursts a bubble from this many cells away, and so can reach one that is over a wall.
const REACH_CELLS: u16 = 1;

impl Tick<'_> {
    pub fn float(&mut self, seat: Seat) {
        let (rim, bubble) = (Rim::of(&self.state.arena.terrain), &mut self.state[seat]);
        bubble.walked = 0;
        for way in [bubble.input.vertical(), bubble.input.horizontal()].into_iter().flatten() {
            let units = FLOATING_SPEED.min(rim.distance(bubble.position, way)).max(0);
            (bubble.position, bubble.facing) = (bubble.position.moved(way, units), way.into());
            bubble.walked += units;
        }
        let (cell, side) = (bubble.cell(), bubble.side);
        let is_near =
            |&mate: &Seat| self.state[mate].is_playing() && self.state[mate].cell().distance(cell) <= REACH_CELLS;
        if let Some(mate) = self.by_priority(side).find(is_near) {
            self.report(Event::Rescued { player: seat, by: mate });
            self.bring_back(seat, self.state[mate].cell());
        }
    }
}
