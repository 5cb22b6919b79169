//! Running a match in time. One [`Driver`], on `bevy_ggrs`, serves couch, online and headless play alike.
#![allow(dead_code)]

mod adapter;
mod driver;
mod events;
mod exchange;
mod ledger;
mod rollback;
mod timeline;

pub use driver::{Driver, Progress};
pub use rollback::{TICK, Tally};
