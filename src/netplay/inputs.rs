//! One session's inputs on the wire: sent until acknowledged, checked on arrival, and used to keep pace.

use super::InputPacket;
use crate::replay::changes;
use crate::rollback::RemoteInputs;
use crate::sim::{Inputs, Seats};

/// The most frames in a packet, and the furthest that a peer can honestly be ahead. GGRS holds 128 in all.
const MAX_FRAMES: u32 = 64;
/// The most that a peer which is ahead slows down.
const MAX_SLOWDOWN: f32 = 0.1;
const SLOWDOWN_PER_FRAME: f32 = 0.03;
/// Being this many frames ahead is within the noise.
const TOLERATED_LEAD: f32 = 1.0;
const LEAD_SMOOTHING: f32 = 0.1;

pub struct InputExchange {
    session: u32,
    feed: RemoteInputs,
    local: Seats,
    /// Each frame's inputs for the local seats, which come first in it.
    sent: Vec<Inputs>,
    remotes: Vec<InputStream>,
}

struct InputStream {
    peer: usize,
    seats: usize,
    received: u32,
    last_received: Inputs,
    acknowledged: u32,
    /// By how many frames we are ahead of it, smoothed.
    lead: f32,
}

impl InputExchange {
    pub fn new(session: u32, feed: RemoteInputs, local: Seats, remotes: &[(usize, Seats)], delay: usize) -> Self {
        let remote = |&(peer, seats): &(usize, Seats)| InputStream {
            peer,
            seats: seats.len(),
            received: 0,
            last_received: Inputs::default(),
            acknowledged: 0,
            lead: 0.0,
        };
        Self {
            session,
            feed,
            local,
            sent: vec![Inputs::default(); delay],
            remotes: remotes.iter().map(remote).collect(),
        }
    }

    /// Notes the local inputs for the next frame.
    pub fn push(&mut self, inputs: Inputs) {
        let mut packed = Inputs::default();
        packed.0.iter_mut().zip(self.local.iter()).for_each(|(slot, seat)| *slot = inputs[seat]);
        self.sent.push(packed);
    }

    /// All that `peer` has not acknowledged, so that a lost packet needs no resend of its own.
    pub fn frames_for(&self, peer: usize) -> Option<InputPacket> {
        let remote = self.remotes.iter().find(|remote| remote.peer == peer)?;
        let frames = &self.sent[remote.acknowledged as usize..];
        let frames = &frames[..frames.len().min(MAX_FRAMES as usize)];
        let mut bytes = Vec::new();
        changes::write(&mut bytes, Inputs::default(), frames, self.local.len()).ok()?;
        let (first, count, received) = (remote.acknowledged, frames.len() as u8, remote.received);
        Some(InputPacket {
            session: self.session,
            first,
            count,
            received,
            advantage: self.advantage_over(remote),
            changes: bytes,
        })
    }

    /// Takes a packet from `peer`. One that makes no sense is ignored.
    pub fn receive(&mut self, peer: usize, packet: &InputPacket) {
        let index = self.remotes.iter().position(|remote| remote.peer == peer);
        let Some(index) = index.filter(|_| packet.session == self.session) else { return };
        let (sent, remote) = (self.sent.len() as u32, &mut self.remotes[index]);
        let end = packet.first.saturating_add(packet.count.into());
        let is_sound = packet.first <= remote.received && end <= sent + MAX_FRAMES && packet.received <= sent;
        let mut frames = Vec::new();
        if !is_sound || changes::read(&packet.changes, &mut frames, packet.count.into(), remote.seats).is_err() {
            return;
        }
        remote.acknowledged = remote.acknowledged.max(packet.received);
        if end <= remote.received {
            return;
        }
        let (new, seats) = (&frames[(remote.received - packet.first) as usize..], remote.seats);
        self.feed.deliver(peer, remote.received, &remote.last_received.0[..seats], new.iter().map(|it| &it.0[..seats]));
        (remote.received, remote.last_received) = (end, new[new.len() - 1]);

        // Each side's advantage includes the time in flight, so half their difference is the true lead.
        let lead = (f32::from(self.advantage_over(&self.remotes[index])) - f32::from(packet.advantage)) / 2.0;
        self.remotes[index].lead += (lead - self.remotes[index].lead) * LEAD_SMOOTHING;
    }

    /// How fast to run, where 1 is full speed. Whoever is ahead eases off, so that nobody has to stop.
    pub fn pace(&self) -> f32 {
        let lead = self.remotes.iter().map(|remote| remote.lead).fold(0.0, f32::max);
        1.0 - ((lead - TOLERATED_LEAD) * SLOWDOWN_PER_FRAME).clamp(0.0, MAX_SLOWDOWN)
    }

    /// The peer whose inputs are furthest behind.
    pub fn slowest(&self) -> Option<usize> {
        self.remotes.iter().min_by_key(|remote| remote.received).map(|remote| remote.peer)
    }

    fn advantage_over(&self, remote: &InputStream) -> i8 {
        (self.sent.len() as i64 - i64::from(remote.received)).clamp(i8::MIN.into(), i8::MAX.into()) as i8
    }
}
