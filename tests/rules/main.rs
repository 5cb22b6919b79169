//! The rules of play, a file for each, shown on small ASCII maps. `game` has the few words that they are written in.

mod game;

mod battle;
mod belts;
mod blasts;
mod bombs;
mod bosses;
mod chase;
mod content;
mod credit;
mod crowds;
mod curses;
mod draws;
mod enemies;
mod generator;
mod haunting;
mod help;
mod hurry;
mod items;
mod kick_and_throw;
mod lint;
mod map_text;
mod maze;
mod mixed_rules;
mod movement;
mod placement;
mod presses;
mod properties;
mod purity;
mod rescue;
mod revenge;
mod seats;
mod spawns;
