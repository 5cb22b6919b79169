//! The match that is on: on the sofa, online or from a replay. It is fed the players' buttons and the time.

mod couch;
mod cup;
mod room;
mod run;
mod viewer;

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{self as ecs, *};

pub use couch::{Couch, MatchOrigin};
pub use room::profiles;
pub use run::MazeRun;
pub use viewer::Viewer;

use super::controls::{Controls, LocalPlayer, Party};
use super::frame::FrameSet;
use super::notices::{Notices, log};
use super::saved::Settings;
use super::screen::Screen;
use crate::lobby::LobbyView;
use crate::online::{Online, OnlineNotice};
use crate::replay::Playback;
use crate::rollback::Driver;
use crate::sim::{Event, Input, Seat, Seats, Setup, State};
use crate::storage::Record;

/// The clock of the animations starts again after this many seconds, before a float would get coarse.
const CLOCK_LAP: f32 = 3600.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Begun>().add_message::<Happened>().init_resource::<Clock>().init_resource::<MazeRun>();
    app.add_systems(
        Update,
        (couch::join_demo, room::share_party, note_bunnies_in_play, hold_buttons, advance, announce)
            .chain()
            .in_set(FrameSet::Play),
    );
    app.add_systems(Update, run::save_progress.in_set(FrameSet::React));
    app.add_systems(Last, close.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
}

/// The match that is on, if any.
pub enum Show {
    Nothing,
    Couch(Box<Couch>),
    Online(Box<Online>),
    Replay(Box<Viewer>),
}

/// A moment of a match: `blend` of the way from `previous` to `state`.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub setup: &'a Arc<Setup>,
    pub state: &'a State,
    pub previous: &'a State,
    pub blend: f32,
}

/// Sent when another match has begun, or another replay has been opened.
#[derive(Message)]
pub struct Begun;

/// An event of the match. Each comes once, whatever is rolled back.
#[derive(Message)]
pub struct Happened(pub Event);

/// The time for animations, such as smoke. It slows down and stops with the match.
#[derive(Resource, Default)]
pub struct Clock {
    pub seconds: f32,
    pub delta: f32,
    /// For how long the match has been over. Its state stands still then.
    pub over_seconds: f32,
}

impl Show {
    /// A new match on this machine, with the party in the seats that are not bots'.
    pub fn couch(setup: Setup, party: &Party, record: Record) -> Self {
        let seats = setup.all_seats().iter().filter(|seat| setup.seats[seat.index()].bot.is_none());
        let players = seats.zip(party.iter().cloned()).collect();
        Self::Couch(Box::new(Couch::new(setup, &[], players, record, MatchOrigin::Chosen)))
    }

    pub fn replay(playback: Playback) -> Self {
        Self::Replay(Box::new(Viewer::new(playback)))
    }

    pub fn driver(&self) -> Option<&Driver> {
        match self {
            Self::Couch(couch) => Some(&couch.driver),
            Self::Online(online) => online.peer.current.as_ref().map(|current| &current.driver),
            Self::Nothing | Self::Replay(_) => None,
        }
    }

    fn driver_mut(&mut self) -> Option<&mut Driver> {
        match self {
            Self::Couch(couch) => Some(&mut couch.driver),
            Self::Online(online) => online.peer.current.as_mut().map(|current| &mut current.driver),
            Self::Nothing | Self::Replay(_) => None,
        }
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        if let Self::Replay(viewer) = self {
            return Some(viewer.scene());
        }
        let driver = self.driver()?;
        Some(Scene { setup: driver.setup(), state: driver.state(), previous: driver.previous(), blend: driver.blend() })
    }

    /// The seats of the people at this machine.
    pub fn local_seats(&self) -> Vec<Seat> {
        match self {
            Self::Couch(couch) => couch.players.iter().map(|&(seat, _)| seat).collect(),
            Self::Online(online) => {
                online.peer.current.iter().flat_map(|current| current.local_seats().iter()).collect()
            }
            Self::Nothing | Self::Replay(_) => Vec::new(),
        }
    }

    /// Who of the people at this machine plays which seat.
    pub(super) fn seating(&self, party: &Party) -> Vec<(Seat, LocalPlayer)> {
        match self {
            Self::Couch(couch) => couch.players.clone(),
            Self::Online(online) => online.peer.current.iter().flat_map(|it| room::seating(it, party)).collect(),
            Self::Nothing | Self::Replay(_) => Vec::new(),
        }
    }

    pub fn is_online(&self) -> bool {
        matches!(self, Self::Online(_))
    }

    /// The room's lobby, once there is one.
    pub fn lobby(&self) -> Option<LobbyView> {
        if let Self::Online(online) = self { online.peer.lobby.view() } else { None }
    }

    /// Whether bots are playing for the title screen, and nobody has taken over.
    pub fn is_demo(&self) -> bool {
        matches!(self, Self::Couch(couch) if couch.origin == MatchOrigin::Demo)
    }
}

/// A latecomer is offered the bots' bunnies last, so that the bots stay who they are in the next match.
fn note_bunnies_in_play(show: NonSend<Show>, mut party: ResMut<Party>) {
    let setup = show.driver().filter(|_| !show.is_demo()).map(|driver| driver.setup());
    party.in_play = setup.iter().flat_map(|setup| setup.all_seats().iter().map(|seat| setup.breed(seat))).collect();
}

fn hold_buttons(
    mut show: NonSendMut<Show>,
    party: Res<Party>,
    controls: Res<Controls>,
    screen: Res<ecs::State<Screen>>,
    mut covered: Local<Seats>,
) {
    let (seats, seating) = (show.local_seats(), show.seating(&party));
    // An online match goes on behind a menu, so a bot minds the bunny.
    let in_menu = if show.is_online() { Input::AUTOPILOT } else { Input::empty() };
    let Some(driver) = show.driver_mut() else { return };
    for seat in seats {
        let inputs = match seating.iter().find(|(own, _)| *own == seat) {
            Some((_, player)) if matches!(**screen, Screen::Match | Screen::Attract) => player.inputs(&controls),
            Some(_) => [in_menu; 2],
            None => [Input::AUTOPILOT; 2],
        };
        // A covering bot may just have dropped a bomb, and a player who is back may not be looking yet. So the bot keeps
        // the bunny until it is safe, or until they press something.
        let is_in_danger =
            |state: &State| state[seat].is_playing() && state.threatened_cells().contains(state[seat].cell());
        let stays_covered = covered.contains(seat) && inputs[0].is_empty() && is_in_danger(driver.state());
        let inputs = if stays_covered { [Input::AUTOPILOT; 2] } else { inputs };
        *covered = if inputs[0] == Input::AUTOPILOT { covered.with(seat) } else { covered.without(seat) };
        inputs.into_iter().for_each(|input| driver.hold(seat, input));
    }
}

fn advance(
    mut show: NonSendMut<Show>,
    mut clock: ResMut<Clock>,
    screen: Res<ecs::State<Screen>>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let elapsed = time.delta();
    let shown = match (&mut *show, **screen) {
        (Show::Couch(couch), Screen::Match | Screen::Attract | Screen::Results) => {
            couch.advance(elapsed.mul_f64(settings.speed.fraction().into()))
        }
        (Show::Online(online), _) => {
            online.update(elapsed);
            elapsed
        }
        (Show::Replay(viewer), Screen::Viewer) => viewer.advance(elapsed),
        _ => Duration::ZERO,
    };
    clock.delta = shown.as_secs_f32();
    clock.seconds = (clock.seconds + clock.delta) % CLOCK_LAP;
    let is_over = show.scene().is_some_and(|scene| scene.state.is_over());
    clock.over_seconds = if is_over { clock.over_seconds + time.delta_secs() } else { 0.0 };
}

fn announce(
    mut show: NonSendMut<Show>,
    mut begun: MessageWriter<Begun>,
    mut happened: MessageWriter<Happened>,
    mut notices: ResMut<Notices>,
    mut known: Local<Option<Arc<Setup>>>,
) {
    if let Some(Scene { setup, .. }) = show.scene()
        && !known.as_ref().is_some_and(|known| Arc::ptr_eq(known, setup))
    {
        *known = Some(setup.clone());
        begun.write(Begun);
    }
    if let Show::Replay(viewer) = &mut *show {
        happened.write_batch(viewer.drain_events().map(Happened));
    } else if let Some(driver) = show.driver_mut() {
        happened.write_batch(driver.drain_events().into_iter().map(Happened));
        driver.drain_notices().into_iter().for_each(|notice| notices.warn(notice));
    }
    if let Show::Online(online) = &mut *show {
        for notice in online.drain_notices() {
            match notice {
                // That somebody is away must not be shown again after they are back.
                OnlineNotice::Membership(_) => {
                    log(&notice);
                    notices.tell(notice);
                }
                OnlineNotice::Desync { .. } => notices.warn(notice),
            }
        }
    }
}

/// Finishes the recording, and says goodbye to the other machines.
fn close(mut show: NonSendMut<Show>) {
    *show = Show::Nothing;
}
