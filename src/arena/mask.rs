//! A set of cells as one word a row, so that a flood fill is a few shifts a row.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Cell, MAX_SIDE};

const ROWS: usize = MAX_SIDE as usize;

/// A set of cells. `|` is union, `&` intersection and `-` difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Mask([u32; ROWS]);

impl Mask {
    /// No cell.
    pub const EMPTY: Self = Self([0; ROWS]);

    /// Whether `cell` is in the set. A cell past the edge never is.
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.column | cell.row) < MAX_SIDE && self.0[usize::from(cell.row % MAX_SIDE)] >> cell.column & 1 == 1
    }

    /// Adds `cell`, unless it is past the edge.
    pub fn insert(&mut self, cell: Cell) {
        self.set(cell, true);
    }

    /// Takes `cell` out.
    pub fn remove(&mut self, cell: Cell) {
        self.set(cell, false);
    }

    /// Puts `cell` in or takes it out.
    pub fn set(&mut self, cell: Cell, present: bool) {
        if (cell.column | cell.row) < MAX_SIDE {
            let row = &mut self.0[usize::from(cell.row % MAX_SIDE)];
            *row = *row & !(1 << cell.column) | u32::from(present) << cell.column;
        }
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// How many cells there are.
    pub fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The rows from the top. Bit `n` of a row is its column `n`.
    pub fn rows(&self) -> &[u32; ROWS] {
        &self.0
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let mut rows = self.0;
        let mut rows_left = (0..ROWS).fold(0u32, |bits, row| bits | u32::from(rows[row] != 0) << row);
        std::iter::from_fn(move || {
            let row = rows_left.trailing_zeros();
            let bits = rows.get_mut(row as usize)?;
            let column = bits.trailing_zeros();
            *bits &= *bits - 1;
            rows_left ^= u32::from(*bits == 0) << row;
            Some(Cell::new(column as u8 % MAX_SIDE, row as u8))
        })
    }

    /// These cells and their neighbours.
    pub fn grown(&self) -> Self {
        let mut padded = [0; ROWS + 2];
        padded[1..=ROWS].copy_from_slice(&self.0);
        Self(from_fn(|row| self.0[row] | self.0[row] << 1 | self.0[row] >> 1 | padded[row] | padded[row + 2]))
    }

    /// These cells and all that can be reached from them in at most that many `steps`, each `through` others.
    pub fn spread(mut self, through: &Self, steps: u32) -> Self {
        for _ in 0..steps {
            let next = self | (self.grown() & *through);
            if next == self {
                break;
            }
            self = next;
        }
        self
    }

    /// These cells and all that can be reached from them by stepping `through` others.
    pub fn flooded(self, through: &Self) -> Self {
        self.spread(through, u32::MAX)
    }
}

impl FromIterator<Cell> for Mask {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut mask = Self::EMPTY;
        cells.into_iter().for_each(|cell| mask.insert(cell));
        mask
    }
}

impl From<Cell> for Mask {
    fn from(cell: Cell) -> Self {
        Self::from_iter([cell])
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for Mask {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|row| self.0[row] & !other.0[row]))
    }
}
