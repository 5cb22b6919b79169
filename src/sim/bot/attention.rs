//! When a bot thinks, and which bombs it has seen. A rollback runs the bots again, so they think seldom.

use super::{Bot, is_in_line};
use crate::arena::{Bomb, BombTraits};
use crate::sim::mechanics::floor::FloorEffect;
use crate::sim::{CELL, Input, Powers};

/// Ticks between the thoughts of a bot that stands.
const GLANCE_TICKS: u32 = 4;
/// Ticks after dropping a bomb in which it may throw it or lay a line, for which the button must first come up.
const AIMING_TICKS: u32 = 2;
/// The longest that it stands before it turns about for no urgent reason.
const HESITATION_TICKS: u32 = 16;
/// The reaction to a bomb that was overlooked, in 256ths of its fuse.
const LATE_REACTION: u32 = 236;

impl Bot<'_> {
    pub fn has_cause_to_think(&self) -> bool {
        let is_fresh = |bomb: &Bomb| !bomb.traits.contains(BombTraits::WAITING) && self.age(bomb) <= AIMING_TICKS;
        let is_aiming = self.me.powers.intersects(Powers::THROW | Powers::LINE)
            && (self.me.reading.contains(Input::BOMB)
                || !self.me.is_walking() && self.bomb_at(self.me.cell()).is_some_and(is_fresh));
        is_aiming || self.is_at_a_choice()
    }

    /// Whether it is about to pass the middle of a cell, has run into something, or has stood for a while.
    pub fn is_at_a_choice(&self) -> bool {
        if !self.me.reading.contains(Input::AUTOPILOT) {
            return true;
        }
        if self.me.is_walking() {
            let pace = self.me.pace(self.state.webs.contains(self.me.cell())) + self.floor_speed();
            return self.is_hurried() || (1 - pace..=0).contains(&self.me.position.past_centre(self.me.travel.get()));
        }
        self.held_way().is_some() || self.has_turn() || self.is_hurried() && !self.is_at_ease()
    }

    /// Units a tick that the floor adds to its walking, at most.
    fn floor_speed(&self) -> i16 {
        match FloorEffect::at(&self.state.arena.terrain, self.me.cell()) {
            Some(FloorEffect::Carry(_)) => self.rules.belt_speed as i16,
            None => 0,
        }
    }

    /// Whether nothing can come to its cell before its next glance.
    fn is_at_ease(&self) -> bool {
        let is_pointed = |bomb: &Bomb| is_in_line(bomb.cell(), self.me.cell(), bomb.range);
        !self.state.had_enemies() && !self.sees_walls() && !self.state.arena.bombs.iter().any(is_pointed)
    }

    pub fn sees_walls(&self) -> bool {
        self.state.phase_ticks.saturating_add(self.skill.wall_foresight) >= self.rules.round_ticks
    }

    /// Seats take turns, so that two bots of a team do not act on the same tick, each unaware of the other.
    pub fn has_turn(&self) -> bool {
        self.state.tick % GLANCE_TICKS == self.seat.index() as u32 % GLANCE_TICKS
    }

    /// Whether it stands for a moment before it turns about, so that second thoughts do not become a jitter.
    pub fn hesitates(&self) -> bool {
        !self.is_hurried() && (self.me.is_walking() || self.state.tick % HESITATION_TICKS >= GLANCE_TICKS)
    }

    /// Whether it would cross a cell between two glances.
    pub fn is_hurried(&self) -> bool {
        self.me.pace(false) * GLANCE_TICKS as i16 > CELL
    }

    pub fn glance_ticks(&self) -> u32 {
        if self.is_hurried() { 1 } else { GLANCE_TICKS }
    }

    pub fn has_seen(&self, bomb: &Bomb) -> bool {
        bomb.traits.contains(BombTraits::WAITING) || self.age(bomb) >= self.reaction_ticks(bomb)
    }

    /// A fuse that was cut short looks old, so it is seen at once.
    fn age(&self, bomb: &Bomb) -> u32 {
        self.rules.fuse.saturating_sub(bomb.fuse).into()
    }

    fn reaction_ticks(&self, bomb: &Bomb) -> u32 {
        if self.is_friendly(bomb) {
            return 0;
        }
        let is_overlooked = self.skill.overlook_percent > 0 && {
            let due = self.state.tick.wrapping_add(bomb.fuse.into());
            self.dice.fork(due).chance(self.skill.overlook_percent)
        };
        u32::from(self.rules.fuse) * if is_overlooked { LATE_REACTION } else { self.skill.reaction } / 256
    }
}
