//! One machine's connection to one room: to its server, and to the other machines in it.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::event_loop::EventLoop;
use super::platform::{self, Background, Ticket};
use super::signalling::{RoomIntent, RoomLink, Secret, ServerAddress, SignallingClient};
use super::{EntryError, Incoming, Machine, NoRoute, Outgoing};

/// How long the last packets may take to arrive when this machine leaves.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(300);

/// What a machine comes into a room as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
    Spectator,
}

/// Carries packets to and from the other machines of a room. It connects and reconnects in the background.
pub struct Connection {
    // Fields drop in order. The sockets must close before the ticket is freed for another game to claim.
    background: Background,
    ticket: Option<Ticket>,
    event_loop: Arc<Mutex<EventLoop>>,
    me: Machine,
}

impl Connection {
    /// Starts to connect, and returns at once. Within seconds, [`Self::link`] or [`Self::failure`] becomes `Some`.
    ///
    /// `server` is where this machine reaches the server of `link`. The two differ for a host that runs its own.
    pub fn open(link: RoomLink, server: ServerAddress, role: Role) -> io::Result<Self> {
        // A spectator has no seat to come back to, and must not pick up a player's ticket.
        let ticket = (role != Role::Spectator).then(|| Ticket::claim(&link, role == Role::Host).ok()).flatten();
        let secret = ticket.as_ref().map_or_else(Secret::random, Ticket::secret);
        let intent = if role == Role::Host { RoomIntent::Create } else { RoomIntent::Join };
        let socket_url = RoomLink::new(server, link.room.clone());
        let client = SignallingClient::new(link, secret, intent, role == Role::Spectator);
        let me = client.me().machine;

        let event_loop = Arc::new(Mutex::new(EventLoop::new(socket_url, client)));
        let polled = Arc::clone(&event_loop);
        let background = platform::keep_polling(move |context, now| lock(&polled).poll(context, now))?;
        Ok(Self { background, ticket, event_loop, me })
    }

    /// Who this machine is in the room.
    pub fn me(&self) -> Machine {
        self.me
    }

    pub fn poll(&mut self) -> Option<Incoming> {
        lock(&self.event_loop).inbox.pop()
    }

    /// Sends `packet`. It is dropped unless [`Self::poll`] has reported the current connection to its receiver.
    pub fn send(&mut self, packet: Outgoing) {
        lock(&self.event_loop).send(packet);
    }

    /// What others join with, once the server has let this machine in.
    pub fn link(&self) -> Option<RoomLink> {
        lock(&self.event_loop).client.outcome()?.as_ref().ok().cloned()
    }

    /// Why this machine did not get in. Once it has been in, it keeps trying to reconnect and never fails.
    pub fn failure(&self) -> Option<EntryError> {
        lock(&self.event_loop).client.outcome()?.as_ref().err().cloned()
    }

    /// `Some` while the room has other machines and none has been reached for 12 s. They are still being called.
    pub fn no_route(&self) -> Option<NoRoute> {
        lock(&self.event_loop).no_route()
    }

    /// Whether the room server is connected. Without it, nobody can join or come back.
    pub fn is_signalling(&self) -> bool {
        lock(&self.event_loop).client.is_joined()
    }

    /// Tells the room that this machine is leaving, and gives what was sent a moment to arrive. Drop it next.
    pub fn say_goodbye(&mut self) {
        lock(&self.event_loop).say_goodbye();
        self.background.linger(GOODBYE_TIMEOUT, || lock(&self.event_loop).is_connected());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let has_entered = self.link().is_some();
        if let Some(ticket) = &mut self.ticket {
            // If this cannot be written, the ticket only looks like one from a crash, which does no harm.
            _ = ticket.hand_in(has_entered);
        }
    }
}

/// Locks `mutex` even if a thread panicked while it held it, so that one failure does not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
