//! The cells that a blast covers.

use super::{Cell, Direction, Mask, Terrain};

impl Terrain {
    /// The cells that a plain [blast](Terrain::blast) covers.
    pub fn blast_cells(&self, origin: Cell, range: u8) -> Mask {
        let mut cells = Mask::EMPTY;
        self.blast(origin, range, |_| false, |cell| cells.insert(cell));
        cells
    }

    /// Calls `cover` for `origin` and for up to `range` cells each way.
    ///
    /// A ray stops before a solid or a void. It covers a breakable and stops there, unless it `passes` that one.
    ///
    /// ```
    /// use warren::arena::{Cell, Terrain};
    ///
    /// let terrain: Terrain = ".#..**".parse()?;
    /// let mut columns = Vec::new();
    /// terrain.blast(Cell::new(3, 0), 9, |_| false, |cell| columns.push(cell.column));
    /// assert_eq!(columns, [3, 2, 4]);
    /// # Ok::<(), warren::arena::MapError>(())
    /// ```
    #[inline]
    pub fn blast(&self, origin: Cell, range: u8, passes: impl Fn(Cell) -> bool, mut cover: impl FnMut(Cell)) {
        cover(origin);
        for direction in Direction::ALL {
            let mut cell = origin;
            for _ in 0..range {
                cell = cell.step(direction);
                let open = self.walkable().contains(cell);
                if !open && !self.breakable().contains(cell) {
                    break;
                }
                cover(cell);
                if !open && !passes(cell) {
                    break;
                }
            }
        }
    }
}
