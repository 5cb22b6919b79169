//! The cells that a bunny can reach alive, soonest first. It may wait for a flame to end, or run ahead of a blast.
//!
//! Time is counted in the units that the bunny could have walked, so a step is a whole number at any speed.

use super::forecast::{Forecast, NEVER};
use super::reach::Reach;
use crate::arena::{Cell, Direction, Mask};
use crate::sim::{Bunny, CELL, Position, State};

pub const STEP: i32 = CELL as i32;
pub const MAX_STOPS: usize = 48;
const ENDLESS: i32 = i32::MAX / 2;
/// A place to stay is one that no enemy reaches for this long.
const PEACE_TICKS: i32 = 30;
/// With less `ghost` than this left, stones are no way out.
const GHOST_TICKS: u16 = 200;

/// Who searches, and from where.
#[derive(Clone, Copy)]
pub struct Walker {
    pub position: Position,
    pub pace: i32,
    /// When it sets out.
    pub start: i32,
    /// The time that it wants to spare in each deadly cell.
    pub margin: i32,
    pub is_ghost: bool,
    /// Shuffles the order of the directions, so that no corner of a map is favoured.
    pub handedness: u8,
}

impl Walker {
    pub fn new(bunny: &Bunny, state: &State) -> Self {
        let is_in_stone = || !state.arena.terrain.walkable().contains(bunny.cell());
        let is_ghost = bunny.ghost_ticks > GHOST_TICKS || bunny.ghost_ticks > 0 && is_in_stone();
        let pace = i32::from(bunny.pace(false)).max(1);
        Self { position: bunny.position, pace, start: 0, margin: 0, is_ghost, handedness: 0 }
    }

    /// The same bunny once it has walked to the middle of `stop`.
    pub fn at(self, stop: &Stop) -> Self {
        if stop.entered <= 0 {
            return self;
        }
        Self { position: Position::centre(stop.cell), start: stop.entered + STEP / 2, ..self }
    }

    /// The distance to the neighbouring cell in `way`: back into the lane first, if it is off it.
    pub fn distance_out(&self, way: Direction) -> i32 {
        let side = if way.is_horizontal() { Direction::Down } else { Direction::Right };
        let edge = CELL / 2 + i16::from(matches!(way, Direction::Up | Direction::Left));
        (edge - self.position.past_centre(way) + self.position.past_centre(side).abs()).into()
    }

    /// The last time at which it may leave a cell that is deadly from `tick` on.
    fn before(&self, tick: u16) -> i32 {
        if tick == NEVER { ENDLESS } else { i32::from(tick) * self.pace }
    }

    /// The first time at which it may enter a cell that is safe from `tick` on.
    fn after(&self, tick: u16) -> i32 {
        (i32::from(tick) - 1) * self.pace + 1
    }
}

/// A cell that can be reached.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    /// What to do now so as to get there: walk this way, or wait.
    pub first: Option<Direction>,
    /// Whether it can stay there.
    pub is_refuge: bool,
    /// The cells on the way that a blast is coming to.
    pub risks: u8,
    /// Whether there is a harmful item on the way.
    pub is_tainted: bool,
    pub entered: i32,
    /// When it must have left.
    pub deadline: i32,
}

/// What is in the way.
#[derive(Clone, Copy)]
pub struct Dangers<'a> {
    pub state: &'a State,
    pub forecast: &'a Forecast,
    pub enemies: Option<&'a Reach>,
    /// Those who could block a cell with a bomb by getting there first.
    pub blockers: Option<&'a Reach>,
}

pub struct Search<'a> {
    dangers: Dangers<'a>,
    walker: Walker,
    /// The cells that have not been reached before their blast, and those not reached after it.
    unseen: [Mask; 2],
    stops: [Stop; MAX_STOPS],
    len: usize,
    next: usize,
    /// Whether a blocker has cut off a way.
    pub is_contested: bool,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(dangers: Dangers<'a>, walker: Walker) -> Self {
        let (terrain, cell) = (&dangers.state.arena.terrain, walker.position.cell());
        let open = if walker.is_ghost { *terrain.walkable() | *terrain.breakable() } else { *terrain.walkable() };
        let stops = [Stop { cell, first: None, is_refuge: false, risks: 0, is_tainted: false, entered: 0, deadline: 0 };
            MAX_STOPS];
        let mut search = Self { dangers, walker, unseen: [open; 2], stops, len: 1, next: 0, is_contested: false };
        let is_past = walker.after(dangers.forecast.until(cell)) <= walker.start && !dangers.forecast.spares(cell);
        search.unseen[usize::from(is_past)].remove(cell);
        let fire = if is_past { ENDLESS } else { walker.before(dangers.forecast.from(cell)) };
        let is_burning = walker.after(dangers.state.arena.flames.life(cell)) > walker.start + 1;
        let enemy = search.enemy_deadline(cell);
        search.stops[0].is_refuge = fire == ENDLESS && !is_burning && enemy >= walker.start + PEACE_TICKS * walker.pace;
        // However near an enemy is, running is worth a try.
        search.stops[0].deadline = fire.min(enemy.max(walker.start + STEP));
        search.stops[0].entered = walker.start;
        search
    }

    fn enemy_deadline(&self, cell: Cell) -> i32 {
        self.dangers.enemies.map_or(ENDLESS, |enemies| self.walker.before(enemies.ticks(cell)))
    }

    fn expand(&mut self, stop: Stop, is_start: bool) {
        let Dangers { state, forecast, .. } = self.dangers;
        let drag = 1 + i32::from(state.webs.contains(stop.cell));
        for turn in 0..4 {
            let way = Direction::ALL[usize::from(turn ^ self.walker.handedness) % 4];
            let cell = stop.cell.step(way);
            let is_new = self.unseen[0].contains(cell);
            if !is_new && (forecast.spares(cell) || !self.unseen[1].contains(cell)) {
                continue;
            }
            let soonest = stop.entered + drag * if is_start { self.walker.distance_out(way) } else { STEP };
            let clear = soonest.max(self.walker.after(state.arena.flames.life(cell)));
            let first = |entered| if is_start { (entered == soonest).then_some(way) } else { stop.first };
            if is_new && !forecast.blocked.contains(cell) {
                self.visit(&stop, cell, first(clear), clear, false);
            }
            if !forecast.spares(cell) && forecast.until(cell) != NEVER && self.unseen[1].contains(cell) {
                let entered = clear.max(self.walker.after(forecast.until(cell)));
                self.visit(&stop, cell, first(entered), entered, true);
            }
        }
    }

    #[inline]
    fn visit(&mut self, from: &Stop, cell: Cell, first: Option<Direction>, entered: i32, is_past: bool) {
        let (Dangers { state, forecast, blockers, .. }, walker) = (self.dangers, &self.walker);
        let fire = if is_past { ENDLESS } else { walker.before(forecast.from(cell)) };
        let enemy = self.enemy_deadline(cell);
        let deadline = fire.min(enemy) - walker.margin;
        if entered > from.deadline || entered >= deadline || self.len == MAX_STOPS {
            return;
        }
        if blockers.is_some_and(|blockers| walker.before(blockers.ticks(cell)) + walker.pace < entered) {
            self.is_contested = true;
            return;
        }
        let is_harmful = state.items.at(cell, crate::sim::Seat::new(0)).is_some_and(|item| item.is_harmful());
        let stop = Stop {
            cell,
            first,
            is_refuge: fire == ENDLESS && enemy >= entered + STEP / 2 + PEACE_TICKS * walker.pace,
            risks: from.risks + u8::from(fire != ENDLESS),
            is_tainted: from.is_tainted || is_harmful,
            entered,
            deadline,
        };
        self.unseen[usize::from(is_past)].remove(cell);
        let mut place = self.len;
        while place > self.next && self.stops[place - 1].entered > entered {
            self.stops[place] = self.stops[place - 1];
            place -= 1;
        }
        self.stops[place] = stop;
        self.len += 1;
    }
}

impl Iterator for Search<'_> {
    type Item = Stop;

    fn next(&mut self) -> Option<Stop> {
        // A stop is left only when the next is asked for, so a search that ends early does no work in vain.
        if let Some(last) = self.next.checked_sub(1) {
            self.expand(self.stops[last], last == 0);
        }
        let stop = *self.stops[..self.len].get(self.next)?;
        self.next += 1;
        Some(stop)
    }
}
