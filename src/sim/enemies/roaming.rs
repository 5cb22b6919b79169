//! How every enemy moves: from the middle of one cell to the next, deciding there.

use super::{Enemy, EnemyKind, Mood};
use crate::arena::{Direction, Mask};
use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Dice, State, path};

/// What an enemy knows when it decides.
pub(super) struct Outlook {
    /// The cells that it can enter.
    pub open: Mask,
    /// The cells with a bunny.
    pub bunnies: Mask,
    pub dice: Dice,
}

impl Outlook {
    /// Mostly straight on, and back only out of a dead end.
    pub fn wander(&mut self, enemy: &Enemy) -> Option<Direction> {
        let heading = enemy.heading.get();
        let is_open = |direction: &Direction| self.open.contains(enemy.cell().step(*direction));
        if is_open(&heading) && self.dice.chance(50) {
            return Some(heading);
        }
        let onward = Direction::ALL.into_iter().filter(|&it| it != heading.opposite()).filter(is_open);
        self.dice.pick(onward).or(Some(heading.opposite()).filter(is_open))
    }

    /// The shortest way to any of `goals`, or else wandering.
    pub fn pursue(&mut self, enemy: &Enemy, goals: Mask) -> Option<Direction> {
        let mut directions = Direction::ALL;
        directions.rotate_left(self.dice.below(4) as usize);
        path::toward(enemy.cell(), goals & self.open, &self.open, directions).or_else(|| self.wander(enemy))
    }

    /// The way to a bunny in a clear straight line.
    pub fn sight(&self, enemy: &Enemy) -> Option<Direction> {
        let distance = |way| path::line(enemy.cell(), way, &self.open).position(|cell| self.bunnies.contains(cell));
        Direction::ALL.into_iter().filter_map(|way| Some((distance(way)?, way))).min().map(|(_, way)| way)
    }
}

impl State {
    /// The cells that `enemy` can enter.
    pub(in crate::sim) fn open_to(&self, enemy: &Enemy) -> Mask {
        let terrain = &self.arena.terrain;
        match enemy.kind.get() {
            EnemyKind::Chomper | EnemyKind::Mole => *terrain.walkable(),
            EnemyKind::Wisp => self.arena.free_cells() | *terrain.breakable(),
            _ => self.arena.free_cells(),
        }
    }
}

impl Tick<'_> {
    #[inline]
    pub fn move_enemies(&mut self) {
        for index in 0..self.state.enemies.len() {
            let mut enemy = self.state.enemies[index];
            enemy.safe_ticks = enemy.safe_ticks.saturating_sub(1);
            enemy.mood_ticks = enemy.mood_ticks.saturating_sub(1);
            self.react(&mut enemy);
            self.advance(&mut enemy, index);
            self.state.enemies.set(index, enemy);
        }
    }

    fn advance(&mut self, enemy: &mut Enemy, index: usize) {
        let is_busy = match enemy.mood.get() {
            Mood::Hidden => true,
            Mood::WindingUp | Mood::Resting => enemy.mood_ticks > 0,
            Mood::Roaming | Mood::Charging | Mood::Burrowed => false,
        };
        if is_busy {
            return;
        }
        let (open, heading) = (self.state.open_to(enemy), enemy.heading.get());
        if enemy.position.is_centred() {
            let bunnies = self.state.playing().map(|(_, bunny)| bunny.cell()).collect();
            let dice = self.state.dice(self.setup, Topic::Enemy).fork(self.state.tick).fork(index as u64);
            let outlook = &mut Outlook { open, bunnies, dice };
            let is_boss = EnemyKind::BOSSES.contains(&enemy.kind.get());
            let way = if is_boss { self.decide_for_boss(enemy, outlook) } else { self.decide(enemy, outlook) };
            let Some(way) = way else { return };
            enemy.heading = way.into();
        } else if enemy.pace() == 0 {
            return enemy.set_mood(Mood::Roaming, 0);
        } else if enemy.position.past_centre(heading) > 0 && !open.contains(enemy.cell().step(heading)) {
            self.bump(enemy);
        }
        let heading = enemy.heading.get();
        enemy.position = enemy.position.moved(heading, enemy.pace().min(enemy.position.to_next_centre(heading)));
    }

    /// Something got in the way between two cells.
    fn bump(&mut self, enemy: &mut Enemy) {
        if enemy.kind.get() == EnemyKind::Boar && enemy.mood.get() == Mood::Charging {
            return self.daze_boar(enemy);
        }
        enemy.heading = enemy.heading.get().opposite().into();
    }
}
