//! Drawing the next match. It is drawn only when it is due, since its arena must seat whoever is there by then.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::line_up::{Competitor, with_bunnies};
use super::{Cup, CupArena, CupProgress, LineUp};
use crate::sim::{Dice, MatchOptions, Mode, Preset, RuleValue, Rules, SeatSetup, Seed, TICKS_PER_SECOND};

/// The most rounds that a side has to win.
const MAX_WINS: u16 = 2;
/// With more sides than this a match is one round, since it would take too many for one of them to win twice.
const MAX_SIDES_FOR_ROUNDS: usize = 4;
/// The longest that a round lasts before its walls close.
const MAX_ROUND_TICKS: u32 = 90 * TICKS_PER_SECOND;

/// What was drawn for one match. Another thing to draw, such as a kind of Battle, is one more field here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupMatch {
    /// Where it is played, and in which mode.
    pub arena: CupArena,
    /// The rules that it starts from.
    pub style: Preset,
}

/// The match that a cup would play now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextMatch {
    /// What was drawn.
    pub drawn: CupMatch,
    /// The ordinary match that this comes to, with everybody seated.
    pub options: MatchOptions,
}

/// Each has dice of its own, so that a change in one draw does not shift the others.
#[derive(Clone, Copy)]
enum Topic {
    Mode,
    Style,
    Arena,
}

/// How welcome a choice is in the draw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Good,
    /// It is drawn once the good ones have each had their turn.
    Poor,
    /// It is drawn only if there is nothing else.
    Barred,
}

impl Fit {
    fn good_if(is_allowed: bool) -> Self {
        if is_allowed { Self::Good } else { Self::Barred }
    }
}

impl<Id: Clone + Eq> Cup<Id> {
    /// The match that `line_up` would play now.
    pub fn next_match(&self, line_up: &LineUp<Id>) -> NextMatch {
        let drawn = self.draw(line_up.seats.len());
        let mut seats = self.seats_of(line_up);
        // When a whole team has left, the rest play against each other.
        if seats.iter().all(|seat| seat.team == seats[0].team) {
            seats.iter_mut().for_each(|seat| seat.team = None);
        }
        let (seed, rules) = (self.match_seed(), self.rules.clone());
        let mut options = MatchOptions { seed, rules, preset: drawn.style, ..drawn.arena.options() }.seated(seats, &[]);
        options.rules.extend(self.time_limits(&options));
        NextMatch { drawn, options }
    }

    /// The seats of `line_up`. A bot is known by its bunny, so it keeps that from match to match if it can.
    pub fn seats_of(&self, line_up: &LineUp<Id>) -> Vec<SeatSetup> {
        let played_as = |bot| self.results.iter().rev().find_map(|it| Some(it.finisher(&Competitor::Bot(bot))?.bunny));
        with_bunnies(&line_up.seats, played_as)
    }

    fn draw(&self, seat_count: usize) -> CupMatch {
        let dice = |topic: Topic| self.seed.dice().fork(topic as u64).fork(self.results.len() as u64);
        let played = || self.results.iter().map(|result| result.drawn);
        let arenas = self.open_arenas(seat_count);
        let fit_of_mode = |mode: &Mode| Fit::good_if(arenas.iter().any(|arena| arena.mode() == *mode));
        let fit_of_style = |style: &Preset| Fit::good_if(!self.options.without_styles.contains(style));
        let fit_of_arena = |arena: &CupArena| match arenas.contains(arena) {
            true if !arena.suits(seat_count) => Fit::Poor,
            is_open => Fit::good_if(is_open),
        };
        let mode = pick_fresh(&Mode::ALL, fit_of_mode, played().map(|it| it.arena.mode()), dice(Topic::Mode));
        CupMatch {
            arena: pick_fresh(&CupArena::all_of(mode), fit_of_arena, played().map(|it| it.arena), dice(Topic::Arena)),
            style: pick_fresh(&Preset::ALL, fit_of_style, played().map(|it| it.style), dice(Topic::Style)),
        }
    }

    /// The arenas to draw from. Each wish is dropped if it would leave none, so a latecomer never brings the cup to a halt.
    fn open_arenas(&self, seat_count: usize) -> Vec<CupArena> {
        let is_decider = self.progress() == CupProgress::Decider;
        let wishes: [&dyn Fn(&CupArena) -> bool; 4] = [
            // People may still come to a room that has too few to play.
            &|arena| arena.seats(seat_count.max(2)),
            &|arena| !self.options.without_modes.contains(&arena.mode()),
            &|arena| !self.options.without_arenas.contains(arena),
            &|arena| !is_decider || Rules::of(arena.mode()).goal.needs_rivals(),
        ];
        let mut arenas: Vec<_> = Mode::ALL.into_iter().flat_map(CupArena::all_of).collect();
        for wish in wishes {
            if arenas.iter().any(wish) {
                arenas.retain(wish);
            }
        }
        arenas
    }

    /// The cup's seed with the match's number after it, so that a replay shows which cup it is from.
    fn match_seed(&self) -> Seed {
        let number = self.results.len() + 1;
        let too_long = |_| Seed::from(self.seed.number().wrapping_add(number as u64));
        format!("{}-{number}", self.seed).parse().unwrap_or_else(too_long)
    }

    /// The changes that keep a match of these `options` short, and make sure that it ends.
    fn time_limits(&self, options: &MatchOptions) -> [RuleValue; 3] {
        let rules = options.changed_rules().unwrap_or_default();
        let side = |(index, seat): (usize, &SeatSetup)| seat.team.ok_or(index);
        let sides: BTreeSet<_> = options.seats.iter().enumerate().map(side).collect();
        let is_one_round = options.mode.traits().has_stages
            || sides.len() > MAX_SIDES_FOR_ROUNDS
            || self.progress() == CupProgress::Decider;
        let wins = if is_one_round { 1 } else { rules.wins.clamp(1, MAX_WINS) };
        [
            RuleValue::new("wins", wins.into()),
            RuleValue::new("round_ticks", rules.round_ticks.min(MAX_ROUND_TICKS).into()),
            RuleValue::new("continues", 0),
        ]
    }
}

/// One of `all` that is not barred: not the one that was `played` last, and otherwise one that was played least.
///
/// Each choice throws its own dice, so the pick stays the same when other choices close, as when somebody joins.
fn pick_fresh<T: Copy + Eq>(all: &[T], fit: impl Fn(&T) -> Fit, played: impl Iterator<Item = T>, dice: Dice) -> T {
    let played: Vec<_> = played.collect();
    let staleness = |&(index, choice): &(u64, &T)| {
        let times = played.iter().filter(|&it| it == choice).count();
        (
            fit(choice) == Fit::Barred,
            played.last() == Some(choice),
            times,
            fit(choice),
            dice.fork(index).below(u32::MAX),
        )
    };
    *(0..).zip(all).min_by_key(staleness).expect("there are modes, styles and arenas").1
}
