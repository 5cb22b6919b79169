//! The map round a bot as patches, and the timelines that follow from it for the bot and for other bunnies.

use std::ops::Deref;

use super::Bot;
use super::forecast::{Blast, Forecast};
use super::patch::{Patch, PatchWindow};
use super::shifts::Shifts;
use super::timeline::{NEVER, StepTiming, Timeline};
use crate::arena::Direction;
use crate::sim::{Bunny, Curse, Seat, Seats};

/// The bot's safety margin when it runs ahead of a blast: it plans as if it were this far behind.
const MARGIN_UNITS: i32 = 96;
/// The highest [`load`] at which a tactical bot still tracks one, two and three rivals. This bounds a thought's cost.
const MAX_LOAD_TO_TRACK: [usize; 3] = [39, 20, 16];
/// A blast adds one to the [`load`], and a rival this much.
const LOAD_PER_RIVAL: usize = 3;

/// A bot with its forecast, and with what is in its window.
pub(super) struct Surroundings<'a> {
    bot: &'a Bot<'a>,
    pub window: PatchWindow,
    /// The bot's own cell.
    pub here: Patch,
    /// The walkable cells, including those with a bomb on them.
    pub floor: Patch,
    /// The breakable cells.
    pub stones: Patch,
    pub bombs: Patch,
    /// The items that help.
    pub good_items: Patch,
    /// The items that harm.
    pub skulls: Patch,
    pub shifts: Option<Shifts>,
    pub forecast: &'a Forecast,
    /// The nearest rivals, whose moves the bot predicts. Only a tactical bot tracks any.
    tracked: Seats,
}

impl<'a> Deref for Surroundings<'a> {
    type Target = Bot<'a>;

    fn deref(&self) -> &Bot<'a> {
        self.bot
    }
}

/// A rough measure of how much work it is to predict one rival, from the number of blasts and rivals.
fn load(bot: &Bot, forecast: &Forecast) -> usize {
    forecast.blasts().len() + LOAD_PER_RIVAL * bot.rivals().count()
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn new(bot: &'a Bot<'a>, forecast: &'a Forecast) -> Self {
        let (arena, window) = (&bot.state.arena, PatchWindow::around(bot.me.cell(), &bot.state.arena.terrain));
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
            good_items: items - skulls,
            skulls,
            shifts: Shifts::of(&arena.terrain, window),
            forecast,
            tracked: bot.nearest_rivals(
                MAX_LOAD_TO_TRACK.iter().filter(|&&most| bot.skill.is_tactical && load(bot, forecast) <= most).count(),
            ),
        }
    }

    pub fn tracked_rivals(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.tracked.iter().map(|seat| (seat, &self.state[seat]))
    }

    /// Whether there are so many blasts and rivals that the bot skips tricks, to bound the cost of the thought.
    pub fn is_overloaded(&self) -> bool {
        load(self, self.forecast) > MAX_LOAD_TO_TRACK[0]
    }

    /// The timeline of flames, blasts and closing walls for a bunny with that `timing`, which can walk on `walkable`,
    /// and is spared by the blasts of the `harmless` seats.
    #[inline(always)]
    pub fn fire_timeline(&self, timing: StepTiming, walkable: Patch, harmless: Seats) -> Timeline<'_> {
        let flames = &self.state.arena.flames;
        let mut timeline = Timeline::new(timing, walkable - self.bombs, self.shifts.as_ref(), harmless);
        for place in self.window.cut(flames.cells()).iter() {
            let cell = self.window.cell(place);
            if !flames.hit(cell).is_some_and(|by| Seats::from(by).are_all_among(harmless)) {
                timeline.mark(place, 0, flames.life(cell));
            }
        }
        for blast in self.forecast.blasts() {
            timeline.open -= self.window.at(blast.origin);
            self.mark_blast(&mut timeline, blast);
        }
        self.forecast.walls().iter().for_each(|wall| timeline.mark(self.window.at(wall.cell), wall.due, NEVER));
        timeline
    }

    /// The timeline of another bunny, which takes `delay` ticks to react.
    pub fn timeline_for(&self, seat: Seat, delay: i32) -> Timeline<'_> {
        let bunny = &self.state[seat];
        let timing = StepTiming::of(bunny);
        let walkable = if bunny.ghost_ticks > 0 { self.floor | self.stones } else { self.floor };
        let timing = StepTiming { early: 0, late: delay * timing.fastest, ..timing };
        self.fire_timeline(timing, walkable, self.setup.harmless_to(seat))
    }

    /// Adds to `timeline` a bomb that is not there yet, and the chain that it would start.
    pub fn add_bomb(&self, timeline: &mut Timeline, blast: Blast) {
        timeline.open -= self.window.at(blast.origin);
        self.forecast.follow_chain(self, blast, |blast| self.mark_blast(timeline, blast));
    }

    /// Marks the cells of `blast` as deadly while it burns, unless it spares the bunny, or the last wall has ended
    /// the round by then.
    pub fn mark_blast(&self, timeline: &mut Timeline, blast: &Blast) {
        if blast.due <= self.forecast.last_wall_due && !blast.by.are_all_among(timeline.harmless) {
            timeline.mark(blast.cells(self.window), blast.due, blast.end(self.rules.flame));
        }
    }

    /// The bot's own timing, widened for a curse that is about to wear off, for webs and belts, and by the margin.
    pub fn careful_timing(&self) -> StepTiming {
        let mut timing = StepTiming::of(self.me);
        if self.me.curse_ticks < self.rules.fuse.saturating_add(self.rules.flame) {
            timing.fastest = timing.fastest.max(self.me.speed.into());
            timing.slowest = timing.slowest.min(self.me.speed.into());
        }
        if self.is_among_enemies() && self.window.cut(&self.state.webs).intersects(self.here.grown().grown()) {
            timing.slowest = (timing.slowest + 1) / 2;
        }
        if self.shifts.is_some() {
            timing.fastest += i32::from(self.rules.belt_speed);
        }
        StepTiming { late: timing.late + MARGIN_UNITS, ..timing }
    }

    /// The cells that the bot is willing to walk on.
    pub fn willing_to_walk_on(&self) -> Patch {
        if self.me.curse() == Some(Curse::ConstantBombs) {
            // The curse drops bombs behind the bot, so a dead end is fatal. Each pass trims a cell off each dead end.
            return (0..4)
                .fold(self.floor, |floor, _| floor & Patch::overlaps(Direction::ALL.map(|way| floor.shifted(way)))[1]);
        }
        if self.me.ghost_ticks == 0 {
            return self.floor;
        }
        // With `ghost` the bot enters stones only while plenty of it is left, or to get out of a pocket with no corner.
        let is_lasting = self.me.ghost_ticks / 2 > self.rules.fuse.saturating_add(self.rules.flame);
        if is_lasting || !self.floor.connected_to_corner().intersects(self.here) {
            self.floor | self.stones
        } else {
            self.floor
        }
    }

    /// The skulls that the bot will not step on: all of them, or none if they shut it in with no room to bomb them.
    pub fn avoided_skulls(&self) -> Patch {
        self.skulls
            .non_empty()
            .filter(|&skulls| ((self.floor - skulls) | self.here).connected_to_corner().intersects(self.here))
            .unwrap_or_default()
    }
}
