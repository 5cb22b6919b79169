//! Exchanging one session's inputs: each is sent until it is acknowledged, and checked when it arrives.
//!
//! The same packets show which peer is ahead. That one slows down a little, so that nobody has to stop and wait.

use super::InputPacket;
use crate::replay::changes;
use crate::rollback::RemoteInputs;
use crate::sim::{Inputs, Seats};

/// The most frames in a packet, and the furthest that an honest peer can be ahead. GGRS's queue holds 128.
const MAX_FRAMES: u32 = 64;
/// A peer that is ahead slows down by this fraction for each frame of its lead, up to [`MAX_SLOWDOWN`].
const SLOWDOWN_PER_FRAME: f32 = 0.03;
const MAX_SLOWDOWN: f32 = 0.1;
/// A lead of this many frames is within the noise, and is ignored.
const TOLERATED_LEAD: f32 = 1.0;
/// The weight of each new measurement in the average lead.
const LEAD_SMOOTHING: f32 = 0.1;

pub struct InputExchange {
    session_id: u32,
    ggrs: RemoteInputs,
    local: Seats,
    /// Our inputs for every frame of the session. Each is packed: entry `n` is the input of our `n`th seat.
    sent: Vec<Inputs>,
    streams: Vec<InputStream>,
}

/// How far the exchange with one other peer has got.
#[derive(Default)]
struct InputStream {
    peer: usize,
    /// How many seats it plays.
    seats: usize,
    /// How many of its frames we have, and the last of them.
    received: u32,
    last_received: Inputs,
    /// How many of our frames it has.
    acknowledged: u32,
    /// By how many frames we are ahead of it, smoothed.
    lead: f32,
}

impl InputExchange {
    /// The first `delay` frames come before any real input, so they are sent as zeros, which mean "as before".
    pub fn new(session_id: u32, ggrs: RemoteInputs, local: Seats, remotes: &[(usize, Seats)], delay: usize) -> Self {
        let stream = |&(peer, seats): &(usize, Seats)| InputStream { peer, seats: seats.len(), ..Default::default() };
        let streams = remotes.iter().map(stream).collect();
        Self { session_id, ggrs, local, sent: vec![Inputs::default(); delay], streams }
    }

    /// Adds the local inputs for the next frame.
    pub fn push(&mut self, inputs: Inputs) {
        let mut packed = Inputs::default();
        packed.0.iter_mut().zip(self.local.iter()).for_each(|(slot, seat)| *slot = inputs[seat]);
        self.sent.push(packed);
    }

    /// A packet of all the frames that `peer` has not acknowledged. So the next packet makes up for one that is lost.
    pub fn packet_for(&self, peer: usize) -> Option<InputPacket> {
        let stream = self.streams.iter().find(|stream| stream.peer == peer)?;
        let frames = &self.sent[stream.acknowledged as usize..];
        let frames = &frames[..frames.len().min(MAX_FRAMES as usize)];
        let mut bytes = Vec::new();
        changes::write(&mut bytes, Inputs::default(), frames, self.local.len()).ok()?;
        Some(InputPacket {
            session_id: self.session_id,
            first: stream.acknowledged,
            count: frames.len() as u8,
            received: stream.received,
            advantage: stream.advantage(self.sent.len()),
            changes: bytes,
        })
    }

    /// Passes the new frames of a packet from `peer` to GGRS. A packet that no honest peer could send is ignored.
    pub fn receive(&mut self, peer: usize, packet: &InputPacket) {
        let stream = self.streams.iter_mut().find(|stream| stream.peer == peer);
        let Some(stream) = stream.filter(|_| packet.session_id == self.session_id) else { return };
        let (sent, end) = (self.sent.len() as u32, packet.first.saturating_add(packet.count.into()));
        let is_possible = packet.first <= stream.received && end <= sent + MAX_FRAMES && packet.received <= sent;
        let mut frames = Vec::new();
        if !is_possible || changes::read(&packet.changes, &mut frames, packet.count.into(), stream.seats).is_err() {
            return;
        }
        stream.acknowledged = stream.acknowledged.max(packet.received);
        if end <= stream.received {
            return;
        }
        let (new, seats) = (&frames[(stream.received - packet.first) as usize..], stream.seats);
        self.ggrs.deliver(peer, stream.received, &stream.last_received.0[..seats], new.iter().map(|it| &it.0[..seats]));
        (stream.received, stream.last_received) = (end, new[new.len() - 1]);

        // Our advantage is the frames in flight plus our lead, and theirs is the frames in flight minus our lead. So
        // half the difference is our lead.
        let lead = (f32::from(stream.advantage(self.sent.len())) - f32::from(packet.advantage)) / 2.0;
        stream.lead += (lead - stream.lead) * LEAD_SMOOTHING;
    }

    /// How fast to run, where 1 is full speed.
    pub fn pace(&self) -> f32 {
        let lead = self.streams.iter().map(|stream| stream.lead).fold(0.0, f32::max);
        1.0 - ((lead - TOLERATED_LEAD) * SLOWDOWN_PER_FRAME).clamp(0.0, MAX_SLOWDOWN)
    }

    /// The peer whose inputs are furthest behind.
    pub fn slowest(&self) -> Option<usize> {
        self.streams.iter().min_by_key(|stream| stream.received).map(|stream| stream.peer)
    }
}

impl InputStream {
    /// How many more frames we have `sent` than we have received.
    fn advantage(&self, sent: usize) -> i8 {
        (sent as i64 - i64::from(self.received)).clamp(i8::MIN.into(), i8::MAX.into()) as i8
    }
}
