//! The cells that are deadly at each step of one bunny's walk, and whether it can get through.
//!
//! A step is the time in which that bunny crosses a cell. At step 0 it is where it stands now.

use super::patch::Patch;
use super::shifts::Shifts;
use crate::sim::{Bunny, CELL};

/// How far ahead a bot sees. What comes later is counted at the last step.
pub const STEPS: usize = 16;
/// As a tick: not at all, or for good.
pub const NEVER: u16 = u16::MAX;
/// Units in a step.
pub const STEP: i32 = CELL as i32;

/// How the steps of a walk lie in time.
#[derive(Clone, Copy)]
pub struct Gait {
    /// Units a tick, at most and at least.
    pub fastest: i32,
    pub slowest: i32,
    /// Units by which it may be ahead of its steps, and behind them.
    pub early: i32,
    pub late: i32,
}

impl Gait {
    /// That of `bunny`, whichever way it sets out.
    pub fn of(bunny: &Bunny) -> Self {
        let pace = i32::from(bunny.pace(false)).max(1);
        let off_centre = bunny.position.past_centre(bunny.travel.get()).abs().into();
        Self { fastest: pace, slowest: pace, early: off_centre, late: off_centre }
    }

    /// The first step that it may not have finished by `tick`.
    pub fn steps_before(self, tick: u16) -> usize {
        step_at(i32::from(tick) * self.slowest + STEP / 2 - self.late - 1)
    }

    /// The soonest tick on which it is in a cell that is `steps` away.
    pub fn arrival(self, steps: usize) -> u16 {
        ((steps as i32 * STEP - STEP / 2 - self.early).max(0) / self.fastest) as u16
    }
}

fn step_at(units: i32) -> usize {
    (units.max(0) as usize / STEP as usize).min(STEPS - 1)
}

#[derive(Clone)]
pub struct Timeline<'a> {
    pub gait: Gait,
    /// The floor features, if there are any.
    shifts: Option<&'a Shifts>,
    /// The cells that the bunny can walk into.
    pub open: Patch,
    /// The cells that are deadly at some step.
    pub doomed: Patch,
    /// The first step after the last deadly one.
    pub calm_from: usize,
    deadly: [Patch; STEPS],
}

impl<'a> Timeline<'a> {
    pub fn new(gait: Gait, open: Patch, shifts: Option<&'a Shifts>) -> Self {
        Self { gait, shifts, open, doomed: Patch::EMPTY, calm_from: 0, deadly: [Patch::EMPTY; STEPS] }
    }

    /// Makes `cells` deadly from the tick `from` to just before `until`. The next tick is 1.
    pub fn mark(&mut self, cells: Patch, from: u16, until: u16) {
        let first = self.gait.steps_before(from);
        let last = step_at((i32::from(until) - 1) * self.gait.fastest + STEP / 2 + self.gait.early).max(first);
        self.deadly[first..last + 1].iter_mut().for_each(|deadly| *deadly |= cells);
        self.calm_from = self.calm_from.max(last + 1);
        self.doomed |= cells;
    }

    /// Keeps the bunny from entering `cells` after the tick `from`.
    pub fn shut(&mut self, cells: Patch, from: u16) {
        self.mark(cells, from.saturating_add((STEP / self.gait.fastest) as u16), NEVER);
    }

    pub fn deadly(&self, step: usize) -> Patch {
        self.deadly[step]
    }

    /// Where a bunny can be alive at `step`, if it was at one of `cells` the step before.
    pub fn advance(&self, cells: Patch, step: usize) -> Patch {
        self.one_step_from(cells) - self.deadly[step]
    }

    /// `cells`, and the open ones that a bunny can step to from them.
    #[inline]
    fn one_step_from(&self, cells: Patch) -> Patch {
        cells | (self.shifts.map_or_else(|| cells.grown(), |shifts| shifts.ahead(cells, self.doomed)) & self.open)
    }

    /// `cells`, and those from which a bunny can step to them.
    #[inline]
    pub fn one_step_to(&self, cells: Patch) -> Patch {
        self.shifts.map_or_else(|| cells.grown(), |shifts| shifts.behind(cells, self.doomed))
    }

    /// For how many steps a bunny lives whose first step ends on one of `cells`. [`STEPS`] is for good.
    pub fn lifetime(&self, cells: Patch) -> usize {
        self.lifetime_from(cells, 1)
    }

    /// The same for one that is on one of `cells` at the step `start`.
    pub fn lifetime_from(&self, cells: Patch, start: usize) -> usize {
        let mut cells = cells - self.deadly[start];
        for step in start + 1..STEPS {
            if cells.is_empty() {
                return step - 1;
            } else if !(cells - self.doomed).is_empty() {
                return STEPS;
            }
            cells = self.advance(cells, step);
        }
        STEPS - usize::from(cells.is_empty())
    }

    /// Whether a bunny lives if its first step ends on the best of `cells`.
    pub fn spares(&self, cells: Patch) -> bool {
        self.lifetime(cells) == STEPS
    }

    /// The steps from `place` to a cell that nothing is coming to, whether or not there is time for them.
    pub fn steps_to_cover(&self, place: Patch) -> usize {
        let further = |&cells: &Patch| Some(self.one_step_from(cells)).filter(|&next| next != cells);
        let mut walk = std::iter::successors(Some(place), further);
        walk.position(|cells| !(cells - self.doomed).is_empty()).unwrap_or(usize::MAX)
    }

    /// Whether a bunny that is at `place` now has a way out.
    pub fn has_way_out(&self, place: Patch) -> bool {
        self.spares(self.advance(place, 1))
    }
}
