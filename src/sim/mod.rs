//! The game: one pure function, [`step`], over a flat [`State`].
//!
//! A [`Setup`] is fixed for the match. The step reads no clock, device or global, and allocates nothing, so the same
//! inputs give the same state on every machine.
//!
//! ```
//! use warren::sim::{Input, Inputs, Level, MatchOptions, Seat, SeatSetup, State, step};
//!
//! let seats = vec![SeatSetup::human("Ada"), SeatSetup::bot(Level::Idle)];
//! let mut options = MatchOptions { seed: "carrot cake".parse()?, seats, ..MatchOptions::default() };
//! options.rules.push("countdown=0".parse()?);
//! let setup = options.build()?;
//!
//! let mut state = State::new(&setup);
//! let snapshot = state;
//! let mut inputs = Inputs::AUTOPILOT;
//! inputs[Seat::new(0)] = Input::BOMB | Input::RIGHT;
//! step(&mut state, &setup, inputs);
//!
//! assert_eq!(state.arena.bombs.len(), 1);
//! assert_eq!(snapshot.arena.bombs.len(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(clippy::disallowed_types, clippy::disallowed_methods, clippy::float_arithmetic)]
#![warn(missing_docs)]

mod bot;
mod breed;
mod bunny;
pub mod content;
mod enemies;
mod event;
mod generate;
mod input;
mod item;
mod mechanics;
mod modes;
mod options;
mod path;
mod position;
mod rules;
mod seat;
mod seed;
mod setup;
mod state;
mod step;
mod version;

pub use bot::Level;
pub use breed::Breed;
pub use bunny::{Bunny, Curse, Powers, Status};
pub use enemies::{Enemies, Enemy, EnemyKind, Mood};
pub use event::{Cause, Event};
pub use generate::battle_map;
pub use input::{Input, Inputs};
pub use item::{Item, Items};
pub use modes::{Mode, ModeTraits, Pose, Shadow, Sides, Trail};
pub use options::{MatchOptions, Preset};
pub use position::{CELL, Position};
pub use rules::{RuleError, RuleValue, Rules};
pub use seat::{MAX_SEATS, Seat, Seats};
pub use seed::{Dice, Seed};
pub use setup::{
    MAX_NAME_CHARS, Part, PlacedBomb, PlacedEnemy, PlacedItem, SeatSetup, Setup, SetupError, Stage, clean_name,
};
pub use state::{Phase, State};
pub use step::{apply, resolve, step};
pub use version::Version;

/// Steps in a second of play.
pub const TICKS_PER_SECOND: u32 = 60;
