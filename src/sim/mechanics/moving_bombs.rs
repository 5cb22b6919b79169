//! Kicking and throwing bombs, and moving each bomb along its [`Course`], a tick at a time.

use super::course::{BOMB_SPEED, Course, THROW_CELLS};
use crate::arena::{Bomb, Cell, Direction, Travel};
use crate::sim::step::Tick;
use crate::sim::{CELL, Event, Powers, Rules, Seat, State};

impl State {
    /// Whether a bomb that slides, falls, is carried or is laid in a line may enter `cell`.
    pub(in crate::sim) fn has_room_for_bomb(&self, cell: Cell) -> bool {
        self.arena.is_free(cell)
            && self.playing().all(|(_, bunny)| bunny.cell() != cell)
            && self.enemies.iter().all(|enemy| enemy.cell() != cell || !enemy.is_exposed())
    }

    /// Where a bomb on `course` goes next, as things stand.
    fn next_on(&self, course: Course) -> Option<Course> {
        course.next(&self.arena.terrain, |cell| self.has_room_for_bomb(cell))
    }

    /// Whether `bomb` would move if it were kicked that `way`.
    pub(in crate::sim) fn can_be_kicked(&self, bomb: &Bomb, way: Direction) -> bool {
        bomb.travel() == Travel::Resting && self.next_on(Course::starting(bomb.cell(), way, Travel::Sliding)).is_some()
    }

    /// The way that `bomb` is going, if it slides, flies or is being carried.
    pub fn way_of(&self, bomb: &Bomb, rules: &Rules) -> Option<Direction> {
        let course = Course::of(bomb);
        match course.travel {
            Travel::Resting if course.speed(rules) == 0 => None,
            Travel::Resting if bomb.motion.progress >= 0 => self.next_on(course).map(|next| next.heading),
            Travel::Resting | Travel::Sliding | Travel::Flying => Some(course.heading),
        }
    }
}

impl Tick<'_> {
    pub fn kick_bomb(&mut self, seat: Seat) {
        let way = self.state[seat].facing.get();
        let cell = self.state[seat].cell().step(way);
        let Some(index) = self.state.arena.bombs.index_at(cell) else { return };
        if self.state.can_be_kicked(&self.state.arena.bombs[index], way) {
            self.launch(index, seat, Travel::Sliding);
            self.report(Event::BombKicked { player: seat, cell });
        }
    }

    pub fn throw_bomb(&mut self, seat: Seat) -> bool {
        let (cell, can_throw) = (self.state[seat].cell(), self.state[seat].powers.contains(Powers::THROW));
        let Some(index) = self.state.arena.bombs.index_at(cell).filter(|_| can_throw) else { return false };
        self.launch(index, seat, Travel::Flying);
        self.report(Event::BombThrown { player: seat, cell });
        true
    }

    pub fn stop_kicked_bombs(&mut self, seat: Seat) -> bool {
        let mut has_stopped_one = false;
        for index in 0..self.state.arena.bombs.len() {
            let bomb = &self.state.arena.bombs[index];
            if bomb.travel() == Travel::Sliding && bomb.motion.mover == seat.owner() {
                self.bring_to_rest(index);
                has_stopped_one = true;
            }
        }
        has_stopped_one
    }

    /// Sends a bomb off the way that `seat` faces. Whomever it then hits is that seat's kill.
    fn launch(&mut self, index: usize, seat: Seat, travel: Travel) {
        let heading = self.state[seat].facing.get();
        let bomb = &mut self.state.arena.bombs[index];
        (bomb.motion.mover, bomb.credit) = (seat.owner(), seat.owner().into());
        let course = Course::starting(bomb.cell(), heading, travel);
        self.put_bomb(index, course, 0);
    }

    #[inline(never)]
    pub fn move_bombs(&mut self) {
        // From the newest, since one that fizzles out shifts those after it.
        for index in (0..self.state.arena.bombs.len()).rev() {
            match self.state.arena.bombs[index].travel() {
                Travel::Flying => self.fly(index),
                Travel::Sliding => self.slide(index),
                Travel::Resting => {}
            }
        }
    }

    fn slide(&mut self, index: usize) {
        if !self.push_bomb(index, BOMB_SPEED) {
            self.bring_to_rest(index);
        }
    }

    /// A bomb that the floor carries goes from middle to middle, and waits where it is if its way is blocked.
    pub(super) fn carry_bomb(&mut self, index: usize) {
        let bomb = &self.state.arena.bombs[index];
        let units = Course::of(bomb).speed(self.rules);
        let to_middle = (-bomb.motion.progress).clamp(0, units);
        self.state.arena.bombs[index].motion.progress += to_middle;
        if units > to_middle {
            self.push_bomb(index, units - to_middle);
        }
    }

    /// Moves a bomb on the floor by `units`, unless it has reached the middle of its cell and can go no further.
    fn push_bomb(&mut self, index: usize, units: i16) -> bool {
        let bomb = &self.state.arena.bombs[index];
        let course = Course::of(bomb);
        let next = if bomb.motion.progress < 0 { Some(course) } else { self.state.next_on(course) };
        next.inspect(|&next| self.advance_bomb(index, next, units)).is_some()
    }

    fn fly(&mut self, index: usize) {
        // It can land only at the middle of a cell, which is checked below.
        let course = Course::of(&self.state.arena.bombs[index]);
        self.advance_bomb(index, course.next(&self.state.arena.terrain, |_| false).unwrap_or(course), BOMB_SPEED);

        let bomb = &self.state.arena.bombs[index];
        let course = Course::of(bomb);
        if bomb.motion.progress != 0 || course.cells_flown < THROW_CELLS {
            return;
        }
        self.report(Event::BombBounced { cell: course.cell });
        match self.state.next_on(course) {
            Some(_) => {}
            None if self.state.has_room_for_bomb(course.cell) => self.bring_to_rest(index),
            None => _ = self.state.arena.bombs.remove(index),
        }
    }

    /// Moves a bomb by `units` towards its `next` course, which it takes up as it crosses the edge of its cell.
    fn advance_bomb(&mut self, index: usize, next: Course, units: i16) {
        let motion = &mut self.state.arena.bombs[index].motion;
        (motion.heading, motion.progress) = (next.heading.into(), motion.progress + units);
        if motion.progress >= CELL / 2 {
            let progress = (motion.progress - CELL).min(0);
            self.put_bomb(index, next, progress);
        }
    }

    fn bring_to_rest(&mut self, index: usize) {
        self.put_bomb(index, Course { travel: Travel::Resting, ..Course::of(&self.state.arena.bombs[index]) }, 0);
    }

    fn put_bomb(&mut self, index: usize, course: Course, progress: i16) {
        let bombs = &mut self.state.arena.bombs;
        bombs.put(index, course.cell, course.travel);
        let motion = &mut bombs[index].motion;
        (motion.heading, motion.cells_flown, motion.progress) = (course.heading.into(), course.cells_flown, progress);
    }
}
