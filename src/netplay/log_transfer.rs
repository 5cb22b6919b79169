//! Copying the confirmed log from peer to peer: for spectators, for returning players, and before a session starts.
//!
//! The peer that needs the log keeps asking for the rest of it. So the peer that has it needs to remember nothing about
//! a transfer, and a slow receiver cannot hold it up.

use std::time::Duration;

use super::{LogChunk, Message, Remotes};
use crate::replay::changes;
use crate::rollback::{ConfirmedLog, Driver, LogPrefix};
use crate::sim::Inputs;
use crate::transport::{Channel, Machine};

const REQUEST_INTERVAL: Duration = Duration::from_millis(50);
/// An answer of at most this many ticks is sent unreliably. If it is lost, the next request gets it sooner than a
/// resend would. A longer one is *bulk*: it is sent reliably, and not often.
const MAX_SHORT_ANSWER: u32 = 120;
/// This many ticks fit in one packet, whatever the players press.
const MAX_LOG_CHUNK_TICKS: usize = 1800;
/// The most chunks in one answer.
const MAX_CHUNKS: usize = 32;

/// The receiving side of a transfer.
pub struct LogFetcher {
    match_id: u32,
    /// The machine that we copy from. Chunks from any other are ignored.
    source: Option<Machine>,
    /// How far our log is known to agree with the source's.
    agreed: Option<LogPrefix>,
    next_request_at: Duration,
}

impl LogFetcher {
    pub fn new(match_id: u32) -> Self {
        Self { match_id, source: None, agreed: None, next_request_at: Duration::ZERO }
    }

    /// Asks `source` for what `log` lacks, if a request is due.
    pub fn fetch(&mut self, source: Machine, log: &ConfirmedLog, remotes: &mut Remotes) {
        if self.source.replace(source) != Some(source) {
            self.agreed = None;
        }
        if remotes.now() >= self.next_request_at {
            self.next_request_at = remotes.now() + REQUEST_INTERVAL;
            // Ask from the agreed prefix. Our log may go on with ticks that the source lacks, and a request that
            // included those would make it send its whole log each time.
            let have = self.agreed.filter(|&agreed| log.starts_with(agreed)).unwrap_or_else(|| log.whole());
            remotes.send(source, Channel::Unreliable, &Message::LogRequest { match_id: self.match_id, have });
        }
    }

    pub fn stop(&mut self) {
        self.source = None;
    }

    pub fn receive(&mut self, from: Machine, chunk: &LogChunk, driver: &mut Driver) {
        if self.source == Some(from) && chunk.match_id == self.match_id {
            self.agreed = merge(driver, chunk).or(self.agreed);
        }
    }
}

/// Answers a request from the machine `to`, whose log is `have`.
pub fn answer(log: &ConfirmedLog, match_id: u32, have: LogPrefix, to: Machine, remotes: &mut Remotes) {
    let from = if log.starts_with(have) { have.ticks } else { 0 };
    let is_bulk = log.whole().ticks - from > MAX_SHORT_ANSWER;
    if is_bulk && !remotes.take_bulk_turn(to) {
        return;
    }
    let (inputs, seats) = (log.journal().inputs(), log.journal().setup().seats.len());
    for (index, ticks) in inputs[from as usize..].chunks(MAX_LOG_CHUNK_TICKS).take(MAX_CHUNKS).enumerate() {
        let after = log.prefix(from + (index * MAX_LOG_CHUNK_TICKS) as u32);
        let mut chunk = LogChunk { match_id, after, ticks: ticks.len() as u16, changes: Vec::new() };
        changes::write(&mut chunk.changes, Inputs::default(), ticks, seats).expect("a vector takes any bytes");
        remotes.send(to, if is_bulk { Channel::Reliable } else { Channel::Unreliable }, &Message::Log(chunk));
    }
}

/// Adds `chunk` to our log, if it continues some part of that. Where the two differ, our ticks are given up.
///
/// Returns the prefix of our log that ends where the chunk does.
fn merge(driver: &mut Driver, chunk: &LogChunk) -> Option<LogPrefix> {
    let (ticks, mut theirs) = (usize::from(chunk.ticks), Vec::new());
    if ticks > MAX_LOG_CHUNK_TICKS || !driver.log.starts_with(chunk.after) {
        return None;
    }
    changes::read(&chunk.changes, &mut theirs, ticks, driver.setup().seats.len()).ok()?;
    let ours = &driver.journal().inputs()[chunk.after.ticks as usize..];
    let shared = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
    if shared < ours.len().min(ticks) {
        driver.rebuild(chunk.after.ticks + shared as u32);
    }
    theirs[shared..].iter().for_each(|&resolved| driver.log.push(resolved));
    Some(driver.log.prefix(chunk.after.ticks + u32::from(chunk.ticks)))
}
