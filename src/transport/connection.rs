//! One machine's place in one room.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::Context;
use std::time::Duration;

use super::event_loop::EventLoop;
use super::platform::{Background, OwnServer, Ticket};
use super::signalling::{Intent, RoomCode, RoomLink, Secret, ServerAddress, SignallingClient};
use super::{Incoming, Machine, Outgoing, platform};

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
        link: RoomLink,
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
    event_loop: Mutex<EventLoop>,
    outcome: OnceLock<Result<RoomLink, String>>,
}

impl Shared {
    fn event_loop(&self) -> MutexGuard<'_, EventLoop> {
        self.event_loop.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll(&self, context: &mut Context, now: Duration) {
        let mut event_loop = self.event_loop();
        event_loop.poll(context, now);
        if let Some(outcome) = event_loop.client().outcome() {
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
                    Some(server) => (RoomLink::new(server, room), None, Some(Role::Host)),
                    None => {
                        let own = OwnServer::start(bind)?;
                        (RoomLink::new(own.address_for_others(), room), Some(own), Some(Role::Host))
                    }
                }
            }
            // A spectator has no seat to come back to, and must not pick up a player's ticket.
            Entrance::Join { link, is_spectator } => (link, None, (!is_spectator).then_some(Role::Guest)),
        };
        let ticket = role.and_then(|role| Ticket::claim(&link, role).ok());
        let secret = ticket.as_ref().map_or_else(Secret::random, Ticket::secret);
        let intent = if role == Some(Role::Host) { Intent::Create } else { Intent::Join };
        let client = SignallingClient::new(link.clone(), secret, intent, role.is_none());
        let me = client.me().machine;

        let socket_url =
            RoomLink { server: server.as_ref().map_or(link.server.clone(), OwnServer::address_for_us), ..link.clone() };
        let event_loop = Mutex::new(EventLoop::new(socket_url, client));
        let shared = Arc::new(Shared { event_loop, outcome: OnceLock::new() });
        let polled = Arc::clone(&shared);
        let background = platform::keep_polling(move |context, now| polled.poll(context, now))
            .map_err(|error| format!("Cannot start the network: {error}."))?;
        Ok(Self { background, _server: server, ticket, shared, me })
    }

    pub fn poll(&mut self) -> Option<Incoming> {
        self.shared.event_loop().next_incoming()
    }

    /// Drops the packet unless the last news polled of its machine was [`Incoming::Connected`].
    pub fn send(&mut self, departure: Outgoing) {
        self.shared.event_loop().send(departure);
    }

    /// Who this machine is, once the server has let it in.
    pub fn me(&self) -> Option<Machine> {
        self.link().map(|_| self.me)
    }

    /// What others join with, once the server has let this machine in.
    pub fn link(&self) -> Option<&RoomLink> {
        self.shared.outcome.get()?.as_ref().ok()
    }

    /// Why this machine did not get in. Once it has been in, nothing is fatal.
    pub fn failure(&self) -> Option<&str> {
        self.shared.outcome.get()?.as_ref().err().map(String::as_str)
    }

    /// What to try, while the room has other machines and none has been reached for 12 s. Calling goes on.
    pub fn unreachable(&self) -> Option<String> {
        self.shared.event_loop().unreachable()
    }

    /// Whether the server is there, without which nobody can join or come back.
    pub fn is_signalling(&self) -> bool {
        self.shared.event_loop().client().is_joined()
    }

    /// Leaves the room, having given what was sent a moment to arrive.
    pub fn close(mut self) {
        self.shared.event_loop().say_goodbye();
        self.background.linger(LAST_WORDS, || self.shared.event_loop().is_connected());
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
