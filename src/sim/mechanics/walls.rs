//! The walls that close in, in a spiral, when a round's time is up.

use crate::arena::Cell;
use crate::sim::seed::Topic;
use crate::sim::step::Tick;
use crate::sim::{Cause, Event, Phase, Setup, State};

impl State {
    /// Ticks until the walls begin to close, or 0 once they have. None if the mode has none, or the round is decided.
    pub fn ticks_to_walls(&self, setup: &Setup) -> Option<u32> {
        let start = setup.mode.traits().has_walls.then_some(self.walls_from)?;
        match self.phase.get() {
            Phase::Countdown => Some(start + u32::from(setup.rules.countdown) - self.phase_ticks),
            Phase::Running => Some(start.saturating_sub(self.phase_ticks)),
            Phase::Decided | Phase::Over => None,
        }
    }

    /// Whether the first of the closing walls has landed.
    pub fn are_walls_closing(&self) -> bool {
        self.wall_cursor > 0
    }

    /// The cells that closing walls will land on, in order, each with the ticks until it does.
    pub fn coming_walls(&self, setup: &Setup) -> impl Iterator<Item = (Cell, u32)> {
        let (start, every) = (self.walls_from, u32::from(self.wall_every));
        let first = match self.phase_ticks.checked_sub(start) {
            Some(since) => every - since % every,
            None => start - self.phase_ticks,
        };
        let are_coming = setup.mode.traits().has_walls && self.phase.get() == Phase::Running;
        let cells = self.rest_of_spiral(setup).take_while(move |_| are_coming);
        cells.zip(0..).map(move |((_, cell), index)| (cell, first + index * every))
    }

    /// The open cells of the spiral from the cursor on, with their places in it.
    fn rest_of_spiral(&self, setup: &Setup) -> impl Iterator<Item = (u16, Cell)> + use<'_> {
        let terrain = &self.arena.terrain;
        let (width, height) = (terrain.width(), terrain.height());
        // It starts in a different corner each round, so it favours no seat.
        let corner = self.dice(setup, Topic::Walls).below(4);
        let flip = |is_flipped, at, side| if is_flipped { side - 1 - at } else { at };
        (self.wall_cursor..u16::from(width) * u16::from(height))
            .map(move |place| {
                let Cell { column, row } = spiral(width, height, place);
                (place, Cell::new(flip(corner & 1 != 0, column, width), flip(corner & 2 != 0, row, height)))
            })
            .filter(|&(_, cell)| terrain.walkable().contains(cell) || terrain.breakable().contains(cell))
    }
}

/// The cell at `place` along a clockwise spiral from the top left inwards.
fn spiral(width: u8, height: u8, mut place: u16) -> Cell {
    let (mut across, mut down, mut ring) = (u16::from(width) - 1, u16::from(height) - 1, 0);
    while across > 1 && down > 1 && place >= 2 * (across + down) {
        place -= 2 * (across + down);
        (across, down, ring) = (across - 2, down - 2, ring + 1);
    }
    let leg = |from: u16, length: u16| place.saturating_sub(from).min(length);
    let column = leg(0, across) - leg(across + down, across);
    let row = leg(across, down) - leg(2 * across + down, down);
    Cell::new((ring + column) as u8, (ring + row) as u8)
}

impl Tick<'_> {
    #[inline]
    pub fn close_walls(&mut self) {
        let Some(since) = self.state.phase_ticks.checked_sub(self.state.walls_from) else { return };
        // Hurried walls stop for the last side. They would crush it too, and make nearly every such round a draw.
        let have_stopped = self.state.bots_alone_ticks > 0 && self.state.grace_ticks > 0;
        if !self.mode.has_walls || !since.is_multiple_of(self.state.wall_every.into()) || have_stopped {
            return;
        }
        if since == 0 {
            self.report(Event::WallsClosing);
        }
        let Some((place, cell)) = self.state.rest_of_spiral(self.setup).next() else { return };
        self.state.wall_cursor = place + 1;
        self.state.arena.crush(cell);
        self.state.items.remove(cell);
        self.state.webs.remove(cell);
        self.state.enemies.retain(|enemy| enemy.cell() != cell);
        self.report(Event::WallLanded { cell });
        for seat in self.state.seats.iter() {
            if self.state[seat].is_playing() && self.state[seat].cell() == cell {
                self.state[seat].lives = 0;
                self.put_out(seat, Cause::Wall);
            }
        }
    }
}
