//! What rivals and enemies could do next, and the moves that leave a way out all the same.

use super::bomb_path::BOMB_CELL_TICKS;
use super::forecast::Blast;
use super::patch::Patch;
use super::plan::Plan;
use super::timeline::{Gait, Timeline};
use crate::arena::{Cell, Direction, Travel};
use crate::sim::{Bunny, Powers, Seat, THROW_CELLS};

/// A rival further off than this cannot shut it in, unless it throws.
const THREAT_CELLS: u16 = 6;
/// It expects a bomb anywhere that a rival is fewer steps than this from.
const RIVAL_STEPS: usize = 4;
/// A rival with `remote` fires after walking this far.
const REMOTE_STEPS: usize = 2;
/// A bomb that is further from it than this shuts nothing.
const CLOSE_STEPS: usize = 3;
/// In some spells it bets that a rival who is doing nothing will go on so.
const BOLD_TICKS: u32 = 120;
/// This long after the walls begin to close, caution can only earn a draw.
const LAST_STAND_TICKS: u32 = 400;

/// The weight of a move that is fatal whatever anyone does.
const CERTAIN: u32 = 1000;
/// The weight of a bomb where a rival stands. It halves with each step that the rival has to take first.
const LIKELY: u32 = 16;
/// The weight of a kick or a throw.
const POSSIBLE: u32 = 4;
/// The weight of all rivals racing to block every way at once.
const FAR_FETCHED: u32 = 1;

/// The moves that are least likely to end in a trap, and how likely that is.
pub struct Prudence {
    pub moves: Patch,
    pub risk: u32,
}

/// The cells where a bot's next step can end, each with the weight of the futures in which going there is fatal.
struct Risks {
    moves: [(Patch, u32); 5],
    len: usize,
}

impl Risks {
    fn new(moves: impl Iterator<Item = Patch>) -> Self {
        let mut risks = Self { moves: [(Patch::EMPTY, 0); 5], len: 0 };
        risks.len = risks.moves.iter_mut().zip(moves).map(|(slot, place)| slot.0 = place).count();
        risks
    }

    fn weigh(&mut self, future: &Timeline, weight: u32) {
        for (place, risk) in &mut self.moves[..self.len] {
            *risk += if future.spares(*place) { 0 } else { weight };
        }
    }

    fn least(&self) -> Prudence {
        let moves = self.moves[..self.len].iter();
        let risk = moves.clone().map(|&(_, risk)| risk).min().unwrap_or(CERTAIN);
        Prudence { moves: moves.filter(|it| it.1 == risk).map(|it| it.0).collect(), risk }
    }
}

impl Plan<'_> {
    pub fn is_near(&self, bunny: &Bunny) -> bool {
        bunny.cell().distance(self.me.cell()) <= THREAT_CELLS
    }

    /// Those of `moves` that are safest if `timeline` is what is already coming.
    pub fn least_risky(&self, timeline: &Timeline, moves: Patch) -> Prudence {
        if !self.is_among_enemies() && self.threats().next().is_none() {
            return Prudence { moves, risk: 0 };
        }
        let mut risks = Risks::new(moves.iter().filter(|&place| timeline.spares(place)));
        if self.is_among_enemies() {
            for ticks in [self.skill.enemy_foresight * 2 / 3, self.skill.enemy_foresight] {
                let mut future = timeline.clone();
                self.heed_enemies(&mut future, ticks);
                risks.weigh(&future, LIKELY);
            }
        }
        let mut siege = timeline.clone();
        for (seat, rival) in self.threats() {
            if rival.powers.contains(Powers::THROW) {
                self.fear_throws(&mut risks, timeline, seat);
            }
            if self.is_near(rival) && rival.powers.contains(Powers::KICK) {
                self.fear_kicks(&mut risks, timeline, rival);
            }
            if self.is_near(rival) && self.bombs_soon(seat) > 0 {
                self.fear_bombs(&mut risks, timeline, &mut siege, seat);
            }
        }
        risks.weigh(&siege, FAR_FETCHED);
        risks.least()
    }

    /// Whether it minds what its rivals could do. Among its like that ends in a stand-off, which is dull to watch.
    fn is_wary(&self) -> bool {
        let (ticks, limit) = (self.state.phase_ticks, self.rules.round_ticks);
        let is_alike = |(seat, _)| self.skill_of(seat).is_some_and(|skill| skill.is_cunning);
        let is_stand_off = || {
            ticks > limit / 3
                && self.rivals().all(is_alike)
                && (ticks > limit / 2 || !self.is_one_spell_in_three(BOLD_TICKS))
        };
        self.skill.is_cunning && ticks <= limit + LAST_STAND_TICKS && !is_stand_off()
    }

    /// The rivals whose next moves it minds.
    pub fn feared(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        let is_asleep = |seat: Seat, rival: &Bunny| {
            !rival.is_walking()
                && self.state.arena.bombs.owned_by(seat.owner()) == 0
                && self.is_one_spell_in_three(BOLD_TICKS)
        };
        self.is_wary()
            .then(|| self.followed().filter(move |&(seat, rival)| !is_asleep(seat, rival)))
            .into_iter()
            .flatten()
    }

    fn threats(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.feared().filter(|(_, rival)| self.is_near(rival) || rival.powers.contains(Powers::THROW))
    }

    /// Weighs a bomb at each cell that the rival in `seat` can soon reach, and adds them all to `siege`.
    fn fear_bombs(&self, risks: &mut Risks, timeline: &Timeline, siege: &mut Timeline, seat: Seat) {
        let rival = &self.state[seat];
        let (gait, open) = (Gait::of(rival), self.floor - self.bombs);
        // The last ring is the largest, and only the part of it that could shut the bot in is worth the time.
        let close = self.here.spread(open, CLOSE_STEPS);
        let mut base = timeline.clone();
        let mut ring = self.window.at(rival.cell());
        let mut seen = ring;
        for steps in 0..RIVAL_STEPS {
            for place in (ring & open & if steps + 1 < RIVAL_STEPS { open } else { close }).iter() {
                let cell = self.window.cell(place);
                let mut blast = self.forecast.blast(self, &self.bomb_of(seat, cell), cell, gait.arrival(steps));
                if rival.powers.contains(Powers::REMOTE) {
                    (blast.due, blast.is_uncertain) = (blast.due.min(gait.arrival(steps + REMOTE_STEPS)), true);
                }
                let future = self.with_late_bomb(&base, blast, gait.arrival(steps));
                risks.weigh(&future, LIKELY >> steps);
                if steps == 0 {
                    self.imagine(siege, blast);
                    if self.bombs_soon(seat) > 1 {
                        base = future;
                    }
                }
            }
            siege.shut(ring, gait.arrival(steps));
            ring = (ring.grown() & open) - seen;
            seen |= ring;
        }
    }

    /// Weighs a bomb at each cell close by that the rival in `seat` can throw one to, from within a step.
    fn fear_throws(&self, risks: &mut Risks, timeline: &Timeline, seat: Seat) {
        let (from, spare, free) = (self.state[seat].cell(), self.bombs_soon(seat), self.state.arena.free_cells());
        let mut unseen = self.here.spread(self.floor, CLOSE_STEPS) - self.bombs;
        let flight_ticks = u16::from(THROW_CELLS) * BOMB_CELL_TICKS;
        for stance in from.neighbours().into_iter().filter(|&cell| free.contains(cell)).chain([from]) {
            let fresh = self.bomb_of(seat, stance);
            let Some(bomb) = self.bomb_at(stance).or((spare > 0).then_some(&fresh)) else { continue };
            for (way, is_met) in Self::ways_and_meetings() {
                let end = self.path_end_if(bomb, Travel::Flying, way, |cell| self.has_room(cell, is_met)).cell;
                let Some(place) = (self.window.at(end) & unseen).some() else { continue };
                unseen -= place;
                let blast = self.forecast.blast(self, bomb, end, flight_ticks);
                let mut future = self.with_late_bomb(timeline, blast, flight_ticks - BOMB_CELL_TICKS);
                if spare > 1 {
                    self.imagine(&mut future, self.forecast.blast(self, &fresh, stance, 0));
                }
                risks.weigh(&future, POSSIBLE);
            }
        }
    }

    /// Weighs each kick that `rival` is within two steps of, of the bomb that the bot has in mind too.
    fn fear_kicks(&self, risks: &mut Risks, timeline: &Timeline, rival: &Bunny) {
        let stances = self.window.at(rival.cell()).spread(timeline.open, 2);
        let own = self.bomb_of(self.seat, self.me.cell());
        for (way, is_met) in Self::ways_and_meetings() {
            for place in ((stances.shifted(way) & self.floor) - timeline.open).iter() {
                let bomb = self.bomb_at(self.window.cell(place)).or((place == self.here).then_some(&own));
                let Some(bomb) = bomb else { continue };
                let end = self.path_end_if(bomb, Travel::Sliding, way, |cell| self.has_room(cell, is_met)).cell;
                let mut future = timeline.clone();
                self.imagine(&mut future, self.forecast.blast(self, bomb, end, 0));
                risks.weigh(&future, POSSIBLE);
            }
        }
    }

    /// A moving bomb goes one of four ways, and either meets the bot where it is now or finds it gone.
    fn ways_and_meetings() -> impl Iterator<Item = (Direction, bool)> {
        Direction::ALL.into_iter().flat_map(|way| [(way, true), (way, false)])
    }

    fn has_room(&self, cell: Cell, is_met: bool) -> bool {
        self.state.arena.is_free(cell) && !(is_met && cell == self.me.cell())
    }

    /// `timeline` with a bomb that can be walked past until the tick `placed`.
    fn with_late_bomb<'t>(&self, timeline: &Timeline<'t>, blast: Blast, placed: u16) -> Timeline<'t> {
        let mut future = timeline.clone();
        self.forecast.follow(self, blast, |blast| self.burn(&mut future, blast));
        future.shut(self.window.at(blast.origin), placed);
        future
    }
}
