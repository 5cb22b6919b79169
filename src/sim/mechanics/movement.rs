//! Walking. A bunny moves in legs that each end at the middle of a cell, so it turns there and never tunnels.

use crate::arena::{Arena, Cell, Direction};
use crate::sim::step::Tick;
use crate::sim::{Bunny, Curse, Input, Powers};

/// A bunny that walks into a wall this far off its middle slides round to the next lane.
const CORNER_REACH: i16 = 48;

impl Tick<'_> {
    pub fn move_bunnies(&mut self) {
        for seat in self.seats_by_priority() {
            let mut bunny = self.state[seat];
            if !bunny.is_playing() {
                continue;
            }
            let pace = bunny.pace(self.state.webs.contains(bunny.cell()));
            let bumped = bunny.walk(&self.state.arena, self.presses[seat], pace);
            self.state[seat] = bunny;
            if let Some(direction) = bumped.filter(|_| bunny.powers.contains(Powers::KICK)) {
                self.kick_bomb(seat, bunny.cell().step(direction), direction);
            }
        }
    }
}

impl Bunny {
    /// Walks up to `distance` as its reading says. Returns the way in which it ran into something.
    pub(in crate::sim) fn walk(&mut self, arena: &Arena, presses: Input, mut distance: i16) -> Option<Direction> {
        self.walked = 0;
        while distance > 0 {
            let wanted = self.wanted_direction(arena, presses)?;
            self.facing = wanted.into();
            let Some(travel) = self.way_towards(arena, wanted) else { return Some(wanted) };
            let leg = distance.min(self.position.to_next_centre(travel));
            self.position = self.position.moved(travel, leg);
            self.travel = travel.into();
            self.walked = 1;
            distance -= leg;
        }
        None
    }

    /// Whether it may walk into `cell`.
    pub fn can_enter(&self, arena: &Arena, cell: Cell) -> bool {
        arena.is_free(cell) || self.ghost_ticks > 0 && arena.terrain.breakable().contains(cell)
    }

    /// Of two held directions, the one that is free, and by preference the turn.
    fn wanted_direction(&self, arena: &Arena, presses: Input) -> Option<Direction> {
        let is_reversed = self.curse() == Some(Curse::Reversed);
        let steer = |direction: Direction| if is_reversed { direction.opposite() } else { direction };
        let (horizontal, vertical) = match (self.reading.horizontal(), self.reading.vertical()) {
            (Some(horizontal), Some(vertical)) => (steer(horizontal), steer(vertical)),
            (horizontal, vertical) => return horizontal.or(vertical).map(steer),
        };
        let travel = self.travel.get();
        let (onward, turn) = if travel.is_horizontal() { (horizontal, vertical) } else { (vertical, horizontal) };
        // A turn that has just been left behind is not gone back to, or the bunny would rock on the spot.
        let is_passed = self.position.past_centre(onward) > 0 && travel == onward;
        let is_turn_wanted = !is_passed || presses.contains(steer(turn).into());
        let takes_turn = is_turn_wanted && self.can_enter(arena, self.cell().step(turn));
        let goes_on = self.way_towards(arena, onward).is_some();
        Some(match (takes_turn, goes_on) {
            (false, true) => onward,
            (false, false) if !self.can_enter(arena, self.cell().step(turn)) && self.facing == onward.into() => onward,
            _ => turn,
        })
    }

    /// The way to move so as to get on in `wanted`: straight, or first sideways into a free lane.
    fn way_towards(&self, arena: &Arena, wanted: Direction) -> Option<Direction> {
        let (cell, ahead) = (self.cell(), self.cell().step(wanted));
        let side = if wanted.is_horizontal() { Direction::Down } else { Direction::Right };
        let off_lane = self.position.past_centre(side);
        if off_lane == 0 {
            return (self.position.past_centre(wanted) < 0 || self.can_enter(arena, ahead)).then_some(wanted);
        }
        let outward = if off_lane > 0 { side } else { side.opposite() };
        let lines_up_kick = self.powers.contains(Powers::KICK) && arena.bombs.cells().contains(ahead);
        if self.can_enter(arena, ahead) || lines_up_kick {
            return Some(outward.opposite());
        }
        let next_lane = cell.step(outward);
        let is_open = self.can_enter(arena, next_lane) && self.can_enter(arena, next_lane.step(wanted));
        (off_lane.abs() >= CORNER_REACH && is_open).then_some(outward)
    }
}
