//! When each cell will be deadly, if nobody does anything more. Times are ticks from now: the next is 1.

use std::cell::Cell as Shared;

use super::Bot;
use crate::arena::{Bomb, BombTraits, Bombs, Cell, Direction, Mask};
use crate::sim::{CELL, EnemyKind, Mood, State};

pub const NEVER: u16 = u16::MAX;
const CELLS: usize = 1024;
/// The most closing walls that it looks at.
const MAX_WALLS: usize = 32;
/// Ticks that a kicked or thrown bomb takes over a cell.
pub const BOMB_CELL_TICKS: u16 = 8;
/// How soon a rival's remote bomb is expected to go off, by one who is not yet in its way.
const REMOTE_TICKS: u16 = 20;
/// Ticks after its warning for which the lane of a charge is left alone.
const CHARGE_TICKS: u16 = 90;

#[derive(Clone)]
pub struct Forecast {
    /// The first deadly tick of each cell, apart from the flames that are there now.
    from: [u16; CELLS],
    /// The first tick after its last deadly one.
    until: [u16; CELLS],
    /// When each of the arena's bombs explodes.
    due: [u16; Bombs::CAPACITY],
    /// The cells that a bomb blocks until it has gone off.
    pub blocked: Mask,
}

impl Forecast {
    pub const CALM: Self =
        Self { from: [NEVER; CELLS], until: [0; CELLS], due: [NEVER; Bombs::CAPACITY], blocked: Mask::EMPTY };

    /// Adds all that `bot` has seen coming.
    pub fn observe(&mut self, bot: &Bot) {
        self.blocked = *bot.state.arena.bombs.cells();
        for (index, bomb) in bot.state.arena.bombs.iter().enumerate().filter(|(_, bomb)| bot.has_seen(bomb)) {
            let (cell, flight_ticks) = bot.state.resting_place(bomb);
            let is_waiting = bomb.traits.contains(BombTraits::WAITING);
            let fuse = if is_waiting { bot.remote_fuse(bomb) } else { bomb.fuse.max(1).saturating_add(flight_ticks) };
            self.due[index] = fuse.min(self.lit_by(bot, cell));
            self.blocked.insert(cell);
            let until = if is_waiting { NEVER } else { self.due[index].saturating_add(bot.rules.flame) };
            self.burn(bot, bomb, cell, self.due[index], until);
        }
        self.follow_chains(bot);
        self.heed_bosses(bot);
        if bot.state.phase_ticks.saturating_add(bot.skill.wall_foresight) >= bot.rules.round_ticks {
            let walls = bot.state.coming_walls(bot.setup).take(MAX_WALLS);
            for (cell, ticks) in walls.take_while(|&(_, ticks)| ticks <= bot.skill.wall_foresight) {
                self.mark(cell, ticks as u16, NEVER);
            }
        }
    }

    /// Adds a bomb that is not there yet, or not yet there. Its fuse counts from now.
    pub fn imagine(&mut self, bot: &Bot, bomb: &Bomb, cell: Cell) {
        let due = bomb.fuse.max(1).min(self.lit_by(bot, cell));
        self.blocked.insert(cell);
        self.burn(bot, bomb, cell, due, due.saturating_add(bot.rules.flame));
        self.follow_chains(bot);
    }

    pub fn from(&self, cell: Cell) -> u16 {
        self.from[cell.index()]
    }

    pub fn until(&self, cell: Cell) -> u16 {
        self.until[cell.index()]
    }

    /// Whether nothing is coming to `cell`.
    pub fn spares(&self, cell: Cell) -> bool {
        self.from(cell) == NEVER
    }

    fn lit_by(&self, bot: &Bot, cell: Cell) -> u16 {
        self.from(cell).saturating_add(bot.rules.chain_delay.max(1))
    }

    fn follow_chains(&mut self, bot: &Bot) {
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (index, bomb) in bot.state.arena.bombs.iter().enumerate() {
                let cell = bot.state.resting_place(bomb).0;
                let due = self.lit_by(bot, cell);
                if due < self.due[index] && self.due[index] != NEVER {
                    self.due[index] = due;
                    self.burn(bot, bomb, cell, due, due.saturating_add(bot.rules.flame));
                    is_settled = false;
                }
            }
        }
    }

    fn burn(&mut self, bot: &Bot, bomb: &Bomb, origin: Cell, due: u16, until: u16) {
        let (arena, due) = (&bot.state.arena, due.min(NEVER - 1));
        let from = Shared::from_mut(&mut self.from).as_array_of_cells();
        let is_gone_by_then = |stone: Cell| match arena.flames.life(stone) {
            0 => from[stone.index()].get().saturating_add(bot.rules.flame) <= due,
            life => life <= due,
        };
        // The ray asks about a stone after covering it, which changes nothing: its own flame ends after `due`.
        let passes = |stone| bomb.traits.contains(BombTraits::PIERCING) || is_gone_by_then(stone);
        arena.terrain.blast(origin, bomb.range, passes, |cell| {
            from[cell.index()].update(|from| from.min(due));
            self.until[cell.index()] = self.until[cell.index()].max(until);
        });
    }

    fn mark(&mut self, cell: Cell, from: u16, until: u16) {
        self.from[cell.index()] = self.from(cell).min(from);
        self.until[cell.index()] = self.until(cell).max(until);
    }

    fn heed_bosses(&mut self, bot: &Bot) {
        for boss in bot.state.enemies.visible().filter(|it| matches!(it.mood.get(), Mood::WindingUp | Mood::Charging)) {
            let is_charge = boss.kind.get() == EnemyKind::Boar;
            for cell in bot.state.warned_cells(boss).iter() {
                let run_up = if is_charge { (cell.distance(boss.cell()) - 1) * (BOMB_CELL_TICKS - 1) } else { 0 };
                let lasts = if is_charge { CHARGE_TICKS } else { bot.rules.flame };
                self.mark(cell, (boss.mood_ticks + run_up).max(1), boss.mood_ticks.saturating_add(lasts));
            }
        }
    }
}

impl Bot<'_> {
    /// When to expect a bomb that waits for its owner.
    fn remote_fuse(&self, bomb: &Bomb) -> u16 {
        let (at, here) = (bomb.cell(), self.me.cell());
        let is_in_line = (at.column == here.column || at.row == here.row) && at.distance(here) <= bomb.range.into();
        let time_to_leave = (u16::from(bomb.range.min(16)) + 3) * (CELL / self.me.pace(false)) as u16;
        if is_in_line || bomb.owner == self.seat.owner() { time_to_leave.max(self.rules.fuse) } else { REMOTE_TICKS }
    }
}

impl State {
    /// Where `bomb` will be when it explodes, and the ticks for which its fuse rests on the way.
    #[inline]
    fn resting_place(&self, bomb: &Bomb) -> (Cell, u16) {
        if bomb.is_airborne() {
            self.landing(bomb.cell(), bomb.motion.heading.get(), bomb.motion.cells_flown)
        } else if bomb.traits.contains(BombTraits::SLIDING) {
            (self.end_of_slide(bomb, bomb.motion.heading.get()), 0)
        } else {
            (bomb.cell(), 0)
        }
    }

    pub(super) fn end_of_slide(&self, bomb: &Bomb, way: Direction) -> Cell {
        let travel = bomb.fuse.min(512) as i16 * (CELL / BOMB_CELL_TICKS as i16) + i16::from(bomb.motion.progress);
        let lane = std::iter::successors(Some(bomb.cell().step(way)), |cell| Some(cell.step(way)));
        let cells = (travel + CELL / 2) / CELL;
        lane.take(cells as usize).take_while(|&cell| self.has_room_for_bomb(cell)).last().unwrap_or(bomb.cell())
    }

    /// Where a thrown bomb that is over `cell` comes down, and at least how many ticks that takes.
    pub(super) fn landing(&self, mut cell: Cell, way: Direction, cells_flown: u8) -> (Cell, u16) {
        let (width, height) = (self.arena.terrain.width(), self.arena.terrain.height());
        let mut hops = 0;
        while hops < width.max(height) && (cells_flown + hops < 3 || !self.has_room_for_bomb(cell)) {
            let next = cell.step(way);
            cell = Cell::new(next.column.wrapping_add(width) % width, next.row.wrapping_add(height) % height);
            hops += 1;
        }
        (cell, u16::from(hops.saturating_sub(1)) * BOMB_CELL_TICKS)
    }
}
