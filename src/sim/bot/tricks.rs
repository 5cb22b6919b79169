//! Kicks, throws, lines and remote bombs.

use super::Move;
use super::forecast::Forecast;
use super::plan::Plan;
use super::search::Search;
use crate::arena::{Bomb, BombTraits, Cell, Direction};
use crate::sim::{Input, Powers};

/// It holds a remote bomb for a rival who is within this many cells of its blast.
const LURK_CELLS: u16 = 2;
const LURK_TICKS: u32 = 40;

impl Plan<'_> {
    /// A kick, a throw or a line that troubles a rival and leaves the bot a way out.
    pub fn play_trick(&self) -> Option<Move> {
        if !self.skill.knows_tricks || !self.me.powers.intersects(Powers::KICK | Powers::THROW | Powers::LINE) {
            return None;
        }
        // The way that it faces comes first, so that it does not turn from one aim to another.
        let facing = self.me.facing.get() as usize;
        let ways = (0..4).map(|turn| Direction::ALL[facing ^ turn]);
        ways.into_iter().find_map(|way| self.throw(way).or_else(|| self.lay_line(way)).or_else(|| self.kick(way)))
    }

    /// Gets rid of a bomb that shuts it in.
    pub fn break_out(&self) -> Option<Move> {
        if self.bomb_underfoot().is_some() && self.me.powers.contains(Powers::THROW) {
            return Some((None, Input::ACTION));
        }
        let room = |way| self.kickable(way).map(|bomb| self.state.end_of_slide(bomb, way).distance(bomb.cell()));
        let (_, way) = Direction::ALL.into_iter().filter_map(|way| Some((room(way)?, way))).max()?;
        Some((Some(way), Input::empty()))
    }

    /// The action button, if firing its oldest remote bomb is safe and no better moment is likely.
    pub fn detonation(&self) -> Input {
        let is_ready = |bomb: &&Bomb| {
            bomb.owner == self.seat.owner() && bomb.traits.contains(BombTraits::WAITING) && !bomb.is_airborne()
        };
        let is_armed = self.me.powers.contains(Powers::REMOTE) && self.bomb_underfoot().is_none();
        let Some(&(mut bomb)) = is_armed.then(|| self.state.arena.bombs.iter().find(is_ready)).flatten() else {
            return Input::empty();
        };
        bomb.fuse = 0;
        let mut forecast = self.forecast.clone();
        forecast.imagine(self, &bomb, bomb.cell());
        let is_struck = |cell: Cell| forecast.from(cell) < self.forecast.from(cell);
        let is_in_the_way = |bunny: &crate::sim::Bunny| {
            let ahead = bunny.position.moved(bunny.travel.get(), if bunny.is_walking() { 160 } else { 0 });
            is_struck(bunny.cell()) || is_struck(ahead.cell())
        };
        if !self.forecast.spares(self.me.cell()) || is_in_the_way(self.me) || self.mates().any(|it| is_in_the_way(it.1))
        {
            return Input::empty();
        }
        let rivals = self.rivals().map(|(_, rival)| rival.cell());
        let mut bodies = rivals.chain(self.state.enemies.visible().map(|enemy| enemy.cell()));
        let mut is_coming = false;
        let is_hit = bodies.any(|cell| {
            is_coming |= cell.distance(bomb.cell()) <= u16::from(bomb.range) + LURK_CELLS;
            is_struck(cell)
        });
        let is_time = is_hit || !is_coming || self.mood(LURK_TICKS).chance(20);
        if is_time { Input::ACTION } else { Input::empty() }
    }

    fn kick(&self, way: Direction) -> Option<Move> {
        let bomb = self.kickable(way)?;
        let end = self.state.end_of_slide(bomb, way);
        let mut forecast = self.forecast.clone();
        forecast.imagine(self, bomb, end);
        let is_safe = || Search::new(self.dangers(&forecast), self.walker).any(|stop| stop.is_refuge);
        (self.is_worth_a_trick(&forecast, bomb, end) && is_safe()).then_some((Some(way), Input::empty()))
    }

    fn throw(&self, way: Direction) -> Option<Move> {
        let bomb = self.bomb_underfoot().filter(|_| self.me.powers.contains(Powers::THROW))?;
        let (end, _) = self.state.landing(bomb.cell(), way, 0);
        let mut forecast = self.forecast.clone();
        forecast.imagine(self, bomb, end);
        self.is_worth_a_trick(&forecast, bomb, end).then(|| self.aim(way, Input::ACTION))
    }

    fn lay_line(&self, way: Direction) -> Option<Move> {
        let is_own = |bomb: &&Bomb| bomb.owner == self.seat.owner() && self.me.powers.contains(Powers::LINE);
        let mut end = self.bomb_underfoot().filter(is_own)?.cell();
        let (mut forecast, bomb) = (self.forecast.clone(), self.bomb_of(self.seat, end));
        for _ in 0..self.spare_bombs(self.seat) {
            if !self.state.has_room_for_bomb(end.step(way)) {
                break;
            }
            end = end.step(way);
            forecast.imagine(self, &bomb, end);
        }
        (end != bomb.cell() && self.is_worth_a_trick(&forecast, &bomb, end)).then(|| self.aim(way, Input::BOMB))
    }

    /// Whether `bomb` at `end` reaches a rival that it does not reach now, and the bot's side still gets away.
    fn is_worth_a_trick(&self, forecast: &Forecast, bomb: &Bomb, end: Cell) -> bool {
        let is_troubled = |cell| self.rivals().any(|(_, it)| it.cell() == cell) && self.forecast.spares(cell);
        let is_good = self.covers(bomb, end, is_troubled) || self.skill.is_cunning && self.is_fatal(forecast);
        is_good && self.escape(forecast, self.walker, 2).is_some()
    }

    /// Turns to face `way`, and then presses `button`.
    fn aim(&self, way: Direction, button: Input) -> Move {
        if self.me.facing.get() == way { (None, button) } else { (Some(way), Input::empty()) }
    }

    fn bomb_underfoot(&self) -> Option<&Bomb> {
        self.state.arena.bombs.index_at(self.me.cell()).map(|index| &self.state.arena.bombs[index])
    }

    fn kickable(&self, way: Direction) -> Option<&Bomb> {
        let (bombs, cell) = (&self.state.arena.bombs, self.me.cell().step(way));
        let bomb = &bombs[bombs.index_at(cell).filter(|_| self.me.powers.contains(Powers::KICK))?];
        (!bomb.traits.contains(BombTraits::SLIDING) && self.state.has_room_for_bomb(cell.step(way))).then_some(bomb)
    }
}
