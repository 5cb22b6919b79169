//! One machine's part in the lobby: keeping everyone's copy the same, hosting it when need be, and starting matches.

use std::time::Duration;

use super::{LobbyState, MatchStart, Presence};
use crate::netplay::{Message, Remotes};
use crate::sim::{Level, MAX_SEATS, MatchOptions, clean_name};
use crate::transport::{Channel, Machine};

/// How long a match waits for its players to connect to each other. Bots cover for those who have not.
const MESH_PATIENCE: Duration = Duration::from_secs(5);
/// A machine that comes into a running room connects to all before it may host, or it would unseat those it has not met.
const SETTLING: Duration = Duration::from_secs(2);

/// What the machine that opens a room asks for.
#[derive(Clone, Debug, Default)]
pub struct RoomOptions {
    /// Its seats are the bots.
    pub options: MatchOptions,
    /// By seat, people first.
    pub teams: [Option<u8>; MAX_SEATS],
    /// The first match starts once so many machines are in, ready or not.
    pub start_at: Option<usize>,
}

/// The lobby, for showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyView {
    pub is_host: bool,
    /// Its seats are the bots that were asked for.
    pub options: MatchOptions,
    pub seats: Vec<LobbySeat>,
    pub spectators: usize,
    /// Why the match could not start even if everyone were ready.
    pub obstacle: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbySeat {
    pub name: String,
    pub bot: Option<Level>,
    pub team: Option<u8>,
    /// The round trip from this machine.
    pub ping_ms: Option<u32>,
    pub ready: bool,
    pub is_local: bool,
}

pub struct Lobby {
    me: Machine,
    presence: Presence,
    /// What the others were last told.
    greeted: Presence,
    lobby: Option<LobbyState>,
    /// Set when a lobby first comes from another machine.
    settled_at: Option<Duration>,
    start_at: Option<usize>,
    all_ready_since: Option<Duration>,
}

impl Lobby {
    pub fn new(me: Machine, players: &[String], charter: Option<RoomOptions>) -> Self {
        let players = players.iter().map(|name| clean_name(name)).collect();
        Self {
            me,
            presence: Presence { players, ..Presence::default() },
            greeted: Presence::default(),
            start_at: charter.as_ref().and_then(|charter| charter.start_at),
            lobby: charter.map(|charter| LobbyState::new(me, charter.options, charter.teams)),
            settled_at: None,
            all_ready_since: None,
        }
    }

    pub fn lobby(&self) -> Option<&LobbyState> {
        self.lobby.as_ref()
    }

    pub fn set_ready(&mut self, is_ready: bool) {
        self.presence.is_ready = is_ready;
    }

    /// Notes that this machine has gone into a match.
    pub fn enter(&mut self, fixture: &MatchStart) {
        (self.presence.fixture, self.presence.is_ready) = (fixture.number, false);
    }

    /// Changes the lobby, if this machine is its host.
    pub fn edit(&mut self, remotes: &mut Remotes, change: impl FnOnce(&mut LobbyState)) {
        let Some(lobby) = self.lobby.as_ref().filter(|lobby| lobby.host == self.me) else { return };
        let mut changed = lobby.clone();
        change(&mut changed);
        if changed != *lobby {
            self.publish(LobbyState { revision: lobby.revision.saturating_add(1), ..changed }, remotes);
        }
    }

    pub fn welcome(&self, machine: Machine, remotes: &mut Remotes) {
        self.send_lobby(machine, remotes);
        remotes.send(machine, Channel::Reliable, &Message::Presence(self.presence.clone()));
    }

    pub fn receive_lobby(&mut self, from: Machine, theirs: LobbyState, remotes: &mut Remotes) {
        match &self.lobby {
            Some(ours) if theirs.version() < ours.version() => self.send_lobby(from, remotes),
            Some(ours) if theirs.version() == ours.version() || !ours.trusts(from) => {}
            _ => {
                self.settled_at.get_or_insert(remotes.now() + SETTLING);
                self.publish(theirs, remotes);
            }
        }
    }

    /// Returns a match to start, if this machine is the host and the time has come.
    pub fn update(&mut self, remotes: &mut Remotes) -> Option<MatchStart> {
        self.presence.hears.clear();
        self.presence.hears.extend(remotes.present().map(|(machine, _)| machine));
        if self.presence != self.greeted {
            self.greeted = self.presence.clone();
            remotes.broadcast(&Message::Presence(self.presence.clone()));
        }
        let lobby = self.lobby.as_ref().filter(|_| self.settled_at.is_none_or(|time| remotes.now() >= time))?;
        let present = self.everyone(remotes);
        if lobby.host != self.me && (lobby.founder == self.me || self.is_heir(lobby, &present)) {
            self.publish(LobbyState { host: self.me, term: lobby.term.saturating_add(1), ..lobby.clone() }, remotes);
        } else if lobby.host == self.me {
            let (people, turned_away) = lobby.admission(&present);
            if people != lobby.people || turned_away != lobby.turned_away {
                self.edit(remotes, |lobby| (lobby.people, lobby.turned_away) = (people, turned_away));
            }
            return self.start_when_ready(remotes);
        }
        None
    }

    pub fn view(&self, remotes: &Remotes) -> Option<LobbyView> {
        let (lobby, present) = (self.lobby.as_ref()?, self.everyone(remotes));
        let seats = lobby.seats().into_iter().enumerate().map(|(index, seat)| {
            let machine = lobby.people.get(index).map(|person| person.machine);
            LobbySeat {
                name: seat.name,
                bot: seat.bot,
                team: seat.team,
                ping_ms: machine.and_then(|machine| remotes.round_trip(machine)).map(|time| time.as_millis() as u32),
                ready: machine.is_none_or(|machine| self.is_ready(machine, &present)),
                is_local: machine == Some(self.me),
            }
        });
        Some(LobbyView {
            is_host: lobby.host == self.me,
            options: lobby.options.clone(),
            seats: seats.collect(),
            spectators: present.iter().filter(|(_, presence)| presence.players.is_empty()).count(),
            obstacle: lobby.fixture(0).err(),
        })
    }

    fn everyone<'a>(&'a self, remotes: &'a Remotes) -> Vec<(Machine, &'a Presence)> {
        [(self.me, &self.presence)].into_iter().chain(remotes.present()).collect()
    }

    /// Whether nobody hears the host any more, and this machine has the first seat of those who are left.
    fn is_heir(&self, lobby: &LobbyState, present: &[(Machine, &Presence)]) -> bool {
        let is_host_heard = present.iter().any(|(_, presence)| presence.hears.contains(&lobby.host));
        let mut left = lobby.people.iter().filter(|person| present.iter().any(|(it, _)| *it == person.machine));
        !is_host_heard && left.next().is_some_and(|person| person.machine == self.me)
    }

    fn is_ready(&self, machine: Machine, present: &[(Machine, &Presence)]) -> bool {
        present.iter().any(|&(it, theirs)| it == machine && theirs.is_ready && theirs.fixture == self.presence.fixture)
    }

    fn start_when_ready(&mut self, remotes: &Remotes) -> Option<MatchStart> {
        let (lobby, present) = (self.lobby.as_ref()?, self.everyone(remotes));
        let players: Vec<_> = present.iter().filter(|(it, _)| *it == self.me || lobby.has(*it)).collect();
        let is_due = match self.start_at.filter(|_| self.presence.fixture == 0) {
            Some(count) => players.len() >= count && players.iter().all(|(_, presence)| presence.fixture == 0),
            None => lobby.people.iter().all(|person| self.is_ready(person.machine, &present)),
        };
        let hears_all =
            |(it, theirs): &&(_, &Presence)| players.iter().all(|(to, _)| to == it || theirs.hears.contains(to));
        let is_meshed = is_due && players.iter().all(hears_all);
        self.all_ready_since = is_due.then(|| self.all_ready_since.unwrap_or(remotes.now()));
        let can_start = is_meshed || remotes.now() >= self.all_ready_since? + MESH_PATIENCE;
        can_start.then(|| lobby.fixture(self.presence.fixture.saturating_add(1)).ok()).flatten()
    }

    /// Everyone passes a new lobby on, so that it reaches those who have no link to the host.
    fn publish(&mut self, lobby: LobbyState, remotes: &mut Remotes) {
        remotes.broadcast(&Message::Lobby(lobby.clone().into()));
        self.lobby = Some(lobby);
    }

    fn send_lobby(&self, to: Machine, remotes: &mut Remotes) {
        self.lobby.iter().for_each(|lobby| remotes.send(to, Channel::Reliable, &Message::Lobby(lobby.clone().into())));
    }
}
