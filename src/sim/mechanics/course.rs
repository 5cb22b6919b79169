//! Where a bomb goes next. The step moves bombs by [`Course::next`], and bots foresee them by it.

use super::floor::carried_on;
use crate::arena::{Bomb, Cell, Direction, Terrain, Travel};
use crate::sim::Rules;

/// Units a tick of a bomb that slides or flies. It divides a cell, so the bomb passes through each middle.
pub const BOMB_SPEED: i16 = 32;
/// Cells that a thrown bomb flies before it looks for a place to land.
pub const THROW_CELLS: u8 = 3;
/// A thrown bomb that has found no place after this many cells comes down anyway, and fizzles out.
pub const MAX_FLIGHT_CELLS: u8 = 64;

/// The cell that a bomb is in, and how it is moving.
#[derive(Clone, Copy)]
pub struct Course {
    pub cell: Cell,
    pub heading: Direction,
    pub travel: Travel,
    pub cells_flown: u8,
}

impl Course {
    pub fn of(bomb: &Bomb) -> Self {
        let (heading, cells_flown) = (bomb.motion.heading.get(), bomb.motion.cells_flown);
        Self { cell: bomb.cell(), heading, travel: bomb.travel(), cells_flown }
    }

    /// The course of a bomb on `cell` which is kicked or thrown.
    pub fn starting(cell: Cell, heading: Direction, travel: Travel) -> Self {
        Self { cell, heading, travel, cells_flown: 0 }
    }

    /// The course in the next cell, or none if the bomb goes no further this way: it stops, lands or stays.
    #[inline]
    pub fn next(self, terrain: &Terrain, has_room: impl Fn(Cell) -> bool) -> Option<Self> {
        match self.travel {
            Travel::Resting => {
                let heading = carried_on(terrain, self.cell, has_room)?;
                Some(Self { cell: self.cell.step(heading), heading, ..self })
            }
            Travel::Sliding => Some(Self { cell: self.cell.step(self.heading), ..self }).filter(|it| has_room(it.cell)),
            Travel::Flying if self.cells_flown >= THROW_CELLS && has_room(self.cell) => None,
            Travel::Flying if self.cells_flown >= MAX_FLIGHT_CELLS => None,
            Travel::Flying => {
                // Off the map, it comes in at the other side.
                let (next, wrap) = (self.cell.step(self.heading), |at: u8, side: u8| at.wrapping_add(side) % side);
                let cell = Cell::new(wrap(next.column, terrain.width()), wrap(next.row, terrain.height()));
                Some(Self { cell, cells_flown: self.cells_flown + 1, ..self })
            }
        }
    }

    /// Units that the bomb moves in a tick, if it moves.
    pub fn speed(self, rules: &Rules) -> i16 {
        match self.travel {
            Travel::Resting => rules.belt_speed as i16,
            Travel::Sliding | Travel::Flying => BOMB_SPEED,
        }
    }
}
