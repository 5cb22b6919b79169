//! Finding the way across the grid.

use crate::arena::{Cell, Direction, Mask};

/// The first step of a shortest way from `from` to any of `goals` that goes only `through` those cells.
/// Of equal ways it takes the one that is first in `directions`.
pub fn toward(from: Cell, goals: Mask, through: &Mask, directions: [Direction; 4]) -> Option<Direction> {
    let mut reached = goals;
    loop {
        if let Some(found) = directions.into_iter().find(|&direction| reached.contains(from.step(direction))) {
            return Some(found);
        }
        let next = reached | (reached.grown() & *through);
        if next == reached {
            return None;
        }
        reached = next;
    }
}

/// The cells in a straight line after `from`, as long as they are in `through`.
pub fn line(from: Cell, direction: Direction, through: &Mask) -> impl Iterator<Item = Cell> {
    let cells = std::iter::successors(Some(from.step(direction)), move |cell| Some(cell.step(direction)));
    cells.take_while(|&cell| through.contains(cell))
}
