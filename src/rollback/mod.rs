//! Running a match in time, with prediction and rollback. It knows nothing of networks.
//!
//! One [`Driver`], built on `bevy_ggrs`, serves couch, online and headless play alike.

mod adapter;
mod confirmed_log;
mod driver;
mod events;
mod history;
mod world;

pub(crate) use adapter::RemoteInputs;
pub(crate) use confirmed_log::ConfirmedLog;
pub use driver::{Driver, TicksAdvanced};
pub use world::{RollbackCounts, TICK};
