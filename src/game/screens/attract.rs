//! Left alone, the title has easy bots play each mode in demos.

use bevy::prelude::*;

use super::{Screen, SeedSource};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::Device;
use crate::game::menu::Ui;
use crate::game::screen::DEMO_STRIP_HEIGHT;
use crate::game::show::{Clock, Couch, MatchOrigin, Show};
use crate::sim::{Level, MatchOptions, Mode, Phase, SeatSetup, TICKS_PER_SECOND};
use crate::storage::Record;
use crate::words::say;

const IDLE_SECONDS: f32 = 15.0;
const DEMO_TICKS: u32 = 45 * TICKS_PER_SECOND;
/// How long the end of a round is shown.
const OUTCOME_SECONDS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<DemoCount>();
    Screen::Title.run(app, start_when_idle);
    Screen::Attract.run(app, show);
}

/// How many demos there have been.
#[derive(Resource, Default)]
struct DemoCount(usize);

impl DemoCount {
    fn next_demo(&mut self, seeds: SeedSource) -> Show {
        let mode = Mode::ALL[self.0 % Mode::ALL.len()];
        self.0 += 1;
        let seats = vec![SeatSetup::bot(Level::Easy); mode.traits().usual_seats.max(2)];
        let options = MatchOptions { mode, seed: seeds.fresh(), seats, ..default() };
        let setup = options.build().expect("the usual match of each mode is valid");
        Show::Couch(Box::new(Couch::new(setup, &[], Vec::new(), Record::Off, MatchOrigin::Demo)))
    }
}

fn start_when_idle(mut ui: Ui, mut show: NonSendMut<Show>, mut demos: ResMut<DemoCount>, seeds: Res<SeedSource>) {
    if ui.idle_seconds() > IDLE_SECONDS {
        *show = demos.next_demo(*seeds);
        ui.go(Screen::Attract);
    }
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    mut demos: ResMut<DemoCount>,
    seeds: Res<SeedSource>,
    clock: Res<Clock>,
) {
    let strip = { ui.canvas.area }.cut_bottom(DEMO_STRIP_HEIGHT);
    ui.canvas.fill(strip.inflate(1.0), theme::NIGHT.with_alpha(0.9));
    let mut foot = strip.middle(700.0, DEMO_STRIP_HEIGHT).inflate(-4.0);
    ui.canvas.stamp(Picture::LOGO, foot.cut_left(130.0).center(), 130.0);
    let has_no_buttons = ui.controls.last_used == Device::Touch;
    if has_no_buttons {
        let button = foot.cut_right(130.0);
        foot.cut_right(8.0);
        let is_picked = ui.button("jump in", button, &say!(demo_jump_in));
        if let (true, Show::Couch(couch)) = (is_picked, &mut *show) {
            couch.join(Device::Touch, &mut ui.notices);
        }
    }
    let invitation = if has_no_buttons { say!(demo_invitation_touch) } else { say!(demo_invitation) };
    ui.canvas.write(invitation, foot, 18.0).color(theme::GOLD).wrap();

    let press = ui.take_press();
    let Some(scene) = show.scene().filter(|_| show.is_demo()) else { return ui.go(Screen::Match) };
    let shown_seconds = scene.state.phase_ticks as f32 / TICKS_PER_SECOND as f32 + clock.over_seconds;
    let is_done = match scene.state.phase.get() {
        Phase::Decided | Phase::Over => shown_seconds > OUTCOME_SECONDS,
        Phase::Countdown | Phase::Running => scene.state.tick > DEMO_TICKS,
    };
    if press.is_some() {
        ui.go(Screen::Title);
    } else if is_done {
        *show = demos.next_demo(*seeds);
    }
}
