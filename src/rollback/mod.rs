//! Runs a match in real time, with prediction and rollback. Nothing here touches the network.
//!
//! One [`Driver`] serves couch (one machine), online and headless play alike. GGRS decides when to roll back, inside
//! the small Bevy `world`. The recent states are in `history`, and the ticks that can no longer change go to the
//! `confirmed_log`.
//!
//! A *tick* counts from the start of the match. A *frame* is the same step of time, counted as GGRS does, from the
//! start of a *session*. A couch match is one session; an online match starts a new one whenever its players change.

mod adapter;
mod checkpoint;
mod confirmed_log;
mod driver;
mod events;
mod history;
mod world;

pub(crate) use adapter::RemoteInputs;
pub use checkpoint::{CHECKPOINT_TICKS, Checkpoint};
pub(crate) use confirmed_log::ConfirmedLog;
pub use confirmed_log::{LogPrefix, RecordingStopped};
pub use driver::{Driver, TicksAdvanced};
pub use history::PREDICTION_FRAMES;
pub use world::{RollbackCounts, TICK};
