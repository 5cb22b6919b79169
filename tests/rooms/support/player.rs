//! A real [`Connection`], and a record of what it has told.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use warren::online::{Hosting, OnlineError, OwnServer, RoomRequest};
use warren::server::Server;
use warren::transport::signalling::RoomLink;
use warren::transport::{Channel, Connection, EntryError, Incoming, Machine, Outgoing};

use super::{CODE, wait_until};

pub fn hosting(server: &Server) -> RoomRequest {
    RoomRequest::Host(Hosting { server: Some(server.address().into()), code: CODE.parse().ok(), ..Hosting::default() })
}

/// A host that runs its own server.
pub fn self_hosting(bind: Option<SocketAddr>, code: Option<&str>) -> RoomRequest {
    RoomRequest::Host(Hosting { bind, code: code.map(|code| code.parse().unwrap()), ..Hosting::default() })
}

pub fn joining(link: &RoomLink) -> RoomRequest {
    RoomRequest::Join(link.clone())
}

/// Starts to join as a player, and does not wait.
pub fn start_joining(link: &RoomLink) -> Connection {
    joining(link).connect(true).unwrap().0
}

/// Waits to be let in or turned away.
pub fn settle(connection: &Connection) -> Result<RoomLink, EntryError> {
    wait_until("the server answers", || connection.link().is_some() || connection.failure().is_some());
    connection.link().ok_or_else(|| connection.failure().unwrap())
}

/// The sentence that a player is turned away with.
pub fn failure(request: RoomRequest) -> String {
    Player::try_enter(request, true).err().expect("it is turned away").to_string()
}

pub struct Player {
    pub connection: Connection,
    _own_server: Option<OwnServer>,
    pub me: Machine,
    pub link: RoomLink,
    pub peers: BTreeSet<Machine>,
    pub disconnections: usize,
    pub packets: Vec<(Machine, Vec<u8>)>,
}

impl Player {
    #[track_caller]
    pub fn enter(request: RoomRequest) -> Self {
        Self::try_enter(request, true).unwrap()
    }

    #[track_caller]
    pub fn watch(link: &RoomLink) -> Self {
        Self::try_enter(joining(link), false).unwrap()
    }

    fn try_enter(request: RoomRequest, has_players: bool) -> Result<Self, OnlineError> {
        let (connection, _own_server) = request.connect(has_players)?;
        let (me, link) = (connection.me(), settle(&connection).map_err(OnlineError::Entry)?);
        Ok(Self { connection, _own_server, me, link, peers: BTreeSet::new(), disconnections: 0, packets: Vec::new() })
    }

    /// Leaves the room in good order.
    pub fn leave(mut self) {
        self.connection.say_goodbye();
    }

    /// A host and a guest who have reached each other.
    pub fn pair(host: RoomRequest) -> [Self; 2] {
        let mut host = Self::enter(host);
        let mut guest = host.invite();
        host.talk_with(&mut guest);
        [host, guest]
    }

    pub fn invite(&self) -> Self {
        Self::enter(joining(&self.link))
    }

    /// Reads all arrivals, and checks that their order makes sense.
    pub fn poll(&mut self) -> &mut Self {
        while let Some(event) = self.connection.poll() {
            match event {
                Incoming::Connected(machine) => assert!(self.peers.insert(machine)),
                Incoming::Disconnected(machine) => {
                    assert!(self.peers.remove(&machine));
                    self.disconnections += 1;
                }
                Incoming::Packet(machine, bytes) => {
                    assert!(self.peers.contains(&machine));
                    self.packets.push((machine, bytes));
                }
            }
        }
        self
    }

    pub fn send(&mut self, to: Machine, channel: Channel, bytes: &[u8]) {
        self.connection.send(Outgoing { to, channel, bytes: bytes.to_vec() });
    }

    /// Returns once a packet has gone each way on each channel.
    #[track_caller]
    pub fn talk_with(&mut self, other: &mut Self) {
        for channel in [Channel::Reliable, Channel::Unreliable] {
            let word = getrandom::u64().unwrap().to_le_bytes().to_vec();
            wait_until("two machines hear each other", || {
                self.send(other.me, channel, &word);
                other.send(self.me, channel, &word);
                let has_heard = self.poll().packets.contains(&(other.me, word.clone()));
                other.poll().packets.contains(&(self.me, word.clone())) && has_heard
            });
        }
    }
}
