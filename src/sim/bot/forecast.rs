//! When each bomb will go off and what it will cover, if nobody does anything more. Times are ticks from now.

use bytemuck::Zeroable;

use super::Bot;
use super::bomb_path::PathEnd;
use super::patch::{Patch, PatchWindow};
use super::timeline::{NEVER, StepTiming};
use crate::arena::{Bomb, BombTraits, Bombs, Cell, Travel};
use crate::sim::{Seat, Seats};

/// How soon a rival's remote bomb is expected to go off, while the bot is outside its blast.
const REMOTE_DUE_TICKS: u16 = 10;
/// Inside such a blast the bot assumes that it has time for this many steps, since otherwise no escape would be found.
const REMOTE_ESCAPE_STEPS: usize = 5;

/// The most closing walls in a forecast.
const MAX_WALLS: usize = 32;

/// The cross of fire that a bomb will make.
#[derive(Clone, Copy, Zeroable)]
pub struct Blast {
    pub origin: Cell,
    /// The top left and bottom right corners of the cross's bounding box.
    low: Cell,
    high: Cell,
    /// Ticks until the bomb goes off.
    pub due: u16,
    /// Whether the blast may also come at any time after `due`, since a remote bomb starts it.
    pub is_uncertain: bool,
    /// Who will have set it off.
    pub by: Seats,
}

impl Blast {
    pub fn covers(&self, Cell { column, row }: Cell) -> bool {
        row == self.origin.row && (self.low.column..=self.high.column).contains(&column)
            || column == self.origin.column && (self.low.row..=self.high.row).contains(&row)
    }

    pub fn cells(&self, window: PatchWindow) -> Patch {
        window.cross(self.origin, self.low, self.high)
    }

    /// The first tick after the flames, which burn for `flame` ticks. An uncertain blast is never known to be over.
    pub fn end(&self, flame: u16) -> u16 {
        if self.is_uncertain { NEVER } else { self.due.saturating_add(flame) }
    }

    /// This blast, if `seat` kicks or throws its bomb.
    pub fn set_off_by(self, seat: Seat) -> Self {
        Self { by: seat.into(), ..self }
    }

    /// This blast, brought forward because `other` lights its bomb. None if `other` misses the bomb or comes too late.
    fn lit_by(self, other: &Self, chain_delay: u16) -> Option<Self> {
        let due = other.due.saturating_add(chain_delay.max(1));
        let by = if other.by.is_empty() { self.by } else { other.by };
        (due < self.due && other.covers(self.origin)).then_some(Self {
            due,
            is_uncertain: other.is_uncertain,
            by,
            ..self
        })
    }
}

/// The blasts and closing walls that one bot sees coming. A moving bomb has a blast for each place where it may go off.
#[derive(Zeroable)]
pub struct Forecast {
    blasts: [Blast; Bombs::CAPACITY],
    len: usize,
    /// The very last wall of the round is left out, since its cell is the best one to be on.
    walls: [ClosingWall; MAX_WALLS],
    wall_count: usize,
    /// When the last wall lands, or [`NEVER`] if that is beyond the bot's foresight. No later blast matters.
    pub last_wall_due: u16,
}

/// A closing wall that lands on `cell` in `due` ticks.
#[derive(Clone, Copy, Zeroable)]
pub struct ClosingWall {
    pub cell: Cell,
    pub due: u16,
}

impl Forecast {
    pub fn empty() -> Self {
        Self { last_wall_due: NEVER, ..Self::zeroed() }
    }

    pub fn blasts(&self) -> &[Blast] {
        &self.blasts[..self.len]
    }

    pub fn walls(&self) -> &[ClosingWall] {
        &self.walls[..self.wall_count]
    }

    /// Finds the blasts and the walls that `bot` sees coming.
    pub fn observe(&mut self, bot: &Bot) {
        if bot.sees_closing_walls() {
            self.list_walls(bot);
        }
        self.list_blasts(bot, REMOTE_DUE_TICKS);
        if self.is_in_remote_blast(bot.me.cell()) {
            self.list_blasts(bot, StepTiming::of(bot.me).arrival_tick(REMOTE_ESCAPE_STEPS));
        }
    }

    /// Whether a rival could hit `cell` at any moment with a remote bomb, or with the chain that it starts.
    pub fn is_in_remote_blast(&self, cell: Cell) -> bool {
        self.blasts().iter().any(|blast| blast.is_uncertain && blast.covers(cell))
    }

    fn list_walls(&mut self, bot: &Bot) {
        let mut walls = bot.state.coming_walls(bot.setup).peekable();
        while self.wall_count < MAX_WALLS
            && let Some((cell, ticks)) = walls.next_if(|&(_, ticks)| ticks <= bot.skill.wall_foresight_ticks)
        {
            if walls.peek().is_none() {
                self.last_wall_due = ticks as u16;
            } else {
                self.walls[self.wall_count] = ClosingWall { cell, due: ticks as u16 };
                self.wall_count += 1;
            }
        }
    }

    /// Lists the blasts of the bombs that `bot` has noticed. Rivals' remote bombs count as due in `remote_ticks`.
    fn list_blasts(&mut self, bot: &Bot, remote_ticks: u16) {
        self.len = 0;
        let is_near =
            |bomb: &&Bomb| bomb.cell().distance(bot.me.cell()) <= u16::from(bomb.range) + bot.skill.sight_cells;
        for bomb in bot.state.arena.bombs.iter().filter(is_near).filter(|bomb| bot.has_noticed(bomb)) {
            let mut add = |PathEnd { cell, flight_ticks, carried_ticks }| {
                let mut blast = self.blast(bot, bomb, cell, flight_ticks);
                blast.due = blast.due.max(carried_ticks);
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
                // A bomb on a belt gets a blast where it is now too, since it moves slowly and may be lit on the way.
                add(PathEnd { cell: bomb.cell(), flight_ticks: 0, carried_ticks: 0 });
                if bot.state.arena.terrain.feature(bomb.cell()).is_none() {
                    continue;
                }
            }
            let end = bot.path_end(bomb, |cell| bot.state.has_room_for_bomb(cell));
            if bomb.travel() != Travel::Resting || end.cell != bomb.cell() {
                add(end);
            }
            // Whoever blocks a moving bomb now may have left by the time that it arrives.
            let unhindered = bot.path_end(bomb, |cell| bot.state.arena.is_free(cell));
            if unhindered.cell != end.cell {
                add(unhindered);
            }
        }
        // Works out the chains. `unchecked` has a bit for each blast that may still bring others forward.
        // The oldest bomb is nearly always the soonest, so few blasts are checked twice.
        let (blasts, mut unchecked) = (&mut self.blasts[..self.len], (1u128 << self.len) - 1);
        while unchecked != 0 {
            let lighter = blasts[unchecked.trailing_zeros() as usize];
            unchecked &= unchecked - 1;
            for (index, blast) in blasts.iter_mut().enumerate() {
                if let Some(lit) = blast.lit_by(&lighter, bot.rules.chain_delay) {
                    *blast = lit;
                    unchecked |= 1 << index;
                }
            }
        }
    }

    /// The blast of `bomb` if it lies at `origin` and its fuse is held up for `delay` ticks. Chains are not followed.
    pub fn blast(&self, bot: &Bot, bomb: &Bomb, origin: Cell, delay: u16) -> Blast {
        let arena = &bot.state.arena;
        let fuse = if arena.flames.life(origin) > delay { bomb.fuse.min(bot.rules.chain_delay) } else { bomb.fuse };
        let due = fuse.max(1).saturating_add(delay);
        // The blast goes through a stone if it pierces, or if the stone will have crumbled by then.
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
        Blast { origin, low, high, due, is_uncertain: false, by: bomb.credit.into() }
    }

    /// Calls `visit` for a `blast` that is not in the forecast, and for each forecast blast that it brings forward.
    /// The new blast itself comes sooner if a forecast one lights it.
    pub fn follow_chain(&self, bot: &Bot, mut blast: Blast, mut visit: impl FnMut(&Blast)) {
        for other in self.blasts() {
            blast = blast.lit_by(other, bot.rules.chain_delay).unwrap_or(blast);
        }
        self.visit_chain(bot, &blast, &mut 0, &mut visit);
    }

    /// Visits `blast` and, depth first, those that it lights. `visited` has a bit for each forecast blast.
    fn visit_chain(&self, bot: &Bot, blast: &Blast, visited: &mut u128, visit: &mut impl FnMut(&Blast)) {
        visit(blast);
        for (index, other) in self.blasts().iter().enumerate() {
            if let Some(lit) = other.lit_by(blast, bot.rules.chain_delay).filter(|_| *visited >> index & 1 == 0) {
                *visited |= 1 << index;
                // A shorter chain may also lead to this bomb, so to be safe it is due as early as its lighter.
                self.visit_chain(bot, &Blast { due: blast.due, ..lit }, visited, visit);
            }
        }
    }
}
