//! A room before and between its matches, and following it into each of them.

use bevy::prelude::*;

use super::gather::Gathering;
use super::roster::{SeatCard, next_team};
use super::trouble::Trouble;
use super::{Draft, Screen, in_a_line, preview};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::frame::FrameSet;
use crate::game::looks;
use crate::game::menu::{Question, Ui};
use crate::game::show::{Begun, Show};
use crate::game::sound::Effect;
use crate::lobby::{LobbySeat, LobbyView};
use crate::online::Online;
use crate::sim::Breed;
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Lobby.run(app, show);
    app.add_systems(Update, follow_room.in_set(FrameSet::Overlay));
}

/// Leaves any screen when the room starts a match or fails, and returns from the failure if it mends itself.
fn follow_room(
    mut ui: Ui,
    show: NonSend<Show>,
    mut begun: MessageReader<Begun>,
    mut trouble: ResMut<Trouble>,
    screen: Res<State<Screen>>,
) {
    let has_begun = begun.read().count() > 0;
    let Show::Online(online) = &*show else { return };
    match (online.failure(), **screen == Screen::Trouble) {
        (Some(failure), false) => trouble.report(&mut ui, failure, Screen::Online),
        (None, is_mended) if is_mended || has_begun => {
            ui.go(if show.driver().is_some() { Screen::Match } else { Screen::Lobby });
        }
        _ => {}
    }
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut draft, mut gathering): (ResMut<Draft>, ResMut<Gathering>),
    mut known_seats: Local<usize>,
) {
    let mut area = ui.page(&say!(lobby_heading), 960.0);
    let mut wants_to_leave = ui.is_leaving();
    let Show::Online(online) = &mut *show else { return };
    if let Some(lobby) = online.peer.lobby.view() {
        if std::mem::replace(&mut *known_seats, lobby.seats.len()) < lobby.seats.len() {
            ui.sound(Effect::Join);
        }
        let link = area.cut_top(40.0).middle(f32::MAX, 36.0);
        ui.canvas.card(link, theme::RIM, theme::PANEL);
        let invitation = online.link().map(|link| link.invitation()).unwrap_or_default();
        ui.canvas.write(invitation, link.inflate(-8.0), 20.0).color(theme::GOOD);

        let (columns, rows) = if ui.canvas.is_upright() { (2, 2) } else { (4, 1) };
        let mut places = area.cut_bottom(56.0 * rows as f32).inflate(-4.0).grid(columns, rows, 8.0);
        let mut place = || places.next().unwrap_or_default();
        ready_button(&mut ui, place(), online, &say!(lobby_ready_button));
        copy_button(&mut ui, place(), online);
        let last = place();
        if lobby.cup.as_ref().is_some_and(|table| table.is_under_way) {
            ui.button_to(Screen::Standings, last, &say!(cup_table));
        } else if !lobby.is_host {
            wants_to_leave |= ui.button("leave", last, &say!(menu_leave));
        } else if ui.button("change", last, &say!(results_change)) {
            draft.adopt_room(&lobby);
            ui.go(Screen::Setup);
        }
        let (press, then) = (ui.press().clone(), gathering.then);
        let mut opens_cards = false;
        if online.peer.lobby.has_players() {
            opens_cards = ui.button("players", place(), &say!(lobby_players));
            ui.explain(say!(lobby_players_hint));
        }
        ui.canvas.write(describe(&lobby), area.cut_top(28.0), 16.0);
        if show_seats(&mut ui, area, online, &lobby) || opens_cards {
            gathering.reopen(&mut ui, &press, then);
        }
    } else {
        ui.canvas.write(online.wait_reason().map(|reason| reason.to_string()).unwrap_or_default(), area, 24.0).wrap();
    }
    if confirm_leaving(&mut ui, &show, wants_to_leave) {
        ui.go(Screen::Online);
    }
}

/// Tells whether a player clicked their own card. A host's click changes a team instead, where there are teams.
fn show_seats(ui: &mut Ui, mut area: Rect, online: &mut Online, lobby: &LobbyView) -> bool {
    let seated = &lobby.seated;
    if !ui.canvas.is_upright() {
        let side = ui.cut_side(&mut area, vec2(300.0, 0.0)).middle(f32::MAX, 328.0);
        match lobby.cup.as_ref().and_then(|table| table.next.as_ref()) {
            Some(next) => preview::draw_cup_match(&mut ui.canvas, side, next),
            None => preview::draw_match(&mut ui.canvas, side, seated, None),
        }
    }
    let (cards, traits) = (SeatCard::of_seats(&seated.seats), seated.mode.traits());
    let free_bunnies: Vec<_> = Breed::ALL.into_iter().filter(|&it| cards.iter().all(|card| card.bunny != it)).collect();
    let mut places = ui.seat_places(area, cards.len().max(*traits.seats.end()));
    let mut is_own_card_clicked = false;
    for ((mut card, state), (seat, place)) in cards.into_iter().zip(&lobby.seats).zip(&mut places) {
        if state.bot.is_none() {
            (card.lines, card.is_cheering) = (lines(state), state.ready);
            card.badge = state.ready.then_some(Picture::STAR);
        }
        if !lobby.is_host || !traits.has_teams() {
            ui.seat_card(place, card);
            is_own_card_clicked |= state.is_local && ui.take_point(place).is_some();
            continue;
        }
        if ui.seat_button(seat, place, card) {
            online.peer.lobby.edit(|room| room.set_team(seat, next_team(state.team)));
        }
        ui.explain(say!(lobby_team_hint));
    }
    for (bunny, (_, place)) in free_bunnies.into_iter().zip(places) {
        ui.empty_seat(place, bunny, None, &say!(lobby_free_seat));
    }
    match online.wait_reason().map(|it| it.to_string()).or(lobby.obstacle.as_ref().map(ToString::to_string)) {
        Some(_) if lobby.seats.len() == 1 && lobby.is_host => ui.hint(say!(lobby_alone_hint)),
        Some(obstacle) => ui.hint(obstacle),
        None => {}
    }
    is_own_card_clicked
}

fn describe(LobbyView { options, cup, spectators, .. }: &LobbyView) -> String {
    let rules = match options.rules.is_empty() {
        true => say!(lobby_style_rules, style = looks::preset(options.preset)),
        false => say!(lobby_own_rules),
    };
    let mut facts = cup
        .as_ref()
        .map_or_else(|| vec![looks::mode(options.mode), rules], |it| vec![looks::cup_progress(it.progress)]);
    facts.push(say!(menu_seed, seed = options.seed.to_string()));
    in_a_line(facts.into_iter().chain((*spectators > 0).then(|| say!(lobby_spectators, count = *spectators))))
}

fn lines(seat: &LobbySeat) -> [String; 2] {
    let connection = match seat.ping_ms {
        _ if seat.is_local => say!(lobby_you),
        Some(milliseconds) => say!(lobby_ping, milliseconds = milliseconds),
        None => say!(lobby_connecting),
    };
    [connection, if seat.ready { say!(lobby_is_ready) } else { say!(lobby_is_not_ready) }]
}

/// Whether to leave what is on show now. If this machine is in a room, the player is asked first.
pub fn confirm_leaving(ui: &mut Ui, show: &Show, is_wanted: bool) -> bool {
    match show.lobby() {
        Some(lobby) => ui.confirm("leave", is_wanted, || leaving(&lobby)),
        None => is_wanted,
    }
}

pub fn leaving(lobby: &LobbyView) -> Question {
    Question {
        heading: say!(lobby_leave_question),
        detail: if lobby.is_host { say!(lobby_leave_host_detail) } else { say!(lobby_leave_guest_detail) },
        yes: say!(pause_leave_yes),
        no: say!(lobby_leave_no),
    }
}

/// Says that this machine is ready for the next match, or takes that back.
pub fn ready_button(ui: &mut Ui, area: Rect, online: &mut Online, label: &str) {
    let Some(lobby) = online.peer.lobby.view() else { return };
    let people: Vec<_> = lobby.seats.iter().filter(|seat| seat.bot.is_none()).collect();
    let ready = people.iter().filter(|seat| seat.ready).count();
    // The button does not wait for a seat. If it came a frame late, the focus would start on its neighbour.
    let Some(is_ready) = lobby.is_ready else {
        ui.canvas.write(say!(lobby_ready_count, ready = ready, people = people.len()), area, 18.0).color(theme::FAINT);
        return;
    };
    if ui.button("ready", area, &if is_ready { say!(lobby_wait_button) } else { label.into() }) {
        online.peer.lobby.set_ready(!is_ready);
    }
    ui.explain(say!(lobby_ready_hint, ready = ready, people = people.len()));
}

pub fn copy_button(ui: &mut Ui, area: Rect, online: &Online) {
    if ui.button("copy", area, &say!(lobby_copy)) {
        online.link().into_iter().for_each(|link| ui.copy(&link.invitation()));
    }
}
