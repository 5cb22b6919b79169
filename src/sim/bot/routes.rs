//! A search through the timeline for the cells where a bot can go and stay, and for the first step towards each.

use super::patch::Patch;
use super::timeline::{MAX_STEPS, Timeline};

/// The safe walks from one cell. A walk may cross a cell before a blast or after it, but never waits on or returns to a
/// cell that a blast is still to hit.
pub struct Routes<'a> {
    timeline: &'a Timeline<'a>,
    /// Where the bot can be at each step.
    reach: [Patch; MAX_STEPS],
    /// For each step, the cells that are deadly at that step or a later one.
    deadly_from: [Patch; MAX_STEPS],
    /// The cells that the bot can reach alive, and then stay on.
    pub refuges: Patch,
}

/// The `cells` where the quickest walks to somewhere end, and the `step` at which they do.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub step: usize,
    pub cells: Patch,
}

impl<'a> Routes<'a> {
    /// Finds the walks from `here` whose first step ends on one of `next_cells`.
    /// They are at most `steps` long, unless it takes more to find a refuge.
    #[inline(always)]
    pub fn new(timeline: &'a Timeline, here: Patch, next_cells: Patch, steps: usize) -> Self {
        let mut routes = Self {
            timeline,
            reach: [Patch::EMPTY; MAX_STEPS],
            deadly_from: [Patch::EMPTY; MAX_STEPS],
            refuges: Patch::EMPTY,
        };
        let Self { reach, deadly_from, refuges, .. } = &mut routes;
        let mut later = Patch::EMPTY;
        for step in (0..timeline.safe_from_step).rev() {
            later |= timeline.deadly(step);
            deadly_from[step] = later;
        }
        reach[0] = here & next_cells;
        let (mut cells, mut seen) = (next_cells - (here & deadly_from[1]), here);
        for step in 1..MAX_STEPS {
            reach[step] = cells;
            *refuges |= cells - deadly_from[step];
            seen |= cells;
            if step + 1 == MAX_STEPS || step >= steps && !refuges.is_empty() {
                break;
            }
            let next = timeline.advance(cells, step + 1) - (seen & deadly_from[step + 1]);
            if next == cells && deadly_from[step] == deadly_from[MAX_STEPS - 1] {
                break;
            }
            cells = next;
        }
        routes
    }

    /// Those of `next_cells` that begin a shortest walk to a refuge.
    pub fn to_cover(timeline: &'a Timeline, here: Patch, next_cells: Patch) -> Option<Patch> {
        let routes = Self::new(timeline, here, next_cells, 0);
        routes.soonest(routes.refuges).map(|arrival| routes.first_steps(arrival))
    }

    /// The soonest that the bot can be on one of `targets` and stay there.
    pub fn soonest(&self, targets: Patch) -> Option<Arrival> {
        let targets = (targets & self.refuges).non_empty()?;
        let arrival = |step: usize| {
            Some(Arrival { step, cells: ((targets & self.reach[step]) - self.deadly_from[step]).non_empty()? })
        };
        (0..MAX_STEPS).find_map(arrival)
    }

    /// The cells that the bot can be on at `step`, if only in passing.
    pub fn reach(&self, step: usize) -> Patch {
        self.reach[step]
    }

    /// Where the first step of a walk to `arrival` can end.
    pub fn first_steps(&self, arrival: Arrival) -> Patch {
        (1..arrival.step).rev().fold(arrival.cells, |cells, step| self.timeline.one_step_to(cells) & self.reach[step])
    }
}
