//! What a bot sees round it, and what that means for a bunny that walks there.

use std::ops::Deref;

use super::Bot;
use super::forecast::{Blast, Forecast};
use super::patch::{Patch, Window};
use super::shifts::Shifts;
use super::timeline::{Gait, NEVER, Timeline};
use crate::arena::Direction;
use crate::sim::{Bunny, Curse, Seat, Seats};

/// Units of walking that it keeps to spare when it runs ahead of a blast.
const MARGIN: i32 = 96;
/// The most bustle in which it can follow one, two and three rivals. This bounds the cost of a thought.
const FOCUS: [usize; 3] = [39, 20, 16];
/// A bomb adds one to the bustle, and a rival this much.
const RIVAL_BUSTLE: usize = 3;

pub(super) struct View<'a> {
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
    pub shifts: Option<Shifts>,
    pub forecast: &'a Forecast,
    /// The nearest rivals, whom it thinks moves ahead about.
    focus: Seats,
}

impl<'a> Deref for View<'a> {
    type Target = Bot<'a>;

    fn deref(&self) -> &Bot<'a> {
        self.bot
    }
}

fn bustle(bot: &Bot, forecast: &Forecast) -> usize {
    forecast.blasts().len() + RIVAL_BUSTLE * bot.rivals().count()
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(bot: &'a Bot<'a>, forecast: &'a Forecast) -> Self {
        let (arena, window) = (&bot.state.arena, Window::round(bot.me.cell(), &bot.state.arena.terrain));
        let items = window.cut(bot.state.items.cells());
        let is_harmful =
            |&place: &Patch| bot.state.items.at(window.cell(place), bot.seat).is_some_and(|it| it.is_harmful());
        let skulls = items.iter().filter(is_harmful).collect();
        Self {
            bot,
            window,
            here: window.at(bot.me.cell()),
            floor: window.cut(arena.terrain.walkable()),
            stones: window.cut(arena.terrain.breakable()),
            bombs: window.cut(arena.bombs.cells()),
            prizes: items - skulls,
            skulls,
            shifts: Shifts::of(&arena.terrain, window),
            forecast,
            focus: bot.nearest_rivals(
                FOCUS.iter().filter(|&&most| bot.skill.is_cunning && bustle(bot, forecast) <= most).count(),
            ),
        }
    }

    pub fn followed(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.focus.iter().map(|seat| (seat, &self.state[seat]))
    }

    /// Whether so much is going on that it plays no trick.
    pub fn is_overwhelmed(&self) -> bool {
        bustle(self, self.forecast) > FOCUS[0]
    }

    /// The fire and the walls that are coming to a bunny with that `gait`, which can walk on `footing`.
    #[inline(always)]
    pub fn foresee_fire(&self, gait: Gait, footing: Patch) -> Timeline<'_> {
        let (mut timeline, flames) =
            (Timeline::new(gait, footing - self.bombs, self.shifts.as_ref()), &self.state.arena.flames);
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
    pub fn foresee_for(&self, bunny: &Bunny, delay: i32) -> Timeline<'_> {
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

    /// Its own gait, allowing for webs and belts, for a curse that wears off, and for a margin.
    pub fn careful_gait(&self) -> Gait {
        let mut gait = Gait::of(self.me);
        if self.me.curse_ticks < self.rules.fuse.saturating_add(self.rules.flame) {
            gait.fastest = gait.fastest.max(self.me.speed.into());
            gait.slowest = gait.slowest.min(self.me.speed.into());
        }
        if self.is_among_enemies() && self.window.cut(&self.state.webs).meets(self.here.grown().grown()) {
            gait.slowest = (gait.slowest + 1) / 2;
        }
        if self.shifts.is_some() {
            gait.fastest += i32::from(self.rules.belt_speed);
        }
        Gait { late: gait.late + MARGIN, ..gait }
    }

    /// The cells that it is willing to walk on.
    pub fn footing(&self) -> Patch {
        if self.me.curse() == Some(Curse::ConstantBombs) {
            // Bombs fall behind it, so a dead end is a grave.
            return (0..4)
                .fold(self.floor, |floor, _| floor & Patch::tally(Direction::ALL.map(|way| floor.shifted(way)))[1]);
        }
        if self.me.ghost_ticks == 0 {
            return self.floor;
        }
        let is_lasting = self.me.ghost_ticks / 2 > self.rules.fuse.saturating_add(self.rules.flame);
        if is_lasting || !self.floor.roomy().meets(self.here) { self.floor | self.stones } else { self.floor }
    }

    /// The skulls, unless they shut it in with no room to bomb them.
    pub fn shunned_skulls(&self) -> Patch {
        self.skulls
            .some()
            .filter(|&skulls| ((self.floor - skulls) | self.here).roomy().meets(self.here))
            .unwrap_or_default()
    }
}
