//! One thought in a mode with bombs: the order in which a bot considers its moves.

use std::cmp::Reverse;
use std::ops::Deref;

use super::forecast::Forecast;
use super::patch::Patch;
use super::surroundings::Surroundings;
use super::timeline::{MAX_STEPS, StepTiming, Timeline};
use super::{Bot, Move};
use crate::arena::Direction;
use crate::sim::{CELL, Powers};

/// How often the bot decides anew whether to stand still for no reason.
const DAWDLE_PERIOD_TICKS: u32 = 25;

/// A bot with its surroundings and its own timeline: all that it needs to choose a move.
pub(super) struct Planner<'a> {
    surroundings: &'a Surroundings<'a>,
    /// The dangers that the bot has seen coming, timed for its own walk.
    pub timeline: &'a Timeline<'a>,
}

impl<'a> Deref for Planner<'a> {
    type Target = Surroundings<'a>;

    fn deref(&self) -> &Surroundings<'a> {
        self.surroundings
    }
}

/// How good a move of last resort is. Fields are compared in order, and greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Chances {
    /// Whether the bot gets away from all fire and walls.
    has_way_out: bool,
    /// With a way out, the steps that the bot survives enemies too. With none, the steps that it survives fire, but at
    /// most two, so that running towards cover beats putting off the end.
    steps_alive: usize,
    steps_to_cover: Reverse<usize>,
    steps_before_fire: usize,
}

impl Bot<'_> {
    /// Thinks once: builds the forecast, the surroundings and the timeline, and chooses a move from them.
    pub fn play_with_bombs(&self) -> Move {
        let mut forecast = Forecast::empty();
        forecast.observe(self);
        let surroundings = Surroundings::new(self, &forecast);
        let mut timeline = surroundings.fire_timeline(
            surroundings.careful_timing(),
            surroundings.willing_to_walk_on() - surroundings.avoided_skulls(),
            // Even a bot that its own blasts spare takes cover from them if it can, since a rival could light its bomb.
            self.harmless().without(self.seat),
        );
        surroundings.mark_enemies(&mut timeline, self.skill.enemy_foresight_ticks / 3);
        Planner { surroundings: &surroundings, timeline: &timeline }.choose()
    }
}

impl Planner<'_> {
    fn choose(&self) -> Move {
        if self.is_dawdling() {
            return self.step_to(self.here);
        }
        if let Some(strike) = self.play_trick().or_else(|| self.attack()) {
            return strike;
        }
        let next_cells = self.timeline.advance(self.here, 1);
        let safest = self.least_risky(self.timeline, next_cells).cells;
        let Move { way, buttons } = self.pursue_destination(next_cells, safest).unwrap_or_else(|| self.last_resort());
        if !buttons.is_empty() || !self.me.powers.contains(Powers::REMOTE) {
            return Move { way, buttons };
        }
        // A bot in cover with a remote bomb out does not walk back into a blast until it has fired.
        let is_in_cover = (safest - self.timeline.danger).intersects(self.here) && self.waiting_bomb().is_some();
        let way = way.filter(|&way| !is_in_cover || !self.timeline.danger.intersects(self.here.shifted(way)));
        Move { way, buttons: self.detonation(way) }
    }

    fn is_dawdling(&self) -> bool {
        self.skill.dawdle_percent > 0
            && !self.timeline.danger.intersects(self.here)
            && self.period_dice(DAWDLE_PERIOD_TICKS).chance(self.skill.dawdle_percent)
    }

    /// Steps to one of `next_cells`. The bot prefers those out of danger, and of those its own. If all are in danger it
    /// keeps moving. Other ties go by [`Bot::preferred_ways`].
    pub fn step_to(&self, next_cells: Patch) -> Move {
        let next_cells = (next_cells - self.timeline.danger)
            .non_empty()
            .or((next_cells - self.here).non_empty())
            .unwrap_or(next_cells);
        let way = if next_cells.intersects(self.here) {
            let pace = self.me.pace(false);
            // A bunny that stays walks to the middle of its cell, as a person would.
            Direction::ALL.into_iter().find(|&way| self.me.position.past_centre(way) <= -pace)
        } else {
            self.preferred_ways().into_iter().find(|&way| next_cells.intersects(self.here.shifted(way)))
        };
        Move::walk(way)
    }

    /// The move for when no route is safe. The bot drops its safety margin and walks over skulls. If there is still no
    /// way out, it kicks or throws a bomb that is in its way.
    fn last_resort(&self) -> Move {
        let choices = self.preferred_ways().map(Some).into_iter().chain([None]).rev();
        let best = choices.map(|way| (self.chances(way), way)).max_by_key(|&(chances, _)| chances);
        let (Chances { has_way_out, .. }, way) = best.unwrap_or_default();
        (!has_way_out).then(|| self.break_out()).flatten().unwrap_or(Move::walk(way))
    }

    /// The bot's chances if it goes `way`, or stands until its next thought, timed with no margin.
    fn chances(&self, way: Option<Direction>) -> Chances {
        let pace = i32::from(self.me.pace(self.state.webs.contains(self.me.cell())));
        let walkable = if self.me.ghost_ticks > 0 { self.floor | self.stones } else { self.floor };
        let (place, late) = match way {
            Some(way) => ((self.here.shifted(way) & walkable) - self.bombs, self.detour_units(way)),
            None => (self.here, (pace * self.think_interval_ticks() as i32 - i32::from(CELL)).min(0)),
        };
        if place.is_empty() {
            return Chances { steps_to_cover: Reverse(usize::MAX), ..Chances::default() };
        }
        let mut timeline = self.fire_timeline(
            StepTiming { fastest: pace, slowest: pace, early: -late, late },
            walkable,
            self.harmless(),
        );
        let (steps_before_fire, steps_to_cover) =
            (timeline.steps_survived(place), Reverse(timeline.steps_to_cover(place)));
        if steps_before_fire < MAX_STEPS {
            return Chances {
                has_way_out: false,
                steps_alive: steps_before_fire.min(2),
                steps_to_cover,
                steps_before_fire,
            };
        }
        self.mark_enemies(&mut timeline, self.skill.enemy_foresight_ticks);
        Chances { has_way_out: true, steps_alive: timeline.steps_survived(place), steps_to_cover, steps_before_fire }
    }

    /// How many units longer than one step the walk to the next cell that `way` is. Negative if it is shorter.
    /// A bunny that is off the middle line has to walk back to it first.
    fn detour_units(&self, way: Direction) -> i32 {
        let side = way.across();
        (self.me.position.past_centre(side).abs() - self.me.position.past_centre(way)).into()
    }
}
