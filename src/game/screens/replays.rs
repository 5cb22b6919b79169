//! The list of recordings. Only those on the page are read, so a long list opens as quickly as a short one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Screen;
use super::trouble::Trouble;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::menu::{Plate, Ui};
use crate::game::show::Show;
use crate::game::{IN_BROWSER, words};
use crate::replay::Playback;
use crate::sim::{Mode, Seats, Setup, State};
use crate::storage::{self, FileError, Folder};

const PAGE: usize = 7;
const SIDE_BUTTON: f32 = 46.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Library>().add_systems(OnEnter(Screen::Replays), list);
    Screen::Replays.run(app, show);
}

#[derive(Resource, Default)]
struct Library {
    /// The newest first.
    paths: Vec<PathBuf>,
    page: usize,
    summaries: HashMap<PathBuf, Summary>,
    /// The one whose bin was picked, and which goes if the player says so again.
    doomed: Option<PathBuf>,
}

#[derive(Default)]
struct Summary {
    mode: String,
    seats: Seats,
    players: String,
    result: String,
}

fn list(mut ui: Ui, mut library: ResMut<Library>, mut show: NonSendMut<Show>) {
    *show = Show::Nothing;
    let mut paths = Folder::Replays.list().inspect_err(|error| ui.notices.warn(error)).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay")));
    paths.reverse();
    if paths != library.paths {
        *library = Library { paths, ..default() };
    }
}

fn show(mut ui: Ui, library: ResMut<Library>, mut show: NonSendMut<Show>, mut trouble: ResMut<Trouble>) {
    let Library { paths, page, summaries, doomed } = library.into_inner();
    let area = ui.page("Replays", 820.0);
    if ui.is_leaving() {
        *doomed = None;
        ui.go(Screen::Title);
    }
    let pages = paths.len().div_ceil(PAGE).max(1);
    *page = (*page).min(pages - 1);
    let listed = paths.chunks(PAGE).nth(*page).unwrap_or_default();
    if listed.is_empty() {
        ui.canvas.write("Every match that you play is recorded, and shows up here.", area, 22.0).wrap();
    }
    // One a frame, since each is played through to find its result.
    if let Some(path) = listed.iter().find(|&path| !summaries.contains_key(path)) {
        summaries.insert(path.clone(), summarise(path));
    }

    let mut rows = ui.rows(area, PAGE + 1);
    let places: Vec<_> = (0..PAGE).map(|_| rows.take()).collect();
    let (mut opened, mut deleted) = (None, None);
    for (path, mut place) in listed.iter().zip(places) {
        let mut side_button = || place.cut_right(SIDE_BUTTON + 6.0).cut_right(SIDE_BUTTON);
        let bin = side_button();
        #[cfg(target_family = "wasm")]
        let download = side_button();
        if doomed.as_ref() == Some(path) {
            let verdict = confirm(&mut ui, place, bin);
            deleted = doomed.take_if(|_| verdict.is_some()).filter(|_| verdict == Some(true));
            continue;
        }
        if row(&mut ui, place, path, summaries.get(path).unwrap_or(&Summary::default())) {
            opened = Some((path.clone(), storage::read_replay(path)));
        }
        if !IN_BROWSER {
            ui.explain(path.display().to_string());
        }
        #[cfg(target_family = "wasm")]
        if ui.icon_button(download, Picture::DOWNLOAD, false) {
            ui.notices.check(storage::download(path));
        }
        if ui.icon_button(bin, Picture::BIN, false) {
            *doomed = Some(path.clone());
        }
    }
    let foot = rows.take().middle(if IN_BROWSER { 600.0 } else { 300.0 }, f32::MAX);
    #[cfg(target_family = "wasm")]
    let foot = {
        let [pager, button] = foot.columns(8.0);
        if ui.button(button, "Open a file…") {
            storage::choose_replay();
        }
        opened = opened.or_else(storage::chosen_replay);
        pager
    };
    let turn = ui.choice(foot, "", &format!("Page {} of {pages}", *page + 1)) + ui.take_scroll();
    *page = (*page as isize + turn).rem_euclid(pages as isize) as usize;

    if let Some(path) = deleted {
        let outcome = storage::delete(&path).inspect(|()| paths.retain(|other| *other != path));
        ui.notices.check(outcome);
    }
    let Some((path, replay)) = opened else { return };
    match replay.and_then(|replay| Playback::open(replay).map_err(|error| FileError::new(&path, error))) {
        Ok(playback) => {
            *show = Show::replay(playback);
            ui.go(Screen::Viewer);
        }
        Err(error) => trouble.report(&mut ui, error, Screen::Replays),
    }
}

/// Asks whether a replay is really to go. The bin's own place says no, so that a double click loses nothing.
fn confirm(ui: &mut Ui, mut place: Rect, bin: Rect) -> Option<bool> {
    let yes = place.cut_right(SIDE_BUTTON);
    place.cut_right(6.0);
    ui.canvas.card(place, theme::BAD, theme::PANEL);
    ui.canvas.write("Delete it for good?", place.inflate(-12.0), 20.0);
    let is_confirmed = ui.icon_button(yes, Picture::TICK, false);
    (ui.icon_button(bin, Picture::CROSS, false) || is_confirmed).then_some(is_confirmed)
}

fn row(ui: &mut Ui, area: Rect, path: &Path, summary: &Summary) -> bool {
    let Plate { face, ink, is_picked } = ui.plate(area);
    let mut face = face.middle(face.width() - 24.0, face.height() - 2.0);
    if !ui.canvas.is_upright() {
        let mut faces = face.cut_left(130.0);
        let pitch = ((faces.width() - 46.0) / (summary.seats.len().max(2) - 1) as f32).min(28.0);
        for seat in summary.seats.iter() {
            ui.canvas.stamp(
                Picture::portrait(seat),
                faces.cut_left(pitch).center().with_y(face.center().y) + Vec2::X * 6.0,
                38.0,
            );
        }
    }
    let name = || path.file_stem().unwrap_or_default().display().to_string();
    let date = storage::date_of(path).map_or_else(name, |date| date.strftime("%-d %b %Y, %H:%M").to_string());
    let [mut top, mut bottom] = [face.cut_top(face.height() * 0.54), face];
    let width = face.width() * 0.48;
    ui.canvas.write(date, top.cut_left(width), 17.0).color(ink).left();
    ui.canvas.write(&summary.result, top, 17.0).color(ink).right();
    ui.canvas.write(&summary.mode, bottom.cut_left(110.0), 14.0).color(ink).left();
    ui.canvas.write(&summary.players, bottom, 14.0).color(ink).right();
    is_picked
}

fn summarise(path: &Path) -> Summary {
    let replay = storage::read_replay(path).ok();
    let Some((state, setup)) = replay.and_then(|replay| Some((replay.verify().ok()?, replay.setup))) else {
        return Summary { result: "Cannot be played".into(), ..default() };
    };
    let mode = format!("{}, {}", words::capitalised(setup.mode), words::time(state.tick));
    Summary { mode, seats: state.seats, players: words::names(&setup, state.seats), result: result(&setup, &state) }
}

fn result(setup: &Setup, state: &State) -> String {
    match words::outcome(setup, state).filter(|_| state.is_over()) {
        _ if setup.mode == Mode::Maze => format!("{} points, {}", state.score, words::round(setup, state)),
        Some(outcome) => outcome.replace(" wins the match!", " won"),
        None => format!("Left in round {}", state.round.saturating_add(1)),
    }
}
