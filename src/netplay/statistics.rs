//! How an online match went for one machine.

use serde::Serialize;

use super::remotes::Traffic;
use crate::replay::digest;
use crate::rollback::{Driver, TICK, TicksAdvanced};
use crate::sim::{Input, Inputs, TICKS_PER_SECOND};

/// Counts the ticks that were due but could not be simulated, from the start of the first session.
#[derive(Default)]
pub struct StallCounter {
    pub sessions: u32,
    ticks_due: u32,
    first_second_stalls: u32,
    later_stalls: u32,
    /// The stalls since a tick was last simulated.
    pause_ticks: u32,
    longest_pause_ticks: u32,
}

impl StallCounter {
    pub fn count(&mut self, TicksAdvanced { ticks_due, ticks_run }: TicksAdvanced) {
        if self.sessions == 0 {
            return;
        }
        self.ticks_due += ticks_due;
        let is_first_second = self.ticks_due <= TICKS_PER_SECOND;
        *if is_first_second { &mut self.first_second_stalls } else { &mut self.later_stalls } += ticks_due - ticks_run;
        self.pause_ticks = if ticks_run > 0 { 0 } else { self.pause_ticks + ticks_due };
        self.longest_pause_ticks = self.longest_pause_ticks.max(self.pause_ticks);
    }
}

/// How a match went for one machine. The field names are the keys that `--json` prints.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PeerStatistics {
    /// The last confirmed tick, which `checksum` and `digest` are of.
    pub tick: u32,
    pub checksum: String,
    pub digest: String,
    pub rollbacks: u64,
    pub deepest_rollback: usize,
    /// Ticks on which the peer could not advance, after its first second.
    pub stalls: u32,
    /// Stalls within its first second, when a peer that started early waits for the others' first inputs.
    pub first_second_stalls: u32,
    pub sessions: u32,
    /// Ticks on which a bot covered for a person.
    pub autopilot_ticks: usize,
    pub longest_pause_ms: u128,
    /// Sent to each other machine, not counting the headers of WebRTC and UDP.
    pub bytes_per_link_second: f64,
    pub packets_per_link_second: f64,
}

impl PeerStatistics {
    pub(super) fn new(driver: &Driver, stalls: &StallCounter, traffic: Traffic) -> Self {
        let (journal, counts) = (driver.journal(), driver.counts());
        let has_stand_in = |inputs: &&Inputs| {
            let mut seats = journal.setup().seats.iter().zip(inputs.0);
            seats.any(|(seat, input)| seat.bot.is_none() && input.contains(Input::AUTOPILOT))
        };
        let rate = |count: u64| (count as f64 / traffic.link_time.max(TICK).as_secs_f64() * 10.0).round() / 10.0;
        Self {
            tick: journal.ticks(),
            checksum: format!("{:016x}", journal.state().checksum()),
            digest: format!("{:08x}", digest(journal.state())),
            rollbacks: counts.rollbacks,
            deepest_rollback: counts.deepest_rollback,
            stalls: stalls.later_stalls,
            first_second_stalls: stalls.first_second_stalls,
            sessions: stalls.sessions,
            autopilot_ticks: journal.inputs().iter().filter(has_stand_in).count(),
            longest_pause_ms: (TICK * stalls.longest_pause_ticks).as_millis(),
            bytes_per_link_second: rate(traffic.bytes),
            packets_per_link_second: rate(traffic.packets),
        }
    }
}
