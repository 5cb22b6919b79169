//! The confirmed log of a match, with what peers need to compare theirs, and its recording.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::netplay::LogPrefix;
use crate::replay::{Journal, MAX_TICKS};
use crate::sim::Inputs;
use crate::storage::{FileError, Record, Recording};

/// Notices that nobody collects are dropped past this many.
const MAX_NOTICES: usize = 64;

pub struct ConfirmedLog {
    journal: Journal,
    /// A hash of the log up to each tick, from tick 0.
    hashes: Vec<u64>,
    /// The log ends here, if the match has not ended before.
    pub last_tick: u32,
    record: Record,
    recording: Option<Recording>,
    /// Sentences for the player.
    pub notices: Vec<String>,
}

impl ConfirmedLog {
    pub fn new(journal: Journal, record: Record) -> Self {
        let (hashes, notices) = (vec![0], Vec::new());
        let mut log = Self { journal, hashes, last_tick: MAX_TICKS, record: Record::Off, recording: None, notices };
        (0..log.journal.ticks()).for_each(|tick| log.hash(log.journal.inputs()[tick as usize]));
        log.record(record);
        log
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The whole log.
    pub fn mark(&self) -> LogPrefix {
        self.mark_at(u32::MAX)
    }

    /// The log's first `ticks`, or all of it if it is shorter.
    pub fn mark_at(&self, ticks: u32) -> LogPrefix {
        let ticks = ticks.min(self.journal.ticks());
        LogPrefix { ticks, hash: self.hashes[ticks as usize] }
    }

    pub fn is_finished(&self) -> bool {
        self.journal.state().is_over() || self.journal.ticks() >= self.last_tick
    }

    /// Adds a tick, unless the log is finished.
    pub fn push(&mut self, resolved: Inputs) {
        if self.is_finished() {
            return;
        }
        self.journal.push(resolved);
        self.hash(resolved);
        if self.is_finished() {
            self.finish_recording();
        } else if let Some(Err(error)) = self.recording.as_mut().map(|recording| recording.catch_up(&self.journal)) {
            self.give_up_recording(&error);
        }
    }

    /// Simulates the first `ticks` again from nothing, and gives up the rest. What was recorded stays as a file of
    /// its own, and a new recording begins.
    pub fn rebuild(&mut self, ticks: u32) {
        let ticks = ticks.min(self.journal.ticks()) as usize;
        self.finish_recording();
        self.journal = Journal::from_inputs(self.journal.setup().clone(), &self.journal.inputs()[..ticks]);
        self.hashes.truncate(ticks + 1);
        match self.record.set_aside() {
            Ok(()) => self.record(self.record.clone()),
            Err(error) => self.give_up_recording(&error),
        }
    }

    /// Records the match, from its tick 0, in place of any recording so far.
    pub fn record(&mut self, record: Record) {
        self.finish_recording();
        self.record = record;
        match Recording::start(&self.record, &self.journal) {
            Ok(recording) => self.recording = recording,
            Err(error) => self.give_up_recording(&error),
        }
    }

    pub fn notify(&mut self, notice: String) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push(notice);
        }
    }

    fn hash(&mut self, resolved: Inputs) {
        self.hashes.push(xxh3_64_with_seed(bytemuck::bytes_of(&resolved), self.hashes[self.hashes.len() - 1]));
    }

    fn finish_recording(&mut self) {
        if let Some(Err(error)) = self.recording.take().map(|recording| recording.finish(&self.journal)) {
            self.give_up_recording(&error);
        }
    }

    fn give_up_recording(&mut self, error: &FileError) {
        (self.record, self.recording) = (Record::Off, None);
        self.notify(format!("The match goes on, but is not being recorded: {error}"));
    }
}

impl Drop for ConfirmedLog {
    fn drop(&mut self) {
        self.finish_recording();
    }
}
