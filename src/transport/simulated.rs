//! A network in which one seed decides every delay, loss and duplicate.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::{Channel, Incoming, Machine, Outgoing};
use crate::sim::Dice;

/// A reliable channel resends a lost packet after one round trip plus this.
const RESEND_MARGIN_MS: u32 = 50;

#[derive(Clone, Copy, Debug, Default)]
pub struct NetworkQuality {
    pub round_trip_ms: u32,
    /// Each pair of machines has a round trip that is longer by up to this much.
    pub spread_ms: u32,
    /// Each packet is earlier or later by up to this much, so packets overtake each other.
    pub jitter_ms: u32,
    pub loss_percent: f64,
    pub duplicate_percent: f64,
}

/// One direction between two machines.
#[derive(Default)]
struct SimulatedPath {
    one_way_ms: u32,
    blocked_until: Duration,
    reliable: VecDeque<(Duration, Vec<u8>)>,
    /// In order of arrival.
    unreliable: VecDeque<(Duration, Vec<u8>)>,
    /// Whether the receiver has been told of the connection.
    is_announced: bool,
}

pub struct SimulatedNetwork {
    quality: NetworkQuality,
    dice: Dice,
    /// By receiver, then sender.
    paths: BTreeMap<(Machine, Machine), SimulatedPath>,
}

impl SimulatedNetwork {
    pub fn new(quality: NetworkQuality, dice: Dice) -> Self {
        Self { quality, dice, paths: BTreeMap::new() }
    }

    /// Makes a fresh connection. What was on its way over an earlier one is lost.
    pub fn connect(&mut self, a: Machine, b: Machine) {
        let one_way_ms = (self.quality.round_trip_ms + self.dice.below(self.quality.spread_ms + 1)) / 2;
        for ends in [(a, b), (b, a)] {
            let blocked_until = self.paths.get(&ends).map_or(Duration::ZERO, |path| path.blocked_until);
            self.paths.insert(ends, SimulatedPath { one_way_ms, blocked_until, ..SimulatedPath::default() });
        }
    }

    pub fn disconnect(&mut self, a: Machine, b: Machine) {
        self.paths.retain(|&ends, _| ends != (a, b) && ends != (b, a));
    }

    /// Lets nothing through in one direction for a time. Unreliable packets are lost, and reliable ones wait.
    pub fn block(&mut self, from: Machine, to: Machine, until: Duration) {
        if let Some(path) = self.paths.get_mut(&(to, from)) {
            path.blocked_until = path.blocked_until.max(until);
        }
    }

    pub fn send(&mut self, now: Duration, from: Machine, Outgoing { to, channel, bytes }: Outgoing) {
        let Some(path) = self.paths.get_mut(&(to, from)) else { return };
        let (quality, dice, one_way_ms) = (self.quality, &mut self.dice, path.one_way_ms);
        let happens = |dice: &mut Dice, percent: f64| f64::from(dice.below(1_000_000)) < percent * 10_000.0;
        let arrival = |dice: &mut Dice, extra_ms: u32| {
            let ms = (one_way_ms + extra_ms + dice.below(2 * quality.jitter_ms + 1)).saturating_sub(quality.jitter_ms);
            now + Duration::from_millis(ms.into())
        };
        if channel == Channel::Reliable {
            let losses = (0..100).take_while(|_| happens(dice, quality.loss_percent)).count() as u32;
            path.reliable.push_back((arrival(dice, losses * (2 * one_way_ms + RESEND_MARGIN_MS)), bytes));
        } else if now >= path.blocked_until && !happens(dice, quality.loss_percent) {
            let copy = happens(dice, quality.duplicate_percent).then(|| bytes.clone());
            for bytes in copy.into_iter().chain([bytes]) {
                let at = arrival(dice, 0);
                path.unreliable.insert(path.unreliable.partition_point(|&(other, _)| other <= at), (at, bytes));
            }
        }
    }

    /// What has reached `to` by now.
    pub fn receive(&mut self, now: Duration, to: Machine) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for (&(_, from), path) in self.paths.range_mut((to, Machine(0))..=(to, Machine(u64::MAX))) {
            if now < path.blocked_until {
                continue;
            }
            if !std::mem::replace(&mut path.is_announced, true) {
                incoming.push(Incoming::Connected(from));
            }
            for queue in [&mut path.reliable, &mut path.unreliable] {
                while let Some((_, bytes)) = queue.pop_front_if(|(at, _)| *at <= now) {
                    incoming.push(Incoming::Packet(from, bytes));
                }
            }
        }
        incoming
    }
}
