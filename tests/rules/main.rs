//! The rules of play, a file for each, shown on small ASCII maps. `game` has the few words that they are written in.

mod game;

mod battle;
mod blasts;
mod bombs;
mod bosses;
mod chase;
mod content;
mod curses;
mod enemies;
mod generator;
mod items;
mod kick_and_throw;
mod lint;
mod maze;
mod movement;
mod presses;
mod properties;
mod purity;
