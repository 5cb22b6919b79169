//! Mode, map, bots, teams, rules and seed: for the sofa, and for the host of a room.

use std::path::PathBuf;

use bevy::prelude::*;

use super::roster::{Card, next_team};
use super::{Draft, Screen};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Party;
use crate::game::menu::{Ui, cycled};
use crate::game::saved::Progress;
use crate::game::show::Show;
use crate::game::view::Board;
use crate::game::{IN_BROWSER, words};
use crate::sim::{EnemyKind, Level, MatchOptions, Mode, Seat, SeatSetup, Seed, content};
use crate::storage::{self, Folder, Record};

pub fn plugin(app: &mut App) {
    app.init_resource::<OwnMaps>().add_systems(OnEnter(Screen::Setup), list_own_maps);
    Screen::Setup.run(app, show);
    Screen::Teams.run(app, show_teams);
}

/// The files in the maps folder, and what each is called in the menu.
#[derive(Resource, Default)]
struct OwnMaps(Vec<(String, PathBuf)>);

fn list_own_maps(mut ui: Ui, mut maps: ResMut<OwnMaps>) {
    // The folder is made, so that it can be found.
    _ = Folder::Maps.create();
    let paths = Folder::Maps.list().inspect_err(|error| ui.notices.warn(error)).unwrap_or_default();
    maps.0 = paths.into_iter().filter_map(|path| Some((path.file_name()?.display().to_string(), path))).collect();
}

fn show(
    mut ui: Ui,
    mut draft: ResMut<Draft>,
    mut show: NonSendMut<Show>,
    (party, progress, own_maps): (Res<Party>, Res<Progress>, Res<OwnMaps>),
) {
    let lobby = show.lobby();
    let people = lobby.as_ref().map_or(party.len(), |it| it.seats.iter().filter(|seat| seat.bot.is_none()).count());
    if lobby.is_none() {
        draft.fit(people);
    }
    let mut area = ui.page(if lobby.is_some() { "The room's match" } else { "Set up the match" }, 900.0);
    let preview = ui.cut_side(&mut area, vec2(420.0, 270.0));
    // A room's teams are picked in its lobby.
    let has_teams_row = draft.options.mode == Mode::Battle && lobby.is_none();
    let mut rows = ui.rows(area, 7 + usize::from(has_teams_row));
    let built = draft.build(people);

    if lobby.is_some() {
        if ui.button(rows.take(), "Done") || ui.is_leaving() {
            ui.go(Screen::Lobby);
        }
    } else if ui.button(rows.take(), "Start!") {
        match built.clone() {
            Ok(setup) => {
                *show = Show::couch(setup, Record::Library);
                ui.go(Screen::Match);
            }
            Err(obstacle) => ui.notices.tell(obstacle),
        }
    } else if ui.is_leaving() {
        ui.go(Screen::Gather);
    }

    let mut mode = draft.options.mode;
    if ui.pick(rows.take(), "Game", &mut mode, &Mode::ALL, |mode| words::capitalised(mode)) {
        draft.set_mode(mode);
    }
    if mode == Mode::Maze {
        let stages: Vec<u8> = (0..progress.open_stages() as u8).collect();
        let name =
            |&stage: &u8| content::stages().get(usize::from(stage)).map(|it| it.name.clone()).unwrap_or_default();
        if ui.pick(rows.take(), "Stage", &mut draft.options.first_stage, &stages, name) {
            draft.options.map = None;
        }
        ui.explain("Clear a stage, and you can start at the next.");
    } else {
        choose_map(&mut ui, rows.take(), &mut draft, &own_maps);
    }
    choose_bots(&mut ui, [rows.take(), rows.take()], &mut draft, people, lobby.is_some());
    if has_teams_row {
        let has_teams = draft.seated(people).seats.iter().any(|seat| seat.team.is_some());
        if ui.link(rows.take(), "Teams", if has_teams { "On…" } else { "Off…" }) {
            ui.go(Screen::Teams);
        }
    }
    if ui.link(rows.take(), "Rules", &format!("{}…", super::rules::name(&draft.options))) {
        ui.go(Screen::Rules);
    }
    choose_seed(&mut ui, rows.take(), &mut draft);

    let obstacle = match &mut *show {
        Show::Online(online) => {
            online.set_options(draft.options.clone());
            draft.map_fault.clone()
        }
        _ => built.err(),
    };
    draw_preview(&mut ui.canvas, preview, &draft.seated(people), obstacle);
}

fn choose_map(ui: &mut Ui, row: Rect, draft: &mut Draft, own_maps: &OwnMaps) {
    let built_in = content::maps(draft.options.mode);
    let names = built_in.iter().map(|map| map.0.to_owned()).chain(own_maps.0.iter().map(|map| map.0.clone()));
    let choices: Vec<_> = [None].into_iter().chain(names.map(Some)).collect();
    let label = |name: &Option<String>| name.as_ref().map_or("From the seed".into(), words::capitalised);
    if ui.pick(row, "Map", &mut draft.map, &choices, label) {
        let is_chosen = |name: &str| draft.map.as_deref() == Some(name);
        let own = own_maps.0.iter().find(|map| is_chosen(&map.0)).map(|map| storage::read_map(&map.1));
        let read = own.or(built_in.iter().find(|map| is_chosen(map.0)).map(|map| Ok(map.1))).transpose();
        draft.map_fault = read.as_ref().err().map(ToString::to_string);
        draft.options.map = read.unwrap_or_default();
    }
    if !IN_BROWSER {
        ui.explain(format!("Maps of your own go in {}", Folder::Maps.path().unwrap_or_default().display()));
    }
}

fn choose_bots(ui: &mut Ui, [count_row, level_row]: [Rect; 2], draft: &mut Draft, people: usize, more_may_come: bool) {
    let (least, most) = draft.bot_counts(people).into_inner();
    let counts: Vec<_> = (if more_may_come { 0 } else { least }..=most).collect();
    let mut count = draft.options.seats.len();
    if ui.pick(count_row, "Bots", &mut count, &counts, ToString::to_string) {
        draft.options.seats.resize(count, SeatSetup::bot(draft.level));
        draft.has_chosen_bots = true;
    }
    let steps = ui.choice(level_row, "Bot skill", &words::capitalised(draft.level));
    if steps != 0 {
        draft.level = cycled(&[Level::Easy, Level::Normal, Level::Hard], &draft.level, steps);
        draft.options.seats.fill(SeatSetup::bot(draft.level));
    }
}

fn choose_seed(ui: &mut Ui, mut row: Rect, draft: &mut Draft) {
    let die = row.cut_right(54.0);
    row.cut_right(6.0);
    match ui.field(row, "Seed", &draft.options.seed.to_string(), "").map(|text| text.parse::<Seed>()) {
        Some(Ok(seed)) => draft.options.seed = seed,
        Some(Err(fault)) => ui.notices.tell(format!("{}.", words::capitalised(fault))),
        None => {}
    }
    ui.explain("A number or words. The same seed gives the same map and items, on any machine.");
    if ui.icon_button(die, Picture::DIE, false) {
        draft.options.seed = words::fresh_seed();
    }
    ui.explain("Roll a new seed.");
}

/// The map with everybody on it, and a line about the mode, or else the `obstacle`.
pub fn draw_preview(canvas: &mut Canvas, area: Rect, options: &MatchOptions, obstacle: Option<String>) {
    let mut area = area.middle(f32::MAX, 426.0);
    canvas.card(area, theme::RIM, theme::PANEL);
    area = area.inflate(-10.0);
    let (line, color) = obstacle.map_or((words::mode(options.mode).into(), theme::FAINT), |it| (it, theme::BAD));
    canvas.write(line, area.cut_bottom(if area.height() > 300.0 { 56.0 } else { 40.0 }), 16.0).color(color).wrap();

    let stage = &options.stages()[0];
    let board = Board::fit(canvas, area, &stage.map);
    board.draw_map(canvas, &stage.map, stage.world);
    for enemy in &stage.enemies {
        let is_hidden = enemy.kind == EnemyKind::Mimic;
        let picture = if is_hidden { Picture::breakable(stage.world, 0) } else { Picture::enemy(enemy.kind, 0) };
        canvas.stamp(picture, board.of(enemy.at), board.cell);
    }
    for (seat, spawn) in stage.map.spawns().iter().take(options.seats.len()).enumerate() {
        canvas.stamp(
            Picture::portrait(Seat::new(seat)),
            board.of(spawn) - Vec2::Y * board.cell * 0.25,
            board.cell * 1.4,
        );
    }
}

fn show_teams(mut ui: Ui, mut draft: ResMut<Draft>, party: Res<Party>) {
    let mut area = ui.page("Teams", 800.0);
    let done = area.cut_bottom(56.0).middle(280.0, 48.0);
    let seats = draft.seated(party.len()).seats;
    for ((seat, place), who) in ui.seat_places(area, seats.len()).zip(&seats) {
        if ui.seat_card(place, Card::of(seat, who), true) {
            draft.teams[seat.index()] = next_team(who.team);
        }
    }
    ui.hint("Pick a bunny to move it to the next team. One with no team plays alone.");
    if ui.button(done, "Done") || ui.is_leaving() {
        ui.go(Screen::Setup);
    }
}
