//! The links to the other machines: who is heard, how far away they are, and what is waiting to be sent.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Channel, Departure, Frames, Greeting, Machine, Message, Pulse, Report};

/// A machine that has not been heard for this long has dropped out of the match.
pub const SILENCE: Duration = Duration::from_secs(1);
/// The lobby can afford to be more patient.
const ABSENCE: Duration = Duration::from_secs(3);
const PULSE_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Contact {
    pub greeting: Option<Greeting>,
    /// The number of the last fixture that it was sent.
    pub fixture_sent: u32,
    /// When it may next be sent a long stretch of the log.
    pub next_bulk: Duration,
    report: Option<Report>,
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
pub struct Contacts {
    now: Duration,
    contacts: BTreeMap<Machine, Contact>,
    outbox: Vec<Departure>,
    pub traffic: Traffic,
}

impl Contacts {
    /// The time since this peer began.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.traffic.link_time += elapsed * self.heard_within(SILENCE).count() as u32;
        self.now += elapsed;
    }

    pub fn connect(&mut self, machine: Machine) {
        self.contacts.insert(machine, Contact { heard_at: self.now, ..Contact::default() });
    }

    pub fn disconnect(&mut self, machine: Machine) {
        self.contacts.remove(&machine);
    }

    pub fn get_mut(&mut self, machine: Machine) -> Option<&mut Contact> {
        self.contacts.get_mut(&machine)
    }

    pub fn machines(&self) -> Vec<Machine> {
        self.contacts.keys().copied().collect()
    }

    /// The machines that are in the room.
    pub fn present(&self) -> impl Iterator<Item = (Machine, &Greeting)> {
        self.heard_within(ABSENCE).filter_map(|(machine, contact)| Some((machine, contact.greeting.as_ref()?)))
    }

    /// The newest report on `fixture` of each machine that is heard, and that has heard us.
    pub fn reports(&self, fixture: u32) -> impl Iterator<Item = (Machine, Report)> {
        let report = move |contact: &Contact| contact.round_trip.and(contact.report).filter(|it| it.fixture == fixture);
        self.heard_within(SILENCE).filter_map(move |(machine, contact)| Some((machine, report(contact)?)))
    }

    pub fn round_trip(&self, machine: Machine) -> Option<Duration> {
        self.contacts.get(&machine)?.round_trip
    }

    /// The message in `bytes`, if it is one and `from` is connected.
    pub fn receive(&mut self, from: Machine, bytes: &[u8]) -> Option<Message> {
        let (contact, message) = (self.contacts.get_mut(&from)?, Message::from_bytes(bytes)?);
        contact.heard_at = self.now;
        if let Message::Beat { pulse: Some(pulse), .. } = &message {
            contact.take_pulse(pulse, self.now);
        }
        Some(message)
    }

    /// Sends `frames`, and a pulse if one is due or `is_urgent`.
    pub fn beat(&mut self, to: Machine, frames: Option<Frames>, report: Option<Report>, is_urgent: bool) {
        let (now, Some(contact)) = (self.now, self.contacts.get_mut(&to)) else { return };
        let pulse = (is_urgent || now >= contact.next_pulse).then(|| {
            contact.next_pulse = now + PULSE_EVERY;
            let echo_ms = contact.last_pulse.map(|(sent_ms, at)| sent_ms.wrapping_add(milliseconds(now - at)));
            Pulse { sent_ms: milliseconds(now), echo_ms, report }
        });
        if frames.is_some() || pulse.is_some() {
            self.send(to, Channel::Unreliable, &Message::Beat { frames, pulse });
        }
    }

    pub fn send(&mut self, to: Machine, channel: Channel, message: &Message) {
        let Some(contact) = self.contacts.get(&to) else { return };
        let bytes = message.to_bytes();
        if self.now < contact.heard_at + SILENCE {
            self.traffic.bytes += bytes.len() as u64;
            self.traffic.packets += 1;
        }
        self.outbox.push(Departure { to, channel, bytes });
    }

    pub fn broadcast(&mut self, message: &Message) {
        self.machines().into_iter().for_each(|to| self.send(to, Channel::Reliable, message));
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Departure> {
        self.outbox.drain(..)
    }

    fn heard_within(&self, time: Duration) -> impl Iterator<Item = (Machine, &Contact)> {
        let all = self.contacts.iter().map(|(&machine, contact)| (machine, contact));
        all.filter(move |(_, contact)| self.now < contact.heard_at + time)
    }
}

impl Contact {
    fn take_pulse(&mut self, pulse: &Pulse, now: Duration) {
        if self.last_pulse.is_some_and(|(newest, _)| pulse.sent_ms < newest) {
            return;
        }
        (self.last_pulse, self.report) = (Some((pulse.sent_ms, now)), pulse.report);
        if let Some(echo_ms) = pulse.echo_ms {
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
