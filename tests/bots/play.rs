//! Matches of bots, and what happened in them.

use std::path::Path;

use warren::lab::Scenario;
use warren::sim::{self, Event, Inputs, Level, MatchOptions, Mode, Seat, SeatSetup, Seats, Setup, State};
use warren::sim::{Dice, Input, Seed};

pub const FIRST: Seat = Seat::new(0);
pub const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
/// Longer than any round of Battle, walls and all.
pub const ROUND_TICKS: u32 = 12_000;

/// A match of `levels`, with no countdown and no way back for the fallen, and with `rules` such as `"bombs=3"`.
pub fn options(mode: Mode, levels: &[Level], seed: u64, rules: &[&str]) -> MatchOptions {
    let seats = levels.iter().map(|&level| SeatSetup::bot(level)).collect();
    let rules = ["countdown=0", "fallen=watch"].iter().chain(rules).map(|rule| rule.parse().unwrap()).collect();
    MatchOptions { mode, seed: seed.into(), seats, rules, ..MatchOptions::default() }
}

pub struct Match {
    pub setup: Setup,
    pub state: State,
    pub events: Vec<Event>,
}

impl Match {
    pub fn new(options: &MatchOptions) -> Self {
        Self::of_setup(options.build().unwrap())
    }

    pub fn of_setup(setup: Setup) -> Self {
        Self { state: State::new(&setup), setup, events: Vec::new() }
    }

    /// A scenario in TOML, played until its round is decided or its ticks are up.
    pub fn of_scenario(text: &str) -> Self {
        let scenario = Scenario::parse(Path::new("test.toml"), &format!("rules.countdown = 0\n{text}")).unwrap();
        let (mut run, mut events) = (scenario.start(), Vec::new());
        while !run.is_finished() && run.state.outcome().is_none() {
            run.step(Inputs::default());
            events.extend(&run.events);
        }
        Self { setup: Setup::clone(&scenario.setup), state: run.state, events }
    }

    /// Steps once with every seat on autopilot, and returns what the bots chose.
    pub fn step(&mut self) -> Inputs {
        self.step_with(Inputs::AUTOPILOT)
    }

    pub fn step_with(&mut self, inputs: Inputs) -> Inputs {
        let resolved = sim::resolve(&self.state, &self.setup, inputs);
        sim::apply(&mut self.state, &self.setup, resolved, &mut |event| self.events.push(event));
        resolved
    }

    /// Plays until the round is decided, for at most `ticks`.
    pub fn play(mut self, ticks: u32) -> Self {
        let end = self.state.tick + ticks;
        while self.state.tick < end && self.state.outcome().is_none() {
            self.step();
        }
        self
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    /// Each life that was lost: whose, and who set the blast off.
    pub fn hits(&self) -> impl Iterator<Item = (Seat, Seats)> {
        self.events.iter().filter_map(|event| match *event {
            Event::Hit { player, by, .. } => Some((player, by)),
            _ => None,
        })
    }

    pub fn was_hit(&self, seat: Seat) -> bool {
        self.hits().any(|(player, _)| player == seat)
    }
}

/// A stand-in for a small child. It changes direction three times a second, and drops a bomb every other second,
/// with no thought for either.
pub struct Child {
    dice: Dice,
    input: Input,
}

impl Child {
    pub fn new(seed: u64) -> Self {
        Self { dice: Seed::from(seed).dice(), input: Input::empty() }
    }

    pub fn press(&mut self) -> Input {
        if self.dice.chance(5) {
            let ways = [Input::UP, Input::DOWN, Input::LEFT, Input::RIGHT, Input::empty()];
            self.input = self.dice.pick(ways.into_iter()).unwrap();
        }
        self.input.set(Input::BOMB, self.dice.chance(1));
        self.input
    }
}
