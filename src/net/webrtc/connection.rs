//! One machine's place in one room.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::Context;
use std::time::Duration;

use super::admission::Admission;
use super::platform::{self, Background, OwnServer, Ticket};
use super::protocol::{Intent, Secret};
use super::switchboard::Switchboard;
use super::{Link, RoomCode, ServerAddress};
use crate::net::{Arrival, Departure, Machine};

const LAST_WORDS: Duration = Duration::from_millis(300);

/// How to get into a room.
#[derive(Clone, Debug)]
pub enum Entrance {
    /// Opens a room on `server`, or with none on a server of its own at `bind`. A browser has none, and uses its
    /// page's. With no `room` the code is random.
    Host {
        server: Option<ServerAddress>,
        bind: Option<SocketAddr>,
        room: Option<RoomCode>,
    },
    Join {
        link: Link,
        is_spectator: bool,
    },
}

/// How a player came to hold a seat.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Host,
    Guest,
}

/// Carries packets to and from the other machines of a room. It connects and reconnects in the background.
pub struct Connection {
    // Dropped in this order: the ticket is free only once nothing uses it.
    background: Background,
    _server: Option<OwnServer>,
    ticket: Option<Ticket>,
    shared: Arc<Shared>,
    me: Machine,
}

struct Shared {
    switchboard: Mutex<Switchboard>,
    outcome: OnceLock<Result<Link, String>>,
}

impl Shared {
    fn switchboard(&self) -> MutexGuard<'_, Switchboard> {
        self.switchboard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll(&self, context: &mut Context, now: Duration) {
        let mut switchboard = self.switchboard();
        switchboard.poll(context, now);
        if let Some(outcome) = switchboard.admission().outcome() {
            self.outcome.get_or_init(|| outcome.clone());
        }
    }
}

impl Connection {
    /// Returns at once. Then either [`Self::me`] or [`Self::failure`] becomes `Some`, within seconds.
    pub fn open(entrance: Entrance) -> Result<Self, String> {
        let (link, server, role) = match entrance {
            Entrance::Host { server, bind, room } => {
                let room = room.unwrap_or_else(RoomCode::random);
                match server {
                    Some(server) => (Link::new(server, room), None, Some(Role::Host)),
                    None => {
                        let own = OwnServer::start(bind)?;
                        (Link::new(own.address_for_others(), room), Some(own), Some(Role::Host))
                    }
                }
            }
            // A spectator has no seat to come back to, and must not pick up a player's ticket.
            Entrance::Join { link, is_spectator } => (link, None, (!is_spectator).then_some(Role::Guest)),
        };
        let ticket = role.and_then(|role| Ticket::claim(&link, role).ok());
        let secret = ticket.as_ref().map_or_else(Secret::random, Ticket::secret);
        let intent = if role == Some(Role::Host) { Intent::Create } else { Intent::Join };
        let admission = Admission::new(link.clone(), secret, intent, role.is_none());
        let me = admission.me().machine;

        let door =
            Link { server: server.as_ref().map_or(link.server.clone(), OwnServer::address_for_us), ..link.clone() };
        let switchboard = Mutex::new(Switchboard::new(door, admission));
        let shared = Arc::new(Shared { switchboard, outcome: OnceLock::new() });
        let polled = Arc::clone(&shared);
        let background = platform::keep_polling(move |context, now| polled.poll(context, now))
            .map_err(|error| format!("Cannot start the network: {error}."))?;
        Ok(Self { background, _server: server, ticket, shared, me })
    }

    pub fn poll(&mut self) -> Option<Arrival> {
        self.shared.switchboard().next_arrival()
    }

    /// Drops the packet unless the last news polled of its machine was [`Arrival::Connected`].
    pub fn send(&mut self, departure: Departure) {
        self.shared.switchboard().send(departure);
    }

    /// Who this machine is, once the server has let it in.
    pub fn me(&self) -> Option<Machine> {
        self.link().map(|_| self.me)
    }

    /// What others join with, once the server has let this machine in.
    pub fn link(&self) -> Option<&Link> {
        self.shared.outcome.get()?.as_ref().ok()
    }

    /// Why this machine did not get in. Once it has been in, nothing is fatal.
    pub fn failure(&self) -> Option<&str> {
        self.shared.outcome.get()?.as_ref().err().map(String::as_str)
    }

    /// What to try, while the room has other machines and none has been reached for 12 s. Calling goes on.
    pub fn unreachable(&self) -> Option<String> {
        self.shared.switchboard().unreachable()
    }

    /// Whether the server is there, without which nobody can join or come back.
    pub fn is_signalling(&self) -> bool {
        self.shared.switchboard().admission().is_inside()
    }

    /// Leaves the room, having given what was sent a moment to arrive.
    pub fn close(mut self) {
        self.shared.switchboard().say_goodbye();
        self.background.linger(LAST_WORDS, || self.shared.switchboard().is_connected());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let has_entered = self.me().is_some();
        if let Some(ticket) = &mut self.ticket {
            // If the disk has failed, the ticket merely looks like one from a crash.
            _ = ticket.hand_in(has_entered);
        }
    }
}
