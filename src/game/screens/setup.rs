//! Game, map, bots, rules and seed: for the sofa, and for the host of a room.

use std::num::NonZeroU8;

use bevy::prelude::*;

use super::draft::{Draft, Venue};
use super::start::SofaStart;
use super::{Screen, gather, line_up, preview};
use crate::game::canvas::{Canvas, Cut, Picture};
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::saved::{GameChoice, MapChoice, MazeProgress};
use crate::game::show::Show;
use crate::game::{IN_BROWSER, looks};
use crate::lobby::LobbyView;
use crate::sim::{Seed, content};
use crate::storage::Folder;
use crate::words::{map_name, say, stage_name};

/// Every game gets room for this many, so that no row moves from under the mouse when the game is changed.
const ROW_COUNT: usize = 8;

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
    let (venue, heading) = match &lobby {
        Some(_) => (Venue::Room, say!(setup_room_heading)),
        None => (Venue::Sofa(&party), say!(setup_heading)),
    };
    let mut area = ui.page(&heading, 900.0);
    let side = ui.cut_side(&mut area, vec2(420.0, 270.0));
    let mut rows = ui.rows(area, ROW_COUNT);

    if lobby.is_some() {
        if ui.button("done", rows.take(), &say!(menu_done)) || ui.is_leaving() {
            ui.go(Screen::Lobby);
        }
    } else if ui.button("start", rows.take(), &say!(setup_start)) {
        SofaStart::Chosen.go(&mut ui, &mut show, &mut draft, &party);
    } else if ui.is_leaving() {
        ui.go(Screen::Gather);
    }

    ui.pick("mode", rows.take(), &say!(setup_mode), &mut draft.choices.game, &GameChoice::all(), |&it| game_name(it));
    match draft.choices.game {
        GameChoice::Cup => {
            ui.explain(say!(cup_blurb));
            let length = say!(cup_length_link, count = draft.choices.cup.matches.count());
            if ui.link("cup", rows.take(), &say!(cup_matches), &length) {
                ui.go(Screen::Cup);
            }
        }
        GameChoice::Match(mode) if mode.traits().has_stages => {
            choose_stage(&mut ui, rows.take(), &mut draft, &progress)
        }
        GameChoice::Match(_) => choose_map(&mut ui, rows.take(), &mut draft, &map_files),
    }
    let seats = lobby.as_ref().map_or_else(|| draft.seated(&party).seats, |lobby| lobby.line_up.clone());
    line_up::choose_bots(&mut ui, [rows.take(), rows.take()], &mut draft, venue, &seats);
    let has_teams = seats.iter().any(|seat| seat.team.is_some());
    let teams = if has_teams { say!(line_up_with_teams) } else { say!(line_up_without_teams) };
    if ui.link("line-up", rows.take(), &say!(line_up_heading), &teams) {
        ui.go(Screen::LineUp);
    }
    ui.explain(say!(line_up_link_hint));
    if draft.choices.game != GameChoice::Cup {
        link_to_rules(&mut ui, rows.take(), &draft);
    }
    choose_seed(&mut ui, rows.take(), &mut draft);

    if let Show::Online(online) = &mut *show {
        online.peer.lobby.choose(draft.options(Venue::Room), draft.cup_options());
    }
    draw_preview(&mut ui.canvas, side, &mut draft, &party, show.lobby());
}

fn game_name(game: GameChoice) -> String {
    match game {
        GameChoice::Match(mode) => looks::mode(mode),
        GameChoice::Cup => say!(cup_name),
    }
}

/// The match that would be played, which in a cup is the first.
fn draw_preview(canvas: &mut Canvas, area: Rect, draft: &mut Draft, party: &Party, lobby: Option<LobbyView>) {
    let (next_in_cup, seated, obstacle) = match lobby {
        Some(lobby) => (lobby.cup.and_then(|it| it.next), lobby.seated, draft.map().err().map(|it| it.to_string())),
        None => {
            let first = draft.new_cup().map(|cup| cup.next_match(&draft.line_up(party)));
            (first, draft.seated(party), draft.build(party).err())
        }
    };
    match next_in_cup {
        Some(next) => preview::draw_cup_match(canvas, area, &next),
        None => preview::draw_match(canvas, area, &seated, obstacle),
    }
}

fn link_to_rules(ui: &mut Ui, row: Rect, draft: &Draft) {
    let chosen = draft.choices.current();
    let rules = match chosen.rule_values().is_empty() {
        true => say!(setup_rules_style, style = looks::preset(chosen.style)),
        false => say!(setup_rules_own),
    };
    if ui.link("rules", row, &say!(setup_rules), &rules) {
        ui.go(Screen::Rules);
    }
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
