//! How far this machine's players have come in Maze, and their best scores. Only confirmed ticks count.

use std::cmp::Reverse;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::notices::Notices;
use crate::game::show::{Begun, Show};
use crate::game::{Step, words};
use crate::sim::{Mode, content};
use crate::storage::{Document, Folder};

const KEPT_SCORES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, note_run.in_set(Step::React));
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The furthest stage that was cleared, from 1.
    pub cleared: u32,
    /// The best first.
    #[serde(rename = "score")]
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub points: u32,
    /// The stage that the run reached, from 1.
    pub stage: u32,
    pub players: String,
    pub seed: String,
    pub date: String,
}

impl Document for Progress {
    const FOLDER: Folder = Folder::Data;
    const NAME: &str = "progress.toml";
    const VERSION: u32 = 1;
}

impl Progress {
    /// How many of the designed stages a run may start at.
    pub fn open_stages(&self) -> usize {
        content::stages().len().min((self.cleared as usize).saturating_add(1))
    }

    fn note(&mut self, cleared: u32, score: &Score, instead_of: Option<&Score>) {
        self.cleared = self.cleared.max(cleared);
        if let Some(index) = self.scores.iter().position(|it| Some(it) == instead_of) {
            self.scores.remove(index);
        }
        self.scores.extend((score.points > 0).then(|| score.clone()));
        self.scores.sort_by_key(|score| Reverse(score.points));
        self.scores.truncate(KEPT_SCORES);
    }
}

/// Saves at the end of each stage, so that a run which is broken off still counts.
fn note_run(
    show: NonSend<Show>,
    mut begun: MessageReader<Begun>,
    mut progress: ResMut<Progress>,
    mut notices: ResMut<Notices>,
    mut noted: Local<Option<Score>>,
) {
    if begun.read().count() > 0 {
        *noted = None;
    }
    let Some(journal) = show.driver().filter(|_| !show.local_seats().is_empty()).map(|it| it.journal()) else { return };
    let (setup, state) = (journal.setup(), journal.state());
    let Some(winners) = state.outcome().filter(|_| setup.mode == Mode::Maze) else { return };
    let Some(stage) = words::stage_number(setup, state) else { return };
    if noted.as_ref().is_some_and(|noted| (noted.stage, noted.points) == (stage, state.score)) {
        return;
    }
    let score = Score {
        points: state.score,
        stage,
        players: words::names(setup, state.seats),
        seed: setup.seed.to_string(),
        date: jiff::ZonedDateTime::now().date().to_string(),
    };
    let cleared = if winners.is_empty() { 0 } else { stage };
    progress.note(cleared, &score, noted.as_ref());
    notices.check(Progress::update(|stored| stored.note(cleared, &score, noted.as_ref())));
    *noted = Some(score);
}
