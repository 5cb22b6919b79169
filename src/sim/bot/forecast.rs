//! When each bomb will go off and what it will cover, if nobody does anything more. Times are ticks from now.

use bytemuck::Zeroable;

use super::Bot;
use super::bomb_path::PathEnd;
use super::patch::{Patch, Window};
use super::timeline::{Gait, NEVER};
use crate::arena::{Bomb, BombTraits, Bombs, Cell, Travel};

/// How soon a rival's remote bomb is expected to go off, by one who is not yet in its way.
const REMOTE_TICKS: u16 = 10;
/// One who is in its way can only hope for the time to walk this far.
const HOPEFUL_STEPS: usize = 5;

/// The most closing walls that it looks at.
const MAX_WALLS: usize = 32;

/// The cross of fire that a bomb will make.
#[derive(Clone, Copy, Zeroable)]
pub struct Blast {
    pub origin: Cell,
    /// The corners of the box round it.
    low: Cell,
    high: Cell,
    pub due: u16,
    /// Whether it may also come at any later time, since it is fired by hand.
    pub is_uncertain: bool,
}

impl Blast {
    pub fn covers(&self, Cell { column, row }: Cell) -> bool {
        row == self.origin.row && (self.low.column..=self.high.column).contains(&column)
            || column == self.origin.column && (self.low.row..=self.high.row).contains(&row)
    }

    pub fn cells(&self, window: Window) -> Patch {
        window.cross(self.origin, self.low, self.high)
    }

    /// The first tick after its flames.
    pub fn end(&self, flame: u16) -> u16 {
        if self.is_uncertain { NEVER } else { self.due.saturating_add(flame) }
    }

    /// The same, once the flames of `other` are on its bomb, unless that is too late to matter.
    fn lit_by(self, other: &Self, chain_delay: u16) -> Option<Self> {
        let due = other.due.saturating_add(chain_delay.max(1));
        (due < self.due && other.covers(self.origin)).then_some(Self { due, is_uncertain: other.is_uncertain, ..self })
    }
}

#[derive(Zeroable)]
pub struct Forecast {
    blasts: [Blast; Bombs::CAPACITY],
    len: usize,
    /// The closing walls that it sees coming, each with its tick. The very last is left out: that cell is the one to be on.
    walls: [Wall; MAX_WALLS],
    wall_count: usize,
    /// When the last wall falls, if that is in sight. No later blast matters.
    pub end: u16,
}

#[derive(Clone, Copy, Zeroable)]
pub struct Wall {
    pub cell: Cell,
    pub due: u16,
}

impl Forecast {
    pub fn calm() -> Self {
        Self { end: NEVER, ..Self::zeroed() }
    }

    pub fn blasts(&self) -> &[Blast] {
        &self.blasts[..self.len]
    }

    pub fn walls(&self) -> &[Wall] {
        &self.walls[..self.wall_count]
    }

    /// Finds the blasts and the walls that `bot` sees coming.
    pub fn observe(&mut self, bot: &Bot) {
        if bot.sees_walls() {
            self.watch_walls(bot);
        }
        self.gather(bot, REMOTE_TICKS);
        if self.is_at_mercy(bot.me.cell()) {
            self.gather(bot, Gait::of(bot.me).arrival(HOPEFUL_STEPS));
        }
    }

    /// Whether a rival could strike `cell` at any moment.
    pub fn is_at_mercy(&self, cell: Cell) -> bool {
        self.blasts().iter().any(|blast| blast.is_uncertain && blast.covers(cell))
    }

    fn watch_walls(&mut self, bot: &Bot) {
        let mut walls = bot.state.coming_walls(bot.setup).peekable();
        while self.wall_count < MAX_WALLS
            && let Some((cell, ticks)) = walls.next_if(|&(_, ticks)| ticks <= bot.skill.wall_foresight)
        {
            if walls.peek().is_none() {
                self.end = ticks as u16;
            } else {
                self.walls[self.wall_count] = Wall { cell, due: ticks as u16 };
                self.wall_count += 1;
            }
        }
    }

    fn gather(&mut self, bot: &Bot, remote_ticks: u16) {
        self.len = 0;
        let is_near =
            |bomb: &&Bomb| bomb.cell().distance(bot.me.cell()) <= u16::from(bomb.range) + bot.skill.sight_cells;
        for bomb in bot.state.arena.bombs.iter().filter(is_near).filter(|bomb| bot.has_seen(bomb)) {
            let mut add = |PathEnd { cell, flight_ticks }| {
                let mut blast = self.blast(bot, bomb, cell, flight_ticks);
                if bomb.traits.contains(BombTraits::WAITING) {
                    blast.is_uncertain = !bot.is_friendly(bomb);
                    blast.due = if blast.is_uncertain { remote_ticks } else { NEVER };
                }
                if let Some(slot) = self.blasts.get_mut(self.len) {
                    *slot = blast;
                    self.len += 1;
                }
            };
            if bomb.travel() == Travel::Resting {
                // A carried bomb is feared here too, since it is slow and may be lit on the way.
                add(PathEnd { cell: bomb.cell(), flight_ticks: 0 });
                if bot.state.arena.terrain.feature(bomb.cell()).is_none() {
                    continue;
                }
            }
            let end = bot.path_end(bomb, |cell| bot.state.has_room_for_bomb(cell));
            add(end);
            // Whoever is in the way of a moving bomb may have left by the time that it comes.
            let unhindered = bot.path_end(bomb, |cell| bot.state.arena.is_free(cell));
            if unhindered.cell != end.cell {
                add(unhindered);
            }
        }
        // Oldest first is nearly always soonest first, so few blasts have to be looked at twice.
        let (blasts, mut stale) = (&mut self.blasts[..self.len], (1u128 << self.len) - 1);
        while stale != 0 {
            let lighter = blasts[stale.trailing_zeros() as usize];
            stale &= stale - 1;
            for (index, blast) in blasts.iter_mut().enumerate() {
                if let Some(lit) = blast.lit_by(&lighter, bot.rules.chain_delay) {
                    *blast = lit;
                    stale |= 1 << index;
                }
            }
        }
    }

    /// The blast of `bomb` if it lies at `origin`, and its fuse goes on after `delay` ticks.
    pub fn blast(&self, bot: &Bot, bomb: &Bomb, origin: Cell, delay: u16) -> Blast {
        let arena = &bot.state.arena;
        let fuse = if arena.flames.life(origin) > delay { bomb.fuse.min(bot.rules.chain_delay) } else { bomb.fuse };
        let due = fuse.max(1).saturating_add(delay);
        let passes = |stone: Cell| {
            let is_gone = |blast: &Blast| blast.covers(stone) && blast.due.saturating_add(bot.rules.flame) <= due;
            bomb.traits.contains(BombTraits::PIERCING)
                || (1..=due).contains(&arena.flames.life(stone))
                || self.blasts().iter().any(is_gone)
        };
        let (mut low, mut high) = (origin, origin);
        arena.terrain.blast(origin, bomb.range, passes, |Cell { column, row }| {
            low = Cell::new(low.column.min(column), low.row.min(row));
            high = Cell::new(high.column.max(column), high.row.max(row));
        });
        Blast { origin, low, high, due, is_uncertain: false }
    }

    /// Calls `burn` for a blast that is not in the forecast, and for each that it would set off sooner.
    pub fn follow(&self, bot: &Bot, mut blast: Blast, mut burn: impl FnMut(&Blast)) {
        for other in self.blasts() {
            blast = blast.lit_by(other, bot.rules.chain_delay).unwrap_or(blast);
        }
        self.spread(bot, &blast, &mut 0, &mut burn);
    }

    fn spread(&self, bot: &Bot, blast: &Blast, followed: &mut u128, burn: &mut impl FnMut(&Blast)) {
        burn(blast);
        for (index, other) in self.blasts().iter().enumerate() {
            if let Some(lit) = other.lit_by(blast, bot.rules.chain_delay).filter(|_| *followed >> index & 1 == 0) {
                *followed |= 1 << index;
                // This may not be the shortest way to it, so it is expected as early as the bomb that lights it.
                self.spread(bot, &Blast { due: blast.due, ..lit }, followed, burn);
            }
        }
    }
}
