//! Online play below the driver.
//!
//! The room protocol is made of state machines with no I/O: [`Contacts`] keeps the links, [`Lobby`] gathers a match,
//! [`Accord`] decides who plays it from which tick, and [`Inquiry`] finds the culprit of a desync. So they run alike
//! over [`webrtc`] and over the seeded [`SimulatedNetwork`].

mod accord;
mod contacts;
mod inquiry;
mod lobby;
mod peers;
mod report;
pub mod room_server;
mod simulated;
mod survey;
mod transport;
pub mod webrtc;
mod wire;

pub use accord::{Accord, Order, Situation};
pub use contacts::{Contact, Contacts, SILENCE, Traffic};
pub use inquiry::{CHECK_TICKS, Check, Inquiry, Verdict};
pub use lobby::{Fixture, Greeting, Lobby, Person};
pub use peers::Peers;
pub use report::{LogMark, Plan, Report, Stance};
pub use simulated::{LinkQuality, SimulatedNetwork};
pub use transport::{Arrival, Channel, Departure, MAX_PACKET_BYTES, Machine};
pub use wire::{Frames, LogPiece, Message, Pulse};
