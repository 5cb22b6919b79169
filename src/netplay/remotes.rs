//! The other machines that are connected: when each was last heard, its round trip, and what waits to be sent to it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Heartbeat, InputPacket, Message, StatusReport};
use crate::lobby::Reachability;
use crate::transport::{Channel, Machine, Outgoing};

/// A machine that has been silent for this long has dropped out of the match.
pub const DROP_TIMEOUT: Duration = Duration::from_secs(1);
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(100);
/// A machine is sent a long stretch of the log no more often than this.
const BULK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Remote {
    heard_at: Duration,
    report: Option<StatusReport>,
    /// Smoothed. None until it has answered a heartbeat of ours.
    round_trip: Option<Duration>,
    /// The `sent_ms` of its newest heartbeat, and when that arrived.
    last_heartbeat: Option<(u32, Duration)>,
    next_heartbeat_at: Duration,
    next_bulk_at: Duration,
}

/// Traffic sent to other machines. A machine counts only while it is heard, so a dead link does not skew the rates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub bytes: u64,
    pub packets: u64,
    /// The time for which each machine was heard, added up.
    pub link_time: Duration,
}

#[derive(Default)]
pub struct Remotes {
    now: Duration,
    remotes: BTreeMap<Machine, Remote>,
    outbox: Vec<Outgoing>,
    pub(super) traffic: Traffic,
}

impl Remotes {
    /// The time since this machine came into the room. All the protocol's timers go by it.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.traffic.link_time += elapsed * self.heard().count() as u32;
        self.now += elapsed;
    }

    pub fn connect(&mut self, machine: Machine) {
        self.remotes.insert(machine, Remote { heard_at: self.now, ..Remote::default() });
    }

    pub fn disconnect(&mut self, machine: Machine) {
        self.remotes.remove(&machine);
    }

    pub fn machines(&self) -> Vec<Machine> {
        self.remotes.keys().copied().collect()
    }

    pub fn reachability(&self, machine: Machine) -> Reachability {
        let remote = self.remotes.get(&machine);
        let silence = remote.map_or(Duration::MAX, |remote| self.now - remote.heard_at);
        Reachability { silence, round_trip: remote.and_then(|remote| remote.round_trip) }
    }

    /// The newest report about a match from each machine that we hear. Its round trip must be known, which proves that
    /// it has heard us too.
    pub(super) fn reports(&self, match_id: u32) -> impl Iterator<Item = (Machine, StatusReport)> {
        let report = move |remote: &Remote| remote.round_trip.and(remote.report).filter(|it| it.match_id == match_id);
        self.heard().filter_map(move |(machine, remote)| Some((machine, report(remote)?)))
    }

    /// Reads a packet, and notes any heartbeat in it. None if it is malformed, or if `from` is not connected.
    pub fn receive(&mut self, from: Machine, bytes: &[u8]) -> Option<Message> {
        let (remote, message) = (self.remotes.get_mut(&from)?, Message::from_bytes(bytes)?);
        remote.heard_at = self.now;
        if let Message::Update { heartbeat: Some(heartbeat), .. } = &message {
            remote.take_heartbeat(heartbeat, self.now);
        }
        Some(message)
    }

    /// Sends `inputs`, and also a heartbeat with `report` if one is due or `is_urgent`.
    pub fn send_update(
        &mut self,
        to: Machine,
        inputs: Option<InputPacket>,
        report: Option<StatusReport>,
        is_urgent: bool,
    ) {
        let (now, Some(remote)) = (self.now, self.remotes.get_mut(&to)) else { return };
        let heartbeat = (is_urgent || now >= remote.next_heartbeat_at).then(|| {
            remote.next_heartbeat_at = now + HEARTBEAT_INTERVAL;
            let echo_ms = remote.last_heartbeat.map(|(sent_ms, at)| sent_ms.wrapping_add(milliseconds(now - at)));
            Heartbeat { sent_ms: milliseconds(now), echo_ms, report }
        });
        if inputs.is_some() || heartbeat.is_some() {
            self.send(to, Channel::Unreliable, &Message::Update { inputs, heartbeat });
        }
    }

    pub fn send(&mut self, to: Machine, channel: Channel, message: &Message) {
        let Some(remote) = self.remotes.get(&to) else { return };
        let bytes = message.to_bytes();
        if remote.is_heard(self.now) {
            self.traffic.bytes += bytes.len() as u64;
            self.traffic.packets += 1;
        }
        self.outbox.push(Outgoing { to, channel, bytes });
    }

    /// Whether `to` may be sent a long stretch of the log now. If it may, the wait for the next one begins.
    pub(super) fn take_bulk_turn(&mut self, to: Machine) -> bool {
        let remote = self.remotes.get_mut(&to).filter(|remote| self.now >= remote.next_bulk_at);
        remote.map(|remote| remote.next_bulk_at = self.now + BULK_INTERVAL).is_some()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Outgoing> {
        self.outbox.drain(..)
    }

    fn heard(&self) -> impl Iterator<Item = (Machine, &Remote)> {
        self.remotes.iter().map(|(&machine, remote)| (machine, remote)).filter(|(_, remote)| remote.is_heard(self.now))
    }
}

impl Remote {
    fn is_heard(&self, now: Duration) -> bool {
        now < self.heard_at + DROP_TIMEOUT
    }

    fn take_heartbeat(&mut self, heartbeat: &Heartbeat, now: Duration) {
        let was_overtaken = self.last_heartbeat.is_some_and(|(newest, _)| heartbeat.sent_ms < newest);
        if was_overtaken {
            return;
        }
        (self.last_heartbeat, self.report) = (Some((heartbeat.sent_ms, now)), heartbeat.report);
        if let Some(echo_ms) = heartbeat.echo_ms {
            let sample = Duration::from_millis(milliseconds(now).saturating_sub(echo_ms).into());
            // A slow frame can make a sample too long, but nothing makes one too short. So the average falls quickly
            // and rises slowly.
            let blend = |old: Duration| if sample < old { (old + sample) / 2 } else { (old * 7 + sample) / 8 };
            self.round_trip = Some(self.round_trip.map_or(sample, blend));
        }
    }
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis() as u32
}
