//! Host a room, or join one.

use bevy::prelude::*;

use super::trouble::Trouble;
use super::{Draft, Screen, Venue, gather};
use crate::game::IN_BROWSER;
use crate::game::canvas::Cut;
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::saved::Settings;
use crate::game::show::{Show, profiles};
use crate::lobby::RoomOptions;
use crate::online::{Hosting, Online, OnlineError, PeerOptions, RoomRequest};
use crate::sim::clean_name;
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Online.run(app, show);
    app.add_systems(OnEnter(Screen::Online), |mut show: NonSendMut<Show>| *show = Show::Nothing);
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut settings, mut trouble): (ResMut<Settings>, ResMut<Trouble>),
    (mut party, mut draft): (ResMut<Party>, ResMut<Draft>),
    mut link: Local<String>,
) {
    gather::admit_latecomer(&mut ui, &mut party);
    let area = ui.page(&say!(title_online), 620.0);
    let mut rows = ui.rows(area, 6);
    let mut wish = None;
    if ui.button("host", rows.take(), &say!(enter_host)) {
        wish = Some((host(&settings, &mut draft), party.len()));
    }
    ui.explain(say!(enter_host_hint));
    if let Some(pasted) = ui.paste_button("paste", rows.take(), &say!(enter_paste)) {
        *link = pasted;
        wish = Some((join(&link), party.len()));
    }
    ui.explain(say!(enter_paste_hint));

    if let Some(typed) = ui.field("link", rows.take(), &say!(enter_link), &link, &say!(enter_link_blank)) {
        *link = typed;
    }
    let [join_area, watch_area] = rows.take().columns(8.0);
    if ui.button("join", join_area, &say!(enter_join)) {
        wish = Some((join(&link), party.len()));
    }
    if ui.button("watch", watch_area, &say!(enter_watch)) {
        wish = Some((join(&link), 0));
    }
    let name = profiles(&party, &settings).into_iter().next().map_or(settings.name.clone(), |first| first.name);
    if let Some(name) = ui.field("name", rows.take(), &say!(enter_name), &name, &say!(enter_name_blank)) {
        settings.name = clean_name(&name);
        if !party.is_empty() {
            party.rename(0, &name);
        }
    }
    let (usual, advice) = match IN_BROWSER {
        true => (say!(enter_server_site), say!(enter_server_site_hint)),
        false => (say!(enter_server_machine), say!(enter_server_machine_hint)),
    };
    if let Some(server) = ui.field("server", rows.take(), &say!(enter_server), &settings.server, &usual) {
        settings.server = server;
    }
    ui.explain(advice);

    if let Some((request, people)) = wish {
        let players = profiles(&party, &settings).into_iter().take(people).collect();
        match request.and_then(|request| Online::enter(request, PeerOptions { players, ..default() })) {
            Ok(online) => {
                *show = Show::Online(Box::new(online));
                ui.go(Screen::Lobby);
            }
            Err(cause) => trouble.report(&mut ui, cause, Screen::Online),
        }
    } else if ui.is_leaving() {
        ui.go(Screen::Gather);
    }
}

fn host(settings: &Settings, draft: &mut Draft) -> Result<RoomRequest, OnlineError> {
    let server = Some(&settings.server).filter(|server| !server.is_empty()).map(|server| server.parse()).transpose()?;
    let room = RoomOptions { options: draft.options(Venue::Room), cup: draft.cup_options(), ..default() };
    Ok(RoomRequest::Host(Hosting { room, server, ..default() }))
}

fn join(link: &str) -> Result<RoomRequest, OnlineError> {
    Ok(RoomRequest::Join(link.parse()?))
}
