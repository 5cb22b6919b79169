//! A match on this machine alone.

use std::time::Duration;

use bevy::prelude::*;

use super::Show;
use crate::cup::Cup;
use crate::game::controls::{Controls, Device, LocalPlayer};
use crate::game::notices::Notices;
use crate::game::screen::Screen;
use crate::replay::Journal;
use crate::rollback::Driver;
use crate::sim::{Input, Inputs, Seat, Setup};
use crate::storage::Record;
use crate::words::{say, seat_names};

/// A match that is taken over in its middle stands still this long, for hands to find their keys.
const GET_READY: Duration = Duration::from_millis(1500);

pub struct Couch {
    pub driver: Driver,
    /// Who has which seat. Bots play the others.
    pub players: Vec<(Seat, LocalPlayer)>,
    pub origin: MatchOrigin,
    /// The ticks before this one were played by others, and came from a replay.
    pub first_tick: u32,
    /// The cup that this match is part of. It has the result as soon as the match is over.
    pub cup: Option<Cup<String>>,
    wait: Duration,
}

/// Where a match came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchOrigin {
    /// The menus or the command line set it up.
    Chosen,
    /// The demo, while nobody has joined it.
    Demo,
    /// A demo that somebody has joined. Others still can.
    JoinedDemo,
    Replay,
}

impl Couch {
    /// A match that goes on from the end of the inputs in `past`.
    pub fn new(
        setup: Setup,
        past: &[Inputs],
        players: Vec<(Seat, LocalPlayer)>,
        record: Record,
        origin: MatchOrigin,
    ) -> Self {
        let driver = Driver::couch(Journal::from_inputs(setup.into(), past), record);
        let wait = if past.is_empty() { Duration::ZERO } else { GET_READY };
        Self { driver, players, origin, first_tick: past.len() as u32, cup: None, wait }
    }

    /// Starts `setup` in place of this match, with the same people in the same seats.
    pub fn start(&mut self, setup: Setup) {
        *self = Self::new(setup, &[], self.players.clone(), Record::Library, self.origin);
    }

    /// Gives `seat` back to its bot.
    pub fn hand_back(&mut self, seat: Seat) {
        self.players.retain(|(own, _)| *own != seat);
        self.driver.hold(seat, Input::AUTOPILOT);
    }

    /// Whether a bomb button jumps in.
    pub fn is_open(&self) -> bool {
        matches!(self.origin, MatchOrigin::Demo | MatchOrigin::JoinedDemo)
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
        if let Some(cup) = self.cup.as_mut().filter(|_| self.driver.log.is_finished()) {
            cup.finish_match(self.driver.journal());
        }
        elapsed
    }

    /// Gives the player with `device` a bot's seat, a living one if possible, unless they have a seat already.
    pub fn join(&mut self, device: Device, notices: &mut Notices) {
        if self.players.iter().any(|(_, player)| player.has(device)) {
            return;
        }
        let state = self.driver.state();
        let is_free = |seat: &Seat| self.players.iter().all(|(taken, _)| taken != seat);
        let Some(seat) = state.alive().iter().chain(state.seats.iter()).find(is_free) else { return };
        if std::mem::replace(&mut self.origin, MatchOrigin::JoinedDemo) == MatchOrigin::Demo {
            self.driver.record(Record::Library);
        }
        self.players.push((seat, LocalPlayer::new(device, self.driver.setup().breed(seat))));
        let name = &seat_names(self.driver.setup())[seat.index()];
        notices.tell(say!(demo_joined, device = device.name(), name = name));
    }
}

impl Show {
    /// The match on the sofa, if it is the party's own and was not taken over.
    pub fn chosen_couch(&self) -> Option<&Couch> {
        match self {
            Self::Couch(couch) if couch.origin == MatchOrigin::Chosen => Some(couch),
            _ => None,
        }
    }
}

/// A bomb button gives its player a bunny of the demo. That press drops no bomb, since the step ignores a button which
/// is already down when its seat changes hands.
pub fn join_demo(
    mut show: NonSendMut<Show>,
    mut notices: ResMut<Notices>,
    controls: Res<Controls>,
    screen: Res<State<Screen>>,
) {
    let Show::Couch(couch) = &mut *show else { return };
    if !couch.is_open() || !matches!(**screen, Screen::Attract | Screen::Match) {
        return;
    }
    // The demo draws no buttons for thumbs, so a tap on it is never meant as a bomb. It has a button to join with.
    for device in Device::all().filter(|&it| it != Device::Touch && controls.pressed(it).contains(Input::BOMB)) {
        couch.join(device, &mut notices);
    }
}
