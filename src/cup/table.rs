//! The table, and who wins the cup.

use super::line_up::Competitor;
use super::places::places_by;
use super::results::MatchResult;
use super::{Cup, LineUp, MAX_DECIDERS, NextMatch};
use crate::sim::{Seat, SeatSetup};

/// Which match of a cup is on, or comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CupProgress {
    /// A match that scores.
    Match {
        /// From 1.
        number: usize,
        /// How many there are.
        of: usize,
    },
    /// A round that settles a tie at the top. Everybody plays it, and the best placed of the leaders takes the cup.
    Decider,
    /// The leaders are the champions.
    Over,
}

/// A cup as a screen shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupTable {
    /// Everybody who has played or is there to play, the best first.
    pub rows: Vec<TableRow>,
    /// How far the cup has come.
    pub progress: CupProgress,
    /// See [`Cup::is_under_way`].
    pub is_under_way: bool,
    /// None once the cup is over.
    pub next: Option<NextMatch>,
}

/// One row of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableRow {
    /// From 1. Those who are level share a place.
    pub place: u8,
    /// Their name, bunny and so on: as they are now, or were when they last played. The bunny is always given.
    pub seat: SeatSetup,
    /// All their points.
    pub points: u32,
    /// How many of those are from the last match. None if they did not play it, or it was a deciding round.
    pub gained: Option<u32>,
    /// Their seat in the last match, if they played it.
    pub last_seat: Option<Seat>,
    /// Their seat in the next match, if they are there to play. Somebody who has left keeps their points.
    pub next_seat: Option<Seat>,
    /// Whether the last match was a deciding round, in which they could take the cup.
    pub was_contender: bool,
}

impl TableRow {
    /// Whether they are there to play.
    pub fn is_present(&self) -> bool {
        self.next_seat.is_some()
    }
}

impl<Id: Clone + Eq> Cup<Id> {
    /// The table, with a row also for each newcomer in `line_up`.
    pub fn table(&self, line_up: &LineUp<Id>) -> CupTable {
        let present = self.seats_of(line_up).into_iter().enumerate();
        let mut entries: Vec<_> = present.map(|(index, seat)| (Competitor::at(index, &line_up.people), seat)).collect();
        for finisher in self.results.iter().rev().flat_map(|result| &result.finishers) {
            if entries.iter().all(|(competitor, _)| *competitor != finisher.competitor) {
                entries.push((finisher.competitor.clone(), finisher.seat()));
            }
        }
        let merits: Vec<_> = entries.iter().map(|(competitor, _)| self.merit(competitor)).collect();
        let last_scored = self.results.last().filter(|_| self.deciders().is_empty());
        let contenders = self.deciders().split_last().map_or_else(Vec::new, |(_, earlier)| self.leaders_after(earlier));
        let places = places_by(&merits, Clone::clone);
        let row = |(index, (competitor, seat))| TableRow {
            place: places[index],
            seat,
            points: self.points(&competitor),
            gained: last_scored.and_then(|result| result.points(&competitor)),
            last_seat: self.results.last().and_then(|result| result.seat_of(&competitor)),
            next_seat: (index < line_up.seats.len()).then(|| Seat::new(index)),
            was_contender: contenders.contains(&&competitor),
        };
        let mut rows: Vec<_> = entries.into_iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| (row.place, row.seat.team));
        let next = (!self.is_over()).then(|| self.next_match(line_up));
        CupTable { rows, progress: self.progress(), is_under_way: self.is_under_way(), next }
    }

    /// Which match is on, or comes next.
    pub fn progress(&self) -> CupProgress {
        let of = self.options.matches.count();
        if self.results.len() < of {
            return CupProgress::Match { number: self.results.len() + 1, of };
        }
        let leaders = self.leaders_after(self.deciders());
        let have_all_left = |last: &MatchResult<Id>| leaders.iter().all(|leader| last.finisher(leader).is_none());
        let is_settled = self.are_one_side(&leaders)
            || self.deciders().len() >= MAX_DECIDERS
            || self.deciders().last().is_some_and(have_all_left);
        if is_settled { CupProgress::Over } else { CupProgress::Decider }
    }

    fn deciders(&self) -> &[MatchResult<Id>] {
        self.results.get(self.options.matches.count()..).unwrap_or_default()
    }

    fn points(&self, competitor: &Competitor<Id>) -> u32 {
        self.results.iter().take(self.options.matches.count()).filter_map(|result| result.points(competitor)).sum()
    }

    /// What orders the table: points, and then through how many deciding rounds `competitor` stayed in the lead.
    fn merit(&self, competitor: &Competitor<Id>) -> (u32, usize) {
        let has_led = |count: &usize| self.leaders_after(&self.deciders()[..*count]).contains(&competitor);
        (self.points(competitor), (1..=self.deciders().len()).filter(has_led).count())
    }

    /// Those with the most points, less those whom another of them beat in one of `deciders`.
    fn leaders_after(&self, deciders: &[MatchResult<Id>]) -> Vec<&Competitor<Id>> {
        let mut leaders = Vec::new();
        for finisher in self.results.iter().flat_map(|result| &result.finishers) {
            if !leaders.contains(&&finisher.competitor) {
                leaders.push(&finisher.competitor);
            }
        }
        let most = leaders.iter().map(|competitor| self.points(competitor)).max();
        leaders.retain(|competitor| Some(self.points(competitor)) == most);
        for decider in deciders {
            let place = |competitor| decider.finisher(competitor).map_or(u8::MAX, |finisher| finisher.place);
            let best = leaders.iter().map(|&competitor| place(competitor)).min();
            leaders.retain(|&competitor| Some(place(competitor)) == best);
        }
        leaders
    }

    /// Whether `competitors` are one bunny, or were team-mates when teams last counted. Team-mates share the cup.
    fn are_one_side(&self, competitors: &[&Competitor<Id>]) -> bool {
        let with_teams = self.results.iter().rfind(|result| result.drawn.arena.mode().traits().has_teams());
        let team = |competitor| with_teams?.finisher(competitor)?.team;
        competitors.windows(2).all(|pair| team(pair[0]).is_some() && team(pair[0]) == team(pair[1]))
    }
}
