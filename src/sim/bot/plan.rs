//! One thought in a game with bombs: the order in which a bot considers its moves.

use std::cmp::Reverse;
use std::ops::Deref;

use super::forecast::Forecast;
use super::patch::Patch;
use super::timeline::{Gait, STEPS, Timeline};
use super::view::View;
use super::{Bot, Move};
use crate::arena::Direction;
use crate::sim::{CELL, Input, Powers};

const DAWDLE_TICKS: u32 = 25;

pub(super) struct Plan<'a> {
    view: &'a View<'a>,
    /// All that it has seen coming, at its own gait.
    pub timeline: &'a Timeline<'a>,
}

impl<'a> Deref for Plan<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        self.view
    }
}

impl Bot<'_> {
    pub fn play_with_bombs(&self) -> Move {
        let mut forecast = Forecast::calm();
        forecast.observe(self);
        let view = View::new(self, &forecast);
        let mut timeline = view.foresee_fire(view.careful_gait(), view.footing() - view.shunned_skulls());
        view.heed_enemies(&mut timeline, self.skill.enemy_foresight / 3);
        Plan { view: &view, timeline: &timeline }.choose()
    }
}

impl Plan<'_> {
    fn choose(&self) -> Move {
        if self.is_dawdling() {
            return self.go(self.here);
        }
        if let Some(strike) = self.play_trick().or_else(|| self.attack()) {
            return strike;
        }
        let moves = self.timeline.advance(self.here, 1);
        let prudent = self.least_risky(self.timeline, moves).moves;
        let (way, buttons) = self.pursue_goal(moves, prudent).unwrap_or_else(|| self.last_resort());
        if !buttons.is_empty() || !self.me.powers.contains(Powers::REMOTE) {
            return (way, buttons);
        }
        // It fires from cover before it walks back through the lanes of its own bombs.
        let is_hidden = (prudent - self.timeline.doomed).meets(self.here) && self.waiting_bomb().is_some();
        let way = way.filter(|&way| !is_hidden || !self.timeline.doomed.meets(self.here.shifted(way)));
        (way, self.detonation(way))
    }

    fn is_dawdling(&self) -> bool {
        self.skill.dawdle_percent > 0
            && !self.timeline.doomed.meets(self.here)
            && self.mood(DAWDLE_TICKS).chance(self.skill.dawdle_percent)
    }

    /// Takes the best of some `moves` that serve equally: out of harm's way, standing, and else straight on.
    pub fn go(&self, moves: Patch) -> Move {
        let moves = (moves - self.timeline.doomed).some().or((moves - self.here).some()).unwrap_or(moves);
        let way = if moves.meets(self.here) {
            let pace = self.me.pace(false);
            // A bunny that stays walks to the middle of its cell, as a person would.
            Direction::ALL.into_iter().find(|&way| self.me.position.past_centre(way) <= -pace)
        } else {
            self.ways().into_iter().find(|&way| moves.meets(self.here.shifted(way)))
        };
        (way, Input::empty())
    }

    /// With no safe plan it counts every tick, walks over skulls, and kicks or throws what is in its way.
    fn last_resort(&self) -> Move {
        let choices = self.ways().map(Some).into_iter().chain([None]).rev();
        let best = choices.map(|way| (self.chances(way), way)).max_by_key(|&(chances, _)| chances);
        let ((has_way_out, ..), way) = best.unwrap_or_default();
        (!has_way_out).then(|| self.break_out()).flatten().unwrap_or((way, Input::empty()))
    }

    /// How long it escapes fire if it goes `way`, how long enemies too, and how near that brings it to cover.
    fn chances(&self, way: Option<Direction>) -> (bool, usize, Reverse<usize>, usize) {
        let pace = i32::from(self.me.pace(self.state.webs.contains(self.me.cell())));
        let footing = if self.me.ghost_ticks > 0 { self.floor | self.stones } else { self.floor };
        let (place, late) = match way {
            Some(way) => ((self.here.shifted(way) & footing) - self.bombs, self.detour(way)),
            None => (self.here, (pace * self.glance_ticks() as i32 - i32::from(CELL)).min(0)),
        };
        if place.is_empty() {
            return (false, 0, Reverse(usize::MAX), 0);
        }
        let mut timeline = self.foresee_fire(Gait { fastest: pace, slowest: pace, early: -late, late }, footing);
        let (lifetime, steps_to_cover) = (timeline.lifetime(place), timeline.steps_to_cover(place));
        if lifetime < STEPS {
            return (false, lifetime.min(2), Reverse(steps_to_cover), lifetime);
        }
        self.heed_enemies(&mut timeline, self.skill.enemy_foresight);
        (true, timeline.lifetime(place), Reverse(steps_to_cover), lifetime)
    }

    /// Units by which the way to the next cell is longer than a step: back into the lane first, if it is off it.
    fn detour(&self, way: Direction) -> i32 {
        let side = way.across();
        (self.me.position.past_centre(side).abs() - self.me.position.past_centre(way)).into()
    }
}
