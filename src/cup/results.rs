//! What a cup keeps of a match that has been played.

use serde::{Deserialize, Serialize};

use super::line_up::Competitor;
use super::{CupMatch, Ranking, places};
use crate::replay::Journal;
use crate::sim::{Breed, MAX_SEATS, Seat, SeatSetup, clean_name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MatchResult<Id> {
    pub drawn: CupMatch,
    pub finishers: Vec<Finisher<Id>>,
}

/// Somebody who played, with enough about them for the table to show after they have left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Finisher<Id> {
    pub competitor: Competitor<Id>,
    pub name: String,
    pub bunny: Breed,
    pub team: Option<u8>,
    pub place: u8,
}

impl<Id: Clone + Eq> MatchResult<Id> {
    pub fn new(drawn: CupMatch, people: &[Id], journal: &Journal) -> Self {
        let (setup, ranking) = (journal.setup(), Ranking::of(journal));
        let finisher = |seat: Seat| Finisher {
            competitor: Competitor::at(seat.index(), people),
            name: clean_name(&setup.seats[seat.index()].name),
            bunny: setup.breed(seat),
            team: setup.team(seat),
            place: ranking.places[seat.index()],
        };
        Self { drawn, finishers: setup.all_seats().iter().map(finisher).collect() }
    }

    /// None if `competitor` did not play.
    pub fn seat_of(&self, competitor: &Competitor<Id>) -> Option<Seat> {
        self.finishers.iter().position(|finisher| finisher.competitor == *competitor).map(Seat::new)
    }

    /// None if `competitor` did not play.
    pub fn finisher(&self, competitor: &Competitor<Id>) -> Option<&Finisher<Id>> {
        self.seat_of(competitor).map(|seat| &self.finishers[seat.index()])
    }

    /// None if `competitor` did not play.
    pub fn points(&self, competitor: &Competitor<Id>) -> Option<u32> {
        Some(places::points(self.finisher(competitor)?.place, self.finishers.iter().map(|other| other.place)))
    }

    pub fn is_valid(&self) -> bool {
        (1..=MAX_SEATS).contains(&self.finishers.len())
            && self.finishers.iter().all(|it| it.name == clean_name(&it.name))
    }
}

impl<Id> Finisher<Id> {
    pub fn seat(&self) -> SeatSetup {
        SeatSetup { bunny: Some(self.bunny), team: self.team, ..SeatSetup::human(&self.name) }
    }
}
