//! The ticks that no rollback can change. They are hashed, so that peers can compare logs, and recorded to a file.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::replay::{Journal, MAX_TICKS};
use crate::sim::Inputs;
use crate::storage::{FileError, Record, Recording};

/// Identifies the first `ticks` of a log by a hash of their inputs. Logs with an equal prefix agree up to there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPrefix {
    pub ticks: u32,
    pub hash: u64,
}

/// The recording could not be written, so the match goes on without one.
#[derive(Debug)]
pub struct RecordingStopped(pub FileError);

pub struct ConfirmedLog {
    journal: Journal,
    /// `hashes[n]` is the hash of the first `n` ticks.
    hashes: Vec<u64>,
    /// The log ends here, if the match has not ended before.
    pub last_tick: u32,
    record: Record,
    recording: Option<Recording>,
    /// Failures that the player has not been told of yet.
    pub notices: Vec<RecordingStopped>,
}

impl ConfirmedLog {
    pub fn new(journal: Journal, record: Record) -> Self {
        let (hashes, notices) = (vec![0], Vec::new());
        let mut log = Self { journal, hashes, last_tick: MAX_TICKS, record: Record::Off, recording: None, notices };
        (0..log.journal.ticks()).for_each(|tick| log.push_hash(log.journal.inputs()[tick as usize]));
        log.record(record);
        log
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The prefix that covers the whole log.
    pub fn whole(&self) -> LogPrefix {
        self.prefix(u32::MAX)
    }

    /// The log's first `ticks`, or all of it if it is shorter.
    pub fn prefix(&self, ticks: u32) -> LogPrefix {
        let ticks = ticks.min(self.journal.ticks());
        LogPrefix { ticks, hash: self.hashes[ticks as usize] }
    }

    pub fn starts_with(&self, prefix: LogPrefix) -> bool {
        self.prefix(prefix.ticks) == prefix
    }

    pub fn is_finished(&self) -> bool {
        self.journal.state().is_over() || self.journal.ticks() >= self.last_tick
    }

    /// Adds a tick, unless the log is finished. `resolved` has the bots' decisions filled in.
    pub fn push(&mut self, resolved: Inputs) {
        if self.is_finished() {
            return;
        }
        self.journal.push(resolved);
        self.push_hash(resolved);
        if self.is_finished() {
            self.finish_recording();
        } else if let Some(Err(error)) = self.recording.as_mut().map(|recording| recording.catch_up(&self.journal)) {
            self.stop_recording(error);
        }
    }

    /// Cuts the log back to its first `ticks`, and simulates those again from tick 0, which repairs a damaged state.
    ///
    /// The recording so far is finished and kept, and a new one begins.
    pub fn rebuild(&mut self, ticks: u32) {
        let ticks = ticks.min(self.journal.ticks()) as usize;
        self.finish_recording();
        self.journal = Journal::from_inputs(self.journal.setup().clone(), &self.journal.inputs()[..ticks]);
        self.hashes.truncate(ticks + 1);
        self.record(self.record.clone());
    }

    /// Finishes any recording so far, and records the match from its tick 0 to `record`.
    pub fn record(&mut self, record: Record) {
        self.finish_recording();
        self.record = record;
        match Recording::start(&self.record, &self.journal) {
            Ok(recording) => self.recording = recording,
            Err(error) => self.stop_recording(error),
        }
    }

    fn push_hash(&mut self, resolved: Inputs) {
        self.hashes.push(xxh3_64_with_seed(bytemuck::bytes_of(&resolved), self.hashes[self.hashes.len() - 1]));
    }

    fn finish_recording(&mut self) {
        if let Some(Err(error)) = self.recording.take().map(|recording| recording.finish(&self.journal)) {
            self.stop_recording(error);
        }
    }

    fn stop_recording(&mut self, error: FileError) {
        (self.record, self.recording) = (Record::Off, None);
        self.notices.push(RecordingStopped(error));
    }
}

impl Drop for ConfirmedLog {
    fn drop(&mut self) {
        self.finish_recording();
    }
}
