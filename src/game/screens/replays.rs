//! The list of recordings. Only those on the page are read, so a long list opens as quickly as a short one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Screen;
use super::trouble::Trouble;
use crate::game::canvas::{Cut, Picture};
use crate::game::menu::{Plate, Ui};
use crate::game::show::Show;
use crate::game::words;
use crate::replay::Playback;
use crate::sim::{Mode, Seats, Setup, State};
use crate::storage::{self, FileError, Folder};

const PAGE: usize = 7;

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
    let Library { paths, page, summaries } = library.into_inner();
    let area = ui.page("Replays", 820.0);
    if ui.is_leaving() {
        ui.go(Screen::Title);
    }
    let Some(listed) = paths.chunks(PAGE).nth(*page) else {
        ui.canvas.write("Every match that you play is recorded, and shows up here.", area, 22.0).wrap();
        return;
    };
    // One a frame, since each is played through to find its result.
    if let Some(path) = listed.iter().find(|&path| !summaries.contains_key(path)) {
        summaries.insert(path.clone(), summarise(path));
    }
    let mut rows = ui.rows(area, PAGE + 1);
    let places: Vec<_> = (0..PAGE).map(|_| rows.take()).collect();
    let mut turn = ui.take_scroll();
    for (path, &place) in listed.iter().zip(&places) {
        if row(&mut ui, place, path, summaries.get(path).unwrap_or(&Summary::default())) {
            match open(path) {
                Ok(playback) => {
                    *show = Show::replay(playback);
                    ui.go(Screen::Viewer);
                }
                Err(error) => trouble.report(&mut ui, error, Screen::Replays),
            }
        }
        ui.explain(path.display().to_string());
        turn += ui.take_sideways();
    }
    let pages = paths.len().div_ceil(PAGE);
    if pages > 1 {
        turn += ui.choice(rows.take().middle(300.0, f32::MAX), "", &format!("Page {} of {pages}", *page + 1));
    }
    *page = (*page as isize + turn).rem_euclid(pages as isize) as usize;
}

fn open(path: &Path) -> Result<Playback, FileError> {
    Playback::open(storage::read_replay(path)?).map_err(|error| FileError::new(path, error))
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
    ui.canvas.write(&summary.mode, bottom.cut_left(110.0), 14.0).color(ink.with_alpha(0.8)).left();
    ui.canvas.write(&summary.players, bottom, 14.0).color(ink.with_alpha(0.8)).right();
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
