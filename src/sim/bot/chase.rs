//! The bot for Chase. Clones retrace the bunny's own path, so their next second and a half is known exactly.

use super::timeline::STEP_UNITS;
use super::{Bot, Move};
use crate::arena::{Cell, Direction, Mask};
use crate::sim::{Input, Position, Trail, path};

/// The largest `clone_foresight_steps` of any level.
const MAX_FORESIGHT_STEPS: usize = 9;
/// The bot hops when it would touch a clone this many ticks from now.
const HOP_LEAD_TICKS: u16 = 2;
/// Bodies touch across the edge of a cell, so the bot checks each cell from this far before it to this far after it.
const OVERLAP_UNITS: i32 = 56;

/// How often the bot decides anew whether it hops, whether it wants items, and how it breaks ties.
const CHASE_PERIOD_TICKS: u32 = 45;

impl Bot<'_> {
    pub fn outrun_clones(&self) -> Move {
        let way = if self.is_at_decision_point() { self.best_way() } else { self.held_way() };
        Move { way, buttons: if self.must_hop(way) { Input::BOMB } else { Input::empty() } }
    }

    fn trail(&self) -> &Trail {
        &self.state.trails[self.seat.index()]
    }

    /// Where the clones will be in `ticks`, leaving out those that cannot harm the bot then.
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
            && self.period_dice(CHASE_PERIOD_TICKS).chance(self.skill.hop_percent)
    }

    /// The way that stays clear of clones for longest. Ties go to a way with no skull, then to the way to an item,
    /// then to walking rather than standing, and then to not reversing.
    fn best_way(&self) -> Option<Direction> {
        let (cell, floor) = (self.me.cell(), self.state.arena.terrain.walkable());
        let (mut good_items, mut skulls) = (Mask::EMPTY, Mask::EMPTY);
        let is_noticed =
            |at: Cell| self.state.items.at(at, self.seat).is_some() && at.distance(cell) <= self.skill.item_sight_cells;
        for (cell, item) in self.state.items.iter().filter(|&(at, _)| is_noticed(at)) {
            if item.is_harmful() { &mut skulls } else { &mut good_items }.insert(cell);
        }
        let mut dice = self.period_dice(CHASE_PERIOD_TICKS);
        if dice.chance(self.skill.dawdle_percent + self.skill.stroll_percent) {
            (good_items, skulls) = (Mask::EMPTY, Mask::EMPTY);
        }
        let mut clear = [Mask::EMPTY; MAX_FORESIGHT_STEPS];
        let clear = &mut clear[..self.skill.clone_foresight_steps];
        for (steps, cells) in (1..).zip(clear.iter_mut()) {
            *cells = *floor - self.clone_cells(steps);
        }

        let back = self.me.travel.get().opposite();
        let mut ways = Direction::ALL;
        ways.sort_unstable_by_key(|&way| (way == back, dice.fork(cell.step(way).index() as u64).below(256)));
        // The bot goes round the block for an item behind it, since reversing would lead it into its own clones.
        let behind = Mask::from_iter([cell, cell.step(back)]);
        let to_item = path::toward(cell, good_items - behind, &(*floor - skulls - behind), ways);
        let score = |way: Option<Direction>| {
            let next = way.map_or(cell, |way| cell.step(way));
            let (mut cells, mut steps) = (Mask::from(next) & clear[0], 0);
            while !cells.is_empty() && steps + 1 < clear.len() {
                steps += 1;
                cells = cells.grown() & clear[steps];
            }
            let steps_clear = steps + usize::from(!cells.is_empty());
            (steps_clear, !skulls.contains(next), way.is_some() && way == to_item, way.is_some(), way != Some(back))
        };
        let open_ways = ways.into_iter().filter(|&way| floor.contains(cell.step(way)));
        open_ways.map(Some).chain([None]).rev().max_by_key(|&way| score(way))?
    }

    /// The cells that clones are in while the bot crosses a cell that is `steps` from here.
    fn clone_cells(&self, steps: i32) -> Mask {
        let pace = i32::from(self.me.pace(false));
        let middle = steps * STEP_UNITS - i32::from(self.me.position.past_centre(self.me.travel.get()));
        let moments = [-STEP_UNITS / 2 - OVERLAP_UNITS, 0, STEP_UNITS / 2 + OVERLAP_UNITS]
            .map(|offset| (middle + offset).max(0) / pace);
        moments.into_iter().flat_map(|ticks| self.clones_in(ticks as u16)).map(Position::cell).collect()
    }
}
