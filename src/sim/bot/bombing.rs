//! What a bomb would be worth, and whether the bot and its team would live through it.

use super::Bot;
use super::forecast::Forecast;
use super::plan::Plan;
use super::reach::Reach;
use super::search::{Dangers, STEP, Search, Stop, Walker};
use super::skill::Skill;
use crate::arena::{Bomb, BombTraits, Cell, Direction};
use crate::sim::{Bunny, Curse, Input, Powers, Seat};

/// The least room that it leaves itself, when a rival could take some away.
const SAFE_ROOM: usize = 2;
/// It hides from its own bomb only where no enemy comes for this long.
const HIDING_TICKS: i32 = 60;
/// Spells between the chances that it takes to bomb a rival who can get away.
const HARRY_TICKS: u32 = 20;

impl Bot<'_> {
    pub fn spare_bombs(&self, seat: Seat) -> u8 {
        let bunny = &self.state[seat];
        let out = self.state.arena.bombs.owned_by(seat.owner());
        if bunny.curse() == Some(Curse::NoBombs) { 0 } else { bunny.bombs.saturating_sub(out) }
    }

    /// The bomb that `seat` would drop.
    pub fn bomb_of(&self, seat: Seat, cell: Cell) -> Bomb {
        let bunny = &self.state[seat];
        let fuse = if bunny.curse() == Some(Curse::ShortFuse) { self.rules.fuse / 3 } else { self.rules.fuse };
        let mut bomb = Bomb::new(cell, seat.owner(), fuse, bunny.range);
        bomb.traits.set(BombTraits::PIERCING, bunny.powers.contains(Powers::PIERCE));
        bomb
    }

    /// Whether `bomb`, if it were at `origin`, would cover a cell that `is_target`.
    pub fn covers(&self, bomb: &Bomb, origin: Cell, is_target: impl Fn(Cell) -> bool) -> bool {
        let mut is_covered = false;
        let pierces = bomb.traits.contains(BombTraits::PIERCING);
        self.state.arena.terrain.blast(origin, bomb.range, |_| pierces, |cell| is_covered |= is_target(cell));
        is_covered
    }

    pub fn can_bomb(&self) -> bool {
        // Its escape would be planned at a speed that it is about to lose.
        let is_slowing = self.me.curse() == Some(Curse::Fast) && self.me.curse_ticks < self.rules.fuse;
        self.spare_bombs(self.seat) > 0 && !self.me.reading.contains(Input::BOMB) && !is_slowing
    }
}

impl Plan<'_> {
    /// The forecast with its bomb dropped by `walker` as it sets out.
    #[inline(always)]
    pub fn imagine_bomb(&self, forecast: &mut Forecast, walker: Walker) {
        let mut bomb = self.bomb_of(self.seat, walker.position.cell());
        bomb.fuse = bomb.fuse.saturating_add((walker.start / walker.pace).min(i16::MAX.into()) as u16);
        forecast.imagine(self, &bomb, bomb.cell());
    }

    /// The way out from a bomb that `walker` drops, if it and its team all have one.
    pub fn escape_from_bomb(&self, walker: Walker) -> Option<Stop> {
        let mut forecast = self.forecast.clone();
        self.imagine_bomb(&mut forecast, walker);
        self.escape(&forecast, walker, SAFE_ROOM)
    }

    /// The way out from a `forecast` of its own making, if it has that much `room` and its team is spared.
    pub fn escape(&self, forecast: &Forecast, walker: Walker, room: usize) -> Option<Stop> {
        let mut dangers = self.dangers(forecast);
        let enemies;
        if dangers.enemies.is_some() {
            enemies = Reach::of_enemies(self, &forecast.blocked);
            dangers.enemies = Some(&enemies);
        }
        let careful = Walker { margin: walker.margin + STEP / 2, ..walker };
        let is_hideout = |stop: &Stop| {
            stop.is_refuge && !stop.is_tainted && stop.deadline - stop.entered >= HIDING_TICKS * walker.pace
        };
        let hideout = Search::new(dangers, careful).find(is_hideout)?;
        let is_spared = self.mates().all(|(seat, mate)| self.spares_mate(dangers, seat, mate));
        (is_spared && self.room(forecast, walker) >= room).then_some(hideout)
    }

    /// A bot can be trusted to step aside. A person is never put in the way of a blast.
    fn spares_mate(&self, dangers: Dangers, seat: Seat, mate: &Bunny) -> bool {
        let will_dodge = mate.reading.contains(Input::AUTOPILOT) && Skill::of(self.setup, seat).is_some();
        let is_unaffected = dangers.forecast.from(mate.cell()) == self.forecast.from(mate.cell());
        let walker = Walker { start: STEP / 2, margin: STEP / 2, ..Walker::new(mate, self.state) };
        let has_way_out = || Search::new(dangers, walker).any(|stop| stop.is_refuge);
        if is_unaffected { !self.is_near(mate) || has_way_out() } else { will_dodge && has_way_out() }
    }

    /// Whether `forecast` leaves no way out to a rival who has one now.
    pub fn is_fatal(&self, forecast: &Forecast) -> bool {
        let has_way_out = |forecast, rival| {
            let walker = Walker::new(rival, self.state);
            let walker = Walker { start: REACTION_TICKS * walker.pace, ..walker };
            Search::new(self.dangers(forecast), walker).any(|stop| stop.is_refuge)
        };
        let mut rivals = self.rivals().filter(|(_, rival)| !forecast.spares(rival.cell()));
        rivals.any(|(_, rival)| !has_way_out(forecast, rival) && has_way_out(&self.forecast, rival))
    }

    /// The way to run, if a bomb here and now would trouble a rival, wherever the bot was going.
    pub fn attack(&self) -> Option<Option<Direction>> {
        let (cell, reach) = (self.me.cell(), u16::from(self.me.range) + 2);
        let is_rival_near = self.rivals().any(|(_, rival)| rival.cell().distance(cell) <= reach);
        if !is_rival_near || !self.can_bomb() || !self.state.arena.is_free(cell) {
            return None;
        }
        let bomb = self.bomb_of(self.seat, cell);
        let is_aimed = self.covers(&bomb, cell, |cell| self.rivals().any(|(_, rival)| rival.cell() == cell));
        if !is_aimed && !self.skill.is_cunning {
            return None;
        }
        let mut forecast = self.forecast.clone();
        self.imagine_bomb(&mut forecast, self.walker);
        let room = if self.skill.is_cunning && self.is_fatal(&forecast) {
            1
        } else if is_aimed && self.mood(HARRY_TICKS).chance(60) {
            SAFE_ROOM
        } else {
            return None;
        };
        self.escape(&forecast, self.walker, room).map(|hideout| hideout.first)
    }
}

/// Ticks that a rival is thought to lose before it runs.
const REACTION_TICKS: i32 = 8;
