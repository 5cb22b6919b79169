//! How far this machine's players have come in Maze, and their best scores.

use std::cmp::Reverse;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sim::content;
use crate::storage::{Document, Folder};

const KEPT_SCORES: usize = 10;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MazeProgress {
    /// The furthest stage that was cleared, from 1.
    pub cleared: u32,
    /// One for each run, the best first.
    #[serde(rename = "score")]
    pub scores: Vec<RunScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RunScore {
    pub points: u32,
    /// The stage that the run reached, from 1.
    pub stage: u32,
    pub players: String,
    pub seed: String,
    pub date: String,
}

/// What a run has earned by the end of a stage.
pub struct RunReport {
    pub score: RunScore,
    /// The rows that this run may already have, which `score` takes the place of.
    pub replaces: Vec<RunScore>,
    /// Whether the stage was cleared.
    pub is_cleared: bool,
    /// Whether clearing the stage also counts for those before it. That is so unless somebody else played them.
    pub may_skip_stages: bool,
}

impl Document for MazeProgress {
    const FOLDER: Folder = Folder::Data;
    const NAME: &str = "progress.toml";
    const VERSION: u32 = 1;
}

impl MazeProgress {
    /// How many of the designed stages a run may start at.
    pub fn open_stages(&self) -> usize {
        content::stages().len().min((self.cleared as usize).saturating_add(1))
    }

    pub fn note(&mut self, RunReport { score, replaces, is_cleared, may_skip_stages }: &RunReport) {
        if *is_cleared && (*may_skip_stages || score.stage <= self.cleared.saturating_add(1)) {
            self.cleared = self.cleared.max(score.stage);
        }
        for replaced in replaces {
            if let Some(index) = self.scores.iter().position(|row| row == replaced) {
                self.scores.remove(index);
            }
        }
        self.scores.extend((score.points > 0).then(|| score.clone()));
        self.scores.sort_by_key(|score| Reverse(score.points));
        self.scores.truncate(KEPT_SCORES);
    }
}
