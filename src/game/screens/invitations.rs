//! The free cards of "Who is playing?". Each tells somebody how to join, with what is at hand.

use bevy::prelude::*;

use super::Screen;
use crate::game::IN_BROWSER;
use crate::game::controls::{Device, Party};
use crate::game::menu::Ui;
use crate::game::saved::{Control, Settings};
use crate::words::{breed_name, say};

/// How somebody can join.
#[derive(Clone, Copy)]
enum Way {
    Press(Device),
    PlugIn,
    Scan,
}

/// Fills `places`: first with those who were playing last time, and then with the free devices. Returns the device whose
/// card was clicked.
pub fn show(ui: &mut Ui, places: impl Iterator<Item = Rect>, party: &Party, settings: &Settings) -> Option<Device> {
    let mut awaited = party.awaited();
    let mut free_devices = free_devices(ui, party).into_iter();
    let mut bunnies: Vec<_> = party.free_bunnies().collect();
    let mut clicked = None;
    for place in places.take(bunnies.len()) {
        let (way, profile) = match awaited.next() {
            Some((Some(device), profile)) if ui.controls.is_connected(device) => (Way::Press(device), Some(profile)),
            Some((Some(_), profile)) => (Way::PlugIn, Some(profile)),
            Some((None, profile)) => (Way::Scan, Some(profile)),
            None => (free_devices.next().map_or(if IN_BROWSER { Way::PlugIn } else { Way::Scan }, Way::Press), None),
        };
        let own = profile.and_then(|profile| bunnies.iter().position(|&bunny| Some(bunny) == profile.bunny));
        let bunny = bunnies.remove(own.unwrap_or(0));
        let words = words(ui, settings, way);
        let name = profile.map(|it| if it.name.is_empty() { breed_name(bunny) } else { it.name.clone() });
        ui.empty_seat(place, bunny, name.as_deref(), &words);
        match ui.take_point(place).map(|_| way) {
            Some(Way::Press(device)) => clicked = Some(device),
            Some(Way::Scan) => ui.go(Screen::Phones),
            Some(Way::PlugIn) | None => {}
        }
    }
    clicked
}

/// Somebody who is using the touch screen may have no keyboard, so none is offered, and a tap adds no player for one.
fn free_devices(ui: &Ui, party: &Party) -> Vec<Device> {
    let is_by_touch = ui.controls.last_used == Device::Touch;
    let is_offered = |device: Device| match device {
        Device::Keys(_) => !is_by_touch,
        Device::Touch => is_by_touch,
        Device::Pad(_) => ui.controls.is_connected(device),
        Device::Phone(_) => false,
    };
    let is_free = |device| party.place_of(device).is_none() && party.awaited().all(|(it, _)| it != Some(device));
    let mut devices: Vec<_> = Device::all().filter(|&device| is_offered(device) && is_free(device)).collect();
    // Pads and the touch screen come first, since they are what people reach for.
    devices.sort_by_key(|device| matches!(device, Device::Keys(_)));
    devices
}

fn words(ui: &Ui, settings: &Settings, way: Way) -> String {
    let button = |device| ui.controls.label(settings, device, Control::Bomb);
    match way {
        Way::Press(Device::Touch) => say!(gather_invite_touch),
        Way::Press(device @ Device::Pad(slot)) => say!(gather_invite_pad, number = slot + 1, button = button(device)),
        Way::Press(device) => say!(gather_invite_keys, key = button(device)),
        Way::PlugIn => say!(gather_plug_in),
        Way::Scan => say!(gather_scan),
    }
}
