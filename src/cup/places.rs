//! Who came where in one match, worked out from its confirmed log.

use std::cmp::Reverse;

use crate::replay::Journal;
use crate::sim::{Event, Goal, MAX_SEATS, Phase, Seat, Setup, State, apply};

/// What one seat did in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Performance {
    /// Rounds that its side won.
    pub wins: u32,
    /// How many bunnies of other sides its side outlasted, summed over the rounds.
    pub outlasted: u32,
    /// Enemies that its bombs finished.
    pub enemies: u32,
    /// Team-mates that it brought back.
    pub rescues: u32,
    /// Lives that it lost.
    pub falls: u32,
    /// Good items that it picked up.
    pub items: u32,
}

/// The places of a match. Each list is by seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// From 1. Seats that did equally well share a place, and the places after it are skipped, as in 1, 1, 3.
    pub places: Vec<u8>,
    /// What the places follow from.
    pub performances: Vec<Performance>,
}

impl Ranking {
    /// Plays `journal` again, since a state does not remember who went out when.
    pub fn of(journal: &Journal) -> Self {
        let performances = performances(journal);
        let places = match journal.setup().rules.goal {
            Goal::Last => places_by(&performances, |it| (it.wins, it.outlasted)),
            // Everybody wins or loses together, so the places go by what each did for the team.
            Goal::Clear => places_by(&performances, |it| (it.enemies, it.rescues, Reverse(it.falls), it.items)),
        };
        Self { places, performances }
    }

    /// What `seat` scores in a cup.
    pub fn points(&self, seat: Seat) -> u32 {
        points(self.places[seat.index()], self.places.iter().copied())
    }
}

/// A point for playing, and one for each bunny that came behind `place`.
pub(super) fn points(place: u8, all_places: impl Iterator<Item = u8>) -> u32 {
    1 + all_places.filter(|&other| other > place).count() as u32
}

/// The place of each of `entries`, the one with the highest `merit` first.
pub(super) fn places_by<T, Merit: Ord>(entries: &[T], merit: impl Fn(&T) -> Merit) -> Vec<u8> {
    entries.iter().map(|entry| 1 + entries.iter().filter(|other| merit(other) > merit(entry)).count() as u8).collect()
}

fn performances(journal: &Journal) -> Vec<Performance> {
    let setup = journal.setup();
    let mut state = Box::new(State::new(setup));
    let mut all = vec![Performance::default(); setup.seats.len()];
    // The last tick on which each seat was in the round. One that comes back from the rim is in it again.
    let mut last_alive = [0; MAX_SEATS];
    for &inputs in journal.inputs() {
        let was_running = state.phase.get() == Phase::Running;
        apply(&mut state, setup, inputs, &mut |event| count_event(&mut all, event));
        state.alive().iter().for_each(|seat| last_alive[seat.index()] = state.tick);
        if was_running && state.outcome().is_some() {
            count_outlasted(&mut all, setup, last_alive);
        }
    }
    all
}

fn count_event(all: &mut [Performance], event: Event) {
    match event {
        Event::RoundDecided { winners } => winners.iter().for_each(|seat| all[seat.index()].wins += 1),
        Event::EnemyDown { by, .. } => by.iter().for_each(|seat| all[seat.index()].enemies += 1),
        Event::Rescued { by, .. } => all[by.index()].rescues += 1,
        Event::Hit { player, .. } => all[player.index()].falls += 1,
        Event::ItemTaken { player, item, .. } if !item.is_harmful() => all[player.index()].items += 1,
        _ => {}
    }
}

/// A side lasts as long as its last bunny.
fn count_outlasted(all: &mut [Performance], setup: &Setup, last_alive: [u32; MAX_SEATS]) {
    let lasted = |seat| setup.side(seat).iter().map(|mate| last_alive[mate.index()]).max();
    for seat in setup.all_seats().iter() {
        all[seat.index()].outlasted += setup.all_seats().iter().filter(|&it| lasted(it) < lasted(seat)).count() as u32;
    }
}
