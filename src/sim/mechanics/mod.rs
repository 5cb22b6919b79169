//! The rules that a tick is made of, a file for each. `step.rs` has their order.

mod bombing;
mod clocks;
mod clones;
pub(super) mod course;
mod curses;
mod fallen;
mod floating;
pub(super) mod floor;
mod haunting;
mod hazards;
mod hurry;
mod movement;
mod moving_bombs;
mod pickups;
mod riding;
mod timers;
mod walls;

pub use clones::Chasers;
pub use fallen::Fallen;
pub use haunting::ITEMS_TO_COME_BACK;
pub use hazards::AfterHit;
