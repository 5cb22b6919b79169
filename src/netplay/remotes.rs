//! The links to the other machines: who is heard, how far away they are, and what is waiting to be sent.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Heartbeat, InputPacket, Message, StatusReport};
use crate::lobby::Presence;
use crate::transport::{Channel, Machine, Outgoing};

/// A machine that has not been heard for this long has dropped out of the match.
pub const DROP_TIMEOUT: Duration = Duration::from_secs(1);
/// The lobby can afford to be more patient.
const LOBBY_TIMEOUT: Duration = Duration::from_secs(3);
const PULSE_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Remote {
    pub presence: Option<Presence>,
    /// The number of the last fixture that it was sent.
    pub fixture_sent: u32,
    /// When it may next be sent a long stretch of the log.
    pub next_bulk: Duration,
    report: Option<StatusReport>,
    round_trip: Option<Duration>,
    heard_at: Duration,
    /// Its newest `sent_ms`, and when that came.
    last_pulse: Option<(u32, Duration)>,
    next_pulse: Duration,
}

/// What has been sent to machines that were there to hear it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub bytes: u64,
    pub packets: u64,
    /// Summed over the links.
    pub link_time: Duration,
}

#[derive(Default)]
pub struct Remotes {
    now: Duration,
    remotes: BTreeMap<Machine, Remote>,
    outbox: Vec<Outgoing>,
    pub traffic: Traffic,
}

impl Remotes {
    /// The time since this peer began.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.traffic.link_time += elapsed * self.heard_within(DROP_TIMEOUT).count() as u32;
        self.now += elapsed;
    }

    pub fn connect(&mut self, machine: Machine) {
        self.remotes.insert(machine, Remote { heard_at: self.now, ..Remote::default() });
    }

    pub fn disconnect(&mut self, machine: Machine) {
        self.remotes.remove(&machine);
    }

    pub fn get_mut(&mut self, machine: Machine) -> Option<&mut Remote> {
        self.remotes.get_mut(&machine)
    }

    pub fn machines(&self) -> Vec<Machine> {
        self.remotes.keys().copied().collect()
    }

    /// The machines that are in the room.
    pub fn present(&self) -> impl Iterator<Item = (Machine, &Presence)> {
        self.heard_within(LOBBY_TIMEOUT).filter_map(|(machine, remote)| Some((machine, remote.presence.as_ref()?)))
    }

    /// The newest report on `fixture` of each machine that is heard, and that has heard us.
    pub fn reports(&self, fixture: u32) -> impl Iterator<Item = (Machine, StatusReport)> {
        let report = move |remote: &Remote| remote.round_trip.and(remote.report).filter(|it| it.fixture == fixture);
        self.heard_within(DROP_TIMEOUT).filter_map(move |(machine, remote)| Some((machine, report(remote)?)))
    }

    pub fn round_trip(&self, machine: Machine) -> Option<Duration> {
        self.remotes.get(&machine)?.round_trip
    }

    /// The message in `bytes`, if it is one and `from` is connected.
    pub fn receive(&mut self, from: Machine, bytes: &[u8]) -> Option<Message> {
        let (remote, message) = (self.remotes.get_mut(&from)?, Message::from_bytes(bytes)?);
        remote.heard_at = self.now;
        if let Message::Update { heartbeat: Some(heartbeat), .. } = &message {
            remote.take_pulse(heartbeat, self.now);
        }
        Some(message)
    }

    /// Sends `frames`, and a heartbeat if one is due or `is_urgent`.
    pub fn beat(&mut self, to: Machine, frames: Option<InputPacket>, report: Option<StatusReport>, is_urgent: bool) {
        let (now, Some(remote)) = (self.now, self.remotes.get_mut(&to)) else { return };
        let heartbeat = (is_urgent || now >= remote.next_pulse).then(|| {
            remote.next_pulse = now + PULSE_EVERY;
            let echo_ms = remote.last_pulse.map(|(sent_ms, at)| sent_ms.wrapping_add(milliseconds(now - at)));
            Heartbeat { sent_ms: milliseconds(now), echo_ms, report }
        });
        if frames.is_some() || heartbeat.is_some() {
            self.send(to, Channel::Unreliable, &Message::Update { frames, heartbeat });
        }
    }

    pub fn send(&mut self, to: Machine, channel: Channel, message: &Message) {
        let Some(remote) = self.remotes.get(&to) else { return };
        let bytes = message.to_bytes();
        if self.now < remote.heard_at + DROP_TIMEOUT {
            self.traffic.bytes += bytes.len() as u64;
            self.traffic.packets += 1;
        }
        self.outbox.push(Outgoing { to, channel, bytes });
    }

    pub fn broadcast(&mut self, message: &Message) {
        self.machines().into_iter().for_each(|to| self.send(to, Channel::Reliable, message));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Outgoing> {
        self.outbox.drain(..)
    }

    fn heard_within(&self, time: Duration) -> impl Iterator<Item = (Machine, &Remote)> {
        let all = self.remotes.iter().map(|(&machine, remote)| (machine, remote));
        all.filter(move |(_, remote)| self.now < remote.heard_at + time)
    }
}

impl Remote {
    fn take_pulse(&mut self, heartbeat: &Heartbeat, now: Duration) {
        if self.last_pulse.is_some_and(|(newest, _)| heartbeat.sent_ms < newest) {
            return;
        }
        (self.last_pulse, self.report) = (Some((heartbeat.sent_ms, now)), heartbeat.report);
        if let Some(echo_ms) = heartbeat.echo_ms {
            let sample = Duration::from_millis(milliseconds(now).saturating_sub(echo_ms).into());
            // A slow frame makes a sample too long, and nothing makes one too short.
            let blend = |old: Duration| if sample < old { (old + sample) / 2 } else { (old * 7 + sample) / 8 };
            self.round_trip = Some(self.round_trip.map_or(sample, blend));
        }
    }
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis() as u32
}
