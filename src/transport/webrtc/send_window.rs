//! A bound on what waits to be sent to one machine.
//!
//! The queues inside matchbox and WebRTC have no limit and do not tell their length. So each second a random token
//! goes down the reliable channel, and its return shows that all before it has left them. It is a heartbeat too.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::transport::{MAX_QUEUED_BYTES, queued_size, random};

const INTERVAL: Duration = Duration::from_secs(1);

/// A message on the reliable channel.
#[derive(Serialize, Deserialize)]
pub enum ReliableMessage<'a> {
    Packet(&'a [u8]),
    Question(u64),
    Receipt(u64),
    Goodbye,
}

#[derive(Default)]
pub struct SendWindow {
    unreceipted_bytes: usize,
    /// The token that is out, and the bytes that went before it.
    question: Option<(u64, usize)>,
    next_question_at: Duration,
}

impl SendWindow {
    /// Counts a packet, if there is room for it.
    pub fn charge(&mut self, length: usize) -> bool {
        let has_room = self.unreceipted_bytes + queued_size(length) <= MAX_QUEUED_BYTES;
        if has_room {
            self.unreceipted_bytes += queued_size(length);
        }
        has_room
    }

    pub fn ask(&mut self, now: Duration) -> Option<ReliableMessage<'static>> {
        let is_due = now >= self.next_question_at || self.unreceipted_bytes > MAX_QUEUED_BYTES / 8;
        (is_due && self.question.is_none()).then(|| {
            let token = random();
            (self.question, self.next_question_at) = (Some((token, self.unreceipted_bytes)), now + INTERVAL);
            ReliableMessage::Question(token)
        })
    }

    pub fn take(&mut self, token: u64) {
        if let Some((_, bytes)) = self.question.take_if(|(asked, _)| *asked == token) {
            self.unreceipted_bytes -= bytes;
        }
    }
}
