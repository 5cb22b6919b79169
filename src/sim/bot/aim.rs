//! The cells from which a bomb would reach something, and the nearest one that the bot could get away from.

use super::patch::Patch;
use super::plan::Plan;
use super::routes::{Arrival, Routes};
use crate::arena::Direction;
use crate::sim::Powers;

impl Plan<'_> {
    /// The nearest of `cells`, under `steps` away, where it could hide from a bomb that hits no person of its team.
    pub fn soonest_target(&self, routes: &Routes, mut cells: Patch, steps: usize) -> Option<Arrival> {
        for (_, person) in self.mates().filter(|&(seat, _)| self.skill_of(seat).is_none()) {
            let place = self.window.at(person.cell());
            cells -= self.lanes(place) | place;
        }
        loop {
            let arrival = routes.soonest(cells).filter(|arrival| arrival.step < steps)?;
            match arrival.cells.iter().filter(|&place| self.has_hideout(place)).collect::<Patch>().some() {
                Some(cells) => return Some(Arrival { cells, ..arrival }),
                None => cells -= arrival.cells,
            }
        }
    }

    /// Whether it could hide from its own bomb at `place`, were nothing else to change.
    fn has_hideout(&self, place: Patch) -> bool {
        let (lanes, open) = (self.lanes(place), self.timeline.open & self.floor);
        let mut cells = place;
        (0..self.timeline.gait.steps_before(self.bomb_of(self.seat, self.me.cell()).fuse)).any(|_| {
            cells |= cells.grown() & open;
            !(cells - lanes - place).is_empty()
        })
    }

    /// The stones and skulls that no blast is coming to.
    pub fn live_stones(&self) -> Patch {
        (self.stones | self.skulls) - self.timeline.doomed
    }

    /// The floor that its bomb would cover from any of `places`. A bomb there would cover one of them too.
    pub fn lanes(&self, places: Patch) -> Patch {
        self.rays(places, Patch::SIDE, self.pierced()).into_iter().collect()
    }

    /// For each direction, the cells from which its bomb would reach one of `targets`, and that one be in its window.
    pub fn firing_lines(&self, targets: Patch) -> [Patch; 4] {
        self.rays(targets, Patch::SIDE / 2, self.pierced())
    }

    /// The cells that look straight at one of `doors`, and so lie on the way there.
    pub fn doorsteps(&self, doors: Patch) -> Patch {
        self.rays(doors, Patch::SIDE / 2, self.floor).into_iter().collect()
    }

    /// The cells that its blast goes through.
    fn pierced(&self) -> Patch {
        if self.me.powers.contains(Powers::PIERCE) { self.floor | self.stones } else { self.floor }
    }

    fn rays(&self, targets: Patch, length: u8, through: Patch) -> [Patch; 4] {
        let (mut fronts, mut rays) = ([targets; 4], [Patch::EMPTY; 4]);
        for _ in 0..self.me.range.min(length) {
            for way in Direction::ALL {
                fronts[way as usize] = fronts[way as usize].shifted(way) & through;
                rays[way as usize] |= fronts[way as usize] & self.floor;
            }
        }
        rays
    }
}
