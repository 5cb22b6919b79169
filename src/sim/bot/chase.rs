//! Chase. The clones walk the bunny's own past, so where they will be is known for the next second and a half.

use super::timeline::STEP;
use super::{Bot, Move};
use crate::arena::{Cell, Direction, Mask};
use crate::sim::{Input, Position, Trail, path};

const MAX_FORESIGHT: usize = 9;
/// It hops when it would touch a clone this many ticks from now.
const HOP_LEAD_TICKS: u16 = 2;
/// Bodies touch across the edge of a cell, so a clone counts as in a cell for this much longer, in units.
const OVERLAP: i32 = 56;

const WHIM_TICKS: u32 = 45;

impl Bot<'_> {
    pub fn outrun_clones(&self) -> Move {
        let way = if self.is_at_a_choice() { self.best_lane() } else { self.held_way() };
        (way, if self.must_hop(way) { Input::BOMB } else { Input::empty() })
    }

    fn trail(&self) -> &Trail {
        &self.state.trails[self.seat.index()]
    }

    /// Where the clones that are harmful by then will be in `ticks`.
    fn clones_in(&self, ticks: u16) -> impl Iterator<Item = Position> {
        let is_exposed = ticks >= self.me.safe_ticks && ticks >= self.trail().air_ticks().into();
        let clones = self.trail().clones().filter(move |clone| is_exposed && u16::from(clone.warning_ticks) <= ticks);
        clones.map(move |clone| self.trail().pose(clone.delay.saturating_sub(ticks)).position())
    }

    fn must_hop(&self, way: Option<Direction>) -> bool {
        let stride = self.me.pace(false) * HOP_LEAD_TICKS as i16;
        let soon = way.map_or(self.me.position, |way| self.me.position.moved(way, stride));
        self.trail().hop_cooldown <= 1
            && self.clones_in(HOP_LEAD_TICKS).any(|clone| clone.touches(soon))
            && self.mood(WHIM_TICKS).chance(self.skill.hop_percent)
    }

    /// The way that stays clear for longest; of those, the one to an item, and then the one with most room.
    fn best_lane(&self) -> Option<Direction> {
        let (cell, floor) = (self.me.cell(), self.state.arena.terrain.walkable());
        let (mut prizes, mut snares) = (Mask::EMPTY, Mask::EMPTY);
        let is_noticed =
            |at: Cell| self.state.items.at(at, self.seat).is_some() && at.distance(cell) <= self.skill.item_sight_cells;
        for (cell, item) in self.state.items.iter().filter(|&(at, _)| is_noticed(at)) {
            if item.is_harmful() { &mut snares } else { &mut prizes }.insert(cell);
        }
        let mut whim = self.mood(WHIM_TICKS);
        if whim.chance(self.skill.dawdle_percent + self.skill.stroll_percent) {
            (prizes, snares) = (Mask::EMPTY, Mask::EMPTY);
        }
        let mut clear = [Mask::EMPTY; MAX_FORESIGHT];
        let clear = &mut clear[..self.skill.clone_foresight];
        for (steps, cells) in (1..).zip(clear.iter_mut()) {
            *cells = *floor - self.clone_cells(steps);
        }

        let back = self.me.travel.get().opposite();
        let mut ways = Direction::ALL;
        ways.sort_unstable_by_key(|&way| (way == back, whim.fork(cell.step(way).index() as u64).below(256)));
        // It goes round the block for an item behind it: to and fro would pile its clones up where it stands.
        let behind = Mask::from_iter([cell, cell.step(back)]);
        let to_prize = path::toward(cell, prizes - behind, &(*floor - snares - behind), ways);
        let merit = |way: Option<Direction>| {
            let next = way.map_or(cell, |way| cell.step(way));
            let (mut cells, mut steps) = (Mask::from(next) & clear[0], 0);
            while !cells.is_empty() && steps + 1 < clear.len() {
                steps += 1;
                cells = cells.grown() & clear[steps];
            }
            let survives = steps + usize::from(!cells.is_empty());
            (survives, !snares.contains(next), way.is_some() && way == to_prize, way.is_some(), way != Some(back))
        };
        let open_ways = ways.into_iter().filter(|&way| floor.contains(cell.step(way)));
        open_ways.map(Some).chain([None]).rev().max_by_key(|&way| merit(way))?
    }

    /// The cells that clones are in while the bunny is in the cell that is `steps` from here.
    fn clone_cells(&self, steps: i32) -> Mask {
        let pace = i32::from(self.me.pace(false));
        let middle = steps * STEP - i32::from(self.me.position.past_centre(self.me.travel.get()));
        let moments = [-STEP / 2 - OVERLAP, 0, STEP / 2 + OVERLAP].map(|offset| (middle + offset).max(0) / pace);
        moments.into_iter().flat_map(|ticks| self.clones_in(ticks as u16)).map(Position::cell).collect()
    }
}
