//! The cells that are deadly at each step of one bunny's walk, and whether that bunny can get through alive.
//!
//! At step 0 the bunny is where it stands now. Dangers come in ticks, and [`StepTiming`] turns those into steps.

use super::patch::Patch;
use super::shifts::Shifts;
use crate::sim::{Bunny, CELL, Seats};

/// The steps in a timeline. Anything that comes later is counted at the last one.
pub const MAX_STEPS: usize = 16;
/// A tick that never comes. A danger that ends then is permanent.
pub const NEVER: u16 = u16::MAX;
/// The length of a step: one cell.
pub const STEP_UNITS: i32 = CELL as i32;

/// Converts between ticks and the steps of one bunny's walk. It holds bounds, since the exact timing is not known.
#[derive(Clone, Copy)]
pub struct StepTiming {
    /// The bunny's highest and lowest speed, in units a tick.
    pub fastest: i32,
    pub slowest: i32,
    /// How many units the bunny may be ahead of, and behind, one that sets out now from the middle of its cell.
    pub early: i32,
    pub late: i32,
}

impl StepTiming {
    /// The timing of `bunny`, wide enough for whichever way it sets out.
    pub fn of(bunny: &Bunny) -> Self {
        let pace = i32::from(bunny.pace(false)).max(1);
        let off_centre = bunny.position.past_centre(bunny.travel.get()).abs().into();
        Self { fastest: pace, slowest: pace, early: off_centre, late: off_centre }
    }

    /// The step that the bunny is on at `tick`, if it is as slow and as late as it can be.
    pub fn slowest_step_at(self, tick: u16) -> usize {
        step_at(i32::from(tick) * self.slowest + STEP_UNITS / 2 - self.late - 1)
    }

    /// The soonest tick on which the bunny can enter a cell that is `steps` away.
    pub fn arrival_tick(self, steps: usize) -> u16 {
        ((steps as i32 * STEP_UNITS - STEP_UNITS / 2 - self.early).max(0) / self.fastest) as u16
    }
}

/// How many whole steps fit in `units`, up to the last step of a timeline.
fn step_at(units: i32) -> usize {
    (units.max(0) as usize / STEP_UNITS as usize).min(MAX_STEPS - 1)
}

/// The deadly cells at each of one bunny's next steps.
#[derive(Clone)]
pub struct Timeline<'a> {
    pub timing: StepTiming,
    /// The floor features, if there are any.
    shifts: Option<&'a Shifts>,
    /// The seats whose blasts do not harm the bunny.
    pub harmless: Seats,
    /// The cells that the bunny can walk into.
    pub open: Patch,
    /// The cells that are deadly at some step.
    pub danger: Patch,
    /// The first step after the last deadly one.
    pub safe_from_step: usize,
    deadly: [Patch; MAX_STEPS],
}

impl<'a> Timeline<'a> {
    pub fn new(timing: StepTiming, open: Patch, shifts: Option<&'a Shifts>, harmless: Seats) -> Self {
        Self {
            timing,
            shifts,
            harmless,
            open,
            danger: Patch::EMPTY,
            safe_from_step: 0,
            deadly: [Patch::EMPTY; MAX_STEPS],
        }
    }

    /// Makes `cells` deadly from the tick `from` to just before `until`. The next tick is 1.
    pub fn mark(&mut self, cells: Patch, from: u16, until: u16) {
        let first = self.timing.slowest_step_at(from);
        let last =
            step_at((i32::from(until) - 1) * self.timing.fastest + STEP_UNITS / 2 + self.timing.early).max(first);
        self.deadly[first..last + 1].iter_mut().for_each(|deadly| *deadly |= cells);
        self.safe_from_step = self.safe_from_step.max(last + 1);
        self.danger |= cells;
    }

    /// Puts an obstacle on `cells` at the tick `from`. They count as deadly from one step later, so that a bunny that
    /// is already there has time to leave.
    pub fn block(&mut self, cells: Patch, from: u16) {
        self.mark(cells, from.saturating_add((STEP_UNITS / self.timing.fastest) as u16), NEVER);
    }

    pub fn deadly(&self, step: usize) -> Patch {
        self.deadly[step]
    }

    /// Where a bunny can be alive at `step`, if it was at one of `cells` the step before.
    #[inline(always)]
    pub fn advance(&self, cells: Patch, step: usize) -> Patch {
        self.one_step_from(cells) - self.deadly[step]
    }

    /// `cells`, and the open ones that a bunny can step to from them.
    #[inline(always)]
    fn one_step_from(&self, cells: Patch) -> Patch {
        cells | (self.shifts.map_or_else(|| cells.grown(), |shifts| shifts.ahead(cells, self.danger)) & self.open)
    }

    /// `cells`, and those from which a bunny can step to them.
    #[inline]
    pub fn one_step_to(&self, cells: Patch) -> Patch {
        self.shifts.map_or_else(|| cells.grown(), |shifts| shifts.behind(cells, self.danger))
    }

    /// For how many steps a bunny survives if its first step ends on the best of `cells`. [`MAX_STEPS`] means that it
    /// gets away.
    pub fn steps_survived(&self, cells: Patch) -> usize {
        self.steps_survived_from(cells, 1)
    }

    /// Like [`Timeline::steps_survived`], for a bunny that is on one of `cells` at the step `start`.
    pub fn steps_survived_from(&self, cells: Patch, start: usize) -> usize {
        let mut cells = cells - self.deadly[start];
        for step in start + 1..MAX_STEPS {
            if cells.is_empty() {
                return step - 1;
            } else if !(cells - self.danger).is_empty() {
                return MAX_STEPS;
            }
            cells = self.advance(cells, step);
        }
        MAX_STEPS - usize::from(cells.is_empty())
    }

    /// Whether a bunny gets away if its first step ends on the best of `cells`.
    pub fn survives(&self, cells: Patch) -> bool {
        self.steps_survived(cells) == MAX_STEPS
    }

    /// The steps from `place` to a cell that is never deadly, whether or not there is time for them.
    /// `usize::MAX` if there is no such cell.
    pub fn steps_to_cover(&self, place: Patch) -> usize {
        let further = |&cells: &Patch| Some(self.one_step_from(cells)).filter(|&next| next != cells);
        let mut walk = std::iter::successors(Some(place), further);
        walk.position(|cells| !(cells - self.danger).is_empty()).unwrap_or(usize::MAX)
    }

    /// Whether a bunny that is at `place` now has a way out.
    pub fn has_way_out(&self, place: Patch) -> bool {
        self.survives(self.advance(place, 1))
    }
}
