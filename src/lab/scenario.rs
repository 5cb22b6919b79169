//! A scenario: a match's setup and scripted inputs. It serves as rule test, bug report and puzzle.

use std::sync::Arc;

use super::Script;
use crate::sim::{self, Event, Input, Inputs, Seat, Seats, Setup, State};

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub setup: Arc<Setup>,
    /// How long it runs, unless the match ends first.
    pub ticks: u32,
    pub(super) scripts: Vec<Option<Script>>,
}

impl Scenario {
    /// The seats with neither a bot nor a script, which a program can play.
    pub fn open_seats(&self) -> Seats {
        let is_open = |seat: &Seat| self.setup.seats[seat.index()].bot.is_none() && self.script(*seat).is_none();
        self.setup.all_seats().iter().filter(is_open).collect()
    }

    /// The match at tick 0.
    pub fn start(&self) -> Run<'_> {
        Run { scenario: self, state: State::new(&self.setup), events: Vec::new() }
    }

    fn script(&self, seat: Seat) -> Option<&Script> {
        self.scripts.get(seat.index())?.as_ref()
    }
}

/// A scenario being played.
pub struct Run<'a> {
    scenario: &'a Scenario,
    pub state: State,
    /// Those of the last tick.
    pub events: Vec<Event>,
}

impl Run<'_> {
    pub fn is_finished(&self) -> bool {
        self.state.tick >= self.scenario.ticks || self.state.is_over()
    }

    /// Steps once, with `inputs` for the [open seats](Scenario::open_seats). Returns all the resolved inputs.
    pub fn step(&mut self, mut inputs: Inputs) -> Inputs {
        let setup = &*self.scenario.setup;
        for seat in setup.all_seats().iter() {
            if setup.seats[seat.index()].bot.is_some() {
                inputs[seat] = Input::AUTOPILOT;
            } else if let Some(script) = self.scenario.script(seat) {
                inputs[seat] = script.after(self.state.tick);
            }
        }
        let resolved = sim::resolve(&self.state, setup, inputs);
        self.events.clear();
        sim::apply(&mut self.state, setup, resolved, &mut |event| self.events.push(event));
        resolved
    }
}
