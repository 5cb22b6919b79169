//! Press a button to join.

use bevy::prelude::*;

use super::Screen;
use super::roster::Card;
use crate::game::canvas::{Cut, Picture};
use crate::game::controls::{Control, Controls, Device, Party};
use crate::game::menu::Ui;
use crate::game::saved::Settings;
use crate::game::sound::Effect;
use crate::sim::{Input, MAX_SEATS};

pub fn plugin(app: &mut App) {
    app.insert_resource(Purpose { then: Screen::Setup, host: Device::default() });
    app.add_systems(OnTransition { exited: Screen::Title, entered: Screen::Gather }, seat_host);
    app.add_systems(OnEnter(Screen::Gather), free_spare_devices);
    Screen::Gather.run(app, show);
}

#[derive(Resource)]
pub struct Purpose {
    /// Where the party goes next.
    pub then: Screen,
    /// What opened this screen.
    pub host: Device,
}

/// Whoever opened the screen is in. If they were playing before, so are the others who still can.
fn seat_host(mut party: ResMut<Party>, purpose: Res<Purpose>, controls: Res<Controls>) {
    party.retain(|player| controls.is_connected(player.0[0]));
    if party.iter().all(|player| player.0[0] != purpose.host) {
        party.0 = vec![purpose.host.into()];
    }
}

/// So that a pad which somebody alone could pick up can join as a player of its own.
fn free_spare_devices(mut party: ResMut<Party>) {
    party.iter_mut().for_each(|player| player.0.truncate(1));
}

fn show(mut ui: Ui, mut party: ResMut<Party>, purpose: Res<Purpose>, settings: Res<Settings>) {
    let mut area = ui.page("Who is playing?", 800.0);
    let control = ui.press().control.or(ui.press().pad.map(|slot| (Device::Pad(slot), Control::Bomb)));
    let is_menus = matches!(ui.press().key, Some(KeyCode::Enter | KeyCode::Escape));
    match control.map(|(device, control)| (device, control, party.place_of(device))) {
        Some((_, Control::Action, Some(place))) if party.len() > 1 => leave(&mut ui, &mut party, place),
        Some((device, Control::Bomb, None)) if !is_menus || party.is_empty() => join(&mut ui, &mut party, device),
        _ => {}
    }

    let next = area.cut_bottom(56.0).middle(280.0, 48.0);
    if ui.button(next, if party.is_empty() { "Just watch" } else { "That's everyone!" }) {
        // Somebody who came by the mouse may well play with a pad.
        if party.0 == [Device::Keys(0).into()] {
            *party = Party::of(1);
        }
        ui.go(purpose.then);
    }
    ui.hint("Press your bomb button to join, or your action button to leave. You can click on a card too.");
    let free: Vec<_> = Device::all()
        .filter(|&device| party.place_of(device).is_none() && ui.controls.is_connected(device))
        .filter(|&device| device != Device::Touch || ui.controls.last_used == Device::Touch)
        .collect();
    // Pads and the touch screen first: they are what people reach for.
    let mut free = free
        .iter()
        .filter(|it| !matches!(it, Device::Keys(_)))
        .chain(free.iter().filter(|it| matches!(it, Device::Keys(_))));
    let mut clicked = None;
    for (seat, place) in ui.seat_places(area, MAX_SEATS) {
        let seated = party.get(seat.index()).map(|player| player.0[0]);
        let device = seated.or_else(|| free.next().copied());
        match (seated, device) {
            (Some(device), _) => {
                let is_cheering = ui.controls.held(device) != Input::empty();
                let (lines, badge) = (describe(&ui, &settings, device), Some(badge(device)));
                ui.seat_card(place, Card { seat, name: "", lines, badge, team: None, is_cheering }, false);
            }
            (None, Some(device)) => ui.empty_seat(place, seat, &invitation(&ui, &settings, device)),
            (None, None) => ui.empty_seat(place, seat, "Plug in a pad"),
        }
        clicked = clicked.or(ui.take_point(place).and(device));
    }
    match clicked.map(|device| (device, party.place_of(device))) {
        Some((_, Some(place))) => leave(&mut ui, &mut party, place),
        Some((device, None)) => join(&mut ui, &mut party, device),
        None if ui.is_leaving() => ui.go(Screen::Title),
        None => {}
    }
}

fn join(ui: &mut Ui, party: &mut Party, device: Device) {
    ui.take_press();
    if party.len() < MAX_SEATS {
        party.push(device.into());
        ui.sound(Effect::Join);
    }
}

fn leave(ui: &mut Ui, party: &mut Party, place: usize) {
    ui.take_press();
    party.remove(place);
    ui.sound(Effect::MenuBack);
}

pub fn badge(device: Device) -> Picture {
    match device {
        Device::Keys(_) => Picture::KEYBOARD,
        Device::Pad(_) => Picture::GAMEPAD,
        Device::Touch => Picture::PHONE,
    }
}

/// What a player moves with, and what their buttons are.
pub fn describe(ui: &Ui, settings: &Settings, device: Device) -> [String; 2] {
    let label = |control| ui.controls.label(settings, device, control);
    let moves = match (device, [Control::Up, Control::Left, Control::Down, Control::Right].map(label).join(" ")) {
        (Device::Touch, _) => return ["Left thumb moves".into(), "Right thumb bombs".into()],
        (Device::Pad(_), _) => device.name(),
        (_, keys) if keys == "Up arrow Left arrow Down arrow Right arrow" => "Arrows".into(),
        (_, keys) => keys.replace(" Num", ""),
    };
    [moves, format!("{}  •  {}", label(Control::Bomb), label(Control::Action))]
}

fn invitation(ui: &Ui, settings: &Settings, device: Device) -> String {
    let button = ui.controls.label(settings, device, Control::Bomb);
    match device {
        Device::Keys(_) => format!("Press {button} to join"),
        Device::Pad(_) => format!("{}: press {button}", device.name()),
        Device::Touch => "Tap to join".into(),
    }
}
