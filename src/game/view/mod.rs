//! Draws the match that is on.

mod advice;
mod backdrop;
mod banners;
mod board;
mod bodies;
mod bombs;
mod cards;
mod easing;
mod header;
mod layout;
mod markers;
mod particles;
mod rim;
mod status;
mod things;

use bevy::prelude::{self as ecs, *};

pub use board::Board;
pub use layout::{Layout, pause_button};

use super::canvas::Canvas;
use super::controls::{Controls, Device, LocalPlayer, Party};
use super::frame::FrameSet;
use super::notices::Notices;
use super::saved::Settings;
use super::screen::Screen;
use super::show::{Clock, Scene, Show};
use crate::cup::CupProgress;
use crate::sim::{Breed, Help, Input, Seat, Seats, TICKS_PER_SECOND, content};
use crate::words::seat_names;
use advice::WallLine;
use easing::Places;
use particles::Particles;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Places>().init_resource::<Particles>().init_resource::<LastLayout>();
    app.add_systems(Update, (easing::follow, particles::update).in_set(FrameSet::React));
    app.add_systems(Update, (backdrop::draw, draw).chain().in_set(FrameSet::View));
}

/// The layout of the match that was drawn last.
#[derive(Resource, Default, Deref)]
pub struct LastLayout(Option<Layout>);

/// All that the drawing of a match goes by.
struct View<'a> {
    scene: Scene<'a>,
    places: &'a Places,
    settings: &'a Settings,
    clock: &'a Clock,
    /// The seats of the people at this machine.
    local: Seats,
    is_online: bool,
    /// Which of a cup's matches this is.
    cup: Option<CupProgress>,
    /// What each seat is called.
    names: Vec<String>,
}

impl View<'_> {
    /// Which look the arena has.
    fn world(&self) -> u8 {
        world(self.scene)
    }

    /// Ticks since the match ended, which its state does not count.
    fn ticks_over(&self) -> f32 {
        self.clock.over_seconds * TICKS_PER_SECOND as f32
    }

    fn phase_seconds(&self) -> f32 {
        (self.scene.state.phase_ticks as f32 + self.scene.blend) / TICKS_PER_SECOND as f32 + self.clock.over_seconds
    }

    /// A wave from 0 to 1 and back, `hertz` times a second. With flashing turned off it stays at a half.
    fn flash(&self, hertz: f32) -> f32 {
        if self.settings.flashing { 0.5 + 0.5 * self.wave(hertz) } else { 0.5 }
    }

    /// A wave from -1 to 1.
    fn wave(&self, hertz: f32) -> f32 {
        (self.clock.seconds * hertz * std::f32::consts::TAU).sin()
    }

    fn team(&self, seat: Seat) -> Option<u8> {
        self.scene.setup.team(seat)
    }

    /// Whether a person plays `seat` just now.
    fn is_person(&self, seat: Seat) -> bool {
        match self.scene.state.tick {
            // No input has come yet.
            0 => self.scene.setup.seats[seat.index()].bot.is_none(),
            _ => !self.scene.state[seat].input.contains(Input::AUTOPILOT),
        }
    }

    /// Whether `seat` is among the winners of the round, once it is decided.
    fn has_won(&self, seat: Seat) -> bool {
        self.scene.state.outcome().is_some_and(|winners| winners.contains(seat))
    }

    fn help(&self, seat: Seat) -> Help {
        self.scene.setup.seats[seat.index()].help
    }

    fn breed(&self, seat: Seat) -> Breed {
        self.scene.setup.breed(seat)
    }
}

fn world(scene: Scene) -> u8 {
    scene.state.stage(scene.setup).map_or(content::WORLDS - 1, |stage| stage.world)
}

/// An overshooting rise from 0 to 1, as `progress` goes from 0 to 1.
pub fn pop(progress: f32) -> f32 {
    EaseFunction::BackOut.sample_clamped(progress)
}

fn draw(
    (mut canvas, mut notices, mut last_layout): (ResMut<Canvas>, ResMut<Notices>, ResMut<LastLayout>),
    show: NonSend<Show>,
    screen: Res<ecs::State<Screen>>,
    (places, particles, clock): (Res<Places>, Res<Particles>, Res<Clock>),
    (settings, controls, party): (Res<Settings>, Res<Controls>, Res<Party>),
    (mut wall_line, mut cup): (Local<Option<WallLine>>, Local<Option<CupProgress>>),
) {
    let Some(scene) = show.scene().filter(|_| screen.shows_match()) else { return };
    let local: Seats = show.local_seats().into_iter().collect();
    let (names, is_online) = (seat_names(scene.setup), show.is_online());
    // While the winners cheer, the cup has already gone on to its next match.
    if !scene.state.is_over() || !show.is_cup_match() {
        *cup = show.cup_progress();
    }
    let view = View { scene, places: &places, settings: &settings, clock: &clock, local, is_online, cup: *cup, names };
    // Where one player touches and another has keys, the arena must not change its size with each press.
    let is_touched = |(_, player): &(Seat, LocalPlayer)| player.device == Device::Touch;
    let has_thumbs =
        show.seating(&party).iter().any(is_touched) || controls.last_used == Device::Touch && !local.is_empty();
    let layout = Layout::new(&canvas, scene, local, screen.room_below_match(canvas.is_upright()), has_thumbs);
    let shake = if settings.shake { particles.shake(&clock) } else { Vec2::ZERO };
    let boards = || layout.boards.iter().map(|&(seat, board)| (seat, board.shaken(shake)));
    let has_words = !matches!(**screen, Screen::Pause | Screen::Results | Screen::TakeOver);

    header::draw_ground(&mut canvas, layout.header);
    boards().for_each(|(seat, board)| things::draw_floor(&mut canvas, &view, board, seat));
    // Cards and lines go under the bodies, so that a bunny that rides a wall or hops over its edge stays in sight.
    let mut taken = Vec::new();
    if has_words {
        header::draw(&mut canvas, &view, layout.header);
        layout.cards.iter().for_each(|&(seat, area)| cards::draw(&mut canvas, &view, seat, area));
        if **screen == Screen::Match {
            taken.extend(status::draw(&mut canvas, &view, &layout, &show));
        }
        // The foot of the window is taken by the match or its controls.
        let strips = layout.notice_strips(&canvas);
        taken.extend(notices.draw_in(&mut canvas, &strips));
        advice::draw(&mut canvas, &view, &layout, &mut wall_line, &mut taken);
    }
    for (seat, board) in boards() {
        particles.draw_labels(&mut canvas, board, seat);
        things::draw_above_floor(&mut canvas, &view, board, seat);
        particles.draw_bits(&mut canvas, board, seat);
    }
    if has_words {
        taken.extend(banners::draw(&mut canvas, &view, &layout, particles.hurry_seconds()));
        markers::draw(&mut canvas, &view, &layout, taken);
    }
    last_layout.0 = Some(layout);
}
