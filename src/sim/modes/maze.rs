//! Maze: the score, the seeded stages, and clearing a stage.

use crate::sim::seed::Topic;
use crate::sim::state::Notes;
use crate::sim::step::Tick;
use crate::sim::{Mode, Seats, generate};

const STAGE_POINTS: u32 = 1000;

impl Tick<'_> {
    /// A stage past the designed ones. It depends on the seed and its depth, not on where the run began.
    pub fn lay_out_seeded_stage(&mut self) {
        let depth = self.state.round - self.setup.stages.len() as u32;
        let dice = self.setup.seed.dice().fork(Topic::Stage).fork(depth);
        let map = generate::maze_map(dice);
        self.state.arena.reset(&map);
        generate::populate(&map, dice.fork(Topic::Enemy), depth, |cell, kind| self.state.add_enemy(cell, kind));
    }

    pub fn add_points(&mut self, points: u32) {
        if self.setup.mode == Mode::Maze {
            self.state.score = self.state.score.saturating_add(points);
        }
    }

    pub fn judge_maze(&mut self) -> Option<Seats> {
        if self.state.alive().is_empty() {
            return Some(Seats::NONE);
        }
        let is_cleared = self.state.notes.contains(Notes::HAD_ENEMIES) && self.state.enemies.is_empty();
        is_cleared.then(|| {
            self.add_points(STAGE_POINTS);
            self.state.seats
        })
    }
}
