//! Who is there to play. It may change between any two matches.

use serde::{Deserialize, Serialize};

use crate::sim::{Breed, Seat, SeatSetup, Setup};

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

/// `seats`, which have the people first, each with its bunny named. `played_as` tells a bot's last bunny, by its number.
///
/// A bot keeps that bunny unless a person has it now. It then gets the one that its seat names, or else the last that is
/// free, since newcomers are offered the first.
pub fn with_bunnies(seats: &[SeatSetup], played_as: impl Fn(usize) -> Option<Breed>) -> Vec<SeatSetup> {
    let (people, bots) = seats.split_at(seats.iter().take_while(|seat| seat.bot.is_none()).count());
    let of_person = |index| Some(Breed::of(Seat::new(index), people.iter().map(|seat| seat.bunny)));
    let mut bunnies: Vec<_> = (0..people.len()).map(of_person).chain(bots.iter().map(|_| None)).collect();
    // Every bot has its first wish before any has its second, so one that is displaced displaces no other.
    let wishes: [&dyn Fn(usize, Breed) -> bool; 3] =
        [&|bot, bunny| played_as(bot) == Some(bunny), &|bot, bunny| bots[bot].bunny == Some(bunny), &|bot, _| {
            played_as(bot).is_some()
        }];
    for wish in wishes {
        for (bot, index) in (people.len()..seats.len()).enumerate() {
            let granted = Breed::ALL.into_iter().rfind(|&bunny| wish(bot, bunny) && !bunnies.contains(&Some(bunny)));
            bunnies[index] = bunnies[index].or(granted);
        }
    }
    let bunny_of = |index| Some(Breed::of(Seat::new(index), bunnies.iter().copied()));
    seats.iter().enumerate().map(|(index, seat)| SeatSetup { bunny: bunny_of(index), ..seat.clone() }).collect()
}

/// The bunny of each bot of a match.
pub fn bunnies_of_bots(setup: &Setup) -> Vec<Breed> {
    let bots = setup.all_seats().iter().filter(|seat| setup.seats[seat.index()].bot.is_some());
    bots.map(|seat| setup.breed(seat)).collect()
}
