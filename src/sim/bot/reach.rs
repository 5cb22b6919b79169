//! How soon enemies, or rivals, could be at the cells near them.

use bytemuck::Zeroable;

use super::Bot;
use super::forecast::NEVER;
use crate::arena::{Cell, Grid, Mask};
use crate::sim::{Bunny, CELL, Enemy, EnemyKind, Mood};

/// Enemies further off than this are no danger yet.
const ENEMY_SIGHT_CELLS: u16 = 9;
const ENEMY_TICKS: i32 = 130;
const RIVAL_TICKS: i32 = 90;
/// How far from the middle of a cell an enemy touches a bunny that stands there, and a little more.
const TOUCH: i32 = 165;
const MAX_CELLS: usize = 64;

/// Stored as `NEVER` less the ticks, so that zeros mean never.
pub struct Reach(Grid<u16>);

impl Reach {
    pub fn of_enemies(bot: &Bot, bombs: &Mask) -> Self {
        let mut reach = Self(Grid::zeroed());
        for enemy in bot.state.enemies.visible().filter(|it| it.cell().distance(bot.me.cell()) <= ENEMY_SIGHT_CELLS) {
            let eats_bombs = enemy.kind.get() == EnemyKind::Chomper;
            reach.add_enemy(enemy, bot.state.open_to(enemy) - if eats_bombs { Mask::EMPTY } else { *bombs });
        }
        reach
    }

    pub fn of_bunnies<'a>(bunnies: impl Iterator<Item = &'a Bunny>, open: &Mask) -> Self {
        let mut reach = Self(Grid::zeroed());
        for bunny in bunnies {
            let (pace, cell) = (i32::from(bunny.pace(false)).max(1), bunny.cell());
            let off_centre = bunny.position.past_centre(bunny.travel.get()).abs();
            reach.spread(cell, *open, -i32::from(CELL / 2 + off_centre), RIVAL_TICKS, |units| units / pace);
        }
        reach
    }

    pub fn ticks(&self, cell: Cell) -> u16 {
        NEVER - self.0[cell]
    }

    fn add_enemy(&mut self, enemy: &Enemy, open: Mask) {
        let (cell, heading) = (enemy.cell(), enemy.heading.get());
        if !enemy.is_exposed() {
            if enemy.mood.get() == Mood::WindingUp {
                self.lower(cell, enemy.mood_ticks.into());
            }
            return;
        }
        let is_still = enemy.pace() == 0;
        let pause = if is_still { i32::from(enemy.mood_ticks) } else { 0 };
        let mut woken = *enemy;
        woken.mood = if enemy.kind.get() == EnemyKind::Hunter { Mood::Charging } else { Mood::Roaming }.into();
        let pace = i32::from(woken.pace());
        // It turns only at the middle of a cell.
        let units = if enemy.position.is_centred() { 0 } else { enemy.position.to_next_centre(heading) };
        let ahead = enemy.position.moved(heading, units).cell();
        if open.contains(ahead) {
            self.spread(ahead, open, i32::from(units) - TOUCH, ENEMY_TICKS, |units| pause + units / pace);
        } else {
            self.spread(cell, open, -TOUCH, ENEMY_TICKS, |units| pause + units / pace);
        }
        for side in [heading, heading.opposite()] {
            self.lower(enemy.position.moved(side, TOUCH as i16 - CELL / 2).cell(), 0);
        }
    }

    /// Walks out from `start`, which is `units` away, for up to `horizon` ticks.
    fn spread(&mut self, start: Cell, mut open: Mask, units: i32, horizon: i32, ticks: impl Fn(i32) -> i32) {
        let mut queue = [(start, units as i16); MAX_CELLS];
        let (mut next, mut len) = (0, 1);
        open.remove(start);
        while next < len && ticks(queue[next].1.into()) <= horizon {
            let (cell, units) = queue[next];
            next += 1;
            self.lower(cell, ticks(units.into()));
            for neighbour in cell.neighbours() {
                if open.contains(neighbour) && len < MAX_CELLS {
                    open.remove(neighbour);
                    queue[len] = (neighbour, units + CELL);
                    len += 1;
                }
            }
        }
    }

    fn lower(&mut self, cell: Cell, ticks: i32) {
        self.0[cell] = self.0[cell].max(NEVER - ticks.max(0) as u16);
    }
}
