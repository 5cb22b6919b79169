//! Who won the match, and the way into the next.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::gather::Purpose;
use super::{Draft, Screen, lobby};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::saved::Progress;
use crate::game::show::{Origin, Show};
use crate::game::view::pop;
use crate::game::words;
use crate::sim::{MAX_SEATS, Mode, Seat, Setup, State};
use crate::storage::Record;

/// Hands that are still hammering the bomb button pick nothing for this long.
const DEAF_SECONDS: f32 = 0.6;
const CONFETTI: usize = 60;

pub fn plugin(app: &mut App) {
    Screen::Results.run(app, show);
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut draft, mut purpose): (ResMut<Draft>, ResMut<Purpose>),
    (party, progress): (Res<Party>, Res<Progress>),
) {
    let Some(journal) = show.driver().map(|driver| driver.journal()) else { return };
    let (setup, state, age) = (journal.setup(), journal.state(), ui.age_seconds());
    if age < DEAF_SECONDS && ui.press().control.is_some() {
        ui.take_press();
    }
    ui.veil(0.95 * (age * 5.0).min(1.0));
    if state.outcome().is_some_and(|winners| !winners.is_empty()) {
        draw_confetti(&mut ui.canvas, age);
    }
    let mut area = ui.page(&words::outcome(setup, state).unwrap_or_default(), 820.0);
    ui.canvas.write(summary(setup, state, &progress), area.cut_top(30.0), 18.0).color(theme::FAINT);
    let (columns, rows) = if ui.canvas.is_upright() { (2, 2) } else { (4, 1) };
    let mut places = area.cut_bottom(58.0 * rows as f32 - 8.0).grid(columns, rows, 8.0);
    let mut place = || places.next().unwrap_or_default();
    draw_podium(&mut ui.canvas, area.middle(f32::MAX, 340.0).inflate(-10.0), setup, state, age);

    match &mut *show {
        Show::Online(online) => {
            lobby::ready_button(&mut ui, place(), online, "Rematch");
            if ui.button(place(), "Lobby") {
                ui.go(Screen::Lobby);
            }
            lobby::copy_button(&mut ui, place(), online);
        }
        Show::Couch(couch) => {
            if ui.button(place(), "Rematch") {
                **couch = couch.rematch();
                ui.go(Screen::Match);
            }
            ui.explain("The same match again, on the same seed.");
            if couch.origin != Origin::Draft {
                draft.set_mode(couch.driver.setup().mode);
                draft.fit(party.len());
            }
            if ui.button(place(), "New seed") {
                draft.options.seed = words::fresh_seed();
                ui.go(Screen::Setup);
                if let Ok(setup) = draft.build(party.len()) {
                    *show = Show::couch(setup, Record::Library);
                    ui.go(Screen::Match);
                }
            }
            if ui.button(place(), "Change the match") {
                purpose.then = Screen::Setup;
                ui.go(Screen::Setup);
            }
        }
        Show::Nothing | Show::Replay(_) => {}
    }
    if ui.button(place(), "Leave") {
        ui.go(Screen::Title);
    } else if ui.is_leaving() {
        ui.go(if show.is_online() { Screen::Lobby } else { Screen::Title });
    }
}

fn summary(setup: &Setup, state: &State, progress: &Progress) -> String {
    let (time, seed) = (words::time(state.tick), &setup.seed);
    if setup.mode != Mode::Maze {
        return format!("{}   •   {time}   •   Seed: {seed}", words::capitalised(setup.mode));
    }
    let record = match progress.scores.first().map(|best| best.points) {
        Some(best) if best > state.score => format!("   •   Best: {best}"),
        Some(best) if best == state.score => "   •   Your best!".into(),
        _ => String::new(),
    };
    format!("{} points   •   {}{record}   •   Seed: {seed}", state.score, words::round(setup, state))
}

/// The winners in the middle, and each bunny as high as it has won rounds.
fn draw_podium(canvas: &mut Canvas, area: Rect, setup: &Setup, state: &State, age: f32) {
    let wins = |seat: Seat| state.wins[seat.index()];
    let mut ranked: Vec<_> = state.seats.iter().collect();
    ranked.sort_by_key(|&seat| Reverse(wins(seat)));
    let most = f32::from(wins(ranked[0]).max(1));
    let order = ranked.iter().skip(1).step_by(2).rev().chain(ranked.iter().step_by(2));
    let places = area.middle(140.0 * ranked.len() as f32, f32::MAX).grid(ranked.len(), 1, 6.0);
    for (&seat, mut place) in order.zip(places) {
        let is_winner = state.outcome().is_some_and(|winners| winners.contains(seat));
        let size = (place.width() * 1.25).min(130.0);
        let rise = (place.height() - 230.0).max(0.0) * f32::from(wins(seat)) / most * pop(age * 1.5);
        let mut block = place.cut_bottom(72.0 + rise);
        canvas.card(block, if is_winner { theme::GOLD } else { theme::RIM }, theme::BUTTON);
        let stand = vec2(block.center().x, block.min.y - size * 0.45);
        if is_winner {
            canvas.stamp(Picture::GLOW, stand, size * 2.0).tint(theme::GOLD).fade(0.35);
            canvas.stamp(Picture::cheering(seat, age), stand - Vec2::Y * 20.0 * (age * 6.3).sin().abs(), size);
        } else {
            canvas.stamp(
                if state[seat].is_alive() || wins(seat) > 0 && setup.mode != Mode::Maze {
                    Picture::portrait(seat)
                } else {
                    Picture::singed(seat)
                },
                stand,
                size,
            );
        }
        block = block.inflate(-5.0);
        canvas.write(words::name(setup, seat), block.cut_top(28.0), 19.0);
        let [trophy, count] = block.cut_top(30.0).middle(56.0, 30.0).columns(0.0);
        canvas.icon(if setup.mode == Mode::Maze { Picture::STAR } else { Picture::TROPHY }, trophy);
        canvas.write(wins(seat).to_string(), count, 22.0).color(theme::GOLD);
    }
}

fn draw_confetti(canvas: &mut Canvas, seconds: f32) {
    let size = canvas.area.size();
    for index in 0..CONFETTI {
        let [across, start, pace] = [0.618, 0.377, 0.291].map(|step| (index as f32 * step).fract());
        let fallen = seconds * (0.16 + 0.14 * pace) - start;
        let place =
            vec2(across * size.x + 20.0 * (seconds * 2.0 + start * 20.0).sin(), fallen % 1.0 * (size.y + 40.0) - 20.0);
        let scrap = canvas.stamp(Picture::DOT, place, 12.0).tint(theme::seat(Seat::new(index % MAX_SEATS)));
        scrap.stretch(vec2(1.0, (seconds * 5.0 + start * 30.0).sin().abs().max(0.2))).turn(start * 9.0 + seconds);
    }
}
