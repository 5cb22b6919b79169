//! Who is there to play. It may change between any two matches.

use serde::{Deserialize, Serialize};

use crate::sim::{Breed, Seat, SeatSetup};

/// The people and the bots who would play now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineUp<Id> {
    /// Who has each of the first seats.
    pub people: Vec<Id>,
    /// The people's seats, and then the bots'.
    pub seats: Vec<SeatSetup>,
}

/// Whom points belong to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Competitor<Id> {
    Person(Id),
    /// Bots count from 0 among themselves, so they stay who they are when people come and go.
    Bot(usize),
}

impl<Id: Clone> Competitor<Id> {
    /// Whoever has the seat at `index`, if `people` have the first ones.
    pub fn at(index: usize, people: &[Id]) -> Self {
        people.get(index).cloned().map_or_else(|| Self::Bot(index - people.len()), Self::Person)
    }
}

impl<Id: Clone> LineUp<Id> {
    /// The seats, each with its bunny named. A bot gets the one that it `played_as`, unless somebody else has that now.
    pub(super) fn seats_with_bunnies(&self, played_as: impl Fn(&Competitor<Id>) -> Option<Breed>) -> Vec<SeatSetup> {
        let bunny_of = |index, seats: &[SeatSetup]| Breed::of(Seat::new(index), seats.iter().map(|seat| seat.bunny));
        let mut seats = self.seats.clone();
        for index in 0..seats.len() {
            let is_free = |bunny: &Breed| seats.iter().all(|seat| seat.bunny != Some(*bunny));
            seats[index].bunny = match Competitor::at(index, &self.people) {
                Competitor::Person(_) => Some(bunny_of(index, &self.seats)),
                bot => played_as(&bot).filter(is_free).or(seats[index].bunny),
            };
        }
        let named =
            |(index, seat): (usize, &SeatSetup)| SeatSetup { bunny: Some(bunny_of(index, &seats)), ..seat.clone() };
        seats.iter().enumerate().map(named).collect()
    }
}
