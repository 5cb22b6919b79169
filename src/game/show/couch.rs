//! A match on this machine alone.

use std::time::Duration;

use bevy::prelude::*;

use super::Show;
use crate::game::Screen;
use crate::game::controls::{Controls, Device, Party};
use crate::replay::Journal;
use crate::session::Driver;
use crate::sim::{Inputs, Seat, Setup};
use crate::storage::Record;

/// A match that is taken up in its middle stands still this long, for hands to find their keys.
const GET_READY: Duration = Duration::from_millis(1500);

pub struct Couch {
    pub driver: Driver,
    /// The seat of each of the party.
    pub seats: Vec<Seat>,
    pub origin: Origin,
    wait: Duration,
}

/// Where a match came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The options that the menu holds.
    Draft,
    /// The attract mode. Anybody may take over a bot.
    Demo,
    Replay,
}

impl Couch {
    /// A match that goes on from where `past` leads.
    pub fn new(setup: Setup, past: &[Inputs], seats: Vec<Seat>, record: Record, origin: Origin) -> Self {
        let driver = Driver::couch(Journal::from_inputs(setup.into(), past), record);
        Self { driver, seats, origin, wait: if past.is_empty() { Duration::ZERO } else { GET_READY } }
    }

    /// The same match from its start.
    pub fn rematch(&self) -> Self {
        Self::new(Setup::clone(self.driver.setup()), &[], self.seats.clone(), Record::Library, self.origin)
    }

    pub fn is_waiting(&self) -> bool {
        !self.wait.is_zero()
    }

    pub(super) fn advance(&mut self, elapsed: Duration) -> Duration {
        if self.is_waiting() {
            self.wait = self.wait.saturating_sub(elapsed);
        } else {
            self.driver.advance(elapsed);
        }
        elapsed
    }
}

/// A button gives its player a bunny of the attract mode. The step takes a button that is down when a seat changes
/// hands for no press, so it drops no bomb.
pub fn take_over(
    mut show: NonSendMut<Show>,
    mut party: ResMut<Party>,
    controls: Res<Controls>,
    screen: Res<State<Screen>>,
) {
    let Show::Couch(couch) = &mut *show else { return };
    if couch.origin != Origin::Demo || !matches!(**screen, Screen::Attract | Screen::Match) {
        return;
    }
    for device in Device::all().filter(|&device| device != Device::Touch && !controls.pressed(device).is_empty()) {
        let state = couch.driver.state();
        let mut free = state.alive().iter().chain(state.seats.iter()).filter(|seat| !couch.seats.contains(seat));
        let Some(seat) = free.next().filter(|_| party.place_of(device).is_none()) else { continue };
        if couch.seats.is_empty() {
            couch.driver.record(Record::Library);
        }
        couch.seats.push(seat);
        party.push(device.into());
    }
}
