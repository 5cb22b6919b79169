//! Kicks, throws, lines and remote bombs.

use super::Move;
use super::forecast::Blast;
use super::plan::Plan;
use crate::arena::{Bomb, BombTraits, Direction, Travel};
use crate::sim::{Bunny, Enemy, Input, Powers};

/// It holds a remote bomb for a rival who is within this many cells of its blast.
const LURK_CELLS: u16 = 2;
/// Spells in which it fires whoever is where. Only a cunning bot times it better.
const LURK_TICKS: u32 = 40;
const TRICK_TICKS: u32 = 180;
/// The longest line that it thinks through, and so lays.
const MAX_LINE: usize = 8;

impl Plan<'_> {
    /// A kick, a throw or a line that troubles a rival and leaves the bot a way out.
    pub fn play_trick(&self) -> Option<Move> {
        if !self.me.powers.intersects(Powers::KICK | Powers::THROW | Powers::LINE)
            || !self.here.grown().meets(self.bombs)
            || !self.is_playful()
        {
            return None;
        }
        if let Some(bomb) = self.bomb_at(self.me.cell())
            && let Some(button) = self.second_press(bomb, self.me.facing.get(), self.spare_bombs())
        {
            return Some((None, button));
        }

        let is_good = |&way: &Direction| self.kicked(way).is_some_and(|blast| self.is_worth_a_trick(&[blast]));
        self.ways().into_iter().find(is_good).map(|way| (Some(way), Input::empty()))
    }

    /// Drops a bomb while it turns the way in which it will throw it, or lay a line from it.
    pub fn wind_up_trick(&self) -> Option<Move> {
        if !self.me.powers.intersects(Powers::THROW | Powers::LINE) || self.is_hurried() || !self.is_playful() {
            return None;
        }
        let bomb = self.bomb_of(self.seat, self.me.cell());
        let (_, rival) = self.rivals().min_by_key(|(_, rival)| rival.cell().distance(bomb.cell()))?;
        let is_nearer =
            |way: &Direction| rival.cell().distance(bomb.cell().step(*way)) < rival.cell().distance(bomb.cell());
        let mut ways = self.ways().into_iter().filter(is_nearer);
        let way = ways.find(|&way| self.second_press(&bomb, way, self.spare_bombs() - 1).is_some())?;
        self.drop_bomb(0).map(|(_, button)| (Some(way), button))
    }

    /// Gets rid of a bomb that shuts it in.
    pub fn break_out(&self) -> Option<Move> {
        if self.bombs.meets(self.here) && self.me.powers.contains(Powers::THROW) {
            return Some((None, Input::ACTION));
        }
        let room = |way| Some((self.kicked(way)?.origin.distance(self.me.cell()), way));
        self.ways().into_iter().filter_map(room).max_by_key(|&(room, _)| room).map(|it| (Some(it.1), Input::empty()))
    }

    fn is_playful(&self) -> bool {
        self.is_hostile() && !self.is_overwhelmed() && self.mood(TRICK_TICKS).chance(self.skill.trick_percent)
    }

    /// The remote bomb that the action button would fire.
    pub fn waiting_bomb(&self) -> Option<&Bomb> {
        let is_ready = |bomb: &&Bomb| bomb.traits.contains(BombTraits::WAITING) && !bomb.is_airborne();
        self.state.arena.bombs.iter().filter(|bomb| bomb.owner == self.seat.owner()).find(is_ready)
    }

    /// The action button, if firing its oldest remote bomb is safe as it goes `way`, and no better moment is likely.
    pub fn detonation(&self, way: Option<Direction>) -> Input {
        let Some(bomb) = self.waiting_bomb().filter(|_| !self.bombs.meets(self.here)) else {
            return Input::empty();
        };
        let mut blast = self.forecast.blast(self, bomb, bomb.cell(), 0);
        blast.due = 1;
        let bodies = || self.rivals().map(|(_, it)| it.cell()).chain(self.state.enemies.visible().map(Enemy::cell));
        let (mut timeline, mut is_hit, mut is_mate_hit) = (self.timeline.clone(), false, false);
        self.forecast.follow(self, blast, |blast| {
            let is_in_the_way = |mate: &Bunny| {
                blast.covers(mate.cell()) || mate.is_walking() && blast.covers(mate.cell().step(mate.travel.get()))
            };
            is_mate_hit |= blast.covers(self.me.cell()) || self.mates().any(|(_, mate)| is_in_the_way(mate));
            is_hit |= bodies().any(|cell| blast.covers(cell));
            self.burn(&mut timeline, blast);
        });
        let is_safe = !is_mate_hit && timeline.spares(way.map_or(self.here, |way| self.here.shifted(way)));
        let is_coming = self.state.arena.bombs.owned_by(bomb.owner) == 1
            && bodies().any(|cell| cell.distance(bomb.cell()) <= u16::from(bomb.range) + LURK_CELLS);
        let is_time = self.skill.is_cunning && (is_hit || !is_coming) || self.is_one_spell_in_three(LURK_TICKS);
        if is_safe && is_time { Input::ACTION } else { Input::empty() }
    }

    /// The button that throws `bomb` from underfoot, or lays `spare` more in a line, if that is worth doing.
    fn second_press(&self, bomb: &Bomb, way: Direction, spare: u8) -> Option<Input> {
        if self.me.powers.contains(Powers::THROW) {
            if self.is_worth_a_trick(&[self.blast_if_sent(bomb, Travel::Flying, way)]) {
                return Some(Input::ACTION);
            }
        }
        if !self.me.powers.contains(Powers::LINE) || bomb.owner != self.seat.owner() || usize::from(spare) > MAX_LINE {
            return None;
        }
        let lane = std::iter::successors(Some(bomb.cell().step(way)), |cell| Some(cell.step(way)));
        let cells = lane.take(spare.into()).take_while(|&cell| self.state.has_room_for_bomb(cell));
        let mut line = [self.forecast.blast(self, bomb, bomb.cell(), 0); MAX_LINE];
        let len = line.iter_mut().zip(cells).map(|(blast, cell)| *blast = self.own_blast(cell)).count();
        // They go off together, as soon as any is lit.
        let mut due = bomb.fuse;
        line[..len].iter().for_each(|&blast| self.forecast.follow(self, blast, |lit| due = due.min(lit.due)));
        line.iter_mut().for_each(|blast| blast.due = due);
        (len > 0 && self.is_worth_a_trick(&line[..len])).then_some(Input::BOMB)
    }

    /// The blast of the bomb that it would kick by going `way`.
    fn kicked(&self, way: Direction) -> Option<Blast> {
        let cell = self.me.cell().step(way);
        let bomb = self.me.powers.contains(Powers::KICK).then(|| self.bomb_at(cell))??;
        self.state.can_be_kicked(bomb, way).then(|| self.blast_if_sent(bomb, Travel::Sliding, way))
    }

    /// The blast of `bomb` if it is kicked or thrown that `way` now.
    fn blast_if_sent(&self, bomb: &Bomb, travel: Travel, way: Direction) -> Blast {
        let end = self.path_end_if(bomb, travel, way, |cell| self.state.has_room_for_bomb(cell));
        self.forecast.blast(self, bomb, end.cell, end.flight_ticks)
    }

    /// Whether `blasts` reach a rival that nothing is coming to, or trap one, and the bot's side still gets away.
    fn is_worth_a_trick(&self, blasts: &[Blast]) -> bool {
        let is_troubled = |rival: &Bunny| {
            let covers = |blast: &Blast| blast.covers(rival.cell());
            blasts.iter().any(covers) && !self.forecast.blasts().iter().any(covers)
        };
        if self.is_fatal(blasts) {
            return self.escape(blasts, self.skill.daring).is_some();
        }
        self.rivals().any(|(_, rival)| is_troubled(rival)) && self.escape(blasts, 0).is_some()
    }
}
