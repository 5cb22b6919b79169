//! Where to go: the refuge with the best worth, less the steps to get there.

use super::Move;
use super::patch::Patch;
use super::plan::Plan;
use super::routes::{Arrival, Routes};
use crate::arena::{Cell, Direction};
use crate::sim::{Goal, Powers, Worth};

/// The worth of an item that decides fights, to a bot that knows it.
const POWER: usize = 32;
const ITEM: usize = 26;
const QUARRY: usize = 20;
/// The worth of breaking one, two and three stones with a bomb.
const STONES: [usize; 3] = [17, 19, 21];
/// How far it walks for a better place to wait.
const WAITING_STEPS: usize = 4;
/// A round that has lasted this long is dragging.
const RESTLESS_FUSES: u32 = 26;
const WHIM_TICKS: u32 = 150;

#[derive(Clone, Copy)]
pub struct Destination {
    pub arrival: Arrival,
    /// Whether it is a place to drop a bomb.
    pub is_target: bool,
}

impl Destination {
    pub fn place(arrival: Arrival) -> Self {
        Self { arrival, is_target: false }
    }
}

impl Plan<'_> {
    /// The first step towards the best goal, or the bomb that it has come to drop. None if there is no refuge.
    pub fn pursue_goal(&self, moves: Patch, prudent: Patch) -> Option<Move> {
        let routes = Routes::new(self.timeline, self.here, moves, self.skill.route_steps);
        let Destination { arrival, is_target } = self.best_goal(&routes)?;
        if is_target
            && arrival.step == 0
            && self.can_bomb()
            && let Some(bomb) = self.drop_bomb(0)
        {
            return Some(bomb);
        }
        // Where the way is not safe it waits, since turning to another goal would make it pace to and fro.
        let steps = (routes.first_steps(arrival) & prudent).some();
        let steps = steps.or_else(|| Routes::to_cover(self.timeline, self.here, prudent)).or(prudent.some())?;
        let can_stay = (prudent - self.timeline.doomed).meets(self.here);
        let is_about_turn = steps == self.here.shifted(self.me.travel.get().opposite());
        Some(self.go(if can_stay && is_about_turn && self.hesitates() { self.here } else { steps }))
    }

    /// First what cannot wait, then a whim, then what is in reach, then what is far off.
    fn best_goal(&self, routes: &Routes) -> Option<Destination> {
        let cover = routes.refuges.some()?;
        let is_fading = (1..=self.rules.fuse.saturating_mul(2)).contains(&self.me.ghost_ticks);
        if is_fading && !self.floor.roomy().meets(self.here) {
            return routes.soonest(self.floor.roomy()).or_else(|| routes.soonest(cover)).map(Destination::place);
        }
        if self.skill.is_cunning
            && self.spare_bombs() > 0
            && let Some(arrival) = self.nearest_trap(routes)
            && routes.first_steps(arrival) != self.cell_just_left()
        {
            return Some(Destination::place(arrival));
        }
        let is_holding_fire = self.me.powers.contains(Powers::REMOTE) && self.timeline.doomed.meets(self.here);
        if is_holding_fire || self.forecast.is_at_mercy(self.me.cell()) {
            return routes.soonest(cover).map(Destination::place);
        }
        self.stroll(routes, self.skill.stroll_percent)
            .or_else(|| self.best_lure(routes))
            .or_else(|| self.onward(routes))
            .or_else(|| self.place_to_wait(routes).map(Destination::place))
    }

    /// The nearest refuge or, if it is cunning, one close by with more ways out.
    fn place_to_wait(&self, routes: &Routes) -> Option<Arrival> {
        let [_, passages, crossings] =
            Patch::tally(Direction::ALL.map(|way| (self.timeline.open | self.here).shifted(way)));
        let close = |cells| routes.soonest(cells).filter(|arrival| arrival.step <= WAITING_STEPS);
        let roomy = self.skill.is_cunning.then(|| close(crossings).or_else(|| close(passages)));
        roomy.flatten().or_else(|| routes.soonest(routes.refuges))
    }

    /// In `percent` spells of 100 it walks somewhere for no reason, which also ends any stand-off.
    pub fn stroll(&self, routes: &Routes, percent: u8) -> Option<Destination> {
        let mut whim = self.mood(WHIM_TICKS);
        if !whim.chance(percent) {
            return None;
        }
        let terrain = &self.state.arena.terrain;
        let spot = Cell::new(whim.below(terrain.width().into()) as u8, whim.below(terrain.height().into()) as u8);
        let nearest =
            (routes.refuges & self.floor).iter().min_by_key(|&place| self.window.cell(place).distance(spot))?;
        routes.soonest(nearest).filter(|arrival| arrival.step > 0).map(Destination::place)
    }

    /// The best of what is in reach: items, and places from which a bomb would do some good.
    fn best_lure(&self, routes: &Routes) -> Option<Destination> {
        let mut best: Option<(usize, Destination)> = None;
        let mut consider = |worth: usize, cells: Patch, is_target: bool| {
            let steps = worth - best.map_or(0, |(score, _)| score.min(worth));
            let arrival = if is_target { self.soonest_target(routes, cells, steps) } else { routes.soonest(cells) };
            if let Some(arrival) = arrival.filter(|arrival| arrival.step < steps) {
                best = Some((worth - arrival.step, Destination { arrival, is_target }));
            }
        };
        if self.skill.is_cunning {
            let is_power = |&place: &Patch| {
                self.state
                    .items
                    .at(self.window.cell(place), self.seat)
                    .is_some_and(|item| item.worth() == Worth::Decisive)
            };
            consider(POWER, self.prizes.iter().filter(is_power).collect::<Patch>() - self.timeline.doomed, false);
        }
        consider(ITEM, self.prizes - self.timeline.doomed, false);
        if self.spare_bombs() > 0
            && let Some(quarry) = self.quarry().some()
        {
            consider(QUARRY, self.firing_lines(quarry).into_iter().collect::<Patch>() - quarry, true);
        }
        if self.is_gathering() {
            let spoilers = self.prizes.some().map_or(Patch::EMPTY, |prizes| self.lanes(prizes));
            let spots = Patch::tally(self.firing_lines(self.live_stones()));
            for (worth, cells) in STONES.into_iter().zip(spots).rev() {
                consider(worth, cells - spoilers, true);
            }
        }
        best.map(|(_, goal)| goal)
    }

    /// It does not go back there for a trap that it has just thought better of.
    fn cell_just_left(&self) -> Patch {
        if self.me.is_walking() { self.here.shifted(self.me.travel.get().opposite()) } else { Patch::EMPTY }
    }

    fn is_gathering(&self) -> bool {
        // With no memory it can be torn between two goals for good. Digging changes the map, and so ends that.
        let is_restless = self.has_played(RESTLESS_FUSES) && self.is_one_spell_in_three(WHIM_TICKS);
        is_restless
            || match self.rules.goal {
                Goal::Clear => !self.is_among_enemies(),
                Goal::Last => !self.has_played(self.skill.gathering_fuses) && !self.is_endgame(),
            }
    }

    fn quarry(&self) -> Patch {
        let is_hunting = self.is_hostile() && self.mood(WHIM_TICKS).chance(self.skill.hunt_percent);
        let rivals = self.rivals().take_while(|_| is_hunting).map(|(_, rival)| self.window.at(rival.cell()));
        rivals.collect::<Patch>() | self.enemy_targets()
    }
}
