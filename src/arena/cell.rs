//! Cells, the four directions, and a value for each cell.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::byte_enum;

/// The most columns, and the most rows, that an arena has.
pub const MAX_SIDE: u8 = 32;

/// A square of the arena, counted from the top left. In files it is `[column, row]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Cell {
    /// The cell at `column` and `row`.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The neighbour in `direction`. Past the edge it is a cell that no [`Mask`](super::Mask) contains.
    pub fn step(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        Self::new(self.column.wrapping_add_signed(x), self.row.wrapping_add_signed(y))
    }

    /// The four neighbours.
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// Steps to `other`, if nothing were in the way.
    pub fn distance(self, other: Self) -> u16 {
        u16::from(self.column.abs_diff(other.column)) + u16::from(self.row.abs_diff(other.row))
    }

    /// A number below 1024 that is different for each cell of an arena.
    pub fn index(self) -> usize {
        usize::from(self.row % MAX_SIDE) * usize::from(MAX_SIDE) + usize::from(self.column % MAX_SIDE)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([self.column, self.row])
    }
}

impl<'de> Deserialize<'de> for Cell {
    /// As a list and not as a pair, since the TOML reader would drop a third number without a word.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match *Vec::deserialize(deserializer)? {
            [column, row] => Ok(Self { column, row }),
            ref other => Err(de::Error::invalid_length(other.len(), &"[column, row]")),
        }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.column, self.row)
    }
}

byte_enum! {
    /// One of the four ways along the grid.
    pub enum Direction in DirectionByte {
        Down = "down",
        Up = "up",
        Left = "left",
        Right = "right",
    }
}

impl Direction {
    /// The change of column and row for one step.
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Self::Down => (0, 1),
            Self::Up => (0, -1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// One of the two ways at a right angle to this one.
    pub const fn across(self) -> Self {
        if self.is_horizontal() { Self::Down } else { Self::Right }
    }

    /// Whether this is left or right.
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// A value for each cell of the largest arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Grid<T>([T; 1024]);

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}
