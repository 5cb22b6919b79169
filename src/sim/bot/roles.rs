//! What a bot does once it has no life left: it rides the rim, floats to a team-mate, or gathers items.

use super::{Bot, Move};
use crate::arena::{Cell, Direction, Mask};
use crate::sim::rim::Rim;
use crate::sim::{Bunny, Input, Position, path};

/// How often a rider decides anew whether it lobs.
const LOB_PERIOD_TICKS: u32 = 120;

impl Bot<'_> {
    /// Rides to where the rim is nearest to a rival, and now and then lobs a bomb that would reach one.
    pub fn ride(&self) -> Move {
        let mut dice = self.period_dice(LOB_PERIOD_TICKS);
        if !dice.chance(self.skill.lob_percent) {
            return Move::walk(None);
        }
        if self.state.lob_landing(self.seat).is_some_and(|landing| self.is_worth_a_lob(landing)) {
            return Move::press(Input::BOMB);
        }
        // Each rider picks a rival by its own dice, so that they do not all gang up on one.
        let rivals = self.rivals().map(|(_, rival)| rival.cell());
        let targets: Mask = rivals.chain(self.state.enemies.visible().map(|enemy| enemy.cell())).collect();
        Move::walk(dice.pick(targets.iter()).and_then(|target| self.way_round_rim(target)))
    }

    /// Whether a bomb on `landing` would reach a rival or an enemy, and no team-mate.
    fn is_worth_a_lob(&self, landing: Cell) -> bool {
        let blast = self.state.arena.terrain.blast_cells(landing, self.me.range);
        let is_reached = |(_, bunny): (_, &Bunny)| blast.contains(bunny.cell());
        let reaches_enemy = self.state.enemies.visible().any(|enemy| blast.contains(enemy.cell()));
        (self.rivals().any(is_reached) || reaches_enemy) && !self.teammates().any(is_reached)
    }

    /// The direction to hold so as to ride to the point of the rim that is nearest to `target`.
    fn way_round_rim(&self, target: Cell) -> Option<Direction> {
        let rim = Rim::of(&self.state.arena.terrain);
        let (side, goal) = rim.nearest(target);
        if rim.distance(self.me.position, side) > 0 { Some(side) } else { way_to(self.me.position, goal) }
    }

    /// Floats straight to the nearest team-mate.
    pub fn float(&self) -> Move {
        let nearest = self.teammates().map(|(_, mate)| mate.cell()).min_by_key(|cell| cell.distance(self.me.cell()));
        Move::walk(nearest.and_then(|cell| way_to(Position::centre(self.me.cell()), Position::centre(cell))))
    }

    /// Runs to the nearest item, whatever it is.
    pub fn haunt(&self) -> Move {
        let items = self.state.items.cells().iter().filter(|&cell| self.state.items.at(cell, self.seat).is_some());
        let floor = self.state.arena.terrain.walkable();
        let way = || path::toward(self.me.cell(), items.collect(), floor, self.preferred_ways());
        Move::walk(if self.is_at_decision_point() { way() } else { self.held_way() })
    }
}

/// The way from `from` towards `to`, on the axis on which they are further apart.
fn way_to(from: Position, to: Position) -> Option<Direction> {
    let gain = |way: &Direction| {
        let (x, y) = way.offset();
        (to.x - from.x) * i16::from(x) + (to.y - from.y) * i16::from(y)
    };
    Direction::ALL.into_iter().max_by_key(gain).filter(|way| gain(way) > 0)
}
