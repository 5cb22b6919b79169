//! The track on which the fallen ride: the middle line of the map's outermost ring of cells, whatever tiles are there.

use super::{Input, Position};
use crate::arena::{Cell, Direction, Terrain};

/// The rim of one map. Each of its four sides is named by the way that leads there, so `Up` is the top.
#[derive(Clone, Copy)]
pub struct Rim {
    top_left: Position,
    bottom_right: Position,
}

impl Rim {
    pub fn of(map: &Terrain) -> Self {
        let last = Cell::new(map.width() - 1, map.height() - 1);
        Self { top_left: Position::centre(Cell::new(0, 0)), bottom_right: Position::centre(last) }
    }

    /// The units from `position` to `side`.
    pub fn distance(self, position: Position, side: Direction) -> i16 {
        match side {
            Direction::Up => position.y - self.top_left.y,
            Direction::Down => self.bottom_right.y - position.y,
            Direction::Left => position.x - self.top_left.x,
            Direction::Right => self.bottom_right.x - position.x,
        }
    }

    /// The side that is nearest to the middle of `cell`, and the point on it that is.
    pub fn nearest(self, cell: Cell) -> (Direction, Position) {
        let position = Position::centre(cell);
        let nearer = |a, b| if self.distance(position, b) < self.distance(position, a) { b } else { a };
        let side = Direction::ALL.into_iter().fold(Direction::Up, nearer);
        (side, position.moved(side, self.distance(position, side)))
    }

    /// The side that runs through `position` along `way`, if one does.
    pub fn side_along(self, position: Position, way: Direction) -> Option<Direction> {
        [way.across().opposite(), way.across()].into_iter().find(|&side| self.distance(position, side) == 0)
    }

    /// The way to the nearer end of `side`, from a `position` on it.
    pub fn way_to_corner(self, position: Position, side: Direction) -> Direction {
        let way = side.across();
        if self.distance(position, way) < self.distance(position, way.opposite()) { way } else { way.opposite() }
    }

    /// The way that a rider at `position` goes while `input` is held.
    ///
    /// A direction means "to that side of the screen". So it moves a rider along its own side if it can, and
    /// otherwise round the nearer corner.
    pub fn way_for(self, position: Position, input: Input) -> Option<Direction> {
        let held = [input.horizontal(), input.vertical()].into_iter().flatten();
        let mut wanted = held.filter(|&way| self.distance(position, way) > 0);
        let along = wanted.clone().find(|&way| self.side_along(position, way).is_some());
        along.or_else(|| wanted.next().map(|way| self.way_to_corner(position, way.opposite())))
    }
}
