//! The list of recordings. Only those on the page are read, so a long list opens as quickly as a short one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Screen;
use super::roster::bunnies_of;
use super::trouble::Trouble;
use crate::game::canvas::{Cut, Picture};
use crate::game::menu::{Plate, Question, Ui};
use crate::game::show::Show;
use crate::game::{IN_BROWSER, looks};
use crate::replay::Playback;
use crate::sim::{Breed, Setup, State};
use crate::storage::{self, FileError};
use crate::words::{self, say, seat_names};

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
    summaries: HashMap<PathBuf, ReplaySummary>,
}

#[derive(Default)]
struct ReplaySummary {
    mode: String,
    bunnies: Vec<Breed>,
    players: String,
    result: String,
}

fn list(mut ui: Ui, mut library: ResMut<Library>, mut show: NonSendMut<Show>) {
    *show = Show::Nothing;
    let paths = storage::list_replays().inspect_err(|error| ui.notices.warn(error)).unwrap_or_default();
    if paths != library.paths {
        *library = Library { paths, ..default() };
    }
}

fn show(mut ui: Ui, library: ResMut<Library>, mut show: NonSendMut<Show>, mut trouble: ResMut<Trouble>) {
    let Library { paths, page, summaries } = library.into_inner();
    let area = ui.page(&say!(title_replays), 820.0);
    if ui.is_leaving() {
        ui.go(Screen::Title);
    }
    let pages = paths.len().div_ceil(PAGE).max(1);
    *page = (*page).min(pages - 1);
    let listed = paths.chunks(PAGE).nth(*page).unwrap_or_default();
    if listed.is_empty() {
        ui.canvas.write(say!(replays_none), area, 22.0).wrap();
    }
    // Only one is summarised in each frame, since it is played through to find its result.
    let mut gone = None;
    if let Some(path) = listed.iter().find(|&path| !summaries.contains_key(path)) {
        match summarise(path) {
            Some(summary) => _ = summaries.insert(path.clone(), summary),
            None => gone = Some(path.clone()),
        }
    }

    let mut rows = ui.rows(area, PAGE + 1);
    let places: Vec<_> = (0..PAGE).map(|_| rows.take()).collect();
    let mut opened = None;
    for (path, mut place) in listed.iter().zip(places) {
        let mut side_button = || place.cut_right(SIDE_BUTTON + 6.0).cut_right(SIDE_BUTTON);
        let bin = side_button();
        #[cfg(target_family = "wasm")]
        let download = side_button();
        if row(&mut ui, place, path, summaries.get(path).unwrap_or(&ReplaySummary::default())) {
            opened = Some((path.clone(), storage::read_replay(path)));
        }
        if !IN_BROWSER {
            ui.explain(path.display().to_string());
        }
        #[cfg(target_family = "wasm")]
        if ui.icon_button(("download", path), download, Picture::DOWNLOAD, false) {
            ui.notices.check(storage::download(path));
        }
        let is_binned = ui.icon_button(("bin", path), bin, Picture::BIN, false);
        if ui.confirm(("bin", path), is_binned, || deleting(path)) {
            match storage::delete(path) {
                Err(error) if !error.is_missing() => ui.notices.warn(error),
                _ => gone = Some(path.clone()),
            }
        }
    }
    let foot = rows.take().middle(if IN_BROWSER { 600.0 } else { 300.0 }, f32::MAX);
    #[cfg(target_family = "wasm")]
    let foot = {
        let [pager, button] = foot.columns(8.0);
        if ui.button("open", button, &say!(replays_open_file)) {
            storage::choose_replay();
        }
        opened = opened.or_else(storage::chosen_replay);
        pager
    };
    let turn = ui.choice("page", foot, "", &say!(replays_page, page = *page + 1, pages = pages)) + ui.take_scroll();
    *page = (*page as isize + turn).rem_euclid(pages as isize) as usize;

    if let Some(path) = gone {
        paths.retain(|other| *other != path);
    }
    let Some((path, replay)) = opened else { return };
    match replay.and_then(|replay| Playback::open(replay).map_err(|error| FileError::new(&path, error))) {
        Ok(playback) => {
            *show = Show::replay(playback);
            ui.go(Screen::Viewer);
        }
        Err(error) if error.is_missing() => paths.retain(|other| *other != path),
        Err(error) => trouble.report(&mut ui, error, Screen::Replays),
    }
}

fn deleting(path: &Path) -> Question {
    let (yes, no) = (say!(replays_delete_yes), say!(replays_delete_no));
    Question { heading: say!(replays_delete_question), detail: caption(path), yes, no }
}

/// When a replay was recorded, or else the name of its file.
fn caption(path: &Path) -> String {
    let Some(date) = storage::date_of(path) else { return path.file_stem().unwrap_or_default().display().to_string() };
    let time = date.strftime("%H:%M").to_string();
    say!(replays_date, day = date.day(), month = date.month(), year = date.year(), time = time)
}

fn row(ui: &mut Ui, area: Rect, path: &Path, summary: &ReplaySummary) -> bool {
    let Plate { face, ink, is_picked } = ui.plate(("replay", path), area);
    let mut face = face.middle(face.width() - 24.0, face.height() - 2.0);
    if !ui.canvas.is_upright() {
        let mut faces = face.cut_left(130.0);
        let pitch = ((faces.width() - 46.0) / (summary.bunnies.len().max(2) - 1) as f32).min(28.0);
        for &bunny in &summary.bunnies {
            ui.canvas.stamp(
                Picture::portrait(bunny),
                faces.cut_left(pitch).center().with_y(face.center().y) + Vec2::X * 6.0,
                38.0,
            );
        }
    }
    let [mut top, mut bottom] = [face.cut_top(face.height() * 0.54), face];
    let width = face.width() * 0.48;
    ui.canvas.write(caption(path), top.cut_left(width), 17.0).color(ink).left();
    ui.canvas.write(&summary.result, top, 17.0).color(ink).right();
    ui.canvas.write(&summary.mode, bottom.cut_left(110.0), 14.0).color(ink).left();
    ui.canvas.write(&summary.players, bottom, 14.0).color(ink).right();
    is_picked
}

/// Gives none if the file is gone, as when another window has deleted it.
fn summarise(path: &Path) -> Option<ReplaySummary> {
    let replay = match storage::read_replay(path) {
        Err(error) if error.is_missing() => return None,
        read => read.ok(),
    };
    let Some((state, setup)) = replay.and_then(|replay| Some((replay.verify().ok()?, replay.setup))) else {
        return Some(ReplaySummary { result: say!(replays_unplayable), ..default() });
    };
    Some(ReplaySummary {
        mode: say!(replays_mode_and_length, mode = looks::mode(setup.mode), time = looks::time(state.tick)),
        bunnies: bunnies_of(&setup.seats),
        players: words::list(&seat_names(&setup)),
        result: result(&setup, &state),
    })
}

fn result(setup: &Setup, state: &State) -> String {
    if setup.mode.traits().has_stages {
        return say!(replays_run, points = state.score, stage = looks::round(setup, state));
    }
    let Some(winners) = state.outcome().filter(|_| state.is_over()) else {
        return say!(replays_unfinished, round = state.round.saturating_add(1));
    };
    match winners.iter().next().map(|seat| (seat, setup.team(seat))) {
        Some((_, Some(team))) if winners.len() > 1 => say!(replays_team_won, team = team),
        Some((seat, _)) => say!(replays_won, name = &seat_names(setup)[seat.index()]),
        None => looks::outcome(setup, state).unwrap_or_default(),
    }
}
