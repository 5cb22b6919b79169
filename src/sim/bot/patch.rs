//! The 11 x 11 cells round a bot as the bits of one number, so that a step of a flood fill is a few shifts on any map.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::arena::{Cell, Direction, MAX_SIDE, Mask, Terrain};

const SIDE: u8 = 11;
const WHOLE: u128 = (1 << (SIDE * SIDE)) - 1;
const FIRST_ROW: u128 = (1 << SIDE) - 1;
const FIRST_COLUMN: u128 = WHOLE / FIRST_ROW;
const LAST_COLUMN: u128 = FIRST_COLUMN << (SIDE - 1);

/// A set of the cells in a [`PatchWindow`], one bit each in reading order. `|` is union, `&` intersection and `-`
/// difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch(u128);

impl Patch {
    pub const EMPTY: Self = Self(0);
    pub const SIDE: u8 = SIDE;

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// This patch, or none if it is empty.
    pub fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    /// Each cell as a patch of its own.
    pub fn iter(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || Self(self.0 & self.0.wrapping_neg()).non_empty().inspect(|&lowest| self -= lowest))
    }

    /// Each cell moved one cell that `way`. Those that leave the window are lost.
    pub fn shifted(self, way: Direction) -> Self {
        Self(match way {
            Direction::Down => self.0 << SIDE & WHOLE,
            Direction::Up => self.0 >> SIDE,
            Direction::Left => (self.0 & !FIRST_COLUMN) >> 1,
            Direction::Right => (self.0 & !LAST_COLUMN) << 1,
        })
    }

    /// These cells and their neighbours.
    pub fn grown(self) -> Self {
        Direction::ALL.into_iter().fold(self, |cells, way| cells | self.shifted(way))
    }

    /// These cells, and all that can be reached from them in at most that many `steps`, walking only `through` those.
    pub fn spread(self, through: Self, steps: usize) -> Self {
        (0..steps).fold(self, |cells, _| cells | (cells.grown() & through))
    }

    /// These cells, and all that can be reached from them by walking only `through` those.
    pub fn flooded(mut self, through: Self) -> Self {
        while let Some(fresh) = ((self.grown() & through) - self).non_empty() {
            self |= fresh;
        }
        self
    }

    /// Those of these cells that are connected to a corner. The rest are straight corridors, in which a bunny cannot
    /// step aside from its own bomb.
    pub fn connected_to_corner(self) -> Self {
        let beside = |way: Direction| self.shifted(way) | self.shifted(way.opposite());
        (self & beside(Direction::Up) & beside(Direction::Left)).flooded(self)
    }

    /// The cells that are in at least one, two and three of `patches`.
    pub fn overlaps(patches: [Self; 4]) -> [Self; 3] {
        let count = |[one, two, three]: [Self; 3], cells| [one | cells, two | one & cells, three | two & cells];
        patches.into_iter().fold([Self::EMPTY; 3], count)
    }
}

/// The square of the map that a bot plans in. The bot is at its centre, except near an edge of the map.
#[derive(Clone, Copy)]
pub struct PatchWindow {
    left: u8,
    top: u8,
}

impl PatchWindow {
    pub fn around(cell: Cell, terrain: &Terrain) -> Self {
        let start = |at: u8, side: u8| at.saturating_sub(SIDE / 2).min(side.saturating_sub(SIDE));
        Self { left: start(cell.column, terrain.width()), top: start(cell.row, terrain.height()) }
    }

    /// The cells of `mask` that are in the window.
    #[inline(always)]
    pub fn cut(self, mask: &Mask) -> Patch {
        let rows = &mask.rows()[usize::from(self.top)..][..SIDE.into()];
        // Five rows fit a machine word, which is cheaper to shift.
        let pack = |rows: &[u32]| {
            let row = |bits: &u32| u64::from(bits >> self.left) & FIRST_ROW as u64;
            u128::from(rows.iter().rev().fold(0, |word, bits| word << SIDE | row(bits)))
        };
        Patch(pack(&rows[..5]) | pack(&rows[5..10]) << (5 * SIDE) | pack(&rows[10..]) << (10 * SIDE))
    }

    /// The cells of `patch` on the whole map.
    pub fn paste(self, patch: Patch) -> Mask {
        let mut rows = [0u32; MAX_SIDE as usize];
        for (row, bits) in (0..SIDE).zip(&mut rows[usize::from(self.top)..][..SIDE.into()]) {
            *bits = ((patch.0 >> (row * SIDE) & FIRST_ROW) as u32) << self.left;
        }
        bytemuck::cast(rows)
    }

    /// The patch that holds only `cell`. It is empty if `cell` is outside the window.
    pub fn at(self, cell: Cell) -> Patch {
        let (column, row) = (cell.column.wrapping_sub(self.left), cell.row.wrapping_sub(self.top));
        if column < SIDE && row < SIDE { Patch(1 << (row * SIDE + column)) } else { Patch::EMPTY }
    }

    /// The first cell of `patch`, which must have one.
    pub fn cell(self, patch: Patch) -> Cell {
        let place = patch.0.trailing_zeros() as u8;
        Cell::new(self.left + place % SIDE, self.top + place / SIDE)
    }

    /// The row and the column through `centre`, clipped to the box with the corners `low` and `high`.
    pub fn cross(self, centre: Cell, low: Cell, high: Cell) -> Patch {
        let span = |from: u8, to: u8, start: u8| {
            (from.saturating_sub(start).min(SIDE), (to + 1).saturating_sub(start).min(SIDE))
        };
        let (column, row) = (centre.column.wrapping_sub(self.left), centre.row.wrapping_sub(self.top));
        let mut cells = 0;
        if row < SIDE {
            let (from, to) = span(low.column, high.column, self.left);
            cells |= u128::from((1u32 << to) - (1 << from)) << (row * SIDE);
        }
        if column < SIDE {
            let (from, to) = span(low.row, high.row, self.top);
            cells |= FIRST_COLUMN >> ((SIDE - (to - from)) * SIDE) << (from * SIDE) << column;
        }
        Patch(cells)
    }
}

impl FromIterator<Patch> for Patch {
    fn from_iter<I: IntoIterator<Item = Self>>(patches: I) -> Self {
        patches.into_iter().fold(Self::EMPTY, Self::bitor)
    }
}

impl BitOr for Patch {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Patch {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Patch {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Patch {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Patch {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
