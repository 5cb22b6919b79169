//! One thought in a game with bombs: what the bot knows, and the order in which it considers its moves.

use std::cmp::Reverse;
use std::ops::Deref;

use super::forecast::{Blast, Forecast};
use super::patch::{Patch, Window};
use super::timeline::{Gait, NEVER, STEPS, Timeline};
use super::{Bot, Move};
use crate::arena::Direction;
use crate::sim::{Bunny, CELL, Curse, Input};

/// Units of walking that it keeps to spare when it runs ahead of a blast.
const MARGIN: i32 = 96;
const DAWDLE_TICKS: u32 = 25;

pub(super) struct Plan<'a> {
    bot: &'a Bot<'a>,
    pub window: Window,
    pub here: Patch,
    /// The cells that a blast passes, and those that it breaks.
    pub floor: Patch,
    pub stones: Patch,
    pub bombs: Patch,
    /// The items that it wants, and those that it does not.
    pub prizes: Patch,
    pub skulls: Patch,
    pub forecast: &'a Forecast,
    /// All that it has seen coming, at its own gait.
    pub timeline: Timeline,
}

impl<'a> Deref for Plan<'a> {
    type Target = Bot<'a>;

    fn deref(&self) -> &Bot<'a> {
        self.bot
    }
}

impl Bot<'_> {
    pub fn play_with_bombs(&self) -> Move {
        let mut forecast = Forecast::calm();
        forecast.observe(self);
        let (arena, window) = (&self.state.arena, Window::round(self.me.cell(), &self.state.arena.terrain));
        let items = window.cut(self.state.items.cells());
        let is_harmful =
            |&place: &Patch| self.state.items.at(window.cell(place), self.seat).is_some_and(|it| it.is_harmful());
        let skulls = items.iter().filter(is_harmful).collect();
        let mut plan = Plan {
            bot: self,
            window,
            here: window.at(self.me.cell()),
            floor: window.cut(arena.terrain.walkable()),
            stones: window.cut(arena.terrain.breakable()),
            bombs: window.cut(arena.bombs.cells()),
            prizes: items - skulls,
            skulls,
            forecast: &forecast,
            timeline: Timeline::new(Gait::of(self.me), Patch::EMPTY),
        };
        plan.timeline = plan.foresee(plan.careful_gait(), plan.footing() - skulls);
        plan.choose()
    }
}

impl Plan<'_> {
    fn choose(&self) -> Move {
        if self.is_crossing() {
            let way = self.held_way();
            return if self.chances(way).0 { (way, Input::empty()) } else { self.last_resort() };
        }
        let moves = self.timeline.advance(self.here, 1);
        if self.is_dawdling() {
            return self.go(self.here);
        }
        let prudent = self.least_risky(&self.timeline, moves).moves;
        let choice = self.play_trick().or_else(|| self.attack()).or_else(|| self.pursue_goal(moves, prudent));
        let (way, buttons) = choice.unwrap_or_else(|| self.last_resort());
        (way, if buttons.is_empty() { self.detonation(way) } else { buttons })
    }

    /// What is coming to a bunny with that `gait`, which can walk on `footing`.
    #[inline]
    pub fn foresee(&self, gait: Gait, footing: Patch) -> Timeline {
        let mut timeline = self.foresee_fire(gait, footing);
        self.heed_enemies(&mut timeline, self.skill.enemy_foresight / 3);
        timeline
    }

    /// The same, as if there were no enemy.
    #[inline]
    pub fn foresee_fire(&self, gait: Gait, footing: Patch) -> Timeline {
        let (mut timeline, flames) = (Timeline::new(gait, footing - self.bombs), &self.state.arena.flames);
        for place in self.window.cut(flames.cells()).iter() {
            timeline.mark(place, 0, flames.life(self.window.cell(place)));
        }
        for blast in self.forecast.blasts() {
            timeline.open -= self.window.at(blast.origin);
            self.burn(&mut timeline, blast);
        }
        self.forecast.walls().iter().for_each(|wall| timeline.mark(self.window.at(wall.cell), wall.due, NEVER));
        timeline
    }

    /// What is coming to another bunny, which loses `delay` ticks before it runs.
    pub fn foresee_for(&self, bunny: &Bunny, delay: i32) -> Timeline {
        let gait = Gait::of(bunny);
        let footing = if bunny.ghost_ticks > 0 { self.floor | self.stones } else { self.floor };
        self.foresee_fire(Gait { early: 0, late: delay * gait.fastest, ..gait }, footing)
    }

    /// Adds to `timeline` a bomb that is not there yet, and the chain that it would start.
    pub fn imagine(&self, timeline: &mut Timeline, blast: Blast) {
        timeline.open -= self.window.at(blast.origin);
        self.forecast.follow(self, blast, |blast| self.burn(timeline, blast));
    }

    pub fn burn(&self, timeline: &mut Timeline, blast: &Blast) {
        if blast.due <= self.forecast.end {
            timeline.mark(blast.cells(self.window), blast.due, blast.end(self.rules.flame));
        }
    }

    /// Its own gait, allowing for webs, for a curse that wears off, and for a margin.
    fn careful_gait(&self) -> Gait {
        let mut gait = Gait::of(self.me);
        if self.me.curse_ticks < self.rules.fuse.saturating_add(self.rules.flame) {
            gait.fastest = gait.fastest.max(self.me.speed.into());
            gait.slowest = gait.slowest.min(self.me.speed.into());
        }
        if self.is_among_enemies() && self.window.cut(&self.state.webs).meets(self.here.grown().grown()) {
            gait.slowest = (gait.slowest + 1) / 2;
        }
        Gait { late: gait.late + MARGIN, ..gait }
    }

    /// The cells that it is willing to walk on.
    fn footing(&self) -> Patch {
        if self.me.curse() == Some(Curse::ConstantBombs) {
            // Bombs fall behind it, so a dead end is a grave.
            return (0..4)
                .fold(self.floor, |floor, _| floor & Patch::tally(Direction::ALL.map(|way| floor.shifted(way)))[1]);
        }
        if self.me.ghost_ticks == 0 {
            return self.floor;
        }
        let is_lasting = self.me.ghost_ticks / 2 > self.rules.fuse.saturating_add(self.rules.flame);
        if is_lasting || !self.roomy_floor().meets(self.here) { self.floor | self.stones } else { self.floor }
    }

    /// The floor that leads to a corner. Anywhere else a bunny cannot hide from its own bomb.
    pub fn roomy_floor(&self) -> Patch {
        let beside = |way: Direction| self.floor.shifted(way) | self.floor.shifted(way.opposite());
        (self.floor & beside(Direction::Up) & beside(Direction::Left)).flooded(self.floor)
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
            Some(way) => (self.here.shifted(way) & footing - self.bombs, self.detour(way)),
            None => (self.here, (pace * self.glance_ticks() as i32 - i32::from(CELL)).min(0)),
        };
        let fire = self.foresee_fire(Gait { fastest: pace, slowest: pace, early: -late, late }, footing);
        let mut all = fire.clone();
        self.heed_enemies(&mut all, self.skill.enemy_foresight);
        let (lifetime, has_way_out) = (fire.lifetime(place), fire.spares(place));
        (
            has_way_out,
            if has_way_out { all.lifetime(place) } else { lifetime.min(2) },
            Reverse(fire.steps_to_cover(place)),
            lifetime,
        )
    }

    /// Units by which the way to the next cell is longer than a step: back into the lane first, if it is off it.
    fn detour(&self, way: Direction) -> i32 {
        let side = if way.is_horizontal() { Direction::Down } else { Direction::Right };
        (self.me.position.past_centre(side).abs() - self.me.position.past_centre(way)).into()
    }
}
