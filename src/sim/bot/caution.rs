//! What rivals and enemies could do next, and which first steps would still leave the bot a way out.
//!
//! Each thing that they could do is tried on a copy of the timeline, and has a weight for how likely it is.
//! The risk of a step is the sum of the weights of the futures in which that step is fatal.

use super::bomb_path::BOMB_CELL_TICKS;
use super::forecast::Blast;
use super::patch::Patch;
use super::plan::Planner;
use super::timeline::{StepTiming, Timeline};
use crate::arena::{Cell, Direction, Travel};
use crate::sim::{Bunny, Powers, Seat, THROW_CELLS};

/// A rival further off than this cannot trap the bot, except by throwing.
const THREAT_CELLS: u16 = 6;
/// The bot expects a bomb on any cell that is fewer steps than this from a rival.
const RIVAL_STEPS: usize = 4;
/// A rival with `remote` is expected to fire after walking this far from its bomb.
const REMOTE_STEPS: usize = 2;
/// Throws, and bombs at the edge of a rival's reach, are only tried within this many steps of the bot, to save time.
const CLOSE_STEPS: usize = 3;
/// The period for which the bot lowers its guard, to attack a rival who stands idle or to break a stand-off.
const BOLD_PERIOD_TICKS: u32 = 120;
/// This long after the walls begin to close the bot stops being cautious, since that could only earn a draw.
const CAUTION_END_TICKS: u32 = 400;

/// The risk when every step is fatal, whatever anyone does.
const CERTAIN_RISK: u32 = 1000;
/// The weight of an enemy's reach, and of a bomb where a rival stands. A bomb's weight halves with each step that the
/// rival has to take first.
const LIKELY_WEIGHT: u32 = 16;
/// The weight of a kick or a throw.
const POSSIBLE_WEIGHT: u32 = 4;
/// The weight of all rivals racing to block every way at once.
const UNLIKELY_WEIGHT: u32 = 1;

/// The cells with the least risk for the bot's next step, and that risk.
pub struct SafestCells {
    pub cells: Patch,
    pub risk: u32,
}

/// The cells where the bot's next step can end: at most its own and four neighbours.
struct Risks {
    cells: [CellRisk; 5],
    len: usize,
}

#[derive(Clone, Copy, Default)]
struct CellRisk {
    place: Patch,
    risk: u32,
}

impl Risks {
    fn new(next_cells: impl Iterator<Item = Patch>) -> Self {
        let mut risks = Self { cells: [CellRisk::default(); 5], len: 0 };
        risks.len = risks.cells.iter_mut().zip(next_cells).map(|(slot, place)| slot.place = place).count();
        risks
    }

    /// Adds `weight` to the risk of each cell from which the bot would not survive `future`.
    fn weigh(&mut self, future: &Timeline, weight: u32) {
        for CellRisk { place, risk } in &mut self.cells[..self.len] {
            *risk += if future.survives(*place) { 0 } else { weight };
        }
    }

    fn least(&self) -> SafestCells {
        let cells = self.cells[..self.len].iter();
        let risk = cells.clone().map(|cell| cell.risk).min().unwrap_or(CERTAIN_RISK);
        SafestCells { cells: cells.filter(|cell| cell.risk == risk).map(|cell| cell.place).collect(), risk }
    }
}

impl Planner<'_> {
    /// Whether `bunny` is close enough to trap the bot, or to be trapped by it.
    pub fn is_near(&self, bunny: &Bunny) -> bool {
        bunny.cell().distance(self.me.cell()) <= THREAT_CELLS
    }

    /// The safest of `next_cells`, given the dangers in `timeline` and what rivals and enemies could add to them.
    pub fn least_risky(&self, timeline: &Timeline, next_cells: Patch) -> SafestCells {
        if !self.is_among_enemies() && self.threatening_rivals().next().is_none() {
            return SafestCells { cells: next_cells, risk: 0 };
        }
        let mut risks = Risks::new(next_cells.iter().filter(|&place| timeline.survives(place)));
        if self.is_among_enemies() {
            for ticks in [self.skill.enemy_foresight_ticks * 2 / 3, self.skill.enemy_foresight_ticks] {
                let mut future = timeline.clone();
                self.mark_enemies(&mut future, ticks);
                risks.weigh(&future, LIKELY_WEIGHT);
            }
        }
        let mut all_blocked = timeline.clone();
        for (seat, rival) in self.threatening_rivals() {
            if rival.powers.contains(Powers::THROW) {
                self.weigh_throws(&mut risks, timeline, seat);
            }
            if self.is_near(rival) && rival.powers.contains(Powers::KICK) {
                self.weigh_kicks(&mut risks, timeline, seat);
            }
            if self.is_near(rival) && self.spare_bombs_soon(seat) > 0 {
                self.weigh_bombs(&mut risks, timeline, &mut all_blocked, seat);
            }
        }
        risks.weigh(&all_blocked, UNLIKELY_WEIGHT);
        risks.least()
    }

    /// Whether the bot guards against what its rivals could do. Cautious bots never catch each other, which is dull to
    /// watch, so against its own kind it guards less after a third of the round's time, and not at all after half.
    fn is_cautious(&self) -> bool {
        let (ticks, limit) = (self.state.phase_ticks, self.rules.round_ticks);
        let is_tactical_bot = |(seat, _)| self.skill_of(seat).is_some_and(|skill| skill.is_tactical);
        let is_stand_off = || {
            ticks > limit / 3
                && self.rivals().all(is_tactical_bot)
                && (ticks > limit / 2 || !self.is_every_third_period(BOLD_PERIOD_TICKS))
        };
        self.skill.is_tactical && ticks <= limit + CAUTION_END_TICKS && !is_stand_off()
    }

    /// The tracked rivals that the bot guards against now. In one period of three it ignores those who stand idle.
    pub fn feared_rivals(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        let is_ignored = |seat: Seat, rival: &Bunny| {
            !rival.is_walking()
                && self.state.arena.bombs.owned_by(seat.owner()) == 0
                && self.is_every_third_period(BOLD_PERIOD_TICKS)
        };
        self.is_cautious()
            .then(|| self.tracked_rivals().filter(move |&(seat, rival)| !is_ignored(seat, rival)))
            .into_iter()
            .flatten()
    }

    /// The feared rivals who are near, or who can throw.
    fn threatening_rivals(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.feared_rivals().filter(|(_, rival)| self.is_near(rival) || rival.powers.contains(Powers::THROW))
    }

    /// Weighs a bomb on each cell that the rival in `seat` can soon reach.
    /// Adds to `all_blocked` a bomb where the rival stands, and an obstacle on each of those cells.
    fn weigh_bombs(&self, risks: &mut Risks, timeline: &Timeline, all_blocked: &mut Timeline, seat: Seat) {
        let rival = &self.state[seat];
        let (timing, open) = (StepTiming::of(rival), self.floor - self.bombs);
        // Cells are tried in rings round the rival. The last ring is the largest, so it is only tried near the bot.
        let close = self.here.spread(open, CLOSE_STEPS);
        let mut base = timeline.clone();
        let mut ring = self.window.at(rival.cell());
        let mut seen = ring;
        for steps in 0..RIVAL_STEPS {
            for place in (ring & open & if steps + 1 < RIVAL_STEPS { open } else { close }).iter() {
                let cell = self.window.cell(place);
                let mut blast = self.forecast.blast(self, &self.bomb_of(seat, cell), cell, timing.arrival_tick(steps));
                if rival.powers.contains(Powers::REMOTE) {
                    (blast.due, blast.is_uncertain) = (blast.due.min(timing.arrival_tick(steps + REMOTE_STEPS)), true);
                }
                let future = self.with_future_bomb(&base, blast, timing.arrival_tick(steps));
                risks.weigh(&future, LIKELY_WEIGHT >> steps);
                if steps == 0 {
                    self.add_bomb(all_blocked, blast);
                    // A rival with two bombs can drop this one and then any of the later ones.
                    if self.spare_bombs_soon(seat) > 1 {
                        base = future;
                    }
                }
            }
            all_blocked.block(ring, timing.arrival_tick(steps));
            ring = (ring.grown() & open) - seen;
            seen |= ring;
        }
    }

    /// Weighs each throw that lands near the bot, by the rival in `seat` from its own cell or a neighbouring one.
    fn weigh_throws(&self, risks: &mut Risks, timeline: &Timeline, seat: Seat) {
        let (from, spare, free) = (self.state[seat].cell(), self.spare_bombs_soon(seat), self.state.arena.free_cells());
        let mut untried = self.here.spread(self.floor, CLOSE_STEPS) - self.bombs;
        let flight_ticks = u16::from(THROW_CELLS) * BOMB_CELL_TICKS;
        for thrower_cell in from.neighbours().into_iter().filter(|&cell| free.contains(cell)).chain([from]) {
            let fresh = self.bomb_of(seat, thrower_cell);
            let Some(bomb) = self.bomb_at(thrower_cell).or((spare > 0).then_some(&fresh)) else { continue };
            for (way, is_bot_in_way) in Self::moving_bomb_cases() {
                let end = self.path_end_if(bomb, Travel::Flying, way, |cell| self.has_room(cell, is_bot_in_way)).cell;
                let Some(place) = (self.window.at(end) & untried).non_empty() else { continue };
                untried -= place;
                let blast = self.forecast.blast(self, bomb, end, flight_ticks).set_off_by(seat);
                let mut future = self.with_future_bomb(timeline, blast, flight_ticks - BOMB_CELL_TICKS);
                if spare > 1 {
                    self.add_bomb(&mut future, self.forecast.blast(self, &fresh, thrower_cell, 0));
                }
                risks.weigh(&future, POSSIBLE_WEIGHT);
            }
        }
    }

    /// Weighs each kick that `kicker` is within two steps of making, also of a bomb that the bot is about to drop.
    fn weigh_kicks(&self, risks: &mut Risks, timeline: &Timeline, kicker: Seat) {
        let kicker_cells = self.window.at(self.state[kicker].cell()).spread(timeline.open, 2);
        let own = self.bomb_of(self.seat, self.me.cell());
        for (way, is_bot_in_way) in Self::moving_bomb_cases() {
            for place in ((kicker_cells.shifted(way) & self.floor) - timeline.open).iter() {
                let bomb = self.bomb_at(self.window.cell(place)).or((place == self.here).then_some(&own));
                let Some(bomb) = bomb else { continue };
                let end = self.path_end_if(bomb, Travel::Sliding, way, |cell| self.has_room(cell, is_bot_in_way)).cell;
                let mut future = timeline.clone();
                self.add_bomb(&mut future, self.forecast.blast(self, bomb, end, 0).set_off_by(kicker));
                risks.weigh(&future, POSSIBLE_WEIGHT);
            }
        }
    }

    /// The eight cases for a kicked or thrown bomb: each direction, with the bot still on its cell or gone.
    fn moving_bomb_cases() -> impl Iterator<Item = (Direction, bool)> {
        Direction::ALL.into_iter().flat_map(|way| [(way, true), (way, false)])
    }

    /// Whether a moving bomb can enter `cell` in one of those cases.
    fn has_room(&self, cell: Cell, is_bot_in_way: bool) -> bool {
        self.state.arena.is_free(cell) && !(is_bot_in_way && cell == self.me.cell())
    }

    /// A copy of `timeline` with the `blast` of a bomb whose cell can be crossed until the tick `placed`.
    fn with_future_bomb<'t>(&self, timeline: &Timeline<'t>, blast: Blast, placed: u16) -> Timeline<'t> {
        let mut future = timeline.clone();
        self.forecast.follow_chain(self, blast, |blast| self.mark_blast(&mut future, blast));
        future.block(self.window.at(blast.origin), placed);
        future
    }
}
