//! The controls of a replay, and taking over from any tick of it.

use bevy::prelude::*;

use super::Screen;
use super::roster::SeatCard;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::{Intent, LocalPlayer};
use crate::game::looks;
use crate::game::menu::Ui;
use crate::game::screen::{TIMELINE_HEIGHT, VIEWER_ROW_HEIGHT};
use crate::game::show::{Couch, MatchOrigin, Show, Viewer};
use crate::replay::{Mark, Playback};
use crate::sim::{Event, Setup, TICKS_PER_SECOND};
use crate::storage::Record;
use crate::words::say;

const SEEK_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;
/// A jump to a mark lands this long before it, to show what led to it.
const RUN_UP_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub fn plugin(app: &mut App) {
    Screen::Viewer.run(app, show);
    Screen::TakeOver.run(app, show_seats);
}

fn show(mut ui: Ui, mut show: NonSendMut<Show>) {
    let Show::Replay(viewer) = &mut *show else { return };
    let (whole, is_upright) = (ui.canvas.area, ui.canvas.is_upright());
    let height = Screen::Viewer.room_below_match(is_upright);
    let mut area = { whole }.cut_bottom(height).middle((whole.width() - 20.0).min(860.0), f32::MAX);
    let timeline = area.cut_top(TIMELINE_HEIGHT).middle(f32::MAX, TIMELINE_HEIGHT - 8.0);
    let [transport, others] = match is_upright {
        true => [area.cut_top(VIEWER_ROW_HEIGHT), area],
        false => [area.cut_left(340.0), { area }.cut_right(490.0)],
    }
    .map(|mut row| row.cut_top(VIEWER_ROW_HEIGHT - 7.0));

    let [earlier, back, play, on, later] = transport.columns(7.0);
    if ui.icon_button("play", play, if viewer.is_playing() { Picture::PAUSE } else { Picture::PLAY }, false) {
        viewer.toggle();
    }
    for (mark, step, way) in [(earlier, back, -1), (later, on, 1)] {
        if ui.icon_button(("mark", way), mark, Picture::SKIP, way < 0) {
            viewer.seek(next_mark(viewer.playback(), way));
        }
        if ui.icon_button(("step", way), step, Picture::STEP, way < 0) {
            viewer.step(way);
        }
    }
    let [speed, take_over, leave] = others.columns(7.0);
    let [slower, figure, faster] = speed.columns(2.0);
    ui.canvas.write(say!(viewer_speed, speed = viewer.speed()), figure, 20.0);
    for (place, way) in [(slower, -1), (faster, 1)] {
        if ui.icon_button(("speed", way), place, Picture::CHEVRON, way < 0) {
            viewer.change_speed(way);
        }
    }
    if ui.button("take over", take_over, &say!(viewer_take_over)) {
        match viewer.playback().state().is_over() {
            true => ui.notices.tell(say!(viewer_too_late)),
            false => ui.go(Screen::TakeOver),
        }
    }
    if ui.button("leave", leave, &say!(menu_leave)) || ui.take(Intent::Back) {
        ui.go(Screen::Replays);
    }
    use_timeline(&mut ui, timeline, viewer);
}

fn next_mark(playback: &Playback, way: i32) -> u32 {
    let (now, mut ticks) =
        (playback.state().tick, playback.marks().iter().map(|it| it.tick.saturating_sub(RUN_UP_TICKS)));
    match way {
        // A mark less than a second ago is skipped, or a playing replay would keep jumping back to the same one.
        ..0 => ticks.rfind(|&tick| tick + TICKS_PER_SECOND < now).unwrap_or(0),
        _ => ticks.find(|&tick| tick > now).unwrap_or(u32::MAX),
    }
}

fn use_timeline(ui: &mut Ui, area: Rect, viewer: &mut Viewer) {
    let pointed = ui.point();
    let plate = ui.plate("timeline", area);
    let pointed = pointed.or(ui.drag());
    let (mut track, length) = (plate.face.middle(area.width() - 28.0, f32::MAX), viewer.playback().replay().ticks());
    let time = say!(viewer_position, time = looks::time(viewer.tick()), length = looks::time(length));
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
                canvas.stamp(Picture::portrait(playback.replay().setup.breed(player)), at(tick) - Vec2::Y * 2.0, 28.0);
            }
            _ => {}
        }
    }
    canvas.stamp(Picture::DOT, now, 20.0).tint(theme::NIGHT);
    canvas.stamp(Picture::DOT, now, 15.0).tint(theme::TEXT);
}

fn show_seats(mut ui: Ui, mut show: NonSendMut<Show>) {
    let Show::Replay(viewer) = &*show else { return };
    ui.veil(0.95);
    let area = ui.page(&say!(take_over_heading), 800.0);
    ui.hint(say!(take_over_hint));
    let (replay, state) = (viewer.playback().replay(), viewer.playback().state());
    let mut taken = None;
    for ((seat, place), card) in ui.seat_places(area, state.seats.len()).zip(SeatCard::of_seats(&replay.setup.seats)) {
        let lines = [if state[seat].is_alive() { String::new() } else { say!(take_over_fallen) }, String::new()];
        if ui.seat_button(seat, place, SeatCard { lines, badge: None, ..card }) {
            taken = Some(seat);
        }
    }
    if let Some(seat) = taken {
        // The setup stays whole, with its simulation version, or the ticks so far would play differently.
        let (setup, past) = (Setup::clone(&replay.setup), &replay.inputs[..state.tick as usize]);
        let players = vec![(seat, LocalPlayer::alone(ui.controls.last_used, setup.breed(seat)))];
        *show = Show::Couch(Box::new(Couch::new(setup, past, players, Record::Library, MatchOrigin::Replay)));
        ui.go(Screen::Match);
    } else if ui.is_leaving() {
        ui.go(Screen::Viewer);
    }
}
