//! One machine in a room, with no I/O: time and packets in, packets out.

use std::time::Duration;

use crate::lobby::{Lobby, PlayerProfile, RoomOptions};
use crate::netplay::{MatchSettings, Message, OnlineMatch, PeerStatistics, Remotes};
use crate::transport::{Channel, Incoming, Machine, Outgoing};

#[derive(Clone, Debug, Default)]
pub struct PeerOptions {
    /// The couch players on this machine. A spectator has none.
    pub players: Vec<PlayerProfile>,
    pub settings: MatchSettings,
}

/// Hands each packet to the lobby or to the match, and starts the matches that the lobby announces.
pub struct Peer {
    pub lobby: Lobby,
    /// The match that is being played, or was last. Each new match has a new driver.
    pub current: Option<OnlineMatch>,
    me: Machine,
    settings: MatchSettings,
    remotes: Remotes,
}

impl Peer {
    /// `room` is `Some` only on the machine that opens the room.
    pub fn new(me: Machine, PeerOptions { players, settings }: PeerOptions, room: Option<RoomOptions>) -> Self {
        Self { lobby: Lobby::new(me, &players, room), current: None, me, settings, remotes: Remotes::default() }
    }

    /// Takes what has arrived in the last `elapsed`, and runs the ticks that are due.
    pub fn update(&mut self, elapsed: Duration, incoming: impl IntoIterator<Item = Incoming>) {
        self.send_lobby_messages();
        self.remotes.advance(elapsed);
        for event in incoming {
            self.receive(event);
            // Queue the lobby's replies now. A later event may replace the connection that they are meant for.
            self.send_lobby_messages();
        }
        let now = self.remotes.now();
        if let Some(start) = self.lobby.update(now, |machine| self.remotes.reachability(machine)).cloned() {
            // Drop the last match first, so that it finishes its recording before the next takes the file's name.
            self.current = None;
            self.current = Some(OnlineMatch::new(start, self.me, self.lobby.has_players(), &self.settings, now));
        }
        self.send_lobby_messages();
        match &mut self.current {
            Some(current) => {
                current.update(elapsed, &mut self.remotes);
                self.lobby.score_match(&current.driver.log);
            }
            None => self.remotes.machines().into_iter().for_each(|to| self.remotes.send_update(to, None, None, false)),
        }
    }

    /// The packets that are waiting to be sent.
    pub fn drain_outgoing(&mut self) -> impl Iterator<Item = Outgoing> {
        self.remotes.drain()
    }

    /// Says goodbye to the other machines. Only [`Peer::drain_outgoing`] should follow.
    pub fn leave(&mut self) {
        self.remotes.machines().into_iter().for_each(|to| self.remotes.send(to, Channel::Reliable, &Message::Bye));
    }

    /// Whether this machine is watching an unfinished match whose players have all gone.
    pub fn is_deserted(&self) -> bool {
        let watched = self.current.as_ref().filter(|it| it.local_seats().is_empty() && !it.is_finished());
        watched.is_some_and(|current| !self.lobby.others().any(|(machine, _)| current.start.has_seats_for(machine)))
    }

    /// Whether the match is finished and nobody needs this machine any more; see [`OnlineMatch::is_settled`].
    pub fn is_settled(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.is_settled(&self.remotes))
    }

    /// How the current match has gone.
    pub fn statistics(&self) -> Option<PeerStatistics> {
        self.current.as_ref().map(|current| current.statistics(&self.remotes))
    }

    fn receive(&mut self, event: Incoming) {
        match event {
            Incoming::Connected(machine) => {
                self.remotes.connect(machine);
                self.lobby.connect(machine);
                self.current.iter_mut().for_each(|current| current.reconnected(machine));
            }
            Incoming::Disconnected(machine) => {
                self.remotes.disconnect(machine);
                self.lobby.disconnect(machine);
            }
            Incoming::Packet(from, bytes) => match (self.remotes.receive(from, &bytes), &mut self.current) {
                (Some(Message::Bye), _) => self.receive(Incoming::Disconnected(from)),
                (Some(Message::Lobby(message)), _) => self.lobby.receive(from, message, self.remotes.now()),
                (Some(message), Some(current)) => current.receive(from, message, &mut self.remotes),
                _ => {}
            },
        }
    }

    fn send_lobby_messages(&mut self) {
        for (to, message) in self.lobby.drain_messages() {
            self.remotes.send(to, Channel::Reliable, &Message::Lobby(message));
        }
    }
}
