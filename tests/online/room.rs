//! A room of peers on a simulated network, for tests that press its buttons themselves.

use std::collections::BTreeMap;
use std::time::Duration;

use warren::lobby::{LobbyView, PlayerProfile, RoomOptions};
use warren::netplay::{MatchSettings, OnlineMatch};
use warren::online::{Peer, PeerOptions};
use warren::rollback::TICK;
use warren::sim::{MatchOptions, Seed};
use warren::storage::Record;
use warren::transport::{Machine, NetworkQuality, Outgoing, SimulatedNetwork};

pub const HOST: u64 = 50;
pub const ROUND_TRIP_MS: u32 = 100;

pub struct Room {
    pub peers: BTreeMap<u64, Peer>,
    pub network: SimulatedNetwork,
    pub now: Duration,
}

impl Room {
    /// With Ada as its host.
    pub fn open(options: MatchOptions) -> Self {
        Self::open_with(RoomOptions { options, ..RoomOptions::default() })
    }

    pub fn open_with(options: RoomOptions) -> Self {
        let quality = NetworkQuality { round_trip_ms: ROUND_TRIP_MS, loss_percent: 5.0, ..NetworkQuality::default() };
        let network = SimulatedNetwork::new(quality, Seed::from(1).dice());
        let mut room = Self { peers: BTreeMap::new(), network, now: Duration::ZERO };
        room.enter(HOST, &["Ada"], Some(options));
        room
    }

    pub fn join(&mut self, machine: u64, players: &[&str]) {
        self.enter(machine, players, None);
    }

    /// Starts a machine, and gives it a second to settle in.
    pub fn enter(&mut self, machine: u64, players: &[&str], opening: Option<RoomOptions>) {
        self.connect(machine, players.iter().map(|&name| PlayerProfile::named(name)).collect(), opening);
        self.run(1);
    }

    /// Starts a machine. No time passes.
    pub fn connect(&mut self, machine: u64, players: Vec<PlayerProfile>, opening: Option<RoomOptions>) {
        let settings = MatchSettings { record: Record::Off, ..MatchSettings::default() };
        self.peers.keys().for_each(|&other| self.network.connect(Machine(machine), Machine(other)));
        self.peers.insert(machine, Peer::new(Machine(machine), PeerOptions { players, settings }, opening));
    }

    pub fn kill(&mut self, machine: u64) {
        self.peers.remove(&machine);
    }

    pub fn start(&mut self) {
        self.peers.values_mut().for_each(|peer| peer.lobby.set_ready(true));
        self.run(1);
    }

    pub fn run(&mut self, seconds: u32) {
        self.run_meddling(seconds, |_, packet| vec![packet]);
    }

    /// Each packet is replaced by what `meddle` makes of it and its sender.
    pub fn run_meddling(&mut self, seconds: u32, mut meddle: impl FnMut(u64, Outgoing) -> Vec<Outgoing>) {
        (0..60 * seconds).for_each(|_| self.step(&mut meddle));
    }

    /// Runs every peer for one tick.
    pub fn step(&mut self, mut meddle: impl FnMut(u64, Outgoing) -> Vec<Outgoing>) {
        self.now += TICK;
        for (&machine, peer) in &mut self.peers {
            peer.update(TICK, self.network.receive(self.now, Machine(machine)));
            for packet in peer.drain_outgoing().flat_map(|packet| meddle(machine, packet)) {
                self.network.send(self.now, Machine(machine), packet);
            }
        }
    }

    pub fn peer(&mut self, machine: u64) -> &mut Peer {
        self.peers.get_mut(&machine).unwrap()
    }

    pub fn lobby(&self, machine: u64) -> LobbyView {
        self.peers[&machine].lobby.view().unwrap()
    }

    pub fn names(&self, machine: u64) -> Vec<String> {
        self.lobby(machine).seats.into_iter().map(|seat| seat.name).collect()
    }

    pub fn game(&self, machine: u64) -> &OnlineMatch {
        self.peers[&machine].current.as_ref().unwrap()
    }

    pub fn tick(&self, machine: u64) -> u32 {
        self.game(machine).driver.journal().ticks()
    }
}
