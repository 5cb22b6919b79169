//! One thought in a game with bombs: what the bot knows, and the order in which it considers its moves.

use std::ops::Deref;

use super::forecast::Forecast;
use super::reach::Reach;
use super::search::{Dangers, STEP, Search, Walker};
use super::{Bot, Move};
use crate::arena::Direction;
use crate::sim::{Bunny, Input, Seat};

/// Ticks to spare when it runs ahead of a blast: a bot that stands looks up only now and then.
const MARGIN_TICKS: i32 = 5;
const DAWDLE_TICKS: u32 = 25;
/// A rival further off than this cannot shut it in.
const THREAT_CELLS: u16 = 6;
/// With this many places to hide, a bunny is as free as it needs to be.
pub const AMPLE_ROOM: usize = 5;

pub(super) struct Plan<'a> {
    bot: &'a Bot<'a>,
    pub forecast: Forecast,
    pub walker: Walker,
    enemies: Option<Reach>,
    /// The rivals that are near and have a bomb to spare, if it watches for them.
    blockers: Option<Reach>,
}

impl<'a> Deref for Plan<'a> {
    type Target = Bot<'a>;

    fn deref(&self) -> &Bot<'a> {
        self.bot
    }
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub fn new(bot: &'a Bot<'a>) -> Self {
        let walker = Walker::new(bot.me, bot.state);
        let margin = (MARGIN_TICKS * walker.pace).min(STEP);
        let walker = Walker { margin, handedness: { bot.dice }.below(4) as u8, ..walker };
        Self { bot, forecast: Forecast::CALM, walker, enemies: None, blockers: None }
    }

    pub fn choose(&mut self) -> Move {
        self.forecast.observe(self.bot);
        if self.state.enemies.visible().next().is_some() {
            self.enemies = Some(Reach::of_enemies(self.bot, self.state.arena.bombs.cells()));
        }
        if self.skill.is_cunning && self.threats().next().is_some() {
            let open = self.state.arena.free_cells();
            self.blockers = Some(Reach::of_bunnies(self.threats().map(|(_, rival)| rival), &open));
        }
        if self.is_dawdling() {
            return (self.way_to_centre(), Input::empty());
        }
        if let Some(trick) = self.play_trick() {
            return trick;
        }
        let (way, bomb) = match self.attack().map(|way| (way, Input::BOMB)).or_else(|| self.pursue_goal()) {
            Some(choice) => choice,
            None => return self.last_resort(),
        };
        if bomb.is_empty() {
            return (way.or_else(|| self.way_to_centre()), self.detonation());
        }
        let must_wait = !self.has_turn() && self.mates().any(|(_, mate)| self.is_near(mate));
        if must_wait && self.forecast.spares(self.me.cell()) { (None, Input::empty()) } else { (way, bomb) }
    }

    pub fn dangers<'b>(&'b self, forecast: &'b Forecast) -> Dangers<'b> {
        Dangers { state: self.state, forecast, enemies: self.enemies.as_ref(), blockers: None }
    }

    pub fn is_near(&self, bunny: &Bunny) -> bool {
        bunny.cell().distance(self.me.cell()) <= THREAT_CELLS
    }

    fn threats(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.rivals().filter(|&(seat, rival)| self.is_near(rival) && self.spare_bombs(seat) > 0)
    }

    pub fn is_threatened(&self) -> bool {
        self.blockers.is_some()
    }

    /// How many places to hide it has if the rivals do their worst, up to [`AMPLE_ROOM`].
    pub fn room(&self, forecast: &Forecast, walker: Walker) -> usize {
        let Some(blockers) = &self.blockers else { return AMPLE_ROOM };
        let mut worst = forecast.clone();
        for (seat, rival) in self.threats().filter(|(_, rival)| self.state.arena.is_free(rival.cell())) {
            worst.imagine(self, &self.bomb_of(seat, rival.cell()), rival.cell());
        }
        let dangers = Dangers { blockers: Some(blockers), ..self.dangers(&worst) };
        let mut search = Search::new(dangers, Walker { margin: 0, ..walker });
        let refuges = search.by_ref().filter(|stop| stop.is_refuge).take(AMPLE_ROOM).count();
        let is_shut_in = search.is_contested || self.threats().any(|(_, it)| it.cell().distance(self.me.cell()) <= 2);
        if refuges == 0 || is_shut_in { refuges } else { AMPLE_ROOM }
    }

    fn is_dawdling(&self) -> bool {
        self.skill.dawdle_percent > 0
            && self.mood(DAWDLE_TICKS).chance(self.skill.dawdle_percent)
            && self.forecast.spares(self.me.cell())
    }

    /// A bunny that stays walks to the middle of its cell, as a person would.
    fn way_to_centre(&self) -> Option<Direction> {
        let pace = self.me.pace(false);
        Direction::ALL.into_iter().find(|&way| self.me.position.past_centre(way) <= -pace)
    }

    /// With no safe plan: a way out with no time to spare, or a kick or a throw, or else the latest death.
    fn last_resort(&self) -> Move {
        let mut search = Search::new(self.dangers(&self.forecast), Walker { margin: 0, ..self.walker });
        let mut best = None;
        for stop in search.by_ref() {
            if stop.is_refuge {
                return (stop.first, Input::empty());
            }
            best = best.filter(|&(deadline, _)| deadline >= stop.deadline).or(Some((stop.deadline, stop.first)));
        }
        self.break_out().unwrap_or((best.and_then(|(_, first)| first), Input::empty()))
    }
}
