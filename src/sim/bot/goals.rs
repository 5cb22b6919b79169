//! Where to go: the refuge with the best worth, less the time to get there. Worth is in units of walking.

use super::Move;
use super::plan::{AMPLE_ROOM, Plan};
use super::search::{MAX_STOPS, STEP, Search, Stop, Walker};
use crate::arena::{BombTraits, Cell, Direction, Mask};
use crate::sim::{Curse, Enemy, EnemyKind, Input, Item, Mode, Mood, Position, path};

const ITEM: i32 = 12 * STEP;
const STONE: i32 = 5 * STEP / 2;
/// A stone on the way to the quarry, or a skull, which bars a way as well as a stone does.
const DOOR: i32 = 7 * STEP;
const QUARRY: i32 = 7 * STEP;
const TRAP: i32 = 20 * STEP;
/// The worth of the refuge nearest to the quarry, however far it is.
const ONWARD: i32 = 2 * STEP;
const ONWARD_WHILE_GATHERING: i32 = -6 * STEP;
const CURSE: i32 = 40 * STEP;
/// The cost of each cell of a coming blast that it runs through.
const RISK: i32 = STEP / 2;
/// What it costs to have each amount of room.
const CRAMP: [i32; AMPLE_ROOM + 1] = [60 * STEP, 24 * STEP, 12 * STEP, 6 * STEP, 2 * STEP, 0];
const WHIM_TICKS: u32 = 150;
/// How long before the walls close it makes for the middle, if it is cunning.
const ENDGAME_TICKS: u32 = 600;

/// A refuge and what speaks for it.
#[derive(Clone, Copy)]
struct Goal {
    stop: Stop,
    score: i32,
    /// What a bomb there adds, unless it turns out to have no way out.
    bomb: i32,
}

/// What the bot is after.
struct Aims {
    is_hunting: bool,
    /// Where a blast would trouble a rival or an enemy.
    quarry: Mask,
    /// The stones to blast next, on the way to the quarry.
    doors: Mask,
}

impl Plan<'_> {
    /// The first step towards the best goal, or the bomb that it has come to drop. None if there is no refuge.
    pub fn pursue_goal(&self) -> Option<Move> {
        let mut search = Search::new(self.dangers(&self.forecast), self.walker);
        let mut refuges = search.by_ref().filter(|stop| stop.is_refuge);
        let nearest = refuges.next()?;
        let mut goals = [Goal { stop: nearest, score: 0, bomb: 0 }; MAX_STOPS];
        let len = 1 + goals[1..].iter_mut().zip(refuges).map(|(goal, stop)| goal.stop = stop).count();
        let goals = &mut goals[..len];
        self.appraise(goals);

        // The costly checks can only lower a score, so they are made for the leader alone, until one stays ahead.
        let (mut checked, mut cramps) = (0u64, [None; 5]);
        loop {
            let (index, goal) = goals.iter_mut().enumerate().rev().max_by_key(|(_, goal)| goal.score + goal.bomb)?;
            let Stop { first, entered, .. } = goal.stop;
            if checked >> index & 1 == 1 {
                return Some((first, Input::empty()));
            }
            checked |= 1 << index;
            if goal.bomb > 0 {
                match self.escape_from_bomb(self.walker.at(&goal.stop)) {
                    Some(hideout) if entered == 0 && self.can_bomb() => return Some((hideout.first, Input::BOMB)),
                    Some(_) => {}
                    None => goal.bomb = 0,
                }
            }
            goal.score -= *cramps[first.map_or(4, |way| way as usize)].get_or_insert_with(|| self.cramp(first));
        }
    }

    fn appraise(&self, goals: &mut [Goal]) {
        let mut whim = self.mood(WHIM_TICKS);
        let is_strolling = whim.chance(self.skill.stroll_percent);
        let salt = whim.below(u32::MAX) | 1;
        let aims = self.aims();
        for goal in goals.iter_mut() {
            let Stop { cell, entered, risks, is_tainted, .. } = goal.stop;
            let fancy = ((cell.index() as u32).pow(2).wrapping_mul(salt) >> 25) as i32;
            goal.score = fancy * if is_strolling { 16 } else { 1 } - entered - RISK * i32::from(risks);
            goal.score += self.worth_of_standing(&goal.stop) - CURSE * i32::from(is_tainted);
            if !is_strolling && self.state.arena.terrain.walkable().contains(cell) {
                goal.bomb = self.worth_of_bomb(cell, &aims).max(self.worth_of_trap(&goal.stop));
            }
        }
        let onward = if aims.is_hunting { ONWARD } else { ONWARD_WHILE_GATHERING };
        let has_nothing_to_do = || goals.iter().all(|goal| goal.bomb == 0 && goal.score < STEP);
        if !is_strolling && (aims.is_hunting || has_nothing_to_do()) {
            let refuges = goals.iter().filter(|goal| !goal.stop.is_tainted).map(|goal| goal.stop.cell).collect();
            let nearest = self.nearest_to_quarry(&aims, &refuges);
            if let Some(goal) = goals.iter_mut().find(|goal| nearest.contains(goal.stop.cell)) {
                goal.score = goal.score.max(onward.max(ONWARD) - goal.bomb);
            }
        }
    }

    fn aims(&self) -> Aims {
        let mut quarry: Mask = self.rivals().map(|(_, rival)| rival.cell()).collect();
        self.state.enemies.visible().filter_map(|enemy| self.lead(enemy)).for_each(|cell| quarry.insert(cell));
        let gathering_ticks = if self.setup.mode == Mode::Maze { 0 } else { self.skill.gathering_ticks };
        let is_hunting = self.state.phase_ticks >= gathering_ticks;
        let doors = if is_hunting {
            let stones = *self.state.arena.terrain.breakable();
            path::doors(self.me.cell(), self.destinations(), self.state.arena.terrain.walkable(), &stones)
        } else {
            Mask::EMPTY
        };
        Aims { is_hunting, quarry, doors }
    }

    /// Where it wants to be in the long run. A Mimic is a stone, so with no enemy in sight it goes for the stones.
    fn destinations(&self) -> Mask {
        let terrain = &self.state.arena.terrain;
        let is_endgame = self.setup.mode == Mode::Battle
            && self.skill.is_cunning
            && self.state.phase_ticks.saturating_add(ENDGAME_TICKS) >= self.rules.round_ticks;
        let middle = Mask::from(Cell::new(terrain.width() / 2, terrain.height() / 2));
        if is_endgame {
            return middle.grown();
        }
        let rivals = self.rivals().map(|(_, rival)| rival.cell());
        let bodies: Mask = rivals.chain(self.state.enemies.visible().map(Enemy::cell)).collect();
        if bodies.is_empty() { *terrain.breakable() } else { bodies }
    }

    fn nearest_to_quarry(&self, aims: &Aims, refuges: &Mask) -> Mask {
        let terrain = &self.state.arena.terrain;
        if aims.is_hunting {
            let ends = if aims.doors.is_empty() { self.destinations() } else { aims.doors };
            return path::nearest(ends, refuges, terrain.walkable());
        }
        path::nearest(self.destinations(), refuges, &(*terrain.walkable() | *terrain.breakable()))
    }

    /// Where to aim so as to hit `enemy` a fuse from now.
    fn lead(&self, enemy: &Enemy) -> Option<Cell> {
        let (cell, heading) = (enemy.cell(), enemy.heading.get());
        match (enemy.kind.get(), enemy.mood.get()) {
            (_, Mood::Burrowed) => None,
            (EnemyKind::Boar, Mood::WindingUp | Mood::Charging) => None,
            (_, Mood::Resting | Mood::WindingUp) => Some(cell),
            _ => Some(path::line(cell, heading, &self.state.open_to(enemy)).take(2).last().unwrap_or(cell)),
        }
    }

    fn worth_of_standing(&self, stop: &Stop) -> i32 {
        let item = match self.state.items.at(stop.cell, self.seat) {
            Some(item) if item.is_harmful() => 0,
            Some(Item::Ghost) => ITEM / 3,
            Some(_) => ITEM,
            None => 0,
        };
        let enemy_ticks = (stop.deadline - stop.entered) / self.walker.pace;
        let unease = (80 - enemy_ticks).max(0) * STEP / 10;
        let exits = || stop.cell.neighbours().into_iter().filter(|&next| self.state.arena.is_free(next)).count();
        let is_cornered = (unease > 0 || self.me.curse() == Some(Curse::ConstantBombs)) && exits() < 2;
        item - unease - if is_cornered { ITEM } else { 0 }
    }

    fn worth_of_bomb(&self, origin: Cell, aims: &Aims) -> i32 {
        let (arena, bomb) = (&self.state.arena, self.bomb_of(self.seat, origin));
        let (mut worth, pierces) = (0, bomb.traits.contains(BombTraits::PIERCING));
        let stone = if aims.is_hunting { STONE / 2 } else { STONE };
        arena.terrain.blast(
            origin,
            bomb.range,
            |_| pierces,
            |cell| {
                if aims.quarry.contains(cell) {
                    worth += QUARRY;
                }
                if arena.terrain.breakable().contains(cell) {
                    if self.forecast.spares(cell) && !arena.flames.cells().contains(cell) {
                        worth += if aims.doors.contains(cell) { DOOR } else { stone };
                    }
                } else if let Some(item) = self.state.items.at(cell, self.seat).filter(|_| cell != origin) {
                    worth += if !item.is_harmful() { -DOOR } else { DOOR * i32::from(self.forecast.spares(cell)) };
                }
            },
        );
        worth.max(0)
    }

    /// Whether a bomb at `stop` would shut a rival in, if that rival stays where it is.
    fn worth_of_trap(&self, stop: &Stop) -> i32 {
        let is_close = |cell: Cell| cell.distance(stop.cell) <= 3;
        if !self.skill.is_cunning || stop.entered > 4 * STEP || !self.rivals().any(|(_, rival)| is_close(rival.cell()))
        {
            return 0;
        }
        let mut forecast = self.forecast.clone();
        self.imagine_bomb(&mut forecast, self.walker.at(stop));
        TRAP * i32::from(self.can_bomb() && self.is_fatal(&forecast))
    }

    /// The cost of the risk that a rival shuts it in, if it goes `way` or stands.
    fn cramp(&self, way: Option<Direction>) -> i32 {
        if !self.is_threatened() {
            return 0;
        }
        let walker = match way {
            Some(way) => {
                let position = Position::centre(self.me.cell().step(way));
                Walker { position, start: self.walker.distance_out(way) + STEP / 2, ..self.walker }
            }
            None => Walker { start: self.walker.margin, ..self.walker },
        };
        CRAMP[self.room(&self.forecast, walker)]
    }
}
