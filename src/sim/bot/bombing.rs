//! Whether a bomb would threaten or trap a rival, and whether the bot and its team would survive it.

use super::forecast::Blast;
use super::patch::Patch;
use super::plan::Planner;
use super::routes::{Arrival, Routes};
use super::timeline::MAX_STEPS;
use super::{Bot, Move, is_in_line};
use crate::arena::{Bomb, Cell};
use crate::sim::{Bunny, Curse, Input, Powers, Seat};

/// How long the bot expects another bunny to take before it runs from a new bomb.
const OTHERS_REACTION_TICKS: i32 = 24;
/// How often the bot decides anew whether to bomb a rival who can get away.
const PRESSURE_PERIOD_TICKS: u32 = 20;
/// A rival's bomb that goes off within this many ticks counts as one that the rival can drop again.
const NEARLY_DUE_TICKS: u16 = 60;
/// How far the bot will walk to set a trap.
const TRAP_WALK_STEPS: usize = 3;
/// How far beyond the bot's blast range a throw, a line or a trap can reach.
const TRICK_CELLS: u16 = 4;
/// A trap is only looked for within this many steps of the rival.
const TRAP_RADIUS_STEPS: usize = 4;
/// A rival with `kick` who is this near could kick the bot's new bomb after it.
const KICKER_CELLS: u16 = 3;
/// A rival with `remote` whose blast range ends this near could set off the bot's new bomb before the bot is clear.
const REMOTE_CELLS: u16 = 2;

impl Bot<'_> {
    /// How many more bombs the bot can drop now.
    pub fn spare_bombs(&self) -> u8 {
        let out = self.state.arena.bombs.owned_by(self.seat.owner());
        if self.me.curse() == Some(Curse::NoBombs) { 0 } else { self.me.bombs.saturating_sub(out) }
    }

    /// How many bombs `seat` can drop now, or as soon as those that are nearly due have gone off.
    pub fn spare_bombs_soon(&self, seat: Seat) -> u8 {
        let is_out = |bomb: &&Bomb| bomb.owner == seat.owner() && bomb.fuse > NEARLY_DUE_TICKS.min(self.rules.fuse / 2);
        self.state[seat].bombs.saturating_sub(self.state.arena.bombs.iter().filter(is_out).count() as u8)
    }

    /// The bomb that `seat` would drop on `cell`.
    pub fn bomb_of(&self, seat: Seat, cell: Cell) -> Bomb {
        self.state[seat].bomb(seat, cell, self.rules)
    }

    /// Whether `blast` would harm the bunny of `seat` on `cell`.
    pub fn would_harm(&self, blast: &Blast, seat: Seat, cell: Cell) -> bool {
        blast.covers(cell) && !blast.by.are_all_among(self.setup.harmless_to(seat))
    }

    pub fn is_truce_over(&self) -> bool {
        self.has_round_lasted(self.skill.truce_fuses)
    }

    /// Whether the round has run for that many fuse lengths. Time in `fuses` scales with fast and slow rules.
    pub fn has_round_lasted(&self, fuses: u32) -> bool {
        self.state.phase_ticks >= fuses * u32::from(self.rules.fuse)
    }

    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        self.state.arena.bombs.index_at(cell).map(|index| &self.state.arena.bombs[index])
    }
}

impl Planner<'_> {
    /// The blast of a bomb that the bot drops on `cell` now.
    pub fn own_blast(&self, cell: Cell) -> Blast {
        let mut blast = self.forecast.blast(self, &self.bomb_of(self.seat, cell), self.own_bomb_end(cell), 0);
        blast.is_uncertain = self.me.powers.contains(Powers::REMOTE);
        blast
    }

    /// Where a bomb that the bot drops on `cell` goes off: there, unless a belt carries it away.
    pub fn own_bomb_end(&self, cell: Cell) -> Cell {
        let carried = |_| self.path_end(&self.bomb_of(self.seat, cell), |it| self.state.arena.is_free(it)).cell;
        self.shifts.as_ref().map_or(cell, carried)
    }

    /// Whether the bot can drop a bomb here on this tick. Near a teammate it waits for its turn, so that the two do
    /// not shut each other in.
    pub fn can_bomb(&self) -> bool {
        (self.floor - self.bombs).intersects(self.here)
            && !self.me.input.contains(Input::BOMB)
            && self.spare_bombs() > 0
            && (self.is_turn_to_think() || !self.teammates().any(|(_, teammate)| self.is_near(teammate)))
    }

    /// Drops a bomb and sets out for cover, if that is safe for the team, breaks no truce, and keeps the bot's risk
    /// within `max_risk`.
    pub fn drop_bomb(&self, max_risk: u32) -> Option<Move> {
        let could_exploit_bomb = |rival: &Bunny| {
            let distance = rival.cell().distance(self.me.cell());
            rival.powers.contains(Powers::KICK) && distance <= KICKER_CELLS
                || rival.powers.contains(Powers::REMOTE)
                    && distance <= u16::from(rival.range) + REMOTE_CELLS
                    && rival.is_walking()
        };
        if max_risk == 0 && self.feared_rivals().any(|(_, rival)| could_exploit_bomb(rival)) {
            return None;
        }
        let (cell, blast) = (self.me.cell(), self.own_blast(self.me.cell()));
        if !self.is_truce_over() && self.rivals().any(|(_, rival)| blast.covers(rival.cell())) {
            return None;
        }
        let first_steps = if blast.origin == cell {
            self.escape(&[blast], max_risk)
        } else {
            // Whoever stands on the belt holds the bomb up, so it may also go off where it was dropped.
            self.escape(&[blast, self.forecast.blast(self, &self.bomb_of(self.seat, cell), cell, 0)], max_risk)
        };
        let way = self.step_to(first_steps?).way;
        Some(Move { way, buttons: Input::BOMB })
    }

    /// Where the bot's first step away from its own `blasts` can end.
    /// None if they endanger a teammate, leave no way out, or put the bot's risk above `max_risk`.
    pub fn escape(&self, blasts: &[Blast], max_risk: u32) -> Option<Patch> {
        let mut timeline = self.timeline.clone();
        if self.is_among_enemies() {
            // The new bombs block enemies, so the enemies' reach is worked out again from a timeline without it.
            timeline = self.fire_timeline(timeline.timing, timeline.open, timeline.harmless);
        }
        timeline.harmless = self.harmless();
        blasts.iter().for_each(|&blast| self.add_bomb(&mut timeline, blast));
        self.mark_enemies(&mut timeline, self.skill.enemy_foresight_ticks / 3);
        if timeline.deadly(0).intersects(self.here) {
            return None;
        }
        let safest = self.least_risky(&timeline, timeline.advance(self.here, 1));
        if safest.risk > max_risk
            || !self.teammates().all(|(seat, teammate)| self.is_safe_for_teammate(blasts, seat, teammate))
        {
            return None;
        }
        Routes::to_cover(&timeline, self.here, safest.cells)
    }

    /// Whether `blasts` leave a teammate a way out. A bot is trusted to step aside, but a person must not be hit.
    fn is_safe_for_teammate(&self, blasts: &[Blast], seat: Seat, teammate: &Bunny) -> bool {
        let (mut is_hit, place) = (false, self.window.at(teammate.cell()));
        blasts.iter().for_each(|&blast| {
            self.forecast.follow_chain(self, blast, |it| is_hit |= self.would_harm(it, seat, teammate.cell()))
        });
        let will_dodge = self.skill_of(seat).is_some();
        if place.is_empty() || is_hit && !will_dodge {
            return !is_hit;
        }
        // A walking teammate may be a cell further on before it reacts, so it needs a way out from there too.
        let mut timeline = self.timeline_for(seat, OTHERS_REACTION_TICKS);
        blasts.iter().for_each(|&blast| self.add_bomb(&mut timeline, blast));
        self.mark_enemies(&mut timeline, self.skill.enemy_foresight_ticks / 3);
        let ahead =
            if teammate.is_walking() { place.shifted(teammate.travel.get()) & timeline.open } else { Patch::EMPTY };
        (place | ahead).iter().all(|place| timeline.has_way_out(place))
    }

    /// Whether `blasts` take the last way out from a tracked rival nearby.
    pub fn traps_rival(&self, blasts: &[Blast]) -> bool {
        self.tracked_rivals().filter(|(_, rival)| self.is_near(rival)).any(|(seat, rival)| {
            let (mut timeline, place) = (self.timeline_for(seat, OTHERS_REACTION_TICKS), self.window.at(rival.cell()));
            let had_way_out = timeline.has_way_out(place);
            blasts.iter().for_each(|&blast| self.add_bomb(&mut timeline, blast));
            had_way_out && !timeline.has_way_out(place)
        })
    }

    /// The nearest cells where a bomb would shut a rival in, and leave the bot a way out.
    pub fn nearest_trap(&self, routes: &Routes) -> Option<Arrival> {
        let trap_for = |(seat, rival): (Seat, &Bunny)| {
            let (timeline, place) = (self.timeline_for(seat, OTHERS_REACTION_TICKS), self.window.at(rival.cell()));
            let mut untried = (place.spread(timeline.open, TRAP_RADIUS_STEPS) & self.floor) - self.bombs - self.here;
            let is_trap = |spot: Patch, step: usize| {
                let mut blast = self.own_blast(self.window.cell(spot));
                blast.due = blast.due.saturating_add(self.timeline.timing.arrival_tick(step));
                let (mut theirs, mut mine) = (timeline.clone(), self.timeline.clone());
                self.forecast.follow_chain(self, blast, |blast| self.mark_blast(&mut theirs, blast));
                theirs.open -= spot;
                !theirs.has_way_out(place) && {
                    self.add_bomb(&mut mine, blast);
                    mine.steps_survived_from(spot, step) == MAX_STEPS
                }
            };
            (1..=TRAP_WALK_STEPS).filter(|_| timeline.has_way_out(place)).find_map(|step| {
                let spots = routes.reach(step) & untried;
                untried -= spots;
                Some(Arrival {
                    step,
                    cells: spots.iter().filter(|&spot| is_trap(spot, step)).collect::<Patch>().non_empty()?,
                })
            })
        };
        let near = self.tracked_rivals().filter(|(_, rival)| self.is_near(rival));
        near.filter_map(trap_for).min_by_key(|arrival| arrival.step)
    }

    /// Drops a bomb here and now if it traps or threatens a rival, or starts a trick, wherever the bot was going.
    pub fn attack(&self) -> Option<Move> {
        let reaches_further = self.skill.is_tactical || self.me.powers.intersects(Powers::THROW | Powers::LINE);
        let is_in_reach = |rival: &Bunny| {
            let (from, to) = (self.me.cell(), rival.cell());
            if reaches_further {
                from.distance(to) <= u16::from(self.me.range) + TRICK_CELLS
            } else {
                is_in_line(from, to, self.me.range)
            }
        };
        if !self.rivals().any(|(_, rival)| is_in_reach(rival)) || !self.is_truce_over() || !self.can_bomb() {
            return None;
        }
        let blast = self.own_blast(self.me.cell());
        if self.traps_rival(&[blast]) {
            return self.drop_bomb(self.skill.max_trap_risk);
        }
        if !self.rivals().any(|(_, rival)| blast.covers(rival.cell())) {
            return self.start_trick();
        }
        self.period_dice(PRESSURE_PERIOD_TICKS).chance(self.skill.pressure_percent).then(|| self.drop_bomb(0))?
    }
}
