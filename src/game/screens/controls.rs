//! Remapping each player's keys or buttons, and showing where two clash.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Cut, Picture};
use crate::game::controls::{Binding, Bindings, Control, Device, KEY_SETS, Press};
use crate::game::menu::Ui;
use crate::game::saved::Settings;

pub fn plugin(app: &mut App) {
    Screen::Controls.run(app, show);
}

fn show(mut ui: Ui, mut settings: ResMut<Settings>, mut device: Local<Device>, mut awaited: Local<Option<Control>>) {
    if let Some(control) = *awaited {
        let press = ui.take_press();
        if press.order.is_some() || press.key.is_some() || press.button.is_some() {
            bind(&mut ui, &mut settings, *device, control, &press);
            *awaited = None;
        }
    }
    let area = ui.page("Keys and buttons", 560.0);
    let mut rows = ui.rows(area, 2 + Control::ALL.len());
    let devices: Vec<_> = Device::all().filter(|&it| it != Device::Touch && ui.controls.is_connected(it)).collect();
    ui.pick(rows.take(), "Player", &mut *device, &devices, |device| device.name());
    ui.explain("Four people can share the keyboard. Pads are listed when they are plugged in.");

    for control in Control::ALL {
        let (row, clash) = (rows.take(), clash(&settings, *device, control));
        let label = match (ui.controls.label(&settings, *device, control), &clash) {
            _ if *awaited == Some(control) => "Press it now…".into(),
            (label, Some(other)) => format!("Clash! {label} is also {other}"),
            (label, None) => label,
        };
        if ui.link(row, control.name(), &label) {
            *awaited = Some(control);
        }
        if clash.is_some() {
            ui.canvas.icon(Picture::WARNING, row.middle(30.0, 30.0).moved(vec2(-0.14 * row.width(), -2.0)));
        }
    }
    if awaited.is_some() {
        ui.hint("Esc, Start or a click leaves it as it is.");
    }
    if ui.button(rows.take(), "Back to the usual") {
        match *device {
            Device::Keys(set) => settings.keys[set] = Bindings::usual_keys()[set],
            Device::Pad(slot) => settings.pads[slot] = Bindings::usual_pads()[slot],
            Device::Touch => {}
        }
    }
    if ui.is_leaving() {
        ui.go(Screen::Settings);
    }
}

fn bind(ui: &mut Ui, settings: &mut Settings, device: Device, control: Control, press: &Press) {
    match (device, press.key, press.button) {
        // These are the way out of a match, and the full screen.
        (_, Some(KeyCode::Escape | KeyCode::F11), _) | (_, _, Some(GamepadButton::Start)) => {}
        (Device::Keys(set), Some(key), _) if Binding::new(key).is_some() => settings.keys[set][control] = key,
        (Device::Pad(slot), _, Some(button)) if Binding::new(button).is_some() => settings.pads[slot][control] = button,
        (Device::Keys(_), Some(_), _) | (Device::Pad(_), _, Some(_)) => ui.notices.tell("That one cannot be used."),
        _ => {}
    }
}

/// What else the key or the button of `control` does.
fn clash(settings: &Settings, device: Device, control: Control) -> Option<String> {
    let uses: Vec<_> = match device {
        Device::Keys(own) => {
            let of = |set: usize| {
                settings.keys[set].controls_of(settings.keys[own][control]).map(move |it| (Device::Keys(set), it))
            };
            (0..KEY_SETS).flat_map(of).collect()
        }
        Device::Pad(slot) => {
            settings.pads[slot].controls_of(settings.pads[slot][control]).map(|it| (device, it)).collect()
        }
        Device::Touch => Vec::new(),
    };
    let (owner, other) = uses.into_iter().find(|&it| it != (device, control))?;
    Some(if owner == device { other.name().into() } else { format!("{} for {}", other.name(), owner.name()) })
}
