//! A [`Peer`] on a real network.

use std::time::Duration;

use super::{OnlineError, OnlineNotice, OwnServer, Peer, PeerOptions, RoomRequest, WaitReason, desync_report};
use crate::netplay::{Desync, DesyncReport, PeerState};
use crate::transport::Connection;
use crate::transport::signalling::RoomLink;

/// The most packets that one update reads. The rest wait for the next, so that a flood cannot hold up the game.
const MAX_INCOMING: usize = 4096;

/// This machine in a room. Dropping it leaves the room.
pub struct Online {
    pub peer: Peer,
    connection: Connection,
    _own_server: Option<OwnServer>,
    notices: Vec<OnlineNotice>,
    first_desync: Option<Desync>,
}

impl Online {
    /// Starts to host or join, and returns at once. Call [`Online::update`] until there is a [link](Online::link) or
    /// a [failure](Online::failure).
    pub fn enter(request: RoomRequest, options: PeerOptions) -> Result<Self, OnlineError> {
        let (connection, own_server) = request.connect(!options.players.is_empty())?;
        let room = match request {
            RoomRequest::Host(hosting) => Some(hosting.room),
            RoomRequest::Join(_) => None,
        };
        let peer = Peer::new(connection.me(), options, room);
        Ok(Self { peer, connection, _own_server: own_server, notices: Vec::new(), first_desync: None })
    }

    /// Moves packets and runs the peer. Call it on every frame, also while the window is in the background.
    pub fn update(&mut self, elapsed: Duration) {
        if self.link().is_none() {
            return;
        }
        let incoming: Vec<_> = std::iter::from_fn(|| self.connection.poll()).take(MAX_INCOMING).collect();
        self.peer.update(elapsed, incoming);
        self.send_outgoing();

        let Some(current) = &mut self.peer.current else { return };
        self.notices.extend(current.changes.drain(..).map(OnlineNotice::Membership));
        for found in current.desyncs.drain(..) {
            let report = desync_report::save(&found);
            let DesyncReport { desync, players, .. } = found;
            self.first_desync.get_or_insert(desync);
            self.notices.push(OnlineNotice::Desync { desync, players, report });
        }
    }

    /// What to send to friends, once the server has let this machine in.
    pub fn link(&self) -> Option<RoomLink> {
        self.connection.link()
    }

    /// Why this machine cannot go on. It becomes None again if a seat comes free or a call gets through.
    pub fn failure(&self) -> Option<OnlineError> {
        if let Some(error) = self.connection.failure() {
            Some(OnlineError::Entry(error))
        } else if self.peer.lobby.is_turned_away() {
            Some(OnlineError::TurnedAway)
        } else if self.peer.lobby.state().is_none() {
            self.connection.no_route().map(WaitReason::NoRoute).map(OnlineError::Stuck)
        } else {
            None
        }
    }

    /// Why nothing is happening just now.
    pub fn wait_reason(&self) -> Option<WaitReason> {
        match &self.peer.current {
            _ if self.link().is_none() => Some(WaitReason::FindingRoom),
            _ if self.peer.lobby.state().is_none() => Some(WaitReason::Connecting),
            _ if self.peer.is_deserted() => Some(WaitReason::Deserted),
            Some(current) if !current.is_finished() => match current.report().state {
                PeerState::Playing(_) => None,
                PeerState::Negotiating(_) => Some(WaitReason::Negotiating),
                PeerState::Following { .. } if !current.local_seats().is_empty() => Some(WaitReason::CatchingUp),
                PeerState::Following { .. } => current.retired_by().map(WaitReason::Retired),
            },
            _ if !self.connection.is_signalling() => Some(WaitReason::ServerGone),
            _ => self.connection.no_route().map(WaitReason::NoRoute),
        }
    }

    /// What has happened since the last call that the players should be told.
    pub fn drain_notices(&mut self) -> Vec<OnlineNotice> {
        std::mem::take(&mut self.notices)
    }

    /// The first desync in any of the room's matches, even if it was repaired.
    pub fn first_desync(&self) -> Option<Desync> {
        self.first_desync
    }

    /// Why nothing more will happen, unless a machine that has gone comes back.
    pub(super) fn dead_end(&self) -> Option<WaitReason> {
        match self.peer.current {
            Some(_) => self.peer.is_deserted().then_some(WaitReason::Deserted),
            None => (self.link().is_some() && !self.connection.is_signalling()).then_some(WaitReason::ServerGone),
        }
    }

    fn send_outgoing(&mut self) {
        self.peer.drain_outgoing().for_each(|packet| self.connection.send(packet));
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.peer.leave();
        self.send_outgoing();
        self.connection.say_goodbye();
    }
}
