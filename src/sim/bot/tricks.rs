//! Tricks, which are kicks, throws and lines of bombs, and when to fire a remote bomb.

use super::Move;
use super::forecast::Blast;
use super::plan::Planner;
use crate::arena::{Bomb, BombTraits, Direction, Travel};
use crate::sim::{Bunny, Enemy, Input, Powers, Seat};

/// A tactical bot holds its remote bomb back while a rival or an enemy is within this many cells of its range.
const AMBUSH_CELLS: u16 = 2;
/// In every third period of this length, any bot fires its remote bomb if that is safe, whether or not it would hit.
const FIRING_PERIOD_TICKS: u32 = 40;
/// How often the bot decides anew whether to attack with tricks.
const TRICK_PERIOD_TICKS: u32 = 180;
/// The most bombs in a line that the bot can check. With more to spare it lays no line.
const MAX_LINE_BOMBS: usize = 8;

impl Planner<'_> {
    /// A kick, a throw or a line that threatens a rival and leaves the bot a way out.
    pub fn play_trick(&self) -> Option<Move> {
        if !self.me.powers.intersects(Powers::KICK | Powers::THROW | Powers::LINE)
            || !self.here.grown().intersects(self.bombs)
            || !self.wants_tricks()
        {
            return None;
        }
        if let Some(bomb) = self.bomb_at(self.me.cell())
            && let Some(button) = self.throw_or_line_button(bomb, self.me.facing.get(), self.spare_bombs())
        {
            return Some(Move::press(button));
        }

        let is_good = |&way: &Direction| self.blast_if_kicked(way).is_some_and(|blast| self.is_worth_a_trick(&[blast]));
        self.preferred_ways().into_iter().find(is_good).map(|way| Move::walk(Some(way)))
    }

    /// The first half of a throw or a line: drops a bomb and turns towards the nearest rival.
    /// A later thought finishes it in [`Planner::play_trick`].
    pub fn start_trick(&self) -> Option<Move> {
        if !self.me.powers.intersects(Powers::THROW | Powers::LINE) || self.is_very_fast() || !self.wants_tricks() {
            return None;
        }
        let bomb = self.bomb_of(self.seat, self.me.cell());
        let (_, rival) = self.rivals().min_by_key(|(_, rival)| rival.cell().distance(bomb.cell()))?;
        let is_nearer =
            |way: &Direction| rival.cell().distance(bomb.cell().step(*way)) < rival.cell().distance(bomb.cell());
        let mut ways = self.preferred_ways().into_iter().filter(is_nearer);
        let way = ways.find(|&way| self.throw_or_line_button(&bomb, way, self.spare_bombs() - 1).is_some())?;
        self.drop_bomb(0).map(|drop| Move { way: Some(way), ..drop })
    }

    /// Throws the bomb that the bot stands on, or else kicks the neighbouring bomb that would slide furthest.
    pub fn break_out(&self) -> Option<Move> {
        if self.bombs.intersects(self.here) && self.me.powers.contains(Powers::THROW) {
            return Some(Move::press(Input::ACTION));
        }
        let distance = |way| Some((self.blast_if_kicked(way)?.origin.distance(self.me.cell()), way));
        self.preferred_ways()
            .into_iter()
            .filter_map(distance)
            .max_by_key(|&(distance, _)| distance)
            .map(|(_, way)| Move::walk(Some(way)))
    }

    fn wants_tricks(&self) -> bool {
        self.is_truce_over()
            && !self.is_overloaded()
            && self.period_dice(TRICK_PERIOD_TICKS).chance(self.skill.trick_percent)
    }

    /// The remote bomb that the action button would fire.
    pub fn waiting_bomb(&self) -> Option<&Bomb> {
        let is_ready = |bomb: &&Bomb| bomb.traits.contains(BombTraits::WAITING) && !bomb.is_airborne();
        self.state.arena.bombs.iter().filter(|bomb| bomb.owner == self.seat.owner()).find(is_ready)
    }

    /// The action button if the bot should fire its oldest remote bomb now, as it goes `way`, and otherwise no button.
    /// The bot fires when that is safe for its team and no better moment is likely.
    pub fn detonation(&self, way: Option<Direction>) -> Input {
        let Some(bomb) = self.waiting_bomb().filter(|_| !self.bombs.intersects(self.here)) else {
            return Input::empty();
        };
        let mut blast = self.forecast.blast(self, bomb, bomb.cell(), 0);
        blast.due = 1;
        let bodies = || self.rivals().map(|(_, it)| it.cell()).chain(self.state.enemies.visible().map(Enemy::cell));
        let (mut timeline, mut is_hit, mut is_team_hit) = (self.timeline.clone(), false, false);
        timeline.harmless = self.harmless();
        self.forecast.follow_chain(self, blast, |blast| {
            let is_in_the_way = |(seat, teammate): (Seat, &Bunny)| {
                self.would_harm(blast, seat, teammate.cell())
                    || teammate.is_walking()
                        && self.would_harm(blast, seat, teammate.cell().step(teammate.travel.get()))
            };
            is_team_hit |= self.would_harm(blast, self.seat, self.me.cell()) || self.teammates().any(is_in_the_way);
            is_hit |= bodies().any(|cell| blast.covers(cell));
            self.mark_blast(&mut timeline, blast);
        });
        let is_safe = !is_team_hit && timeline.survives(way.map_or(self.here, |way| self.here.shifted(way)));
        let is_worth_waiting = self.state.arena.bombs.owned_by(bomb.owner) == 1
            && bodies().any(|cell| cell.distance(bomb.cell()) <= u16::from(bomb.range) + AMBUSH_CELLS);
        let is_time =
            self.skill.is_tactical && (is_hit || !is_worth_waiting) || self.is_every_third_period(FIRING_PERIOD_TICKS);
        if is_safe && is_time { Input::ACTION } else { Input::empty() }
    }

    /// The button that throws `bomb` from underfoot that `way`, or lays `spare` more in a line, if that is worth doing.
    fn throw_or_line_button(&self, bomb: &Bomb, way: Direction, spare: u8) -> Option<Input> {
        if self.me.powers.contains(Powers::THROW)
            && self.is_worth_a_trick(&[self.blast_if_sent(bomb, Travel::Flying, way)])
        {
            return Some(Input::ACTION);
        }
        if !self.me.powers.contains(Powers::LINE)
            || bomb.owner != self.seat.owner()
            || usize::from(spare) > MAX_LINE_BOMBS
        {
            return None;
        }
        let lane = std::iter::successors(Some(bomb.cell().step(way)), |cell| Some(cell.step(way)));
        let cells = lane.take(spare.into()).take_while(|&cell| self.state.has_room_for_bomb(cell));
        let mut line = [self.forecast.blast(self, bomb, bomb.cell(), 0); MAX_LINE_BOMBS];
        let len = line.iter_mut().zip(cells).map(|(blast, cell)| *blast = self.own_blast(cell)).count();
        // The bombs of a line light each other, so all are due as soon as the first of them.
        let mut due = bomb.fuse;
        line[..len].iter().for_each(|&blast| self.forecast.follow_chain(self, blast, |lit| due = due.min(lit.due)));
        line.iter_mut().for_each(|blast| blast.due = due);
        (len > 0 && self.is_worth_a_trick(&line[..len])).then_some(Input::BOMB)
    }

    /// The blast of the bomb that the bot would kick by going `way`, if it would kick one.
    fn blast_if_kicked(&self, way: Direction) -> Option<Blast> {
        let cell = self.me.cell().step(way);
        let bomb = self.me.powers.contains(Powers::KICK).then(|| self.bomb_at(cell))??;
        self.state.can_be_kicked(bomb, way).then(|| self.blast_if_sent(bomb, Travel::Sliding, way))
    }

    /// The blast of `bomb` if it is kicked or thrown that `way` now.
    fn blast_if_sent(&self, bomb: &Bomb, travel: Travel, way: Direction) -> Blast {
        let end = self.path_end_if(bomb, travel, way, |cell| self.state.has_room_for_bomb(cell));
        self.forecast.blast(self, bomb, end.cell, end.flight_ticks).set_off_by(self.seat)
    }

    /// Whether `blasts` trap a rival or cover one that no other blast covers, and the bot's team still gets away.
    fn is_worth_a_trick(&self, blasts: &[Blast]) -> bool {
        let is_newly_covered = |rival: &Bunny| {
            let covers = |blast: &Blast| blast.covers(rival.cell());
            blasts.iter().any(covers) && !self.forecast.blasts().iter().any(covers)
        };
        if self.traps_rival(blasts) {
            return self.escape(blasts, self.skill.max_trap_risk).is_some();
        }
        self.rivals().any(|(_, rival)| is_newly_covered(rival)) && self.escape(blasts, 0).is_some()
    }
}
