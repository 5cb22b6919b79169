//! The driver and the netcode: on one machine, over a simulated network, and between real processes.
#![cfg(feature = "net")]

mod bad_packets;
mod command;
mod couch;
mod cup;
mod lobby;
#[cfg(target_os = "linux")]
#[path = "../rooms/support/namespace.rs"]
mod namespace;
mod nettest;
mod people;
#[cfg(target_os = "linux")]
mod processes;
mod protocol;
mod released_names;
mod room;
mod soak;
mod sync_test;
mod wire;
