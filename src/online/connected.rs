//! A [`Peer`] on a real network.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Peer, PeerOptions, desync_report};
use crate::lobby::{LobbyView, RoomOptions};
use crate::netplay::{Desync, OnlineMatch};
use crate::rollback::Driver;
use crate::sim::{MatchOptions, Seat, Seats};
use crate::storage::Record;
use crate::transport::signalling::{RoomCode, RoomLink, ServerAddress};
use crate::transport::{Connection, Entrance};

/// What is left after this many arrivals waits for the next update, so that a flood cannot hold up the game.
const MAX_ARRIVALS: usize = 4096;
const SERVER_GONE: &str = "The room's server has gone, so nobody else can join.";
const DESERTED: &str = "The players have left, or cannot be reached.";

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one for each visit")]
pub enum RoomRequest {
    Host(Hosting),
    Join(RoomLink),
}

#[derive(Clone, Default)]
pub struct Hosting {
    pub charter: RoomOptions,
    /// With none, this machine runs a room server of its own, on `bind`.
    pub server: Option<ServerAddress>,
    pub bind: Option<SocketAddr>,
    /// Instead of a random code.
    pub room: Option<RoomCode>,
}

#[derive(Clone)]
pub struct OnlineOptions {
    pub entry: RoomRequest,
    /// The names of the couch players. A spectator has none.
    pub players: Vec<String>,
    pub record: Record,
    /// In ticks, instead of what suits the round trip.
    pub delay: Option<usize>,
}

/// This machine's visit to a room. Dropping it leaves the room.
pub struct Online {
    connection: Option<Connection>,
    options: PeerOptions,
    /// There is one once the server has let us in.
    peer: Option<Peer>,
    failure: Option<String>,
    desyncs: Vec<Desync>,
}

impl Online {
    /// Does not wait for the network: see [`Online::link`] and [`Online::failure`].
    pub fn open(OnlineOptions { entry, players, record, delay }: OnlineOptions) -> Result<Self, String> {
        let (entrance, charter) = match entry {
            RoomRequest::Host(Hosting { charter, server, bind, room }) => {
                (Entrance::Host { server, bind, room }, Some(charter))
            }
            RoomRequest::Join(link) => (Entrance::Join { link, is_spectator: players.is_empty() }, None),
        };
        let options = PeerOptions { players, charter, record, delay, last_tick: None };
        Ok(Self { connection: Some(Connection::open(entrance)?), options, peer: None, failure: None, desyncs: vec![] })
    }

    /// To be called on every frame, also while the window is in the background.
    pub fn update(&mut self, elapsed: Duration) {
        let Some(connection) = &mut self.connection else { return };
        let arrivals: Vec<_> = std::iter::from_fn(|| connection.poll()).take(MAX_ARRIVALS).collect();
        self.failure = connection.failure().map(str::to_owned);
        let Some(me) = connection.me() else { return };
        let peer = self.peer.get_or_insert_with(|| Peer::new(me, self.options.clone()));
        peer.update(elapsed, arrivals);
        peer.drain_outgoing().for_each(|departure| connection.send(departure));

        if peer.is_turned_away() {
            self.failure = Some("the room is full: there is no seat for you, but you can join to watch".into());
        } else if peer.lobby_size().is_none() {
            self.failure = connection.unreachable();
        }
        if let Some(current) = peer.current_mut() {
            self.desyncs.extend(report_desyncs(current));
        }
    }

    /// What to send to friends, once the server has let us in.
    pub fn link(&self) -> Option<&RoomLink> {
        self.connection.as_ref()?.link()
    }

    /// Why this visit cannot go on.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Why nothing is happening just now.
    pub fn status(&self) -> Option<String> {
        match (&self.peer, self.current()) {
            (None, _) => Some("Looking for the room…".into()),
            (Some(peer), _) if peer.lobby_size().is_none() => Some("Connecting to the others…".into()),
            (Some(peer), Some(current)) if !current.is_finished() => {
                peer.is_deserted().then_some(DESERTED).or(current.status()).map(str::to_owned)
            }
            _ if !self.connection.as_ref()?.is_signalling() => Some(SERVER_GONE.into()),
            _ => self.connection.as_ref()?.unreachable(),
        }
    }

    pub fn lobby(&self) -> Option<LobbyView> {
        self.peer.as_ref()?.lobby()
    }

    /// The next match starts when every machine with a seat is ready. Its start clears the mark.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.peer.iter_mut().for_each(|peer| peer.set_ready(is_ready));
    }

    /// For the host. The seats of `options` are the bots.
    pub fn set_options(&mut self, options: MatchOptions) {
        if let Some(peer) = &mut self.peer {
            peer.edit_lobby(|lobby| lobby.options = options);
        }
    }

    /// For the host.
    pub fn set_team(&mut self, seat: Seat, team: Option<u8>) {
        self.peer.iter_mut().for_each(|peer| peer.edit_lobby(|lobby| lobby.teams[seat.index()] = team));
    }

    /// 0 until the room's first match, and higher with each. With a new number comes a new driver.
    pub fn match_number(&self) -> u32 {
        self.current().map_or(0, |current| current.fixture().number)
    }

    /// For showing the match. [`Online::update`] advances it.
    pub fn driver(&self) -> Option<&Driver> {
        self.current().map(|current| &current.driver)
    }

    pub fn driver_mut(&mut self) -> Option<&mut Driver> {
        self.peer.as_mut()?.current_mut().map(|current| &mut current.driver)
    }

    /// The seats of the current match that are played here, in the order of the players. Someone who came after it
    /// began has none, and watches it.
    pub fn local_seats(&self) -> Seats {
        self.current().map_or(Seats::NONE, OnlineMatch::local_seats)
    }

    /// Every desync of this visit.
    pub fn desyncs(&self) -> &[Desync] {
        &self.desyncs
    }

    /// Makes matches end at `tick`, if not before. It must come before the first update.
    pub fn end_matches_at(&mut self, tick: u32) {
        self.options.last_tick = Some(tick);
    }

    pub(super) fn peer_mut(&mut self) -> Option<&mut Peer> {
        self.peer.as_mut()
    }

    /// Why nothing more will happen, unless a machine that has gone comes back.
    pub(super) fn dead_end(&self) -> Option<&'static str> {
        let (peer, connection) = (self.peer.as_ref()?, self.connection.as_ref()?);
        match peer.current() {
            Some(current) => (peer.is_deserted() && !current.is_finished()).then_some(DESERTED),
            None => (!connection.is_signalling()).then_some(SERVER_GONE),
        }
    }

    /// Whether this machine has players, and the current match has no seats for them.
    pub(super) fn is_left_out(&self) -> bool {
        !self.options.players.is_empty() && self.local_seats().is_empty()
    }

    fn current(&self) -> Option<&OnlineMatch> {
        self.peer.as_ref()?.current()
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take() else { return };
        if let Some(mut peer) = self.peer.take() {
            peer.leave();
            peer.drain_outgoing().for_each(|departure| connection.send(departure));
        }
        connection.close();
    }
}

fn report_desyncs(current: &mut OnlineMatch) -> Vec<Desync> {
    let desyncs = std::mem::take(&mut current.desyncs);
    let report = |desync: desync_report::DesyncReport| {
        let saved = match desync_report::save(current, &desync) {
            Ok(path) => format!("A report is in {}", path.display()),
            Err(error) => format!("No report could be saved: {error}"),
        };
        let Desync { tick, peer, field } = desync.verdict;
        let notice = format!("The game of {} differed (`{field}` at tick {tick}). {saved}", current.name_of(peer));
        current.driver.log.notify(notice);
        desync.verdict
    };
    desyncs.into_iter().map(report).collect()
}
