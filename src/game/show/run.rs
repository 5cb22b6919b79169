//! What the people at this machine earn in a run of Maze. A stage counts only if they played it from its start, so a
//! replay or a demo that is taken over brings nothing with it. Only confirmed ticks count.

use bevy::prelude::*;

use super::{Begun, MatchOrigin, Show};
use crate::game::notices::Notices;
use crate::game::saved::{MazeProgress, RunReport, RunScore};
use crate::replay::Journal;
use crate::sim::content;
use crate::sim::{Input, Inputs, Phase, Seat, Setup, State, TICKS_PER_SECOND, apply};
use crate::storage::Document;
use crate::words::{list, seat_names};

/// A person who has the controls within this many ticks of "Go!" has played from the start.
const START_TICKS: u32 = TICKS_PER_SECOND / 2;

/// The run that is on.
#[derive(Resource, Default)]
pub struct MazeRun {
    scorer: Option<Scorer>,
    /// Its row among the best scores.
    row: Option<RunScore>,
}

impl MazeRun {
    /// The points of the stages that counted.
    pub fn points(&self) -> u32 {
        self.scorer.as_ref().map_or(0, |scorer| scorer.points)
    }
}

/// Plays the journal over again, tick by tick. The journal's own state would not do: it can pass the end of a stage
/// within one frame, as when a player comes back to an online match.
struct Scorer {
    state: Box<State>,
    points: u32,
    score_before_stage: u32,
    stage: StageTicks,
}

/// Who has had the controls in the current stage.
#[derive(Default)]
struct StageTicks {
    all: u32,
    by_people: u32,
    is_begun_by_people: bool,
}

/// The end of a stage that counts, and the points of the run by then.
type StageEnd = (Box<State>, u32);

impl Scorer {
    fn new(setup: &Setup) -> Self {
        Self { state: Box::new(State::new(setup)), points: 0, score_before_stage: 0, stage: default() }
    }

    /// Follows the ticks that `journal` has gained. The people are in `seats`, from `first_tick` on.
    fn catch_up(&mut self, journal: &Journal, seats: &[Seat], first_tick: u32) -> Vec<StageEnd> {
        let gained = journal.inputs().iter().skip(self.state.tick as usize);
        let follow = |&inputs: &Inputs| {
            let has_person = seats.iter().any(|&seat| !inputs[seat].contains(Input::AUTOPILOT));
            self.follow(journal.setup(), inputs, has_person && self.state.tick >= first_tick)
        };
        gained.filter_map(follow).collect()
    }

    fn follow(&mut self, setup: &Setup, inputs: Inputs, is_by_people: bool) -> Option<StageEnd> {
        let was_running = self.state.phase.get() == Phase::Running;
        apply(&mut self.state, setup, inputs, &mut |_| {});
        if !was_running {
            return None;
        }
        self.stage.all += 1;
        self.stage.by_people += u32::from(is_by_people);
        self.stage.is_begun_by_people |= is_by_people && self.stage.all <= START_TICKS;
        self.state.outcome()?;

        let stage = std::mem::take(&mut self.stage);
        let gained = self.state.score.saturating_sub(std::mem::replace(&mut self.score_before_stage, self.state.score));
        // A bot may cover for a while, as when a pad is unplugged, but not for most of the stage.
        let counts = stage.is_begun_by_people && stage.by_people >= stage.all.div_ceil(2);
        counts.then(|| {
            self.points = self.points.saturating_add(gained);
            (self.state.clone(), self.points)
        })
    }
}

/// Saves at the end of each stage, so that a run which is broken off still counts.
pub fn save_progress(
    show: NonSend<Show>,
    mut begun: MessageReader<Begun>,
    run: ResMut<MazeRun>,
    mut progress: ResMut<MazeProgress>,
    mut notices: ResMut<Notices>,
) {
    let run = run.into_inner();
    if begun.read().count() > 0 {
        *run = MazeRun::default();
    }
    let Some(journal) = show.driver().map(|driver| driver.journal()) else { return };
    let (setup, seats) = (journal.setup(), show.local_seats());
    // A cup draws any stage, so clearing one there must not open those before it.
    if !setup.mode.traits().has_stages || show.is_cup_match() {
        return;
    }
    let (first_tick, may_skip_stages) = match &*show {
        Show::Couch(couch) => (couch.first_tick, couch.origin == MatchOrigin::Chosen),
        _ => (0, true),
    };
    let scorer = run.scorer.get_or_insert_with(|| Scorer::new(setup));
    let mut ends = scorer.catch_up(journal, &seats, first_tick);
    if scorer.state.checksum() != journal.state().checksum() {
        // Online, the journal is cut back when this machine has been split off from the others.
        *scorer = Scorer::new(setup);
        ends = scorer.catch_up(journal, &seats, first_tick);
    }
    for (state, points) in ends {
        let Some(stage) = content::stage_number(setup, &state) else { return };
        let (players, seed) = (list(&seat_names(setup)), setup.seed.to_string());
        let score = RunScore { points, stage, players, seed, date: jiff::ZonedDateTime::now().date().to_string() };
        // An online run has this very row already if another window plays it too, or did before a crash.
        let replaces = run.row.replace(score.clone()).into_iter().chain(show.is_online().then(|| score.clone()));
        let is_cleared = state.outcome().is_some_and(|winners| !winners.is_empty());
        let report = RunReport { replaces: replaces.collect(), score, is_cleared, may_skip_stages };
        progress.note(&report);
        notices.check(MazeProgress::update(|stored| stored.note(&report)));
    }
}
