//! How long a cup is, and which modes, styles and arenas its matches are drawn from.

use std::collections::BTreeSet;
use std::hash::Hash;

use bevy::prelude::*;

use super::{Draft, Screen, preview};
use crate::cup::{CupArena, CupLength};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::looks;
use crate::game::menu::{Plate, Ui};
use crate::sim::{MAX_SEATS, MatchOptions, Mode, Preset};
use crate::words::say;

const GAP: f32 = 6.0;

pub fn plugin(app: &mut App) {
    Screen::Cup.run(app, show);
}

fn show(mut ui: Ui, draft: ResMut<Draft>, mut listed: Local<Mode>, mut previewed: Local<Option<CupArena>>) {
    let Draft { choices, seed, .. } = draft.into_inner();
    let cup = &mut choices.cup;
    let mut area = ui.page(&say!(cup_heading), 900.0);
    let mut side = ui.cut_side(&mut area, vec2(300.0, 230.0));
    if ui.button("done", side.cut_top(54.0).middle(f32::MAX, 48.0), &say!(menu_done)) || ui.is_leaving() {
        ui.go(Screen::Setup);
    }
    let mut rows = ui.rows(area.cut_top(4.0 * 50.0), 4);
    let length = |length: &CupLength| length.count().to_string();
    ui.pick("matches", rows.take(), &say!(cup_matches), &mut cup.matches, &CupLength::ALL, length);
    let modes = labelled(&mut ui, rows.take(), say!(cup_modes)).grid(Mode::ALL.len(), 1, GAP);
    tick_boxes(&mut ui, "mode", modes, &Mode::ALL, &mut cup.without_modes, looks::mode);
    let styles = labelled(&mut ui, rows.take(), say!(cup_styles)).grid(Preset::ALL.len(), 1, GAP);
    tick_boxes(&mut ui, "style", styles, &Preset::ALL, &mut cup.without_styles, looks::preset);

    ui.pick("listed", rows.take(), &say!(cup_arenas), &mut *listed, &Mode::ALL, |&mode| looks::mode(mode));
    ui.explain(say!(cup_arenas_hint));
    let arenas = CupArena::all_of(*listed);
    let columns = if ui.canvas.is_upright() { 3 } else { 4 };
    let lines = arenas.len().div_ceil(columns);
    let places = area.cut_top(46.0 * lines as f32).inflate(-2.0).grid(columns, lines, GAP);
    let focused = tick_boxes(&mut ui, "arena", places, &arenas, &mut cup.without_arenas, looks::arena);

    *previewed = focused.or(previewed.filter(|it| arenas.contains(it)));
    let arena = previewed.unwrap_or(arenas[0]);
    let most = (1..=MAX_SEATS).rfind(|&count| arena.seats(count)).unwrap_or_default();
    let line = say!(cup_arena_seats, arena = looks::arena(arena), count = most);
    let room = preview::draw_card(&mut ui.canvas, side, line, theme::FAINT);
    preview::draw_arena(&mut ui.canvas, room, &MatchOptions { seed: seed.clone(), ..arena.options() });
}

/// Writes `label` at the left of `row`, and returns the rest.
fn labelled(ui: &mut Ui, mut row: Rect, label: String) -> Rect {
    ui.canvas.write(label, row.cut_left(row.width() * 0.2).inflate(-4.0), 20.0).left();
    row
}

/// A box for each of `all`, which is ticked unless it is `left_out`. Returns the one that has the focus.
fn tick_boxes<T: Copy + Ord + Hash>(
    ui: &mut Ui,
    id: &'static str,
    places: impl Iterator<Item = Rect>,
    all: &[T],
    left_out: &mut BTreeSet<T>,
    name: impl Fn(T) -> String,
) -> Option<T> {
    let mut focused = None;
    for (&choice, place) in all.iter().zip(places) {
        let Plate { mut face, ink, is_picked } = ui.plate((id, choice), place);
        ui.explain(say!(cup_tick_hint));
        focused = focused.or(ui.is_focused().then_some(choice));
        if is_picked && !left_out.remove(&choice) {
            match all.iter().any(|other| *other != choice && !left_out.contains(other)) {
                true => _ = left_out.insert(choice),
                false => ui.notices.tell(say!(cup_keep_one)),
            }
        }
        let (mark, ink) = match left_out.contains(&choice) {
            true => (Picture::CROSS, ink.with_alpha(0.45)),
            false => (Picture::TICK, ink),
        };
        face.cut_left(6.0);
        ui.canvas.icon(mark, face.cut_left(22.0).middle(18.0, 18.0)).tint(ink);
        ui.canvas.write(name(choice), face.inflate(-3.0), 17.0).color(ink).left();
    }
    focused
}
