//! What has arrived and not been polled, with a bound for each machine so that one cannot crowd out the rest.

use std::collections::{BTreeMap, VecDeque};

use super::{Incoming, MAX_QUEUED_BYTES, Machine, queued_size};

/// What one machine has in the queue.
#[derive(Default, PartialEq)]
struct Backlog {
    bytes: usize,
    /// How many [`Incoming::Connected`] events.
    connections: usize,
}

#[derive(Default)]
pub struct Inbox {
    queue: VecDeque<Incoming>,
    backlogs: BTreeMap<Machine, Backlog>,
}

impl Inbox {
    pub fn has_room_for(&self, machine: Machine) -> bool {
        self.backlogs.get(&machine).is_none_or(|backlog| backlog.bytes < MAX_QUEUED_BYTES)
    }

    /// Whether the reader has yet to learn of the latest connection to `machine`.
    pub fn holds_connection_to(&self, machine: Machine) -> bool {
        self.backlogs.get(&machine).is_some_and(|backlog| backlog.connections > 0)
    }

    pub fn push(&mut self, event: Incoming) {
        let (machine, share) = share_of(&event);
        let backlog = self.backlogs.entry(machine).or_default();
        backlog.bytes += share.bytes;
        backlog.connections += share.connections;
        self.queue.push_back(event);
    }

    pub fn pop(&mut self) -> Option<Incoming> {
        let event = self.queue.pop_front()?;
        let (machine, share) = share_of(&event);
        if let Some(backlog) = self.backlogs.get_mut(&machine).filter(|backlog| **backlog != share) {
            backlog.bytes -= share.bytes;
            backlog.connections -= share.connections;
        } else {
            self.backlogs.remove(&machine);
        }
        Some(event)
    }
}

/// Whose backlog `event` belongs to, and what it adds to that.
fn share_of(event: &Incoming) -> (Machine, Backlog) {
    let (machine, length, connections) = match event {
        Incoming::Connected(machine) => (machine, 0, 1),
        Incoming::Disconnected(machine) => (machine, 0, 0),
        Incoming::Packet(machine, bytes) => (machine, bytes.len(), 0),
    };
    (*machine, Backlog { bytes: queued_size(length), connections })
}
