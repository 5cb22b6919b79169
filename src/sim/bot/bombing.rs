//! Whether a bomb would trouble a rival, and whether the bot and its team would live through it.

use super::forecast::Blast;
use super::patch::Patch;
use super::plan::Plan;
use super::routes::{Arrival, Routes};

use super::timeline::STEPS;
use super::{Bot, Move, is_in_line};
use crate::arena::{Bomb, Cell};
use crate::sim::{Bunny, Curse, Input, Powers, Seat};

/// Ticks that another bunny is thought to lose before it runs.
const REACTION_TICKS: i32 = 24;
/// Ticks between the chances that it takes to bomb a rival who can get away.
const HARRY_TICKS: u32 = 20;
/// A rival's bomb that is due within this many ticks counts as back in its hands.
const SOON_TICKS: u16 = 60;
/// It looks for a trap up to this many steps away.
const TRAP_STEPS: usize = 3;
/// How far beyond its range a throw, a line or a trap can reach.
const TRICK_CELLS: u16 = 4;
/// A bomb more steps than this from a rival is no trap.
const TRAP_REACH: usize = 4;
/// A rival who is this near and can kick would send a bomb after the one who dropped it.
const KICKER_CELLS: u16 = 3;
/// A rival with `remote` whose range ends this near could set a bomb off before the one who dropped it is away.
const REMOTE_CELLS: u16 = 2;

impl Bot<'_> {
    pub fn spare_bombs(&self) -> u8 {
        let out = self.state.arena.bombs.owned_by(self.seat.owner());
        if self.me.curse() == Some(Curse::NoBombs) { 0 } else { self.me.bombs.saturating_sub(out) }
    }

    /// How many bombs `seat` has to spare, or is about to.
    pub fn bombs_soon(&self, seat: Seat) -> u8 {
        let is_out = |bomb: &&Bomb| bomb.owner == seat.owner() && bomb.fuse > SOON_TICKS.min(self.rules.fuse / 2);
        self.state[seat].bombs.saturating_sub(self.state.arena.bombs.iter().filter(is_out).count() as u8)
    }

    /// The bomb that `seat` would drop.
    pub fn bomb_of(&self, seat: Seat, cell: Cell) -> Bomb {
        self.state[seat].bomb(seat, cell, self.rules)
    }

    pub fn is_hostile(&self) -> bool {
        self.has_played(self.skill.truce_fuses)
    }

    /// Whether the round has run for that many `fuses`, which is a measure of time that suits any pace.
    pub fn has_played(&self, fuses: u32) -> bool {
        self.state.phase_ticks >= fuses * u32::from(self.rules.fuse)
    }

    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        self.state.arena.bombs.index_at(cell).map(|index| &self.state.arena.bombs[index])
    }
}

impl Plan<'_> {
    /// The blast of its own bomb, dropped at `cell` now.
    pub fn own_blast(&self, cell: Cell) -> Blast {
        let bomb = self.bomb_of(self.seat, cell);
        // On a belt it goes off wherever it has been carried to.
        let end = self.shifts.as_ref().map_or(cell, |_| self.path_end(&bomb, |it| self.state.arena.is_free(it)).cell);
        let mut blast = self.forecast.blast(self, &bomb, end, 0);
        blast.is_uncertain = self.me.powers.contains(Powers::REMOTE);
        blast
    }

    pub fn can_bomb(&self) -> bool {
        (self.floor - self.bombs).meets(self.here)
            && !self.me.reading.contains(Input::BOMB)
            && self.spare_bombs() > 0
            && (self.has_turn() || !self.mates().any(|(_, mate)| self.is_near(mate)))
    }

    /// Drops a bomb and sets out for cover, if that is safe for its team and no more than `risk` for itself.
    pub fn drop_bomb(&self, risk: u32) -> Option<Move> {
        let could_turn_it = |rival: &Bunny| {
            let distance = rival.cell().distance(self.me.cell());
            rival.powers.contains(Powers::KICK) && distance <= KICKER_CELLS
                || rival.powers.contains(Powers::REMOTE)
                    && distance <= u16::from(rival.range) + REMOTE_CELLS
                    && rival.is_walking()
        };
        if risk == 0 && self.feared().any(|(_, rival)| could_turn_it(rival)) {
            return None;
        }
        let (way, _) = self.go(self.escape(&[self.own_blast(self.me.cell())], risk)?);
        Some((way, Input::BOMB))
    }

    /// The first steps away from `blasts` of its own making, if they spare its team and are no more than `risk`.
    pub fn escape(&self, blasts: &[Blast], risk: u32) -> Option<Patch> {
        let mut timeline = self.timeline.clone();
        if self.is_among_enemies() {
            timeline = self.foresee_fire(timeline.gait, timeline.open);
        }
        blasts.iter().for_each(|&blast| self.imagine(&mut timeline, blast));
        self.heed_enemies(&mut timeline, self.skill.enemy_foresight / 3);
        if timeline.deadly(0).meets(self.here) {
            return None;
        }
        let prudence = self.least_risky(&timeline, timeline.advance(self.here, 1));
        if prudence.risk > risk || !self.mates().all(|(seat, mate)| self.spares_mate(blasts, seat, mate)) {
            return None;
        }
        Routes::to_cover(&timeline, self.here, prudence.moves)
    }

    /// A bot can be trusted to step aside. A person is never put in the way of a blast.
    fn spares_mate(&self, blasts: &[Blast], seat: Seat, mate: &Bunny) -> bool {
        let (mut is_struck, place) = (false, self.window.at(mate.cell()));
        blasts.iter().for_each(|&blast| self.forecast.follow(self, blast, |it| is_struck |= it.covers(mate.cell())));
        let will_dodge = self.skill_of(seat).is_some();
        if place.is_empty() || is_struck && !will_dodge {
            return !is_struck;
        }
        // It may be a cell further on before it looks up.
        let mut timeline = self.foresee_for(mate, REACTION_TICKS);
        blasts.iter().for_each(|&blast| self.imagine(&mut timeline, blast));
        self.heed_enemies(&mut timeline, self.skill.enemy_foresight / 3);
        let ahead = if mate.is_walking() { place.shifted(mate.travel.get()) & timeline.open } else { Patch::EMPTY };
        (place | ahead).iter().all(|place| timeline.has_way_out(place))
    }

    /// Whether `blasts` leave no way out to a rival whom it follows, and who has one now.
    pub fn is_fatal(&self, blasts: &[Blast]) -> bool {
        self.followed().filter(|(_, rival)| self.is_near(rival)).any(|(_, rival)| {
            let (mut timeline, place) = (self.foresee_for(rival, REACTION_TICKS), self.window.at(rival.cell()));
            let had_way_out = timeline.has_way_out(place);
            blasts.iter().for_each(|&blast| self.imagine(&mut timeline, blast));
            had_way_out && !timeline.has_way_out(place)
        })
    }

    /// The nearest cells where a bomb would shut a rival in, and leave the bot a way out.
    pub fn nearest_trap(&self, routes: &Routes) -> Option<Arrival> {
        let trap_for = |rival: &Bunny| {
            let (timeline, place) = (self.foresee_for(rival, REACTION_TICKS), self.window.at(rival.cell()));
            let mut unseen = (place.spread(timeline.open, TRAP_REACH) & self.floor) - self.bombs - self.here;
            let is_trap = |spot: Patch, step: usize| {
                let mut blast = self.own_blast(self.window.cell(spot));
                blast.due = blast.due.saturating_add(self.timeline.gait.arrival(step));
                let (mut theirs, mut mine) = (timeline.clone(), self.timeline.clone());
                self.forecast.follow(self, blast, |blast| self.burn(&mut theirs, blast));
                theirs.open -= spot;
                !theirs.has_way_out(place) && {
                    self.imagine(&mut mine, blast);
                    mine.lifetime_from(spot, step) == STEPS
                }
            };
            (1..=TRAP_STEPS).filter(|_| timeline.has_way_out(place)).find_map(|step| {
                let spots = routes.reach(step) & unseen;
                unseen -= spots;
                Some(Arrival {
                    step,
                    cells: spots.iter().filter(|&spot| is_trap(spot, step)).collect::<Patch>().some()?,
                })
            })
        };
        let near = self.followed().filter(|(_, rival)| self.is_near(rival));
        near.filter_map(|(_, rival)| trap_for(rival)).min_by_key(|arrival| arrival.step)
    }

    /// A bomb here and now that troubles a rival, wherever the bot was going.
    pub fn attack(&self) -> Option<Move> {
        let is_tricky = self.skill.is_cunning || self.me.powers.intersects(Powers::THROW | Powers::LINE);
        let is_in_reach = |rival: &Bunny| {
            let (from, to) = (self.me.cell(), rival.cell());
            if is_tricky {
                from.distance(to) <= u16::from(self.me.range) + TRICK_CELLS
            } else {
                is_in_line(from, to, self.me.range)
            }
        };
        if !self.rivals().any(|(_, rival)| is_in_reach(rival)) || !self.is_hostile() || !self.can_bomb() {
            return None;
        }
        let blast = self.own_blast(self.me.cell());
        if self.is_fatal(&[blast]) {
            return self.drop_bomb(self.skill.daring);
        }
        if !self.rivals().any(|(_, rival)| blast.covers(rival.cell())) {
            return self.wind_up_trick();
        }
        self.mood(HARRY_TICKS).chance(self.skill.harry_percent).then(|| self.drop_bomb(0))?
    }
}
