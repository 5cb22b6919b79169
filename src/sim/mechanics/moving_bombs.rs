//! Bombs that are kicked or thrown.

use crate::arena::{BombTraits, Cell, Direction, Motion};
use crate::sim::state::Notes;
use crate::sim::step::Tick;
use crate::sim::{CELL, Event, Powers, Seat, State};

/// Units a tick. It divides a cell, so a bomb passes through each middle.
const BOMB_SPEED: i16 = 32;
const THROW_CELLS: u8 = 3;
/// A thrown bomb that has found no place after this many cells fizzles out.
const MAX_FLIGHT_CELLS: u8 = 64;

impl State {
    /// Whether a bomb that slides, falls or is laid in a line may enter `cell`.
    pub(in crate::sim) fn has_room_for_bomb(&self, cell: Cell) -> bool {
        self.arena.is_free(cell)
            && self.playing().all(|(_, bunny)| bunny.cell() != cell)
            && self.enemies.iter().all(|enemy| enemy.cell() != cell || !enemy.is_exposed())
    }
}

impl Tick<'_> {
    pub fn kick_bomb(&mut self, seat: Seat) {
        let direction = self.state[seat].facing.get();
        let cell = self.state[seat].cell().step(direction);
        let Some(index) = self.state.arena.bombs.index_at(cell) else { return };
        let is_at_rest = !self.state.arena.bombs[index].traits.contains(BombTraits::SLIDING);
        if is_at_rest && self.state.has_room_for_bomb(cell.step(direction)) {
            let bomb = &mut self.state.arena.bombs[index];
            bomb.traits.insert(BombTraits::SLIDING);
            bomb.motion = motion(seat, direction);
            self.state.notes |= Notes::BOMBS_MOVE;
            self.report(Event::BombKicked { player: seat, cell });
        }
    }

    pub fn stop_kicked_bombs(&mut self, seat: Seat) -> bool {
        let mut has_stopped_one = false;
        for bomb in self.state.arena.bombs.iter_mut() {
            if bomb.traits.contains(BombTraits::SLIDING) && bomb.motion.mover == seat.owner() {
                bomb.traits.remove(BombTraits::SLIDING);
                bomb.motion.progress = 0;
                has_stopped_one = true;
            }
        }
        has_stopped_one
    }

    pub fn throw_bomb(&mut self, seat: Seat) -> bool {
        let bunny = self.state[seat];
        let bombs = &mut self.state.arena.bombs;
        let Some(index) = bombs.index_at(bunny.cell()).filter(|_| bunny.powers.contains(Powers::THROW)) else {
            return false;
        };
        bombs.lift(index);
        bombs[index].traits.remove(BombTraits::SLIDING);
        bombs[index].motion = motion(seat, bunny.facing.get());
        self.state.notes |= Notes::BOMBS_MOVE;
        self.report(Event::BombThrown { player: seat, cell: bunny.cell() });
        true
    }

    #[inline]
    pub fn move_bombs(&mut self) {
        if !self.state.notes.contains(Notes::BOMBS_MOVE) {
            return;
        }
        self.state.notes.remove(Notes::BOMBS_MOVE);
        // From the newest, since one that fizzles out shifts those after it.
        for index in (0..self.state.arena.bombs.len()).rev() {
            let bomb = &self.state.arena.bombs[index];
            match (bomb.is_airborne(), bomb.traits.contains(BombTraits::SLIDING)) {
                (true, _) => self.fly(index),
                (false, true) => self.slide(index),
                (false, false) => continue,
            }
            self.state.notes |= Notes::BOMBS_MOVE;
        }
    }

    fn slide(&mut self, index: usize) {
        let bomb = self.state.arena.bombs[index];
        let next = bomb.cell().step(bomb.motion.heading.get());
        let is_blocked = bomb.motion.progress >= 0 && !self.state.has_room_for_bomb(next);
        let bombs = &mut self.state.arena.bombs;
        if is_blocked {
            bombs[index].traits.remove(BombTraits::SLIDING);
            bombs[index].motion.progress = 0;
        } else if advance(&mut bombs[index].motion) {
            bombs.put(index, next);
        }
    }

    fn fly(&mut self, index: usize) {
        let (width, height) = (self.state.arena.terrain.width(), self.state.arena.terrain.height());
        let bombs = &mut self.state.arena.bombs;
        if advance(&mut bombs[index].motion) {
            let next = bombs[index].cell().step(bombs[index].motion.heading.get());
            let wrap = |at: u8, side: u8| at.wrapping_add(side) % side;
            bombs.fly(index, Cell::new(wrap(next.column, width), wrap(next.row, height)));
            bombs[index].motion.cells_flown += 1;
        }
        let (cell, Motion { progress, cells_flown, .. }) = (bombs[index].cell(), bombs[index].motion);
        if progress != 0 || cells_flown < THROW_CELLS {
            return;
        }
        self.report(Event::BombBounced { cell });
        if self.state.has_room_for_bomb(cell) {
            self.state.arena.bombs.put(index, cell);
        } else if cells_flown >= MAX_FLIGHT_CELLS {
            self.state.arena.bombs.remove(index);
        }
    }
}

fn motion(mover: Seat, heading: Direction) -> Motion {
    Motion { heading: heading.into(), mover: mover.owner(), progress: 0, cells_flown: 0 }
}

/// Moves on by a tick, and tells whether that crossed into the next cell.
fn advance(motion: &mut Motion) -> bool {
    let progress = i16::from(motion.progress) + BOMB_SPEED;
    let has_crossed = progress >= CELL / 2;
    motion.progress = (progress - if has_crossed { CELL } else { 0 }) as i8;
    has_crossed
}
