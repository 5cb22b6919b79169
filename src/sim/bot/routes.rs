//! The places where a bot can go and stay, and the first step towards each.

use super::patch::Patch;
use super::timeline::{STEPS, Timeline};

/// The safe walks from one cell. They run ahead of a blast or wait for its end, but never linger in its way.
pub struct Routes<'a> {
    timeline: &'a Timeline<'a>,
    /// Where the bot can be at each step.
    reach: [Patch; STEPS],
    /// The cells that are deadly at each step or after it.
    unsettled: [Patch; STEPS],
    /// The cells where a walk can end.
    pub refuges: Patch,
}

/// The end of the quickest walks to somewhere.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub step: usize,
    pub cells: Patch,
}

impl<'a> Routes<'a> {
    /// The walks from `here` whose first step ends on one of `moves`: of that many `steps`, or more if it needs them.
    #[inline(always)]
    pub fn new(timeline: &'a Timeline, here: Patch, moves: Patch, steps: usize) -> Self {
        let mut routes =
            Self { timeline, reach: [Patch::EMPTY; STEPS], unsettled: [Patch::EMPTY; STEPS], refuges: Patch::EMPTY };
        let Self { reach, unsettled, refuges, .. } = &mut routes;
        let mut later = Patch::EMPTY;
        for step in (0..timeline.calm_from).rev() {
            later |= timeline.deadly(step);
            unsettled[step] = later;
        }
        reach[0] = here & moves;
        let (mut cells, mut seen) = (moves - (here & unsettled[1]), here);
        for step in 1..STEPS {
            reach[step] = cells;
            *refuges |= cells - unsettled[step];
            seen |= cells;
            if step + 1 == STEPS || step >= steps && !refuges.is_empty() {
                break;
            }
            let next = timeline.advance(cells, step + 1) - (seen & unsettled[step + 1]);
            if next == cells && unsettled[step] == unsettled[STEPS - 1] {
                break;
            }
            cells = next;
        }
        routes
    }

    /// Where the first step of a shortest walk to safety can end, of those that end on one of `moves`.
    pub fn to_cover(timeline: &'a Timeline, here: Patch, moves: Patch) -> Option<Patch> {
        let routes = Self::new(timeline, here, moves, 0);
        routes.soonest(routes.refuges).map(|arrival| routes.first_steps(arrival))
    }

    /// The soonest that the bot can be at one of `goals` and stay.
    pub fn soonest(&self, goals: Patch) -> Option<Arrival> {
        let goals = (goals & self.refuges).some()?;
        let arrival =
            |step: usize| Some(Arrival { step, cells: ((goals & self.reach[step]) - self.unsettled[step]).some()? });
        (0..STEPS).find_map(arrival)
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
