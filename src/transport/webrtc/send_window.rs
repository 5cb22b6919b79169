//! Flow control: a bound on the bytes that wait to be sent to one machine.
//!
//! The queues inside matchbox and WebRTC have no limit, and do not tell their length. So each second a probe with a
//! random token is sent on the reliable channel. When the other end acknowledges it, all that was sent before it must
//! have left those queues. The probes also show the other end that a quiet call is alive.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::transport::{MAX_QUEUED_BYTES, queued_size, random};

const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// A message on the reliable channel.
#[derive(Serialize, Deserialize)]
pub enum ReliableMessage<'a> {
    Packet(&'a [u8]),
    Probe(u64),
    Ack(u64),
    Goodbye,
}

#[derive(Default)]
pub struct SendWindow {
    unacknowledged_bytes: usize,
    /// The token of the probe that has not been acknowledged yet, and the bytes that were sent before it.
    probe: Option<(u64, usize)>,
    next_probe_at: Duration,
}

impl SendWindow {
    /// Counts a packet as sent, and returns true, if there is room for it.
    pub fn reserve(&mut self, length: usize) -> bool {
        let has_room = self.unacknowledged_bytes + queued_size(length) <= MAX_QUEUED_BYTES;
        if has_room {
            self.unacknowledged_bytes += queued_size(length);
        }
        has_room
    }

    /// A probe to send, if one is due and none is on its way.
    pub fn next_probe(&mut self, now: Duration) -> Option<ReliableMessage<'static>> {
        let is_due = now >= self.next_probe_at || self.unacknowledged_bytes > MAX_QUEUED_BYTES / 8;
        (is_due && self.probe.is_none()).then(|| {
            let token = random();
            (self.probe, self.next_probe_at) = (Some((token, self.unacknowledged_bytes)), now + PROBE_INTERVAL);
            ReliableMessage::Probe(token)
        })
    }

    pub fn acknowledge(&mut self, token: u64) {
        if let Some((_, bytes)) = self.probe.take_if(|(asked, _)| *asked == token) {
            self.unacknowledged_bytes -= bytes;
        }
    }
}
