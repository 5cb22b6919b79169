//! Where a kicked, thrown or carried bomb will go off. The simulation moves it by the same [`Course`].

use super::Bot;
use crate::arena::{Bomb, Cell, Direction, Travel};
use crate::sim::CELL;
use crate::sim::mechanics::course::{BOMB_SPEED, Course, MAX_FLIGHT_CELLS};

/// Ticks that a kicked or thrown bomb takes to cross a cell.
pub const BOMB_CELL_TICKS: u16 = (CELL / BOMB_SPEED) as u16;

/// Where a bomb goes off.
#[derive(Clone, Copy)]
pub struct PathEnd {
    pub cell: Cell,
    /// The fewest ticks that the bomb spends in the air. Its fuse does not burn there, so they delay the blast.
    pub flight_ticks: u16,
    /// How long belts take to bring it there. It cannot go off there any sooner.
    pub carried_ticks: u16,
}

impl Bot<'_> {
    /// Where `bomb` goes off if nobody touches it. It enters only the cells that `has_room` allows.
    pub fn path_end(&self, bomb: &Bomb, has_room: impl Fn(Cell) -> bool) -> PathEnd {
        self.follow_course(Course::of(bomb), bomb.motion.progress, bomb.fuse, has_room)
    }

    /// Where `bomb` goes off if it is sent that `way` now, by a kick or a throw as `travel` says.
    pub fn path_end_if(&self, bomb: &Bomb, travel: Travel, way: Direction, has_room: impl Fn(Cell) -> bool) -> PathEnd {
        self.follow_course(Course::starting(bomb.cell(), way, travel), 0, bomb.fuse, has_room)
    }

    /// Follows a bomb that is `progress` units past the middle of its cell, until it comes to rest, its fuse ends or a
    /// flame lights it.
    fn follow_course(
        &self,
        mut course: Course,
        mut progress: i16,
        mut fuse: u16,
        has_room: impl Fn(Cell) -> bool,
    ) -> PathEnd {
        let (arena, mut hops, mut carried_ticks) = (&self.state.arena, 0u16, 0);
        // The loop is bounded because a ring of belts would carry a bomb for ever.
        for _ in 0..MAX_FLIGHT_CELLS {
            let speed = course.speed(self.rules);
            let Some(next) = course.next(&arena.terrain, &has_room).filter(|_| speed > 0) else {
                if course.travel == Travel::Resting || !arena.terrain.has_features() {
                    break;
                }
                // The bomb has stopped or landed, but a belt may carry it on from here.
                (course.travel, progress) = (Travel::Resting, 0);
                continue;
            };
            if course.travel == Travel::Flying {
                hops += 1;
            } else {
                let ticks_to_edge = ((CELL / 2 - progress) as u16).div_ceil(speed as u16);
                let Some(left) = fuse.checked_sub(ticks_to_edge) else { break };
                carried_ticks += if course.travel == Travel::Resting { ticks_to_edge } else { 0 };
                fuse = if arena.flames.life(next.cell) > carried_ticks { 0 } else { left };
            }
            (course, progress) = (next, -CELL / 2);
        }
        PathEnd { cell: course.cell, flight_ticks: hops.saturating_sub(1) * BOMB_CELL_TICKS, carried_ticks }
    }
}
