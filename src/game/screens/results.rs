//! Who won the match, and the way into the next.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::gather::Gathering;
use super::{Draft, Screen, in_a_line, lobby};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Party;
use crate::game::looks;
use crate::game::menu::Ui;
use crate::game::saved::MazeProgress;
use crate::game::show::{Couch, MatchOrigin, MazeRun, Show};
use crate::game::view::pop;
use crate::sim::{Breed, MatchOptions, Seat, SeatSetup, Setup, State};
use crate::words::{say, seat_names};

const CONFETTI: usize = 60;

pub fn plugin(app: &mut App) {
    Screen::Results.run(app, show);
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut draft, mut gathering, mut party): (ResMut<Draft>, ResMut<Gathering>, ResMut<Party>),
    (progress, run): (Res<MazeProgress>, Res<MazeRun>),
) {
    let Some(journal) = show.driver().map(|driver| driver.journal()) else { return };
    let (setup, state, age) = (journal.setup(), journal.state(), ui.age_seconds());
    ui.veil(0.95 * (age * 5.0).min(1.0));
    if state.outcome().is_some_and(|winners| !winners.is_empty()) {
        draw_confetti(&mut ui.canvas, age);
    }
    let mut area = ui.page(&looks::outcome(setup, state).unwrap_or_default(), 820.0);
    ui.canvas.write(summary(setup, state, &progress, &run), area.cut_top(30.0), 18.0).color(theme::FAINT);
    let (columns, rows) = if ui.canvas.is_upright() { (2, 2) } else { (4, 1) };
    let mut places = area.cut_bottom(58.0 * rows as f32 - 8.0).grid(columns, rows, 8.0);
    let mut place = || places.next().unwrap_or_default();
    draw_podium(&mut ui.canvas, area.middle(f32::MAX, 340.0).inflate(-10.0), setup, state, age);

    let press = ui.press().clone();
    match &mut *show {
        Show::Online(online) => {
            lobby::ready_button(&mut ui, place(), online, &say!(results_rematch));
            ui.button_to(Screen::Lobby, place(), &say!(results_lobby));
            lobby::copy_button(&mut ui, place(), online);
        }
        Show::Couch(couch) => {
            if ui.button("rematch", place(), &say!(results_rematch)) {
                couch.restart();
                ui.go(Screen::Match);
            }
            ui.explain(say!(results_rematch_hint));
            if ui.button("new seed", place(), &say!(results_new_seed)) {
                match on_new_seed(couch, &mut draft, &party) {
                    Ok(setup) => {
                        couch.start(setup);
                        ui.go(Screen::Match);
                    }
                    Err(obstacle) => ui.notices.tell(obstacle),
                }
            }
            if ui.button("change", place(), &say!(results_change)) {
                draft.choices.mode = couch.driver.setup().mode;
                gathering.then = Screen::Setup;
                match couch.origin {
                    MatchOrigin::Chosen => ui.go(Screen::Setup),
                    // Whoever took a match over has not said who is playing.
                    _ => gathering.open(&mut ui, &mut party, &press, Screen::Setup),
                }
            }
        }
        Show::Nothing | Show::Replay(_) => {}
    }
    let wants_to_leave = ui.button("leave", place(), &say!(menu_leave));
    if lobby::confirm_leaving(&mut ui, &show, wants_to_leave) {
        ui.go(Screen::Title);
    } else if ui.is_leaving() {
        ui.go(if show.is_online() { Screen::Lobby } else { Screen::Title });
    }
}

/// A match like that of `couch`, on another seed. One that was taken over leaves the choices in the menus alone.
fn on_new_seed(couch: &Couch, draft: &mut Draft, party: &Party) -> Result<Setup, String> {
    if couch.origin == MatchOrigin::Chosen {
        draft.seed = draft.seeds.fresh();
        return draft.build(party);
    }
    let old = couch.driver.setup();
    // A starting cell belongs to the old map.
    let seats = old.seats.iter().map(|seat| SeatSetup { at: None, ..seat.clone() }).collect();
    let options = MatchOptions { mode: old.mode, seed: draft.seeds.fresh(), seats, ..default() };
    let setup = options.build().map(|setup| Setup { rules: old.rules, ..setup });
    setup.and_then(|it| it.validate().map(|()| it)).map_err(|error| say!(setup_obstacle, reason = error.to_string()))
}

fn summary(setup: &Setup, state: &State, progress: &MazeProgress, run: &MazeRun) -> String {
    let seed = say!(menu_seed, seed = setup.seed.to_string());
    if !setup.mode.traits().has_stages {
        return in_a_line([looks::mode(setup.mode), looks::time(state.tick), seed]);
    }
    let record = match progress.scores.first().map(|best| best.points) {
        _ if run.points() < state.score => Some(say!(results_own_points, points = run.points())),
        Some(best) if best > state.score => Some(say!(results_best, points = best)),
        Some(best) if best == state.score => Some(say!(results_new_best)),
        _ => None,
    };
    let facts =
        [Some(say!(results_points, points = state.score)), Some(looks::round(setup, state)), record, Some(seed)];
    in_a_line(facts.into_iter().flatten())
}

/// The winners in the middle, and each bunny as high as it has won rounds.
fn draw_podium(canvas: &mut Canvas, area: Rect, setup: &Setup, state: &State, age: f32) {
    let wins = |seat: Seat| state.wins[seat.index()];
    let mut ranked: Vec<_> = state.seats.iter().collect();
    ranked.sort_by_key(|&seat| Reverse(wins(seat)));
    let most = f32::from(wins(ranked[0]).max(1));
    let order = ranked.iter().skip(1).step_by(2).rev().chain(ranked.iter().step_by(2));
    let places = area.middle(140.0 * ranked.len() as f32, f32::MAX).grid(ranked.len(), 1, 6.0);
    let (names, has_stages) = (seat_names(setup), setup.mode.traits().has_stages);
    for (&seat, mut place) in order.zip(places) {
        let bunny = setup.breed(seat);
        let is_winner = state.outcome().is_some_and(|winners| winners.contains(seat));
        let size = (place.width() * 1.25).min(130.0);
        let rise = (place.height() - 230.0).max(0.0) * f32::from(wins(seat)) / most * pop(age * 1.5);
        let mut block = place.cut_bottom(72.0 + rise);
        canvas.card(block, if is_winner { theme::GOLD } else { theme::RIM }, theme::BUTTON);
        let stand = vec2(block.center().x, block.min.y - size * 0.45);
        if is_winner {
            canvas.stamp(Picture::GLOW, stand, size * 2.0).tint(theme::GOLD).fade(0.35);
            canvas.stamp(Picture::cheering(bunny, age), stand - Vec2::Y * 20.0 * (age * 6.3).sin().abs(), size);
        } else {
            let is_unhurt = state[seat].is_alive() || wins(seat) > 0 && !has_stages;
            let picture = if is_unhurt { Picture::portrait(bunny) } else { Picture::singed(bunny) };
            canvas.stamp(picture, stand, size);
        }
        block = block.inflate(-5.0);
        canvas.write(&names[seat.index()], block.cut_top(28.0), 19.0);
        let [trophy, count] = block.cut_top(30.0).middle(56.0, 30.0).columns(0.0);
        canvas.icon(if has_stages { Picture::STAR } else { Picture::TROPHY }, trophy);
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
        let scrap = canvas.stamp(Picture::DOT, place, 12.0).tint(theme::bunny(Breed::ALL[index % Breed::ALL.len()]));
        scrap.stretch(vec2(1.0, (seconds * 5.0 + start * 30.0).sin().abs().max(0.2))).turn(start * 9.0 + seconds);
    }
}
