//! Walking. A bunny moves in legs that each end at the middle of a cell, so it turns there and never tunnels.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::arena::{Arena, Cell, Direction, Mask};
use crate::sim::step::Tick;
use crate::sim::{Bunny, Curse, Input, Powers, Seats, State};

/// A bunny that walks into a wall this far off its middle slides round to the next lane.
const CORNER_REACH: i16 = 48;

/// How a walk ended: `Break` if the bunny ran into something, which it then faces.
type Walk = ControlFlow<()>;

impl Tick<'_> {
    /// All walk, and only then do some kick, so that where one ends up never depends on who went first.
    #[inline(always)]
    pub fn move_bunnies(&mut self) {
        let playing = self.playing();
        let State { bunnies, arena, webs, .. } = &mut *self.state;
        let mut kickers = Seats::NONE;
        for seat in playing.iter() {
            let bunny = &mut bunnies[seat.index()];
            bunny.walked = 0;
            let is_steered = bunny.input.intersects(Input::DIRECTIONS);
            if is_steered && bunny.walk(arena, webs).is_break() && bunny.powers.contains(Powers::KICK) {
                kickers |= seat;
            }
        }
        for seat in self.by_priority(kickers) {
            self.kick_bomb(seat);
        }
    }
}

impl Bunny {
    /// Whether it may walk into `cell`.
    #[inline]
    pub fn can_enter(&self, arena: &Arena, cell: Cell) -> bool {
        arena.is_free(cell) || self.ghost_ticks > 0 && arena.terrain.breakable().contains(cell)
    }

    /// The way that holding `direction` takes it, and also what to hold so as to go that way.
    pub fn steered(&self, direction: Direction) -> Direction {
        if self.curse() == Some(Curse::Reversed) { direction.opposite() } else { direction }
    }

    /// Walks for a tick as a haunting bunny does, which no web slows and which kicks nothing.
    pub(super) fn roam(&mut self, arena: &Arena) {
        self.walked = 0;
        _ = self.walk_on(arena, self.pace(false));
    }

    #[inline(always)]
    fn walk(&mut self, arena: &Arena, webs: &Mask) -> Walk {
        let in_web = webs.contains(self.cell());
        if self.curse_ticks > 0 || in_web || self.speed == 0 {
            return self.walk_on(arena, self.pace(in_web));
        }
        let pace = self.speed as i16;
        // The usual first leg has an arm for each way, which is compiled with that way's arithmetic folded in.
        match self.input & Input::DIRECTIONS {
            Input::DOWN => self.walk_leg(arena, Direction::Down, pace)?,
            Input::UP => self.walk_leg(arena, Direction::Up, pace)?,
            Input::LEFT => self.walk_leg(arena, Direction::Left, pace)?,
            Input::RIGHT => self.walk_leg(arena, Direction::Right, pace)?,
            _ => {}
        }
        if self.walked == pace { Continue(()) } else { self.walk_on(arena, pace) }
    }

    #[inline(never)]
    fn walk_on(&mut self, arena: &Arena, pace: i16) -> Walk {
        while self.walked < pace
            && let Some(wanted) = self.wanted_direction(arena)
        {
            self.walk_leg(arena, wanted, pace)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn walk_leg(&mut self, arena: &Arena, wanted: Direction, pace: i16) -> Walk {
        self.facing = wanted.into();
        let Some(travel) = self.way_towards(arena, wanted) else { return Break(()) };
        let leg = (pace - self.walked).min(self.position.to_next_centre(travel));
        self.position = self.position.moved(travel, leg);
        self.travel = travel.into();
        self.walked += leg;
        Continue(())
    }

    /// Of two held directions, the one that is free, and by preference the turn.
    fn wanted_direction(&self, arena: &Arena) -> Option<Direction> {
        let (horizontal, vertical) = match (self.input.horizontal(), self.input.vertical()) {
            (Some(horizontal), Some(vertical)) => (self.steered(horizontal), self.steered(vertical)),
            (horizontal, vertical) => return horizontal.or(vertical).map(|held| self.steered(held)),
        };
        let travel = self.travel.get();
        let (onward, turn) = if travel.is_horizontal() { (horizontal, vertical) } else { (vertical, horizontal) };
        // A turn that has just been left behind is not gone back to, or the bunny would rock on the spot.
        let is_passed = self.position.past_centre(onward) > 0 && travel == onward;
        let is_turn_wanted = !is_passed || self.presses.contains(self.steered(turn).into());
        let is_turn_free = self.can_enter(arena, self.cell().step(turn));
        let stays_onward = match self.way_towards(arena, onward) {
            Some(_) => !(is_turn_free && is_turn_wanted),
            None => !is_turn_free && self.facing == onward.into(),
        };
        Some(if stays_onward { onward } else { turn })
    }

    /// The way to move so as to get on in `wanted`: straight, or first sideways into a free lane.
    #[inline(always)]
    fn way_towards(&self, arena: &Arena, wanted: Direction) -> Option<Direction> {
        let side = wanted.across();
        match self.position.past_centre(side) {
            0 if self.position.past_centre(wanted) < 0 => Some(wanted),
            0 => self.can_enter(arena, self.cell().step(wanted)).then_some(wanted),
            off_lane => self.way_into_lane(arena, wanted, if off_lane > 0 { side } else { side.opposite() }),
        }
    }

    /// Back to the middle of its own lane if that leads on, or else `outward` to the next one.
    #[inline(never)]
    fn way_into_lane(&self, arena: &Arena, wanted: Direction, outward: Direction) -> Option<Direction> {
        let (ahead, next_lane) = (self.cell().step(wanted), self.cell().step(outward));
        let lines_up_kick = self.powers.contains(Powers::KICK) && arena.bombs.cells().contains(ahead);
        if self.can_enter(arena, ahead) || lines_up_kick {
            return Some(outward.opposite());
        }
        let is_open = self.can_enter(arena, next_lane) && self.can_enter(arena, next_lane.step(wanted));
        (self.position.past_centre(outward) >= CORNER_REACH && is_open).then_some(outward)
    }
}
