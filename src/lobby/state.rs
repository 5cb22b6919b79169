//! What a room will play next, and with whom. The host writes it, and everyone holds a copy.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::sim::{MAX_SEATS, MatchOptions, Seat, SeatSetup, Seats, Setup, clean_name};
use crate::transport::Machine;

/// More than any room holds.
const MAX_MACHINES: usize = 32;
const MAX_RULE_CHANGES: usize = 256;

/// What a machine says of itself, on connecting and whenever it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// The names of its couch players. A spectator has none.
    pub players: Vec<String>,
    /// The number of the last fixture that it has, or 0.
    pub fixture: u32,
    /// For the match after that.
    pub is_ready: bool,
    pub hears: Vec<Machine>,
}

impl Presence {
    pub(crate) fn is_sound(&self) -> bool {
        self.players.len() <= MAX_SEATS
            && self.players.iter().all(|it| is_clean(it))
            && self.hears.len() <= MAX_MACHINES
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub machine: Machine,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyState {
    /// Who opened the room. It is the host whenever it is there.
    pub founder: Machine,
    pub host: Machine,
    /// Rises with each new host.
    pub term: u32,
    /// Rises with each change.
    pub revision: u32,
    /// Its seats are the bots.
    pub options: MatchOptions,
    /// In seat order.
    pub people: Vec<Person>,
    /// By seat, people first.
    pub teams: [Option<u8>; MAX_SEATS],
    /// Machines for whose players there was no room.
    pub turned_away: Vec<Machine>,
}

impl LobbyState {
    pub fn new(host: Machine, options: MatchOptions, teams: [Option<u8>; MAX_SEATS]) -> Self {
        Self { founder: host, host, term: 0, revision: 0, options, people: vec![], teams, turned_away: vec![] }
    }

    /// Of two copies, that with the higher version holds. A host that was started again may reuse a revision.
    pub fn version(&self) -> impl Ord + use<> {
        (self.term, self.host, self.revision, serde_json::to_string(self).ok())
    }

    pub fn has(&self, machine: Machine) -> bool {
        self.people.iter().any(|person| person.machine == machine)
    }

    /// Whether `machine` has a say, which a spectator has not.
    pub fn trusts(&self, machine: Machine) -> bool {
        [self.founder, self.host].contains(&machine) || self.has(machine)
    }

    /// The people, less those who have gone and with the newcomers that the mode has room for; and the machines
    /// that it has no room for.
    pub fn admission(&self, present: &[(Machine, &Presence)]) -> (Vec<Person>, Vec<Machine>) {
        let count = |machine| self.people.iter().filter(|person| person.machine == machine).count();
        let has_stayed = |machine| present.iter().any(|&(it, hello)| it == machine && hello.players.len() == count(it));
        let mut people: Vec<_> = self.people.iter().filter(|person| has_stayed(person.machine)).cloned().collect();
        let mut turned_away = Vec::new();
        for &(machine, Presence { players, .. }) in present.iter().filter(|(machine, _)| !has_stayed(*machine)) {
            if players.is_empty() || people.len() + players.len() <= *self.options.mode.seats().end() {
                people.extend(players.iter().map(|name| Person { machine, name: name.clone() }));
            } else {
                turned_away.push(machine);
            }
        }
        (people, turned_away)
    }

    /// The people, and then as many of the bots as there is room for.
    pub fn seats(&self) -> Vec<SeatSetup> {
        let room = self.options.mode.seats().end().saturating_sub(self.people.len());
        let people = self.people.iter().map(|person| SeatSetup::human(&person.name));
        let seats = people.chain(self.options.seats.iter().take(room).cloned());
        seats.zip(self.teams).map(|(seat, team)| SeatSetup { team, ..seat }).collect()
    }

    /// The match as it would start now, or a sentence on why it cannot.
    pub fn fixture(&self, number: u32) -> Result<MatchStart, String> {
        if self.people.is_empty() {
            return Err("nobody has taken a seat".into());
        }
        let setup =
            MatchOptions { seats: self.seats(), ..self.options.clone() }.build().map_err(|error| error.to_string())?;
        let id = xxh3_64_with_seed(&number.to_le_bytes(), self.host.0) as u32;
        Ok(MatchStart { number, id, setup, owners: self.people.iter().map(|person| person.machine).collect() })
    }

    pub(crate) fn is_sound(&self) -> bool {
        let MatchOptions { seats, rules, .. } = &self.options;
        let mut names = self.people.iter().map(|it| &it.name).chain(seats.iter().map(|it| &it.name));
        self.people.len().max(seats.len()) <= MAX_SEATS
            && rules.len() <= MAX_RULE_CHANGES
            && self.turned_away.len() <= MAX_MACHINES
            && rules.iter().all(|rule| crate::sim::Rules::NAMES.contains(&rule.name.as_str()))
            && names.all(|name| is_clean(name))
    }
}

/// A match that a room has started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchStart {
    /// From 1.
    pub number: u32,
    /// Tells it from a match of the same number that another host started, while the room was split.
    pub id: u32,
    pub setup: Setup,
    /// The machine of each person's seat. The bots' seats come after.
    pub owners: Vec<Machine>,
}

impl MatchStart {
    /// The machines that have seats, in seat order.
    pub fn roster(&self) -> Vec<Machine> {
        let firsts = self.owners.iter().enumerate().filter(|&(seat, it)| !self.owners[..seat].contains(it));
        firsts.map(|(_, &machine)| machine).collect()
    }

    pub fn seats_of(&self, machine: Machine) -> Seats {
        (0..self.owners.len()).filter(|&seat| self.owners[seat] == machine).map(Seat::new).collect()
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.setup.validate().is_ok() && (1..=self.setup.seats.len()).contains(&self.owners.len())
    }
}

fn is_clean(name: &str) -> bool {
    name == clean_name(name)
}
