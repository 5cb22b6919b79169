//! The shipped netcode, with all its peers in one process, over a simulated network and as fast as it will go.

use std::time::Duration;

use serde::Serialize;

use super::headless::mash;
use super::{Peer, PeerOptions};
use crate::lobby::RoomOptions;
use crate::netplay::{Desync, Message, OnlineMatch, PeerStatistics};
use crate::replay::{Journal, Replay};
use crate::rollback::TICK;
use crate::sim::Dice;
use crate::storage::Record;
use crate::transport::{Incoming, Machine, NetworkQuality, SimulatedNetwork};

/// Clocks are fast or slow by up to this many millionths, which is far worse than real ones.
const CLOCK_ERROR: u32 = 2000;
/// A match that gets no further for this long, with nothing left to hold it up, has hung.
const HANG: Duration = Duration::from_secs(60);

/// Something that goes wrong, or right again. PeerSet count from 0, in seat order.
#[derive(Clone, Debug)]
pub enum NetworkFault {
    /// The peer is killed.
    Drop(usize),
    /// The peer is started again, knowing nothing.
    Rejoin(usize),
    /// The peer's state is damaged each time that it simulates the tick, until it is repaired.
    Corrupt(usize),
    /// The peer plays by slightly other rules from the start, which no repair mends.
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

pub struct Nettest {
    pub charter: RoomOptions,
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
    pub desyncs: Vec<FoundDesync>,
    /// What went wrong, other than a desync.
    #[serde(skip)]
    pub fault: Option<String>,
    /// The match, as the first peer that stayed has it.
    #[serde(skip)]
    pub journal: Option<Journal>,
}

#[derive(Serialize)]
pub struct PeerResult {
    #[serde(flatten)]
    pub summary: PeerStatistics,
    pub left: bool,
}

#[derive(Serialize, PartialEq, Eq)]
pub struct FoundDesync {
    pub tick: u32,
    pub peer: usize,
    pub field: &'static str,
}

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
        self.peer.current().filter(|_| !self.has_left())
    }

    fn has_left(&self) -> bool {
        self.is_killed || self.peer.current().is_some_and(|current| current.retirement().is_some())
    }
}

struct Simulation<'a> {
    trial: &'a Nettest,
    now: Duration,
    dice: Dice,
    network: SimulatedNetwork,
    nodes: Vec<Node>,
    /// When the last fault that has begun is over.
    calm_from: Duration,
    desyncs: Vec<FoundDesync>,
}

impl Nettest {
    pub fn run(&self) -> NettestResult {
        let dice = self.charter.options.seed.dice().fork(u64::MAX / 2);
        let network = SimulatedNetwork::new(self.quality, dice.fork(0u8));
        let (now, calm_from, nodes, desyncs) = Default::default();
        let mut bench = Simulation { trial: self, now, dice, network, nodes, calm_from, desyncs };
        let fault = bench.run().and_then(|()| bench.verify_recordings()).err();
        let outcome =
            |node: &Node| PeerResult { summary: node.peer.summary().unwrap_or_default(), left: node.has_left() };
        NettestResult {
            peers: bench.nodes.iter().map(outcome).collect(),
            journal: bench.nodes.iter().find_map(Node::current).map(|current| current.driver.journal().clone()),
            desyncs: bench.desyncs,
            fault,
        }
    }
}

impl Simulation<'_> {
    fn run(&mut self) -> Result<(), String> {
        let mut coming: Vec<_> = self.trial.faults.iter().collect();
        coming.sort_by_key(|(tick, _)| *tick);
        let mut furthest = 0;
        while !self.is_over() {
            // One at a time, so that the seats are in the peers' order.
            let seated = self.nodes.first().and_then(|host| host.peer.lobby_size()).unwrap_or(0);
            if self.nodes.len() < self.trial.peers && seated >= self.nodes.len() * self.trial.players_per_peer {
                self.start(self.nodes.len());
            }
            self.now += TICK;
            (0..self.nodes.len()).for_each(|index| self.update(index));

            let matches = self.nodes.iter().filter_map(Node::current);
            let tick = matches.map(|current| current.driver.state().tick).max().unwrap_or(0);
            if tick > furthest {
                (furthest, self.calm_from) = (tick, self.calm_from.max(self.now));
                coming.extract_if(.., |(at, _)| *at <= tick).for_each(|(_, fault)| self.cause(fault));
            }
            if self.now > self.calm_from + HANG {
                return Err(format!("the match hung at tick {furthest}"));
            }
        }
        Ok(())
    }

    /// Whether the players have all left, or all who are left have the same finished log and are in their seats.
    fn is_over(&self) -> bool {
        let staying = || self.nodes.iter().filter(|node| !node.has_left());
        let log = |node: &Node| node.peer.current().map(|current| current.report().log);
        let is_seated = |it: &OnlineMatch| it.local_seats().is_empty() || it.report().plan().is_some();
        let is_done = |node: &Node| {
            node.peer.is_settled()
                && node.current().is_some_and(is_seated)
                && staying().all(|other| log(other) == log(node))
        };
        self.nodes.len() >= self.trial.peers
            && (self.nodes[..self.trial.peers].iter().all(Node::has_left) || staying().all(is_done))
    }

    fn start(&mut self, index: usize) {
        let trial = self.trial;
        let players = vec![String::new(); if index < trial.peers { trial.players_per_peer } else { 0 }];
        let charter =
            self.nodes.is_empty().then(|| RoomOptions { start_at: Some(trial.peers), ..trial.charter.clone() });
        let options =
            PeerOptions { players, charter, record: Record::Off, delay: trial.delay, last_tick: Some(trial.ticks) };
        let node = Node {
            peer: Peer::new(machine(index), options),
            is_killed: false,
            is_misreading: trial
                .faults
                .iter()
                .any(|(_, it)| matches!(it, NetworkFault::Misread(peer) if *peer == index)),
            frozen_until: Duration::ZERO,
            updated_at: self.now,
            clock_rate: 1.0 + (f64::from(self.dice.below(2 * CLOCK_ERROR)) - f64::from(CLOCK_ERROR)) / 1e6,
        };
        match self.nodes.get_mut(index) {
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        for other in (0..self.nodes.len()).filter(|&other| other != index && index.min(other) < trial.peers) {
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
        let mut arrivals = self.network.receive(self.now, machine(index));
        arrivals.iter_mut().filter(|_| node.is_misreading).for_each(misread);
        let had_match = node.peer.current().is_some();
        let elapsed = self.now - std::mem::replace(&mut node.updated_at, self.now);
        node.peer.update(elapsed.mul_f64(node.clock_rate), arrivals);
        for departure in node.peer.drain_outgoing() {
            if !(node.is_misreading && matches!(Message::from_bytes(&departure.bytes), Some(Message::MatchStart(_)))) {
                self.network.send(self.now, machine(index), departure);
            }
        }

        let Some(current) = node.peer.current_mut() else { return };
        mash(current);
        for (tick, fault) in self.trial.faults.iter().filter(|_| !had_match) {
            if matches!(fault, NetworkFault::Corrupt(peer) if *peer == index) {
                current.driver.corrupt(*tick);
            }
        }
        for Desync { tick, peer, field } in current.desyncs.drain(..).map(|desync| desync.verdict) {
            let desync = FoundDesync { tick, peer, field };
            if !self.desyncs.contains(&desync) {
                self.desyncs.push(desync);
            }
        }
    }

    fn cause(&mut self, fault: &NetworkFault) {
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
            self.calm_from = self.calm_from.max(now + time);
        }
    }

    fn verify_recordings(&self) -> Result<(), String> {
        let mut checksums = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_misreading) {
            let Some(journal) = node.peer.current().map(|current| current.driver.journal()) else { continue };
            let played = Replay::from_bytes(&journal.to_bytes()).and_then(|replay| replay.verify());
            played.map_err(|error| format!("the recording of peer {index} does not verify: {error}"))?;
            checksums.extend(node.current().map(|_| (journal.ticks(), journal.state().checksum())));
        }
        let is_finished = |(ticks, _): &&(u32, u64)| *ticks == self.trial.ticks;
        let mut finished = checksums.iter().filter(is_finished);
        let first = finished.next();
        if finished.all(|it| Some(it) == first) { Ok(()) } else { Err("the peers ended on different states".into()) }
    }
}

fn machine(index: usize) -> Machine {
    Machine(index as u64)
}

fn misread(arrival: &mut Incoming) {
    if let Incoming::Packet(_, bytes) = arrival
        && let Some(Message::MatchStart(mut fixture)) = Message::from_bytes(bytes)
    {
        fixture.setup.rules.speed ^= 1;
        *bytes = Message::MatchStart(fixture).to_bytes();
    }
}
