//! What a room will play next, and with whom. The host writes it, and every machine holds a copy.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{MatchStart, Person, PersonId, PlayerProfile, Presence, StartObstacle};
use crate::cup::{Cup, CupOptions, LineUp, bunnies_of_bots, with_bunnies};
use crate::sim::{Breed, MAX_SEATS, MatchOptions, Seat};
use crate::transport::Machine;

/// How many people who have left are remembered. Past this, those who left first are forgotten.
pub(super) const MAX_ABSENT: usize = 32;

/// What the machine that opens a room asks for.
#[derive(Clone, Debug, Default)]
pub struct RoomOptions {
    /// The match to play. Its `seats` list only the bots.
    pub options: MatchOptions,
    /// A cup to play instead, with the seed, the rules and the bots of `options`.
    pub cup: Option<CupOptions>,
    /// Teams to hand out, as `--teams` gives them. Each person who comes takes the first free entry and keeps it, and
    /// the bots have the entries that are left.
    pub teams: [Option<u8>; MAX_SEATS],
    /// The first match starts once this many machines are in, ready or not.
    pub start_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyState {
    /// The machine that opened the room. It is the host whenever it is there.
    pub founder: Machine,
    pub host: Machine,
    /// Rises each time that the host changes.
    pub term: u32,
    /// Rises with each edit.
    pub revision: u32,
    /// The match to play. Its `seats` list only the bots; the people are in `people`.
    pub options: MatchOptions,
    /// See [`RoomOptions::cup`]. The table is not kept here; see [`Lobby::cup`](super::Lobby::cup).
    pub cup: Option<CupOptions>,
    /// The matches up to this number belong to cups that have been abandoned or replaced.
    pub cup_cleared_at: u32,
    /// See [`RoomOptions::teams`].
    pub teams: [Option<u8>; MAX_SEATS],
    /// In seat order.
    pub people: Vec<Person>,
    /// People who have left, in order of leaving. They have their team and bunny again if they come back.
    pub absent: Vec<Person>,
    /// Machines whose players did not fit in.
    pub turned_away: Vec<Machine>,
}

impl LobbyState {
    pub(super) fn new(host: Machine, RoomOptions { options, cup, teams, .. }: RoomOptions) -> Self {
        let (cup_cleared_at, people, absent, turned_away) = Default::default();
        Self {
            founder: host,
            host,
            term: 0,
            revision: 0,
            options,
            cup,
            cup_cleared_at,
            teams,
            people,
            absent,
            turned_away,
        }
    }

    /// Orders copies of the state, so that all machines keep the same one: that with the highest version.
    ///
    /// A restarted host may use a revision number twice, so the contents break a tie.
    pub(super) fn version(&self) -> impl Ord + use<> {
        (self.term, self.host, self.revision, serde_json::to_string(self).ok())
    }

    /// Whether `machine` has people in the seats.
    pub(super) fn is_seated(&self, machine: Machine) -> bool {
        self.people.iter().any(|person| person.id.machine == machine)
    }

    /// Whether a lobby state or a match start from `machine` is accepted. A spectator is trusted only if it hosts or
    /// founded the room.
    pub(super) fn trusts(&self, machine: Machine) -> bool {
        [self.founder, self.host].contains(&machine) || self.is_seated(machine)
    }

    /// Unseats the people who are not `present`, follows the choices of those who are, and seats newcomers while the mode
    /// has room for them.
    ///
    /// The players of a machine that comes are seated together or not at all. One who joins a seated machine later waits
    /// alone for a free seat.
    pub(super) fn admit(&mut self, present: &[(Machine, &Presence)]) {
        let profile_of = |id: PersonId| {
            let (_, presence) = present.iter().find(|&&(machine, _)| machine == id.machine)?;
            presence.players.iter().find(|profile| profile.id == id.player)
        };
        self.absent.extend(self.people.extract_if(.., |person| profile_of(person.id).is_none()));

        self.turned_away.clear();
        for &(machine, Presence { players, .. }) in present {
            if !self.is_seated(machine) && players.len() > self.capacity().saturating_sub(self.people.len()) {
                self.turned_away.push(machine);
                continue;
            }
            for profile in players {
                let id = PersonId { machine, player: profile.id };
                match self.people.iter().position(|person| person.id == id) {
                    Some(index) => self.follow(index, profile),
                    None if self.people.len() < self.capacity() => self.seat(id, profile),
                    None => {}
                }
            }
        }
        self.absent.drain(..self.absent.len().saturating_sub(MAX_ABSENT));
    }

    /// Moves whoever has `seat` to `team`. It stays with that person or bot from then on.
    pub fn set_team(&mut self, seat: Seat, team: Option<u8>) {
        let Some(bot) = seat.index().checked_sub(self.people.len()) else {
            self.people[seat.index()].team = team;
            return;
        };
        if let (Some(setup), Some(slot)) = (self.options.seats.get_mut(bot), free_team_slots(&self.people).nth(bot)) {
            // A bot with no team falls back on its entry in `teams`, so that has to change too.
            (setup.team, self.teams[slot]) = (team, team);
        }
    }

    /// The match as it would be played now: the people, and then as many of the bots as there is room for. Those
    /// keep the bunnies that they had in the `latest` match, if they can.
    pub(super) fn seated(&self, latest: Option<&MatchStart>) -> MatchOptions {
        let mut bots = self.options.clone();
        bots.seats.truncate(self.capacity().saturating_sub(self.people.len()));
        bots.seats.iter_mut().for_each(|bot| _ = bot.bunny.take_if(|&mut bunny| has_bunny(&self.people, bunny)));
        let bot_teams = free_team_slots(&self.people).map(|slot| self.teams[slot]);
        let teams: Vec<_> = self.people.iter().map(|person| person.team).chain(bot_teams).collect();
        let mut options = bots.seated(self.people.iter().map(Person::seat), &teams);
        if let Some(played) = latest.map(|start| bunnies_of_bots(&start.setup)) {
            options.seats = with_bunnies(&options.seats, |bot| played.get(bot).copied());
        }
        options
    }

    /// Who would play now, with their teams even if a cup's next match has none.
    pub(super) fn line_up(&self, latest: Option<&MatchStart>) -> LineUp<PersonId> {
        LineUp { people: self.people.iter().map(|person| person.id).collect(), seats: self.seated(latest).seats }
    }

    /// The room's match of this `number`, as it would start now. If there is a `cup`, that draws it.
    pub(super) fn match_start(
        &self,
        number: u32,
        latest: Option<&MatchStart>,
        mut cup: Option<Cup<PersonId>>,
    ) -> Result<MatchStart, StartObstacle> {
        let line_up = self.line_up(latest);
        let setup = match &mut cup {
            _ if self.people.is_empty() => return Err(StartObstacle::NobodySeated),
            Some(_) if line_up.seats.len() == 1 => return Err(StartObstacle::AloneInCup),
            Some(cup) => cup.begin_match(&line_up),
            None => self.seated(latest).build(),
        };
        let id = xxh3_64_with_seed(&number.to_le_bytes(), self.host.0) as u32;
        Ok(MatchStart { number, id, setup: setup.map_err(StartObstacle::Setup)?, people: line_up.people, cup })
    }

    fn capacity(&self) -> usize {
        *self.options.mode.traits().seats.end()
    }

    /// Gives a newcomer the next seat. Somebody who was here before has their team back, and their bunny if it is free.
    fn seat(&mut self, id: PersonId, profile: &PlayerProfile) {
        let before = self.absent.extract_if(.., |person| person.id == id).last();
        let wanted = profile.bunny.into_iter().chain(before.as_ref().map(|person| person.bunny));
        // The bunnies of those who have left are handed out last, in case they come back.
        let unclaimed = Breed::ALL.into_iter().filter(|&bunny| !has_bunny(&self.absent, bunny));
        let bunny = wanted.chain(unclaimed).chain(Breed::ALL).find(|&bunny| !has_bunny(&self.people, bunny));
        let (Some(bunny), Some(team_slot)) = (bunny, free_team_slots(&self.people).next()) else {
            unreachable!("there is a bunny and a slot for each seat");
        };
        let team = before.map_or(self.teams[team_slot], |person| person.team);
        let PlayerProfile { name, bunny: wish, help, .. } = profile.clone();
        self.people.push(Person { id, name, bunny, wish, help, team, team_slot });
    }

    /// Gives the person at `index` what they have chosen since, but no bunny that somebody has.
    fn follow(&mut self, index: usize, profile: &PlayerProfile) {
        let new_bunny = profile.bunny.filter(|&it| Some(it) != self.people[index].wish && !has_bunny(&self.people, it));
        let person = &mut self.people[index];
        person.name.clone_from(&profile.name);
        (person.bunny, person.wish, person.help) = (new_bunny.unwrap_or(person.bunny), profile.bunny, profile.help);
    }
}

fn has_bunny(people: &[Person], bunny: Breed) -> bool {
    people.iter().any(|person| person.bunny == bunny)
}

/// The entries of [`LobbyState::teams`] that none of `people` has taken.
fn free_team_slots(people: &[Person]) -> impl Iterator<Item = usize> {
    (0..MAX_SEATS).filter(|&slot| people.iter().all(|person| person.team_slot != slot))
}
