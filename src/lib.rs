//! Warren, a bomb-and-maze game with bunnies.
//!
//! Two ideas carry everything. The game is one pure function, [`sim::step`], over a flat [`sim::State`]. And a match
//! is its [`sim::Setup`] plus the log of its inputs, a [`replay::Replay`].
//!
//! [`arena`], [`sim`] and [`replay`] need no Bevy, and are a library for other games and bots.

pub mod arena;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod cup;
#[cfg(feature = "game")]
pub mod game;
pub mod lab;
#[cfg(feature = "net")]
pub mod lobby;
#[cfg(feature = "net")]
pub mod netplay;
#[cfg(feature = "net")]
pub mod online;
pub mod replay;
#[cfg(feature = "net")]
pub mod rollback;
#[cfg(all(feature = "net", not(target_arch = "wasm32")))]
pub mod server;
#[cfg(feature = "net")]
pub mod session;
pub mod sim;
pub mod storage;
#[cfg(feature = "net")]
pub mod transport;
#[cfg(all(feature = "game", target_arch = "wasm32"))]
pub mod web;
pub mod words;
