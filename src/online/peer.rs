//! One machine in a room: time and packets in, packets out.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::lobby::{Lobby, LobbyState, LobbyView, MatchStart, RoomOptions};
use crate::netplay::{Message, OnlineMatch, PeerStatistics, Remotes};
use crate::storage::Record;
use crate::transport::{Channel, Incoming, Machine, Outgoing};

#[derive(Clone, Debug, Default)]
pub struct PeerOptions {
    /// The names of the couch players. A spectator has none.
    pub players: Vec<String>,
    /// Only the machine that opens the room has one.
    pub charter: Option<RoomOptions>,
    pub record: Record,
    /// In ticks, instead of what suits the round trip.
    pub delay: Option<usize>,
    /// Matches end here, if not before.
    pub last_tick: Option<u32>,
}

pub struct Peer {
    me: Machine,
    options: PeerOptions,
    remotes: Remotes,
    room: Lobby,
    offers: BTreeMap<Machine, MatchStart>,
    current: Option<OnlineMatch>,
}

impl Peer {
    pub fn new(me: Machine, mut options: PeerOptions) -> Self {
        let room = Lobby::new(me, &options.players, options.charter.take());
        Self { me, options, remotes: Remotes::default(), room, offers: BTreeMap::new(), current: None }
    }

    /// Takes what has arrived in the last `elapsed`, and runs the ticks that are due.
    pub fn update(&mut self, elapsed: Duration, arrivals: impl IntoIterator<Item = Incoming>) {
        self.remotes.advance(elapsed);
        arrivals.into_iter().for_each(|arrival| self.receive(arrival));
        self.take_offers();
        if let Some(fixture) = self.room.update(&mut self.remotes) {
            self.enter(fixture);
            self.remotes.machines().into_iter().for_each(|machine| self.offer_fixture(machine));
        }
        match &mut self.current {
            Some(current) => current.update(elapsed, &mut self.remotes),
            None => self.remotes.machines().into_iter().for_each(|to| self.remotes.beat(to, None, None, false)),
        }
    }

    /// What is to be sent.
    pub fn drain_outgoing(&mut self) -> impl Iterator<Item = Outgoing> {
        self.remotes.drain()
    }

    /// Says goodbye. Nothing but [`Peer::drain_outgoing`] should follow.
    pub fn leave(&mut self) {
        self.remotes.broadcast(&Message::Bye);
    }

    /// None until the host's copy has come.
    pub fn lobby(&self) -> Option<LobbyView> {
        self.room.view(&self.remotes)
    }

    /// How many people have seats in the lobby, once there is one.
    pub fn lobby_size(&self) -> Option<usize> {
        self.room.lobby().map(|lobby| lobby.people.len())
    }

    /// Whether the room has no seats for this machine's players, now or in the next match.
    pub fn is_turned_away(&self) -> bool {
        let is_seated = self.current.as_ref().is_some_and(|current| current.fixture().owners.contains(&self.me));
        !is_seated && self.room.lobby().is_some_and(|lobby| lobby.turned_away.contains(&self.me))
    }

    /// Whether this machine only watches, and none of the match's players is there.
    pub fn is_deserted(&self) -> bool {
        let Some(current) = self.current.as_ref().filter(|current| current.local_seats().is_empty()) else {
            return false;
        };
        !self.remotes.present().any(|(machine, _)| current.fixture().owners.contains(&machine))
    }

    /// Says whether this machine's players are ready for the next match.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.room.set_ready(is_ready);
    }

    /// Changes what is played next, if this machine is the host.
    pub fn edit_lobby(&mut self, change: impl FnOnce(&mut LobbyState)) {
        self.room.edit(&mut self.remotes, change);
    }

    /// The match that is being played, or was last.
    pub fn current(&self) -> Option<&OnlineMatch> {
        self.current.as_ref()
    }

    pub fn current_mut(&mut self) -> Option<&mut OnlineMatch> {
        self.current.as_mut()
    }

    pub fn summary(&self) -> Option<PeerStatistics> {
        self.current.as_ref().map(|current| current.summary(&self.remotes))
    }

    /// Whether the match is finished, and every machine that is heard has the same log and nothing to dispute.
    pub fn is_settled(&self) -> bool {
        let Some(current) = self.current.as_ref().filter(|it| it.is_finished() && !it.is_inquiring()) else {
            return false;
        };
        let ours = current.report();
        self.remotes.reports(ours.fixture).all(|(_, it)| it.log == ours.log || it.log.ticks > ours.log.ticks)
    }

    fn receive(&mut self, arrival: Incoming) {
        match arrival {
            Incoming::Connected(machine) => {
                self.remotes.connect(machine);
                self.room.welcome(machine, &mut self.remotes);
                self.current.iter_mut().for_each(|current| current.reconnected(machine));
            }
            Incoming::Disconnected(machine) => self.remotes.disconnect(machine),
            Incoming::Packet(from, bytes) => {
                self.remotes.receive(from, &bytes).into_iter().for_each(|message| self.handle(from, message));
            }
        }
    }

    fn handle(&mut self, from: Machine, message: Message) {
        match message {
            Message::Bye => self.remotes.disconnect(from),
            Message::Lobby(lobby) => self.room.receive_lobby(from, *lobby, &mut self.remotes),
            Message::Presence(presence) => {
                if let Some(remote) = self.remotes.get_mut(from) {
                    remote.fixture_sent = remote.fixture_sent.max(presence.fixture);
                    remote.presence = Some(presence);
                }
                self.offer_fixture(from);
            }
            Message::MatchStart(fixture) => _ = self.offers.insert(from, *fixture),
            message => {
                if let Some(current) = &mut self.current {
                    current.receive(from, message, &mut self.remotes);
                }
            }
        }
    }

    /// Goes into the newest match that a trusted machine has sent. The others' offers wait, since a machine that has
    /// just connected may not be in the lobby yet.
    fn take_offers(&mut self) {
        self.offers.retain(|&from, _| self.remotes.get_mut(from).is_some());
        let trusted = self.offers.extract_if(.., |&from, _| self.room.lobby().is_some_and(|lobby| lobby.trusts(from)));
        let newest = trusted.map(|(_, fixture)| fixture).max_by_key(|fixture| fixture.number);
        let number = self.current.as_ref().map_or(0, |current| current.fixture().number);
        newest.filter(|fixture| fixture.number > number).into_iter().for_each(|fixture| self.enter(fixture));
    }

    /// Sends the current match to `machine`, unless it has it.
    fn offer_fixture(&mut self, machine: Machine) {
        let (Some(current), Some(remote)) = (&self.current, self.remotes.get_mut(machine)) else { return };
        if remote.fixture_sent < current.fixture().number {
            remote.fixture_sent = current.fixture().number;
            self.remotes.send(machine, Channel::Reliable, &Message::MatchStart(current.fixture().clone().into()));
        }
    }

    fn enter(&mut self, fixture: MatchStart) {
        self.room.enter(&fixture);
        // A named recording of the last match is kept, or else the new one goes to the library.
        if self.current.take().is_some() && self.options.record.set_aside().is_err() {
            self.options.record = Record::Library;
        }
        self.current = Some(OnlineMatch::new(fixture, self.me, &self.options, self.remotes.now()));
    }
}
