//! Where to drop a bomb so that it hits something, and whether the bot could take cover from it there.

use super::patch::Patch;
use super::plan::Planner;
use super::routes::{Arrival, Routes};
use crate::arena::Direction;
use crate::sim::Powers;

impl Planner<'_> {
    /// The nearest of `cells`, fewer than `steps` away, where the bot could drop a bomb and take cover from it.
    /// Cells from which the bomb would harm a person on its team are left out.
    pub fn nearest_bomb_spot(&self, routes: &Routes, mut cells: Patch, steps: usize) -> Option<Arrival> {
        let is_at_risk = |seat| self.skill_of(seat).is_none() && !self.setup.harmless_to(seat).contains(self.seat);
        for (_, person) in self.teammates().filter(|&(seat, _)| is_at_risk(seat)) {
            let place = self.window.at(person.cell());
            cells -= self.blast_lines(place) | place;
        }
        if let Some(shifts) = &self.shifts {
            // A bomb on a belt does its work where it has been carried to.
            let serves = |&place: &Patch| self.carried_to(place).intersects(cells);
            cells = (cells - shifts.carrying()) | shifts.carrying().iter().filter(serves).collect();
        }
        loop {
            let arrival = routes.soonest(cells).filter(|arrival| arrival.step < steps)?;
            match arrival.cells.iter().filter(|&place| self.has_cover_from_bomb(place)).collect::<Patch>().non_empty() {
                Some(cells) => return Some(Arrival { cells, ..arrival }),
                None => cells -= arrival.cells,
            }
        }
    }

    /// Where a bomb that the bot drops on `place` goes off. It is empty if that is outside the window.
    fn carried_to(&self, place: Patch) -> Patch {
        if self.shifts.is_some() { self.window.at(self.own_bomb_end(self.window.cell(place))) } else { place }
    }

    /// Whether the bot could walk clear of its own bomb at `place` before the fuse ends, if nothing else changed, or
    /// has no need to.
    fn has_cover_from_bomb(&self, place: Patch) -> bool {
        if self.harmless().contains(self.seat) {
            return true;
        }
        let bombs = place | self.carried_to(place);
        let (danger, open) = (self.blast_lines(bombs) | bombs, (self.timeline.open & self.floor) - bombs);
        let mut cells = place;
        (0..self.timeline.timing.slowest_step_at(self.bomb_of(self.seat, self.me.cell()).fuse)).any(|_| {
            cells |= self.shifts.as_ref().map_or_else(|| cells.grown(), |shifts| shifts.ahead(cells, danger)) & open;
            !(cells - danger).is_empty()
        })
    }

    /// The stones and skulls that are worth a bomb, since no blast is about to destroy them.
    pub fn stones_to_break(&self) -> Patch {
        (self.stones | self.skulls) - self.timeline.danger
    }

    /// The floor that the bot's bomb would cover from any of `places`.
    /// Blasts are symmetric, so these are also the cells from which its bomb would cover one of `places`.
    pub fn blast_lines(&self, places: Patch) -> Patch {
        self.rays(places, Patch::SIDE, self.open_to_blast()).into_iter().collect()
    }

    /// For each direction, the cells from which the bot's bomb would hit one of `targets`.
    /// They are at most half a window from the target, so the bot still sees the target when it gets there.
    pub fn spots_to_hit(&self, targets: Patch) -> [Patch; 4] {
        self.rays(targets, Patch::SIDE / 2, self.open_to_blast())
    }

    /// The cells from which the bot's bomb would hit one of `stones` across open floor, without piercing another.
    pub fn spots_to_dig(&self, stones: Patch) -> Patch {
        self.rays(stones, Patch::SIDE / 2, self.floor).into_iter().collect()
    }

    /// The cells that the bot's blast goes through.
    fn open_to_blast(&self) -> Patch {
        if self.me.powers.contains(Powers::PIERCE) { self.floor | self.stones } else { self.floor }
    }

    /// For each direction, the floor on straight lines from `targets` that pass only `through` those cells.
    /// A line is as long as the bot's range, and at most `length` cells.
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
