//! The shipped netcode, with all its peers in one process, over a simulated network and as fast as it will go.

use std::time::Duration;

use serde::Serialize;

use super::headless::press_random_buttons;
use super::{Peer, PeerOptions};
use crate::lobby::{LobbyMessage, PlayerProfile, RoomOptions};
use crate::netplay::{Desync, MatchSettings, Message, OnlineMatch, PeerStatistics};
use crate::replay::{Journal, Replay, ReplayError};
use crate::rollback::TICK;
use crate::sim::Dice;
use crate::storage::Record;
use crate::transport::{Incoming, Machine, NetworkQuality, SimulatedNetwork};

/// Each peer's clock is fast or slow by up to this many millionths, which is far worse than real ones.
const CLOCK_ERROR_PPM: u32 = 2000;
/// A match that gets no further for this long, while no fault is holding it up, has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);

/// A fault to inject, or an arrival. Peers count from 0, in seat order.
#[derive(Clone, Debug)]
pub enum NetworkFault {
    /// The peer is killed.
    Drop(usize),
    /// The peer is started again, knowing nothing.
    Rejoin(usize),
    /// The peer's state is damaged each time that it simulates the tick, until it is repaired.
    Corrupt(usize),
    /// The peer gets a match start with one rule changed, so it desyncs again after any repair.
    Misread(usize),
    /// The peer does not run for a time, like a hidden tab.
    Freeze(usize, Duration),
    /// These peers and the others do not hear each other for a time.
    Split(Vec<usize>, Duration),
    /// The second peer does not hear the first for a time.
    Cut(usize, usize, Duration),
    /// A spectator comes, as the next peer.
    Watch,
}

/// One match to simulate. The seed in its room's options decides everything.
pub struct Nettest {
    pub room: RoomOptions,
    pub peers: usize,
    pub players_per_peer: usize,
    pub ticks: u32,
    pub delay: Option<usize>,
    pub quality: NetworkQuality,
    /// Each happens when the match reaches its tick.
    pub faults: Vec<(u32, NetworkFault)>,
}

#[derive(Serialize)]
pub struct NettestResult {
    pub peers: Vec<PeerResult>,
    pub desyncs: Vec<Desync>,
    #[serde(skip)]
    pub failure: Option<NettestFailure>,
    /// The match, as the first peer that stayed has it.
    #[serde(skip)]
    pub journal: Option<Journal>,
}

#[derive(Serialize)]
pub struct PeerResult {
    #[serde(flatten)]
    pub statistics: PeerStatistics,
    pub left: bool,
}

/// A way in which a run fails, other than a desync.
#[derive(Debug)]
pub enum NettestFailure {
    Hung { tick: u32 },
    BadRecording { peer: usize, error: ReplayError },
    DifferentStates,
}

/// One simulated machine.
struct Node {
    peer: Peer,
    is_killed: bool,
    is_misreading: bool,
    frozen_until: Duration,
    updated_at: Duration,
    clock_rate: f64,
}

impl Node {
    /// Its match, unless it has left.
    fn current(&self) -> Option<&OnlineMatch> {
        self.peer.current.as_ref().filter(|_| !self.has_left())
    }

    fn has_left(&self) -> bool {
        self.is_killed || self.peer.current.as_ref().is_some_and(|current| current.retired_by().is_some())
    }
}

struct Simulation<'a> {
    test: &'a Nettest,
    now: Duration,
    dice: Dice,
    network: SimulatedNetwork,
    nodes: Vec<Node>,
    /// [`HANG_TIMEOUT`] counts from here: the last new tick, or the end of the last timed fault if that is later.
    waiting_since: Duration,
    desyncs: Vec<Desync>,
}

impl Nettest {
    pub fn run(&self) -> NettestResult {
        let dice = self.room.options.seed.dice().fork(u64::MAX / 2);
        let network = SimulatedNetwork::new(self.quality, dice.fork(0u8));
        let (now, waiting_since, nodes, desyncs) = Default::default();
        let mut simulation = Simulation { test: self, now, dice, network, nodes, waiting_since, desyncs };
        let failure = simulation.run().and_then(|()| simulation.verify_recordings()).err();
        let outcome =
            |node: &Node| PeerResult { statistics: node.peer.statistics().unwrap_or_default(), left: node.has_left() };
        NettestResult {
            peers: simulation.nodes.iter().map(outcome).collect(),
            journal: simulation.nodes.iter().find_map(Node::current).map(|current| current.driver.journal().clone()),
            desyncs: simulation.desyncs,
            failure,
        }
    }
}

impl Simulation<'_> {
    fn run(&mut self) -> Result<(), NettestFailure> {
        let mut pending_faults: Vec<_> = self.test.faults.iter().collect();
        pending_faults.sort_by_key(|(tick, _)| *tick);
        let mut furthest = 0;
        while !self.is_over() {
            // Each peer joins once the one before it is seated, so that the seats are in the peers' order.
            let seated =
                self.nodes.first().and_then(|host| host.peer.lobby.state()).map_or(0, |state| state.people.len());
            if self.nodes.len() < self.test.peers && seated >= self.nodes.len() * self.test.players_per_peer {
                self.start(self.nodes.len());
            }
            self.now += TICK;
            (0..self.nodes.len()).for_each(|index| self.update(index));

            let matches = self.nodes.iter().filter_map(Node::current);
            let tick = matches.map(|current| current.driver.state().tick).max().unwrap_or(0);
            if tick > furthest {
                (furthest, self.waiting_since) = (tick, self.waiting_since.max(self.now));
                pending_faults.extract_if(.., |(at, _)| *at <= tick).for_each(|(_, fault)| self.inject(fault));
            }
            if self.now > self.waiting_since + HANG_TIMEOUT {
                return Err(NettestFailure::Hung { tick: furthest });
            }
        }
        Ok(())
    }

    /// Whether every player has gone, or all who stayed have the same finished log and are back in their seats.
    fn is_over(&self) -> bool {
        let staying = || self.nodes.iter().filter(|node| !node.has_left());
        let log = |node: &Node| node.peer.current.as_ref().map(|current| current.report().log);
        let is_seated = |it: &OnlineMatch| it.local_seats().is_empty() || it.report().plan().is_some();
        let is_done = |node: &Node| {
            node.peer.is_settled()
                && node.current().is_some_and(is_seated)
                && staying().all(|other| log(other) == log(node))
        };
        self.nodes.len() >= self.test.peers
            && (self.nodes[..self.test.peers].iter().all(Node::has_left) || staying().all(is_done))
    }

    /// Starts the machine `index`, or starts it again, and connects it. Spectators do not connect to each other.
    fn start(&mut self, index: usize) {
        let test = self.test;
        let players = vec![PlayerProfile::default(); if index < test.peers { test.players_per_peer } else { 0 }];
        let room = self.nodes.is_empty().then(|| RoomOptions { start_at: Some(test.peers), ..test.room.clone() });
        let settings = MatchSettings { record: Record::Off, delay: test.delay, last_tick: Some(test.ticks) };
        let node = Node {
            peer: Peer::new(machine(index), PeerOptions { players, settings }, room),
            is_killed: false,
            is_misreading: test
                .faults
                .iter()
                .any(|(_, it)| matches!(it, NetworkFault::Misread(peer) if *peer == index)),
            frozen_until: Duration::ZERO,
            updated_at: self.now,
            clock_rate: 1.0 + (f64::from(self.dice.below(2 * CLOCK_ERROR_PPM)) - f64::from(CLOCK_ERROR_PPM)) / 1e6,
        };
        match self.nodes.get_mut(index) {
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        for other in (0..self.nodes.len()).filter(|&other| other != index && index.min(other) < test.peers) {
            if self.nodes[other].is_killed {
                self.network.disconnect(machine(index), machine(other));
            } else {
                self.network.connect(machine(index), machine(other));
            }
        }
    }

    fn update(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        if node.is_killed || self.now < node.frozen_until {
            return;
        }
        let mut incoming = self.network.receive(self.now, machine(index));
        incoming.iter_mut().filter(|_| node.is_misreading).for_each(misread);
        let had_match = node.peer.current.is_some();
        let elapsed = self.now - std::mem::replace(&mut node.updated_at, self.now);
        node.peer.update(elapsed.mul_f64(node.clock_rate), incoming);
        for packet in node.peer.drain_outgoing() {
            // A misreading peer must not pass its wrong rules on to anyone else.
            if !(node.is_misreading
                && matches!(Message::from_bytes(&packet.bytes), Some(Message::Lobby(LobbyMessage::Start(_)))))
            {
                self.network.send(self.now, machine(index), packet);
            }
        }

        let Some(current) = node.peer.current.as_mut() else { return };
        press_random_buttons(current);
        for (tick, fault) in self.test.faults.iter().filter(|_| !had_match) {
            if matches!(fault, NetworkFault::Corrupt(peer) if *peer == index) {
                current.driver.corrupt(*tick);
            }
        }
        for desync in current.desyncs.drain(..).map(|report| report.desync) {
            if !self.desyncs.contains(&desync) {
                self.desyncs.push(desync);
            }
        }
    }

    fn inject(&mut self, fault: &NetworkFault) {
        let (now, count) = (self.now, self.nodes.len());
        match *fault {
            NetworkFault::Drop(peer) => self.nodes[peer].is_killed = true,
            NetworkFault::Rejoin(peer) => self.start(peer),
            NetworkFault::Watch => self.start(count),
            NetworkFault::Corrupt(_) | NetworkFault::Misread(_) => {}
            NetworkFault::Freeze(peer, time) => self.nodes[peer].frozen_until = now + time,
            NetworkFault::Cut(from, to, time) => self.network.block(machine(from), machine(to), now + time),
            NetworkFault::Split(ref group, time) => {
                for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
                    if group.contains(&from) != group.contains(&to) {
                        self.network.block(machine(from), machine(to), now + time);
                    }
                }
            }
        }
        if let NetworkFault::Freeze(_, time) | NetworkFault::Cut(_, _, time) | NetworkFault::Split(_, time) = *fault {
            self.waiting_since = self.waiting_since.max(now + time);
        }
    }

    fn verify_recordings(&self) -> Result<(), NettestFailure> {
        let mut checksums = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_misreading) {
            let Some(journal) = node.peer.current.as_ref().map(|current| current.driver.journal()) else { continue };
            let played = Replay::from_bytes(&journal.to_bytes()).and_then(|replay| replay.verify());
            played.map_err(|error| NettestFailure::BadRecording { peer: index, error })?;
            checksums.extend(node.current().map(|_| (journal.ticks(), journal.state().checksum())));
        }
        let is_finished = |(ticks, _): &&(u32, u64)| *ticks == self.test.ticks;
        let mut finished = checksums.iter().filter(is_finished);
        let first = finished.next();
        if finished.all(|it| Some(it) == first) { Ok(()) } else { Err(NettestFailure::DifferentStates) }
    }
}

fn machine(index: usize) -> Machine {
    Machine(index as u64)
}

/// Changes a rule in a match start, if that is what has arrived.
fn misread(event: &mut Incoming) {
    if let Incoming::Packet(_, bytes) = event
        && let Some(Message::Lobby(LobbyMessage::Start(mut start))) = Message::from_bytes(bytes)
    {
        start.setup.rules.speed ^= 1;
        *bytes = Message::Lobby(LobbyMessage::Start(start)).to_bytes();
    }
}
