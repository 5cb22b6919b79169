//! The rules that a tick is made of, a file for each. `step.rs` has their order.

mod bombing;
mod clocks;
mod clones;
pub(super) mod course;
mod curses;
mod fallen;
pub(super) mod floor;
mod hazards;
mod movement;
mod moving_bombs;
mod pickups;
mod timers;
mod walls;

pub use clones::Chasers;
pub use fallen::Fallen;
pub use hazards::AfterHit;
