//! Finding the way across the grid.

use crate::arena::{Cell, Direction, Mask};

/// A detour of this many steps is as good as breaking a stone.
const STONE_STEPS: u32 = 8;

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

/// Floods outwards from `ends` until the flood is next to `home`, and returns the flooded cells. None if it never is.
/// The flood crosses `floor` on every step but `stones` only now and then, so it finds a way that needs little digging.
pub fn approach(ends: Mask, home: &Mask, floor: &Mask, stones: &Mask) -> Option<Mask> {
    let (mut reached, mut steps) = (ends, 0);
    loop {
        let grown = reached.grown();
        if !(grown & *home).is_empty() {
            return Some(reached);
        }
        let mut fresh = (grown & *floor) - reached;
        steps += 1;
        if steps == STONE_STEPS || fresh.is_empty() {
            (fresh, steps) = (fresh | ((grown & *stones) - reached), 0);
        }
        if fresh.is_empty() {
            return None;
        }
        reached = reached | fresh;
    }
}
