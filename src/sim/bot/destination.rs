//! Where to go within the window. Each refuge scores its worth minus the steps to get there, and the best one wins.

use super::Move;
use super::patch::Patch;
use super::plan::Planner;
use super::routes::{Arrival, Routes};
use crate::arena::{Cell, Direction};
use crate::sim::{Powers, Worth};

/// The worth of a cell from which the bot bursts a team-mate's bubble. All worths are in steps.
const RESCUE_WORTH: usize = 40;
/// The worth of an item that decides fights, to a tactical bot.
const DECISIVE_ITEM_WORTH: usize = 32;
const ITEM_WORTH: usize = 26;
/// The worth of a cell from which a bomb would hit a rival or an enemy.
const ATTACK_WORTH: usize = 20;
/// The worth of a cell from which a bomb would break stones in one, two, and three or more directions.
const STONE_WORTHS: [usize; 3] = [17, 19, 21];
/// How far the bot walks for a better place to wait.
const WAITING_STEPS: usize = 4;
/// After this many fuse lengths a round counts as stalled, and the bot digs now and then.
const STALLED_FUSES: u32 = 26;
/// How often the bot decides anew whether to stroll, to hunt, and to dig in a stalled round.
const DESTINATION_PERIOD_TICKS: u32 = 150;

#[derive(Clone, Copy)]
pub struct Destination {
    pub arrival: Arrival,
    /// Whether the bot means to drop a bomb there.
    pub is_bomb_spot: bool,
}

impl Destination {
    /// A destination where the bot drops no bomb.
    pub fn place(arrival: Arrival) -> Self {
        Self { arrival, is_bomb_spot: false }
    }
}

impl Planner<'_> {
    /// The first step towards the best destination, or the bomb that the bot came to drop. None if there is no refuge.
    /// Routes may start on any of `next_cells`, but the bot only steps onto the `safest` of them.
    pub fn pursue_destination(&self, next_cells: Patch, safest: Patch) -> Option<Move> {
        let routes = Routes::new(self.timeline, self.here, next_cells, self.skill.route_steps);
        let Destination { arrival, is_bomb_spot } = self.best_destination(&routes)?;
        if is_bomb_spot
            && arrival.step == 0
            && self.can_bomb()
            && let Some(bomb) = self.drop_bomb(0)
        {
            return Some(bomb);
        }
        // If that step is too risky the bot takes cover or waits. Another destination would make it pace to and fro.
        let steps = (routes.first_steps(arrival) & safest).non_empty();
        let steps = steps.or_else(|| Routes::to_cover(self.timeline, self.here, safest)).or(safest.non_empty())?;
        let can_stay = (safest - self.timeline.danger).intersects(self.here);
        let is_about_turn = steps == self.here.shifted(self.me.travel.get().opposite());
        Some(self.step_to(if can_stay && is_about_turn && self.pauses_before_reversing() { self.here } else { steps }))
    }

    /// In order: what is urgent, a stroll, the best thing nearby, the journey across the map, and a place to wait.
    fn best_destination(&self, routes: &Routes) -> Option<Destination> {
        let cover = routes.refuges.non_empty()?;
        // When `ghost` is about to run out, the bot must not be left in a pocket that it cannot bomb its way out of.
        let is_ghost_ending = (1..=self.rules.fuse.saturating_mul(2)).contains(&self.me.ghost_ticks);
        if is_ghost_ending && !self.floor.connected_to_corner().intersects(self.here) {
            return routes
                .soonest(self.floor.connected_to_corner())
                .or_else(|| routes.soonest(cover))
                .map(Destination::place);
        }
        if self.skill.is_tactical
            && self.spare_bombs() > 0
            && let Some(arrival) = self.nearest_trap(routes)
            && routes.first_steps(arrival) != self.cell_just_left()
        {
            return Some(Destination::place(arrival));
        }
        // The bot leaves a blast first if it wants to fire its own remote bomb, or if a rival could fire one.
        let is_waiting_to_fire = self.me.powers.contains(Powers::REMOTE) && self.timeline.danger.intersects(self.here);
        if is_waiting_to_fire || self.forecast.is_in_remote_blast(self.me.cell()) {
            return routes.soonest(cover).map(Destination::place);
        }
        self.stroll(routes, self.skill.stroll_percent)
            .or_else(|| self.best_nearby(routes))
            .or_else(|| self.journey_destination(routes))
            .or_else(|| self.place_to_wait(routes).map(Destination::place))
    }

    /// The nearest refuge. A tactical bot prefers one close by that has three open neighbours, or else two.
    fn place_to_wait(&self, routes: &Routes) -> Option<Arrival> {
        let [_, passages, crossings] =
            Patch::overlaps(Direction::ALL.map(|way| (self.timeline.open | self.here).shifted(way)));
        let close = |cells| routes.soonest(cells).filter(|arrival| arrival.step <= WAITING_STEPS);
        let better = self.skill.is_tactical.then(|| close(crossings).or_else(|| close(passages)));
        better.flatten().or_else(|| routes.soonest(routes.refuges))
    }

    /// In `percent` of all periods, the refuge nearest to a random cell of the map. Strolls also break stand-offs.
    pub fn stroll(&self, routes: &Routes, percent: u8) -> Option<Destination> {
        let mut dice = self.period_dice(DESTINATION_PERIOD_TICKS);
        if !dice.chance(percent) {
            return None;
        }
        let terrain = &self.state.arena.terrain;
        let spot = Cell::new(dice.below(terrain.width().into()) as u8, dice.below(terrain.height().into()) as u8);
        let nearest =
            (routes.refuges & self.floor).iter().min_by_key(|&place| self.window.cell(place).distance(spot))?;
        routes.soonest(nearest).filter(|arrival| arrival.step > 0).map(Destination::place)
    }

    /// The best destination within the routes: a bubble, an item, or a cell from which to bomb a target or stones.
    fn best_nearby(&self, routes: &Routes) -> Option<Destination> {
        let mut best: Option<(usize, Destination)> = None;
        let mut consider = |worth: usize, cells: Patch, is_bomb_spot: bool| {
            // Only a cell that is fewer steps away than this can beat the best score so far.
            let steps = worth - best.map_or(0, |(score, _)| score.min(worth));
            let arrival =
                if is_bomb_spot { self.nearest_bomb_spot(routes, cells, steps) } else { routes.soonest(cells) };
            if let Some(arrival) = arrival.filter(|arrival| arrival.step < steps) {
                best = Some((worth - arrival.step, Destination { arrival, is_bomb_spot }));
            }
        };
        if let Some(bubbles) = self.bubbles().map(|cell| self.window.at(cell)).collect::<Patch>().non_empty() {
            consider(RESCUE_WORTH, bubbles.grown() - self.timeline.danger, false);
        }
        if self.skill.is_tactical {
            let is_decisive = |&place: &Patch| {
                self.state
                    .items
                    .at(self.window.cell(place), self.seat)
                    .is_some_and(|item| item.worth() == Worth::Decisive)
            };
            consider(
                DECISIVE_ITEM_WORTH,
                self.good_items.iter().filter(is_decisive).collect::<Patch>() - self.timeline.danger,
                false,
            );
        }
        consider(ITEM_WORTH, self.good_items - self.timeline.danger, false);
        if self.spare_bombs() > 0
            && let Some(targets) = self.attack_targets().non_empty()
        {
            consider(ATTACK_WORTH, self.spots_to_hit(targets).into_iter().collect::<Patch>() - targets, true);
        }
        if self.is_gathering() {
            let would_burn_items =
                self.good_items.non_empty().map_or(Patch::EMPTY, |good_items| self.blast_lines(good_items));
            let spots = Patch::overlaps(self.spots_to_hit(self.stones_to_break()));
            for (worth, cells) in STONE_WORTHS.into_iter().zip(spots).rev() {
                consider(worth, cells - would_burn_items, true);
            }
        }
        best.map(|(_, destination)| destination)
    }

    /// The cell behind a walking bot. It does not go back that way for a trap, which it has just decided against.
    fn cell_just_left(&self) -> Patch {
        if self.me.is_walking() { self.here.shifted(self.me.travel.get().opposite()) } else { Patch::EMPTY }
    }

    /// Whether the bot breaks stones for their own sake, to find items or a Mimic.
    fn is_gathering(&self) -> bool {
        // With no memory, the bot can swing between two destinations for ever, unless the map changes.
        let is_stalled = self.has_round_lasted(STALLED_FUSES) && self.is_every_third_period(DESTINATION_PERIOD_TICKS);
        is_stalled
            || if self.rules.goal.needs_rivals() {
                !self.has_round_lasted(self.skill.gathering_fuses) && !self.is_endgame()
            } else {
                !self.is_among_enemies()
            }
    }

    /// The cells that the bot wants to hit: where enemies are likely to be and, while it hunts, where rivals are.
    fn attack_targets(&self) -> Patch {
        let is_hunting =
            self.is_truce_over() && self.period_dice(DESTINATION_PERIOD_TICKS).chance(self.skill.hunt_percent);
        let rivals = self.rivals().take_while(|_| is_hunting).map(|(_, rival)| self.window.at(rival.cell()));
        rivals.collect::<Patch>() | self.enemy_targets()
    }
}
