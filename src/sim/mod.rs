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
mod bunny;
pub mod content;
mod enemies;
mod event;
mod generate;
mod goal;
mod input;
mod item;
mod items;
mod mechanics;
mod modes;
mod options;
mod path;
mod position;
mod rim;
mod round;
mod rule_value;
mod rules;
mod seat;
mod seed;
mod setup;
mod shortcuts;
mod spawns;
mod state;
mod step;
mod trail;
mod weights;

pub use bot::Level;
pub use bunny::{Bunny, Curse, Powers, Status};
pub use enemies::{Enemies, Enemy, EnemyKind, Mood};
pub use event::{Cause, Event};
pub use generate::{ArenaShape, battle_map};
pub use goal::Goal;
pub use input::{Input, Inputs, UnknownButton};
pub use item::{Item, Worth};
pub use items::Items;
pub use mechanics::course::THROW_CELLS;
pub use mechanics::{AfterHit, Chasers, Fallen, ITEMS_TO_COME_BACK};
pub use modes::{Mode, ModeTraits, Sides};
pub use options::{MatchOptions, Preset};
pub use position::{CELL, Position};
pub use rule_value::{RuleError, RuleValue, Setting};
pub use rules::Rules;
pub use seat::{MAX_SEATS, Seat, Seats};
pub use seed::{Dice, Seed, SeedError};
pub use setup::{Breed, Help, MAX_NAME_CHARS, SeatSetup, Setup, UnknownVersion, Version, clean_name};
pub use setup::{Part, PlacedBomb, PlacedEnemy, PlacedItem, SetupError, SetupFault, Stage};
pub use spawns::Spawns;
pub use state::{Phase, State};
pub use step::{apply, apply_without_shortcuts, resolve, step};
pub use trail::{Pose, Shadow, Trail};
pub use weights::{CurseWeights, ItemWeights, Weights};

/// Steps in a second of play.
pub const TICKS_PER_SECOND: u32 = 60;
