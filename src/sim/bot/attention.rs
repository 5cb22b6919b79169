//! When a bot thinks, and which bombs it has noticed. A rollback runs the bots again, so they think seldom.

use super::{Bot, is_in_line};
use crate::arena::{Bomb, BombTraits, Direction};
use crate::sim::mechanics::floor::FloorEffect;
use crate::sim::{CELL, Input, Powers};

/// Ticks between the thoughts of a bot that is standing still.
const THINK_INTERVAL_TICKS: u32 = 4;
/// For this long after dropping a bomb the bot thinks on every tick, so that it can release the button and then throw
/// the bomb or lay a line.
const AIMING_TICKS: u32 = 2;
/// The longest that the bot pauses before it reverses, when it is in no danger.
const REVERSAL_PAUSE_TICKS: u32 = 16;
/// How much of the fuse burns before the bot notices a bomb that it overlooked, in 256ths.
const LATE_REACTION_256THS: u32 = 236;

impl Bot<'_> {
    /// Whether the bot thinks on this tick, in a mode with bombs.
    pub fn should_think(&self) -> bool {
        let is_fresh =
            |bomb: &Bomb| !bomb.traits.contains(BombTraits::WAITING) && self.ticks_burnt(bomb) <= AIMING_TICKS;
        let is_aiming = self.me.powers.intersects(Powers::THROW | Powers::LINE)
            && (self.me.input.contains(Input::BOMB)
                || !self.me.is_walking() && self.bomb_at(self.me.cell()).is_some_and(is_fresh));
        is_aiming || self.is_at_decision_point()
    }

    /// Whether the bot has just taken over the seat, is on a belt, is about to pass the middle of a cell, has run into
    /// something, or is standing and due for its next thought.
    pub fn is_at_decision_point(&self) -> bool {
        if !self.me.input.contains(Input::AUTOPILOT) || self.carried_way().is_some() {
            return true;
        }
        if self.me.is_walking() {
            let pace = self.me.pace(self.state.webs.contains(self.me.cell()));
            return self.is_very_fast() || (1 - pace..=0).contains(&self.me.position.past_centre(self.me.travel.get()));
        }
        self.held_way().is_some() || self.is_turn_to_think() || self.is_very_fast() && !self.is_clearly_safe()
    }

    /// The way that the floor carries the bot, if it does.
    fn carried_way(&self) -> Option<Direction> {
        FloorEffect::at(&self.state.arena.terrain, self.me.cell()).map(|FloorEffect::Carry(way)| way)
    }

    /// The way to walk so as to stay in this cell, once a belt has carried the bot well past its middle.
    pub fn way_to_stay(&self) -> Option<Direction> {
        self.carried_way().filter(|&way| self.me.position.past_centre(way) >= CELL / 8).map(Direction::opposite)
    }

    /// A cheap test that no enemy, closing wall or bomb in range threatens the bot's cell.
    fn is_clearly_safe(&self) -> bool {
        let is_in_range = |bomb: &Bomb| is_in_line(bomb.cell(), self.me.cell(), bomb.range);
        !self.state.had_enemies() && !self.sees_closing_walls() && !self.state.arena.bombs.iter().any(is_in_range)
    }

    /// Whether the round's time is up, or will be within the bot's foresight.
    pub fn sees_closing_walls(&self) -> bool {
        self.state.phase_ticks.saturating_add(self.skill.wall_foresight_ticks) >= self.state.walls_from
    }

    /// Seats take turns to think, so that two bots of a team do not act on the same tick, each unaware of the other.
    pub fn is_turn_to_think(&self) -> bool {
        self.state.tick % THINK_INTERVAL_TICKS == self.seat.index() as u32 % THINK_INTERVAL_TICKS
    }

    /// Whether the bot should stand for a moment before it reverses, so that changes of mind do not become a jitter.
    pub fn pauses_before_reversing(&self) -> bool {
        !self.is_very_fast() && (self.me.is_walking() || self.state.tick % REVERSAL_PAUSE_TICKS >= THINK_INTERVAL_TICKS)
    }

    /// Whether the bot covers more than a cell in the usual time between thoughts, and so must think on every tick.
    pub fn is_very_fast(&self) -> bool {
        self.me.pace(false) * THINK_INTERVAL_TICKS as i16 > CELL
    }

    pub fn think_interval_ticks(&self) -> u32 {
        if self.is_very_fast() { 1 } else { THINK_INTERVAL_TICKS }
    }

    /// Whether the bot has had time to notice `bomb`. A remote bomb has no burning fuse, and is noticed at once.
    pub fn has_noticed(&self, bomb: &Bomb) -> bool {
        bomb.traits.contains(BombTraits::WAITING) || self.ticks_burnt(bomb) >= self.reaction_ticks(bomb)
    }

    /// How long `bomb` has been burning, judged by its fuse. A shortened fuse looks old, so it is noticed sooner.
    fn ticks_burnt(&self, bomb: &Bomb) -> u32 {
        self.rules.fuse.saturating_sub(bomb.fuse).into()
    }

    /// How long `bomb` must burn before the bot notices it.
    fn reaction_ticks(&self, bomb: &Bomb) -> u32 {
        if self.is_friendly(bomb) {
            return 0;
        }
        let is_overlooked = self.skill.overlook_percent > 0 && {
            // The tick of the blast identifies the bomb, so the roll comes out the same at each thought.
            let due = self.state.tick.wrapping_add(bomb.fuse.into());
            self.dice.fork(due).chance(self.skill.overlook_percent)
        };
        u32::from(self.rules.fuse) * if is_overlooked { LATE_REACTION_256THS } else { self.skill.reaction_256ths } / 256
    }
}
