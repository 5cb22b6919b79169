//! Mode, map, bots, teams, rules and seed: for the sofa, and for the host of a room.

use std::num::NonZeroU8;

use bevy::prelude::*;

use super::draft::{Draft, Venue};
use super::roster::bunnies_of;
use super::{Screen, gather};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::saved::{MapChoice, MazeProgress};
use crate::game::show::Show;
use crate::game::view::Board;
use crate::game::{IN_BROWSER, looks};
use crate::sim::{EnemyKind, Level, MatchOptions, Mode, SeatSetup, Seed, content};
use crate::storage::{Folder, Record};
use crate::words::{map_name, say, stage_name};

const SKILLS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

pub fn plugin(app: &mut App) {
    app.init_resource::<MapFiles>().add_systems(OnEnter(Screen::Setup), list_map_files);
    Screen::Setup.run(app, show);
}

/// The names of the files in the maps folder.
#[derive(Resource, Default)]
struct MapFiles(Vec<String>);

fn list_map_files(mut ui: Ui, mut files: ResMut<MapFiles>, mut draft: ResMut<Draft>) {
    // The folder is made, so that a player who looks for it finds it.
    _ = Folder::Maps.create();
    let paths = Folder::Maps.list().inspect_err(|error| ui.notices.warn(error)).unwrap_or_default();
    files.0 = paths.iter().filter_map(|path| Some(path.file_name()?.display().to_string())).collect();
    draft.forget_map_file();
}

fn show(
    mut ui: Ui,
    mut draft: ResMut<Draft>,
    mut show: NonSendMut<Show>,
    mut party: ResMut<Party>,
    (progress, map_files): (Res<MazeProgress>, Res<MapFiles>),
) {
    let lobby = show.lobby();
    if lobby.is_none() {
        gather::admit_latecomer(&mut ui, &mut party);
    }
    let (venue, heading, people) = match &lobby {
        Some(it) => (Venue::Room, say!(setup_room_heading), it.seats.iter().filter(|seat| seat.bot.is_none()).count()),
        None => (Venue::Sofa(&party), say!(setup_heading), party.len()),
    };
    let mut area = ui.page(&heading, 900.0);
    let preview = ui.cut_side(&mut area, vec2(420.0, 270.0));
    // A room's teams are picked in its lobby.
    let has_teams_row = draft.mode().traits().has_teams() && lobby.is_none();
    let mut rows = ui.rows(area, 7 + usize::from(has_teams_row));

    if lobby.is_some() {
        if ui.button("done", rows.take(), &say!(menu_done)) || ui.is_leaving() {
            ui.go(Screen::Lobby);
        }
    } else if ui.button("start", rows.take(), &say!(setup_start)) {
        match draft.build(&party) {
            Ok(setup) => {
                *show = Show::couch(setup, &party, Record::Library);
                ui.go(Screen::Match);
            }
            Err(obstacle) => ui.notices.tell(obstacle),
        }
    } else if ui.is_leaving() {
        ui.go(Screen::Gather);
    }

    ui.pick("mode", rows.take(), &say!(setup_mode), &mut draft.choices.mode, &Mode::ALL, |&mode| looks::mode(mode));
    if draft.mode().traits().has_stages {
        choose_stage(&mut ui, rows.take(), &mut draft, &progress);
    } else {
        choose_map(&mut ui, rows.take(), &mut draft, &map_files);
    }
    choose_bots(&mut ui, [rows.take(), rows.take()], &mut draft, venue, people);
    if has_teams_row {
        let has_teams = draft.seated(&party).seats.iter().any(|seat| seat.team.is_some());
        let value = if has_teams { say!(setup_teams_on) } else { say!(setup_teams_off) };
        if ui.link("teams", rows.take(), &say!(setup_teams), &value) {
            ui.go(Screen::Teams);
        }
    }
    let chosen = draft.choices.current();
    let rules = match chosen.rule_values().is_empty() {
        true => say!(setup_rules_style, style = looks::preset(chosen.style)),
        false => say!(setup_rules_own),
    };
    if ui.link("rules", rows.take(), &say!(setup_rules), &rules) {
        ui.go(Screen::Rules);
    }
    choose_seed(&mut ui, rows.take(), &mut draft);

    let (seated, obstacle) = match &mut *show {
        Show::Online(online) => {
            let options = draft.options(Venue::Room);
            let seated = options.seated(vec![SeatSetup::default(); people], &[]);
            online.peer.lobby.edit(|room| room.options = options);
            (seated, draft.map().err().map(|error| error.to_string()))
        }
        _ => (draft.seated(&party), draft.build(&party).err()),
    };
    draw_preview(&mut ui.canvas, preview, &seated, obstacle);
}

fn choose_stage(ui: &mut Ui, row: Rect, draft: &mut Draft, progress: &MazeProgress) {
    let chosen = draft.choices.current_mut();
    let stages: Vec<_> = (1..=progress.open_stages() as u8).filter_map(NonZeroU8::new).collect();
    let name = |stage: &NonZeroU8| match content::stages().get(usize::from(stage.get() - 1)) {
        Some(stage) if chosen.map == MapChoice::FromSeed => stage_name(stage),
        _ => say!(setup_map_given),
    };
    if ui.pick("stage", row, &say!(setup_stage), &mut chosen.stage, &stages, name) {
        chosen.map = MapChoice::FromSeed;
    }
    ui.explain(say!(setup_stage_hint));
}

fn choose_map(ui: &mut Ui, row: Rect, draft: &mut Draft, map_files: &MapFiles) {
    let built_in = content::maps(draft.mode()).iter().map(|map| MapChoice::BuiltIn(map.0.into()));
    let own = map_files.0.iter().cloned().map(MapChoice::File).chain(draft.has_given_map().then_some(MapChoice::Given));
    let choices: Vec<_> = [MapChoice::FromSeed].into_iter().chain(built_in).chain(own).collect();
    let label = |choice: &MapChoice| match choice {
        MapChoice::FromSeed => say!(setup_map_from_seed),
        MapChoice::BuiltIn(name) => map_name(name),
        MapChoice::File(name) => name.clone(),
        MapChoice::Given => say!(setup_map_given),
    };
    ui.pick("map", row, &say!(setup_map), &mut draft.choices.current_mut().map, &choices, label);
    if !IN_BROWSER {
        ui.explain(say!(setup_map_hint, folder = Folder::Maps.path().unwrap_or_default().display().to_string()));
    }
}

fn choose_bots(ui: &mut Ui, [count_row, skill_row]: [Rect; 2], draft: &mut Draft, venue: Venue, people: usize) {
    let (least, most) = draft.bot_counts(people).into_inner();
    // A room needs no bots to make up its numbers, since more people may come.
    let counts: Vec<_> = (if matches!(venue, Venue::Room) { 0 } else { least }..=most).collect();
    let mut bots = draft.bots(venue);
    let mut count = bots.len();
    if ui.pick("bots", count_row, &say!(setup_bots), &mut count, &counts, ToString::to_string) {
        bots.resize(count, draft.new_bot());
        draft.set_bots(venue, bots);
    }
    let chosen = draft.choices.current_mut();
    if ui.pick("skill", skill_row, &say!(setup_skill), &mut chosen.skill, &SKILLS, |&skill| looks::level(skill)) {
        chosen.bots.iter_mut().flatten().chain(&mut chosen.room_bots).for_each(|bot| bot.skill = chosen.skill);
    }
}

fn choose_seed(ui: &mut Ui, mut row: Rect, draft: &mut Draft) {
    let die = row.cut_right(54.0);
    row.cut_right(6.0);
    match ui.field("seed", row, &say!(setup_seed), &draft.seed.to_string(), "").map(|text| text.parse::<Seed>()) {
        Some(Ok(typed)) => draft.seed = typed,
        Some(Err(fault)) => ui.notices.tell(say!(setup_seed_refused, reason = fault.to_string())),
        None => {}
    }
    ui.explain(say!(setup_seed_hint));
    if ui.icon_button("die", die, Picture::DIE, false) {
        draft.seed = draft.seeds.fresh();
    }
    ui.explain(say!(setup_die_hint));
}

/// The map with everybody on it, and a line about the mode, or else the `obstacle`.
pub fn draw_preview(canvas: &mut Canvas, area: Rect, options: &MatchOptions, obstacle: Option<String>) {
    let mut area = area.middle(f32::MAX, 426.0);
    canvas.card(area, theme::RIM, theme::PANEL);
    area = area.inflate(-10.0);
    let (line, color) = obstacle.map_or((looks::mode_blurb(options.mode), theme::FAINT), |it| (it, theme::BAD));
    canvas.write(line, area.cut_bottom(if area.height() > 300.0 { 56.0 } else { 40.0 }), 16.0).color(color).wrap();

    let stage = &options.stages()[0];
    let board = Board::fit(canvas, area, &stage.map);
    board.draw_map(canvas, &stage.map, stage.world);
    for enemy in &stage.enemies {
        let is_hidden = enemy.kind == EnemyKind::Mimic;
        let picture = if is_hidden { Picture::breakable(stage.world, 0) } else { Picture::enemy(enemy.kind, 0) };
        canvas.stamp(picture, board.of(enemy.at), board.cell);
    }
    for (bunny, spawn) in bunnies_of(&options.seats).into_iter().zip(stage.map.spawns().iter()) {
        canvas.stamp(Picture::portrait(bunny), board.of(spawn) - Vec2::Y * board.cell * 0.25, board.cell * 1.4);
    }
}
