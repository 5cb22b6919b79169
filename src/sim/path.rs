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

/// Those of `candidates` that are fewest steps from `ends`, going only `through` those cells.
pub fn nearest(ends: Mask, candidates: &Mask, through: &Mask) -> Mask {
    let mut reached = ends;
    loop {
        let (found, next) = (reached & *candidates, reached | (reached.grown() & *through));
        if !found.is_empty() || next == reached {
            return found;
        }
        reached = next;
    }
}

/// The `stones` to break first so as to get from `from` to any of `ends` by breaking the fewest.
/// There is none if the way is open, or if there is no way.
pub fn doors(from: Cell, ends: Mask, floor: &Mask, stones: &Mask) -> Mask {
    let home = Mask::from(from).flooded(floor);
    if !(home & ends).is_empty() {
        return Mask::EMPTY;
    }
    let walls = home.grown() & *stones;
    let mut reached = ends;
    loop {
        let found = reached & walls;
        if !found.is_empty() {
            return found;
        }
        let beyond = reached.flooded(floor);
        let next = beyond | (beyond.grown() & *stones);
        if next == reached {
            return Mask::EMPTY;
        }
        reached = next;
    }
}
