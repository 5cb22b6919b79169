//! The rules that the modes share, a file for each.

mod bombing;
mod curses;
mod hazards;
mod movement;
mod moving_bombs;
mod pickups;
mod timers;
