//! Who starts where. The step calls this for each round, so it allocates nothing, and a change needs a new
//! [`Version`](super::Version).

use super::seed::Topic;
use super::{Dice, MAX_SEATS, Seat, Seats, Setup, Sides};
use crate::arena::{Cell, Mask, Terrain, byte_enum};

/// Every choice among this many spawns is compared. Of a map with more, only a well-spread sample is.
const MAX_CANDIDATES: usize = 12;
/// Swaps can get stuck short of the best deal for teams, so the best of this many is taken.
const DEALS: usize = 6;
/// How far from a spawn a seat may start that has none of its own. With no free cell that near, it shares the spawn.
const NEARBY_STEPS: u32 = 3;

byte_enum! {
    /// Who starts where.
    #[derive(Default)]
    pub enum Spawns {
        /// Seats take the spawns in reading order.
        #[default]
        Fixed = "fixed",
        /// Rivals start as far apart as the map allows, and team-mates near each other. Each round has a new deal.
        Fair = "fair",
    }
}

/// A cell for each seat.
type Starts = [Cell; MAX_SEATS];

impl Setup {
    /// Where each seat starts `round`, which is played on `map`. A valid setup has enough spawns.
    pub(super) fn starts_on(&self, map: &Terrain, round: u32) -> Starts {
        let traits = self.mode.traits();
        let chosen = |seat: Seat| self.seats[seat.index()].at.filter(|_| traits.stage_of(round) == 0);
        let unplaced: Seats = self.all_seats().iter().filter(|&seat| chosen(seat).is_none()).collect();
        let mut starts = match (self.rules.spawns, traits.sides) {
            _ if traits.has_own_arenas => [map.spawns().iter().next().unwrap_or_default(); MAX_SEATS],
            // A stage's first spawns are together already, and its enemies are placed to suit them.
            (Spawns::Fixed, _) | (Spawns::Fair, Sides::Together) => in_reading_order(map, self.seats.len()),
            (Spawns::Fair, Sides::Teams | Sides::Alone) => {
                let free = *map.spawns() - self.all_seats().iter().filter_map(chosen).collect();
                // Seats with a cell of their own may stand on spawns that the others cannot do without.
                let free = if free.len() as usize >= unplaced.len() { free } else { *map.spawns() };
                self.deal(free, unplaced, self.round_dice(round, Topic::Spawns))
            }
        };
        for seat in self.all_seats().iter() {
            starts[seat.index()] = chosen(seat).unwrap_or(starts[seat.index()]);
        }
        starts
    }

    /// Deals the most scattered of `spawns` to `seats` at random, but with team-mates as near each other as it can.
    fn deal(&self, spawns: Mask, seats: Seats, mut dice: Dice) -> Starts {
        let in_use = most_scattered(spawns, seats.len(), &mut dice);
        let deals = (0..DEALS).map(|_| {
            let (mut starts, mut left) = (Starts::default(), in_use);
            for seat in seats.iter() {
                starts[seat.index()] = dice.pick(left.iter()).unwrap_or_default();
                left.remove(starts[seat.index()]);
            }
            self.gather_teams(starts, seats)
        });
        deals.min_by_key(|&(_, spread)| spread).map(|(starts, _)| starts).unwrap_or_default()
    }

    /// Swaps the starts of two of `seats` for as long as that brings team-mates nearer. Also gives what is left of
    /// the spread, which is the sum of the distances between team-mates.
    fn gather_teams(&self, mut starts: Starts, seats: Seats) -> (Starts, u16) {
        let pairs = || seats.iter().flat_map(|a| seats.iter().filter(move |&b| a < b).map(move |b| (a, b)));
        let are_mates = |&(a, b): &(Seat, Seat)| self.team(a).is_some() && self.team(a) == self.team(b);
        let spread = |starts: &Starts| -> u16 {
            pairs().filter(are_mates).map(|(a, b)| starts[a.index()].distance(starts[b.index()])).sum()
        };
        loop {
            let (before, mut swaps) = (spread(&starts), pairs().map(|(a, b)| swapped(starts, a, b)));
            match swaps.find(|swap| before > 0 && spread(swap) < before) {
                Some(better) => starts = better,
                None => return (starts, before),
            }
        }
    }
}

fn swapped(mut starts: Starts, a: Seat, b: Seat) -> Starts {
    starts.swap(a.index(), b.index());
    starts
}

/// The spawns in reading order. When they run out, each further seat starts on a free cell near one of them.
pub(super) fn in_reading_order(map: &Terrain, seats: usize) -> Starts {
    let (mut starts, mut taken) = (Starts::default(), *map.spawns());
    let spawns = map.spawns().iter().cycle().take(seats);
    for (index, (start, spawn)) in starts.iter_mut().zip(spawns).enumerate() {
        *start = spawn;
        if index >= map.spawns().len() as usize {
            let nearby = Mask::from(spawn).spread(map.walkable(), NEARBY_STEPS) - taken;
            *start = nearby.iter().min_by_key(|cell| cell.distance(spawn)).unwrap_or(spawn);
            taken.insert(*start);
        }
    }
    starts
}

/// The `count` of `spawns` whose nearest two are furthest apart, and then whose distances add up to most.
/// The dice choose among equals.
fn most_scattered(spawns: Mask, count: usize, dice: &mut Dice) -> Mask {
    let (sample, sampled) = sample_of(spawns, dice);
    // A choice has a bit for each place in the sample.
    let cells_of = |choice: u32| (0..sampled).filter(move |place| choice >> place & 1 == 1).map(|place| sample[place]);
    let scatter = |choice: u32| {
        let pairs =
            cells_of(choice).enumerate().flat_map(|(n, a)| cells_of(choice).take(n).map(move |b| a.distance(b)));
        pairs.fold((u16::MAX, 0), |(least, sum), distance| (least.min(distance), sum + distance))
    };
    let choices = (0..1u32 << sampled).filter(|choice| choice.count_ones() as usize == count);
    let best = choices.max_by_key(|&choice| (scatter(choice), dice.below(u32::MAX)));
    cells_of(best.unwrap_or(u32::MAX)).collect()
}

/// Up to [`MAX_CANDIDATES`] of `spawns`, and how many. Each is the one furthest from those before it.
fn sample_of(mut spawns: Mask, dice: &mut Dice) -> ([Cell; MAX_CANDIDATES], usize) {
    let (mut sample, count) = ([Cell::default(); MAX_CANDIDATES], MAX_CANDIDATES.min(spawns.len() as usize));
    // The first is the furthest from a random one, and so at an end of the map.
    let anywhere = dice.pick(spawns.iter()).unwrap_or_default();
    for place in 0..count {
        let nearest = |cell: &Cell| sample[..place].iter().map(|other| other.distance(*cell)).min();
        let furthest = spawns.iter().max_by_key(|cell| nearest(cell).unwrap_or(anywhere.distance(*cell)));
        sample[place] = furthest.unwrap_or_default();
        spawns.remove(sample[place]);
    }
    (sample, count)
}
