//! The controls of a replay, and taking over from any tick of it.

use bevy::prelude::*;

use super::Screen;
use super::roster::Card;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::{Device, Order, Party};
use crate::game::menu::Ui;
use crate::game::show::{Couch, Origin, Show, Viewer};
use crate::game::words;
use crate::replay::{Mark, Playback};
use crate::sim::{Event, Setup, TICKS_PER_SECOND};
use crate::storage::Record;

const SEEK_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
/// A jump to a mark lands this long before it, to show what led to it.
const RUN_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;
const ROW: f32 = 48.0;
const TIMELINE: f32 = 40.0;

pub fn plugin(app: &mut App) {
    Screen::Viewer.run(app, show);
    Screen::TakeOver.run(app, show_seats);
}

pub fn height(is_upright: bool) -> f32 {
    TIMELINE + 4.0 + ROW * if is_upright { 2.0 } else { 1.0 }
}

fn show(mut ui: Ui, mut show: NonSendMut<Show>) {
    let Show::Replay(viewer) = &mut *show else { return };
    let (whole, is_upright) = (ui.canvas.area, ui.canvas.is_upright());
    let mut area = { whole }.cut_bottom(height(is_upright)).middle((whole.width() - 20.0).min(860.0), f32::MAX);
    let timeline = area.cut_top(TIMELINE).middle(f32::MAX, TIMELINE - 4.0);
    area.cut_top(4.0);
    let [transport, others] = match is_upright {
        true => [area.cut_top(ROW), area],
        false => [area.cut_left(340.0), { area }.cut_right(490.0)],
    }
    .map(|mut row| row.cut_top(ROW - 7.0));

    let [earlier, back, play, on, later] = transport.columns(7.0);
    if ui.icon_button(play, if viewer.is_playing() { Picture::PAUSE } else { Picture::PLAY }, false) {
        viewer.toggle();
    }
    for (mark, step, way) in [(earlier, back, -1), (later, on, 1)] {
        if ui.icon_button(mark, Picture::SKIP, way < 0) {
            viewer.seek(next_mark(viewer.playback(), way));
        }
        if ui.icon_button(step, Picture::STEP, way < 0) {
            viewer.step(way);
        }
    }
    let [speed, take_over, leave] = others.columns(7.0);
    let [slower, figure, faster] = speed.columns(2.0);
    ui.canvas.write(format!("{}×", viewer.speed()), figure, 20.0);
    for (place, way) in [(slower, -1), (faster, 1)] {
        if ui.icon_button(place, Picture::CHEVRON, way < 0) {
            viewer.change_speed(way);
        }
    }
    if ui.button(take_over, "Take over") {
        match viewer.playback().state().is_over() {
            true => ui.notices.tell("The match is over here. Go back a little first."),
            false => ui.go(Screen::TakeOver),
        }
    }
    if ui.button(leave, "Leave") || ui.take(Order::Back) {
        ui.go(Screen::Replays);
    }
    use_timeline(&mut ui, timeline, viewer);
}

fn next_mark(playback: &Playback, way: i32) -> u32 {
    let (now, mut ticks) =
        (playback.state().tick, playback.marks().iter().map(|it| it.tick.saturating_sub(RUN_UP_TICKS)));
    match way {
        // With a second's grace, or a replay that is playing could never go back by two.
        ..0 => ticks.rfind(|&tick| tick + TICKS_PER_SECOND < now).unwrap_or(0),
        _ => ticks.find(|&tick| tick > now).unwrap_or(u32::MAX),
    }
}

fn use_timeline(ui: &mut Ui, area: Rect, viewer: &mut Viewer) {
    let pointed = if let Some(Order::Point(place)) = ui.press().order { Some(place) } else { ui.controls.drag };
    let plate = ui.plate(area);
    let (mut track, length) = (plate.face.middle(area.width() - 28.0, f32::MAX), viewer.playback().replay().ticks());
    let time = format!("{} / {}", words::time(viewer.tick()), words::time(length));
    ui.canvas.write(time, track.cut_right(106.0), 16.0).color(plate.ink).right();
    let steps = ui.take_sideways() + ui.take_scroll();
    match pointed.filter(|&place| area.contains(place)) {
        Some(place) => viewer.seek(((place.x - track.min.x) / track.width() * length as f32) as u32),
        None if plate.is_picked => viewer.toggle(),
        None if steps != 0 => viewer.seek(viewer.tick().saturating_add_signed(steps as i32 * SEEK_TICKS)),
        None => {}
    }
    draw_track(&mut ui.canvas, track, viewer.playback());
}

/// A line for each round, and the face of each bunny that fell.
fn draw_track(canvas: &mut Canvas, track: Rect, playback: &Playback) {
    let length = playback.replay().ticks().max(1) as f32;
    let at = |tick: u32| vec2(track.min.x + track.width() * tick as f32 / length, track.center().y);
    let (now, line) = (at(playback.state().tick), track.middle(f32::MAX, 8.0));
    canvas.panel(line.inflate(2.0), 6.0, theme::NIGHT);
    canvas.panel({ line }.cut_left(now.x - line.min.x), 4.0, theme::GOOD);
    // A long match has more marks than there is room for.
    let (mut last_round, mut last_face) = (f32::MIN, f32::MIN);
    let is_clear = |last: &mut f32, x: f32| (x - *last >= 5.0).then(|| *last = x).is_some();
    for &Mark { tick, event } in playback.marks() {
        match event {
            Event::RoundStarted if is_clear(&mut last_round, at(tick).x) => {
                canvas.fill(Rect::from_center_size(at(tick), vec2(3.0, 22.0)), theme::TEXT);
            }
            Event::Hit { player, .. } if is_clear(&mut last_face, at(tick).x) => {
                canvas.stamp(Picture::portrait(player), at(tick) - Vec2::Y * 2.0, 28.0);
            }
            _ => {}
        }
    }
    canvas.stamp(Picture::DOT, now, 20.0).tint(theme::NIGHT);
    canvas.stamp(Picture::DOT, now, 15.0).tint(theme::TEXT);
}

fn show_seats(mut ui: Ui, mut show: NonSendMut<Show>, mut party: ResMut<Party>) {
    let Show::Replay(viewer) = &*show else { return };
    ui.veil(0.95);
    let area = ui.page("Take over from here", 800.0);
    ui.hint("Pick your bunny. Bots play the others, and it all becomes a new recording.");
    let (replay, state) = (viewer.playback().replay(), viewer.playback().state());
    let mut taken = None;
    for ((seat, place), who) in ui.seat_places(area, state.seats.len()).zip(&replay.setup.seats) {
        let lines = [if state[seat].is_alive() { "" } else { "Out for this round" }.into(), String::new()];
        if ui.seat_card(place, Card { lines, badge: None, ..Card::of(seat, who) }, true) {
            taken = Some(seat);
        }
    }
    if let Some(seat) = taken {
        *party = match ui.controls.last_used {
            Device::Keys(0) => Party::of(1),
            device => Party(vec![device.into()]),
        };
        let (setup, past) = (Setup::clone(&replay.setup), &replay.inputs[..state.tick as usize]);
        *show = Show::Couch(Box::new(Couch::new(setup, past, vec![seat], Record::Library, Origin::Replay)));
        ui.go(Screen::Match);
    } else if ui.is_leaving() {
        ui.go(Screen::Viewer);
    }
}
