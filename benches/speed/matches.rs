//! The matches that are measured.

use std::path::Path;
use std::sync::Arc;

use warren::lab::Scenario;
use warren::replay::Journal;
use warren::sim::{Input, Inputs, Level, MatchOptions, Mode, SeatSetup, Seed, Setup, TICKS_PER_SECOND, resolve};

pub const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND;

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(Path::new("bench.toml"), text).unwrap()
}

pub fn pommerman() -> Arc<Setup> {
    scenario(include_str!("../pommerman.toml")).setup
}

/// Four players who each pick one of Pommerman's six moves on every tick.
pub fn random_moves(ticks: u32) -> Vec<Inputs> {
    let moves = [Input::empty(), Input::UP, Input::DOWN, Input::LEFT, Input::RIGHT, Input::BOMB];
    let mut dice = Seed::default().dice();
    let mut pick = |seat| if seat < 4 { moves[dice.below(6) as usize] } else { Input::empty() };
    (0..ticks).map(|_| Inputs(std::array::from_fn(&mut pick))).collect()
}

/// An endless match of four `normal` bots under the usual rules.
pub fn bot_match(mode: Mode, ticks: u32) -> Journal {
    let mut options = MatchOptions { mode, seats: vec![SeatSetup::bot(Level::Normal); 4], ..MatchOptions::default() };
    options.make_endless();
    let mut journal = Journal::new(options.build().unwrap().into());
    (0..ticks).for_each(|_| journal.push(resolve(journal.state(), journal.setup(), Inputs::AUTOPILOT)));
    journal
}
