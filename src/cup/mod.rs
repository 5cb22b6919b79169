//! The cup: a few matches in a row, a table of points, and a champion. Nothing here does I/O.
//!
//! A [`Cup`] is its options, its seed and its results so far. The next match, the table and the champions are all worked
//! out from those, so machines with equal cups agree on them. Points belong to an `Id`, which the caller chooses: whatever
//! tells one person from another for the whole evening.
#![forbid(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]
#![warn(missing_docs)]

mod arenas;
mod line_up;
mod options;
mod places;
mod results;
mod schedule;
mod table;

use serde::{Deserialize, Serialize};

pub use arenas::{ArenaSource, CupArena};
pub use line_up::{LineUp, bunnies_of_bots, with_bunnies};
pub use options::{CupLength, CupOptionError, CupOptions};
pub use places::{Performance, Ranking};
pub use schedule::{CupMatch, NextMatch};
pub use table::{CupProgress, CupTable, TableRow};

use crate::replay::Journal;
use crate::sim::{MAX_SEATS, MatchOptions, RuleValue, Seed, Setup, SetupError};
use results::MatchResult;

/// Those who are still level after this many deciding rounds share the cup.
const MAX_DECIDERS: usize = 3;

/// A cup, from before its first match until after its last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cup<Id> {
    options: CupOptions,
    seed: Seed,
    /// Changes to the rules of every match.
    rules: Vec<RuleValue>,
    /// The matches that score, and then any deciding rounds.
    results: Vec<MatchResult<Id>>,
    /// The match that has begun and has no result yet, and the people in its first seats.
    playing: Option<(CupMatch, Vec<Id>)>,
}

impl<Id: Clone + Eq> Cup<Id> {
    /// A cup with the seed and the changed rules of `base`.
    pub fn new(options: CupOptions, base: &MatchOptions) -> Self {
        Self { options, seed: base.seed.clone(), rules: base.rules.clone(), results: Vec::new(), playing: None }
    }

    /// A new cup like this one, on a seed that follows from this one's.
    #[must_use]
    pub fn rematch(&self) -> Self {
        let seed = u64::from(self.seed.dice().below(1_000_000)).into();
        Self { seed, results: Vec::new(), playing: None, ..self.clone() }
    }

    /// Begins the [next match](Cup::next_match). One that had begun and did not finish is forgotten.
    pub fn begin_match(&mut self, line_up: &LineUp<Id>) -> Result<Setup, SetupError> {
        let NextMatch { drawn, options } = self.next_match(line_up);
        let setup = options.build()?;
        self.playing = Some((drawn, line_up.people.clone()));
        Ok(setup)
    }

    /// Scores the match that has begun, from its whole `journal`. A second call does nothing.
    pub fn finish_match(&mut self, journal: &Journal) {
        if let Some((drawn, people)) = self.playing.take().filter(|_| !self.is_over()) {
            self.results.push(MatchResult::new(drawn, &people, journal));
        }
    }

    /// Whether a match has begun, and has no result yet.
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether it has begun and is not over, so that ending it now would lose something.
    pub fn is_under_way(&self) -> bool {
        (self.is_playing() || !self.results.is_empty()) && !self.is_over()
    }

    /// Whether it has its champions.
    pub fn is_over(&self) -> bool {
        self.progress() == CupProgress::Over
    }

    /// Whether a cup from another machine is of a sensible size, and its names are safe to show.
    pub fn is_valid(&self) -> bool {
        self.results.len() <= self.options.matches.count() + MAX_DECIDERS
            && self.results.iter().all(MatchResult::is_valid)
            && self.playing.as_ref().is_none_or(|(_, people)| people.len() <= MAX_SEATS)
    }
}
