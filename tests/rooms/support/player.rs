//! A real [`Connection`], and a record of what it has told.

use std::collections::BTreeSet;

use warren::server::Server;
use warren::transport::signalling::RoomLink;
use warren::transport::{Channel, Connection, Entrance, Incoming, Machine, Outgoing};

use super::{CODE, wait_until};

pub fn hosting(server: &Server) -> Entrance {
    Entrance::Host { server: Some(server.address().into()), bind: None, room: CODE.parse().ok() }
}

pub fn joining(link: &RoomLink) -> Entrance {
    Entrance::Join { link: link.clone(), is_spectator: false }
}

/// Waits to be let in or turned away.
pub fn settle(connection: Connection) -> Result<Connection, String> {
    wait_until("the server answers", || connection.me().is_some() || connection.failure().is_some());
    connection.failure().map(str::to_owned).map_or(Ok(connection), Err)
}

pub fn failure(entrance: Entrance) -> String {
    Connection::open(entrance).and_then(settle).err().expect("it is turned away")
}

pub struct Player {
    pub connection: Connection,
    pub me: Machine,
    pub link: RoomLink,
    pub peers: BTreeSet<Machine>,
    pub disconnections: usize,
    pub packets: Vec<(Machine, Vec<u8>)>,
}

impl Player {
    #[track_caller]
    pub fn enter(entrance: Entrance) -> Self {
        let connection = Connection::open(entrance).and_then(settle).unwrap();
        let (me, link) = (connection.me().unwrap(), connection.link().unwrap().clone());
        Self { connection, me, link, peers: BTreeSet::new(), disconnections: 0, packets: Vec::new() }
    }

    /// A host and a guest who have reached each other.
    pub fn pair(host: Entrance) -> [Self; 2] {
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
        while let Some(arrival) = self.connection.poll() {
            match arrival {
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
