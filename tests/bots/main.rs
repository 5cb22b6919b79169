//! The bots, as a player meets them. Every match here is seeded, so each test gives the same result on every run.

mod belts;
mod fair_play;
mod fairness;
mod faults;
mod help;
mod items;
mod ladder;
mod manners;
mod maps;
mod play;
mod roles;
mod stages;
mod waiting;
