//! A room before and between its matches, and following it into each of them.

use bevy::prelude::*;

use super::roster::{Card, next_team};
use super::trouble::Trouble;
use super::{Draft, Screen, rules, setup};
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::show::{Begun, Show};
use crate::game::sound::Effect;
use crate::game::{Step, words};
use crate::session::{LobbySeat, LobbyView, Online};
use crate::sim::{MatchOptions, Mode, SeatSetup};

const WARNING_SECONDS: f32 = 4.0;

pub fn plugin(app: &mut App) {
    Screen::Lobby.run(app, show);
    app.add_systems(Update, follow_room.in_set(Step::Overlay));
}

/// Whatever is on screen, a match that starts or a failure comes first. Some failures mend themselves.
fn follow_room(
    mut ui: Ui,
    show: NonSend<Show>,
    mut begun: MessageReader<Begun>,
    (mut trouble, mut party): (ResMut<Trouble>, ResMut<Party>),
    screen: Res<State<Screen>>,
) {
    let has_begun = begun.read().count() > 0;
    let Show::Online(online) = &*show else { return };
    if party.len() < online.local_seats().len() {
        *party = Party::of(online.local_seats().len());
    }
    match (online.failure(), **screen == Screen::Trouble) {
        (Some(failure), false) => trouble.report(&mut ui, failure, Screen::Online),
        (None, is_mended) if is_mended || has_begun => {
            ui.go(if online.driver().is_some() { Screen::Match } else { Screen::Lobby });
        }
        _ => {}
    }
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    mut draft: ResMut<Draft>,
    (mut known_seats, mut warned_at): (Local<usize>, Local<Option<f32>>),
) {
    let Show::Online(online) = &mut *show else { return };
    let mut area = ui.page("Lobby", 960.0);
    // One press too many, on the way back from another screen, must not close a room that has guests in it.
    if ui.is_leaving() {
        let is_warned =
            warned_at.replace(ui.seconds()).is_some_and(|then| (ui.seconds() - then).abs() < WARNING_SECONDS);
        match is_warned || online.lobby().is_none() {
            true => ui.go(Screen::Online),
            false => ui.notices.tell("Go back once more to leave the room."),
        }
    }
    let Some(lobby) = online.lobby() else {
        ui.canvas.write(online.status().unwrap_or_default(), area, 24.0).wrap();
        return;
    };
    if std::mem::replace(&mut *known_seats, lobby.seats.len()) < lobby.seats.len() {
        ui.sound(Effect::Join);
    }
    let link = area.cut_top(40.0).middle(f32::MAX, 36.0);
    ui.canvas.card(link, theme::RIM, theme::PANEL);
    ui.canvas
        .write(online.link().map(|link| link.invitation()).unwrap_or_default(), link.inflate(-8.0), 20.0)
        .color(theme::GOOD);

    let [ready, copy, change] = area.cut_bottom(56.0).middle(720.0, 48.0).columns(8.0);
    ready_button(&mut ui, ready, online, "Ready!");
    copy_button(&mut ui, copy, online);
    if lobby.is_host && ui.button(change, "Change the match") {
        *draft = lobby.options.clone().into();
        ui.go(Screen::Setup);
    } else if !lobby.is_host && ui.button(change, "Leave") {
        ui.go(Screen::Online);
    }

    ui.canvas.write(describe(&lobby), area.cut_top(28.0), 16.0);
    let seats: Vec<_> = lobby
        .seats
        .iter()
        .map(|it| SeatSetup { name: it.name.clone(), bot: it.bot, team: it.team, ..default() })
        .collect();
    if !ui.canvas.is_upright() {
        let preview = ui.cut_side(&mut area, vec2(300.0, 0.0)).middle(f32::MAX, 328.0);
        setup::draw_preview(
            &mut ui.canvas,
            preview,
            &MatchOptions { seats: seats.clone(), ..lobby.options.clone() },
            None,
        );
    }
    let has_teams = lobby.is_host && lobby.options.mode == Mode::Battle;
    for (seat, place) in ui.seat_places(area, seats.len().max(*lobby.options.mode.seats().end())) {
        let Some((who, state)) = seats.get(seat.index()).zip(lobby.seats.get(seat.index())) else {
            ui.empty_seat(place, seat, "Free");
            continue;
        };
        let mut card = Card::of(seat, who);
        if who.bot.is_none() {
            (card.lines, card.is_cheering, card.badge) =
                (lines(state), state.ready, state.ready.then_some(Picture::STAR));
        }
        if ui.seat_card(place, card, has_teams) {
            online.set_team(seat, next_team(who.team));
        }
        if has_teams {
            ui.explain("Pick a bunny to move it to the next team.");
        }
    }
    match online.status().or(lobby.obstacle) {
        Some(_) if seats.len() == 1 && lobby.is_host => {
            ui.hint("Send the link to your friends, or change the match to add bots.")
        }
        Some(obstacle) => ui.hint(words::capitalised(obstacle)),
        None => {}
    }
}

fn describe(lobby: &LobbyView) -> String {
    let LobbyView { options, spectators, .. } = lobby;
    let watching = if *spectators > 0 { format!("   •   {spectators} watching") } else { String::new() };
    format!(
        "{}   •   {} rules   •   Seed: {}{watching}",
        words::capitalised(options.mode),
        rules::name(options),
        options.seed
    )
}

fn lines(seat: &LobbySeat) -> [String; 2] {
    let place =
        if seat.is_local { "You".into() } else { seat.ping_ms.map_or("Connecting…".into(), |ms| format!("{ms} ms")) };
    [place, if seat.ready { "Ready" } else { "Not ready" }.into()]
}

/// Says that this machine is ready for the next match, or takes that back.
pub fn ready_button(ui: &mut Ui, area: Rect, online: &mut Online, label: &str) {
    let seats = online.lobby().map(|lobby| lobby.seats).unwrap_or_default();
    let people = || seats.iter().filter(|seat| seat.bot.is_none());
    let count = format!("{} of {} ready", people().filter(|seat| seat.ready).count(), people().count());
    let Some(is_ready) = people().find(|seat| seat.is_local).map(|seat| seat.ready) else {
        ui.canvas.write(count, area, 18.0).color(theme::FAINT);
        return;
    };
    if ui.button(area, if is_ready { "Wait for me" } else { label }) {
        online.set_ready(!is_ready);
    }
    ui.explain(format!("{count}. The match starts when everyone is."));
}

pub fn copy_button(ui: &mut Ui, area: Rect, online: &Online) {
    if ui.button(area, "Copy the link") {
        online.link().into_iter().for_each(|link| ui.copy(&link.invitation()));
    }
}
