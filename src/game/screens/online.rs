//! Host a room, or join one.

use bevy::prelude::*;

use super::trouble::Trouble;
use super::{Draft, Screen};
use crate::game::canvas::Cut;
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::game::saved::Settings;
use crate::game::show::Show;
use crate::game::{IN_BROWSER, words};
use crate::session::{Charter, Entry, Hosting, Online, OnlineOptions};
use crate::sim::{MatchOptions, clean_name};
use crate::storage::Record;

pub fn plugin(app: &mut App) {
    Screen::Online.run(app, show);
    app.add_systems(OnEnter(Screen::Online), |mut show: NonSendMut<Show>| *show = Show::Nothing);
}

fn show(
    mut ui: Ui,
    mut show: NonSendMut<Show>,
    (mut settings, mut trouble): (ResMut<Settings>, ResMut<Trouble>),
    (party, draft): (Res<Party>, Res<Draft>),
    mut link: Local<String>,
) {
    let area = ui.page("Play online", 620.0);
    let mut rows = ui.rows(area, 6);
    let mut wish = None;
    if ui.button(rows.take(), "Host a room") {
        wish = Some((host(&settings, &draft), party.len()));
    }
    ui.explain("You get a link to send to your friends.");
    if let Some(pasted) = ui.paste_button(rows.take(), "Paste a link and join") {
        *link = pasted;
        wish = Some((join(&link), party.len()));
    }
    ui.explain("Copy the link that the host sent you, and then pick this.");

    if let Some(typed) = ui.field(rows.take(), "Link", &link, "ws://…") {
        *link = typed;
    }
    for (place, (label, people)) in rows.take().columns::<2>(8.0).into_iter().zip([("Join", party.len()), ("Watch", 0)])
    {
        if ui.button(place, label) {
            wish = Some((join(&link), people));
        }
    }
    if let Some(name) = ui.field(rows.take(), "Your name", &settings.name, "Your bunny's") {
        settings.name = clean_name(&name);
    }
    let (usual, advice) = match IN_BROWSER {
        true => ("This site", "Rooms are on the server that this page came from, unless you give another's address."),
        false => (
            "This machine",
            "This machine will do for friends on your network. Across the internet, give a server's address.",
        ),
    };
    if let Some(server) = ui.field(rows.take(), "Room server", &settings.server, usual) {
        settings.server = server;
    }
    ui.explain(advice);

    if let Some((entry, people)) = wish {
        let name = |index| if index == 0 { clean_name(&settings.name) } else { String::new() };
        let (players, record) = ((0..people).map(name).collect(), Record::Library);
        match entry.and_then(|entry| Online::open(OnlineOptions { entry, players, record, delay: None })) {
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

fn host(settings: &Settings, draft: &Draft) -> Result<Entry, String> {
    let server = Some(&settings.server).filter(|server| !server.is_empty()).map(|server| server.parse()).transpose()?;
    let options = MatchOptions { seed: words::fresh_seed(), seats: Vec::new(), ..draft.options.clone() };
    Ok(Entry::Host(Hosting { charter: Charter { options, ..default() }, server, ..default() }))
}

fn join(link: &str) -> Result<Entry, String> {
    link.parse().map(Entry::Join)
}
