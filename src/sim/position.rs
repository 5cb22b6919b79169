//! Where a body is, in fixed point.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Cell, Direction, MAX_SIDE};

/// Units in a cell.
pub const CELL: i16 = 256;

/// Bodies touch when their centres are closer than this on both axes.
const TOUCH: u16 = 150;

/// A body's centre, in units from the arena's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Position {
    /// To the right.
    pub x: i16,
    /// Downwards.
    pub y: i16,
}

impl Position {
    /// The middle of `cell`.
    pub fn centre(cell: Cell) -> Self {
        Self { x: i16::from(cell.column) * CELL + CELL / 2, y: i16::from(cell.row) * CELL + CELL / 2 }
    }

    /// The cell that holds it.
    pub fn cell(self) -> Cell {
        // No body is outside the largest arena. Saying so spares each mask its check of the bounds.
        let index = |units: i16| units.div_euclid(CELL) as u8 % MAX_SIDE;
        Cell::new(index(self.x), index(self.y))
    }

    /// How far it is past the middle of its cell, going in `direction`. Negative before the middle.
    pub fn past_centre(self, direction: Direction) -> i16 {
        let off_centre = |units: i16| units.rem_euclid(CELL) - CELL / 2;
        match direction {
            Direction::Down => off_centre(self.y),
            Direction::Up => -off_centre(self.y),
            Direction::Left => -off_centre(self.x),
            Direction::Right => off_centre(self.x),
        }
    }

    /// How far it is to the next middle of a cell, going in `direction`: from 1 to [`CELL`].
    pub fn to_next_centre(self, direction: Direction) -> i16 {
        CELL - self.past_centre(direction).rem_euclid(CELL)
    }

    /// Whether it is the middle of a cell.
    pub fn is_centred(self) -> bool {
        self == Self::centre(self.cell())
    }

    /// The position `distance` further in `direction`.
    pub fn moved(self, direction: Direction, distance: i16) -> Self {
        let (x, y) = direction.offset();
        Self { x: self.x + i16::from(x) * distance, y: self.y + i16::from(y) * distance }
    }

    /// Whether a body here touches one at `other`.
    pub fn touches(self, other: Self) -> bool {
        self.x.abs_diff(other.x) < TOUCH && self.y.abs_diff(other.y) < TOUCH
    }
}
