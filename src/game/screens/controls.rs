//! Remapping each player's keys or buttons, and showing where two clash.

use bevy::prelude::*;

use super::Screen;
use crate::game::canvas::{Cut, Picture};
use crate::game::controls::{Device, Intent, Press, fixed_intent};
use crate::game::menu::{Question, Ui};
use crate::game::saved::{Binding, Bindings, Control, KEY_SETS, Settings};
use crate::words::say;

pub fn plugin(app: &mut App) {
    app.init_resource::<Remapping>();
    app.add_systems(OnEnter(Screen::Controls), |mut remapping: ResMut<Remapping>| remapping.awaited = None);
    Screen::Controls.run(app, show);
}

#[derive(Resource, Default)]
struct Remapping {
    device: Device,
    /// The control that gets the next key or button that is pressed.
    awaited: Option<Control>,
}

fn show(mut ui: Ui, mut settings: ResMut<Settings>, remapping: ResMut<Remapping>) {
    let Remapping { device, awaited } = remapping.into_inner();
    if let Some(control) = awaited.take_if(|_| ui.press().is_some()) {
        let press = ui.take_press();
        bind(&mut ui, &mut settings, *device, control, &press);
    }
    let area = ui.page(&say!(settings_controls), 560.0);
    let mut rows = ui.rows(area, 2 + Control::ALL.len());
    let has_bindings = |device| matches!(device, Device::Keys(_) | Device::Pad(_));
    let devices: Vec<_> = Device::all().filter(|&it| has_bindings(it) && ui.controls.is_connected(it)).collect();
    ui.pick("device", rows.take(), &say!(remap_player), device, &devices, |device| device.name());
    ui.explain(say!(remap_player_hint));

    for control in Control::ALL {
        let (row, button) = (rows.take(), ui.controls.label(&settings, *device, control));
        let clash = clash(&settings, *device, control, &button);
        if ui.link(
            ("control", control as u8),
            row,
            &control.name(),
            &match &clash {
                _ if *awaited == Some(control) => say!(remap_waiting),
                Some(clash) => clash.clone(),
                None => button,
            },
        ) {
            *awaited = Some(control);
        }
        if clash.is_some() {
            ui.canvas.icon(Picture::WARNING, row.middle(30.0, 30.0).moved(vec2(-0.14 * row.width(), -2.0)));
        }
    }
    if awaited.is_some() {
        ui.hint(say!(remap_waiting_hint));
    }
    let question = || Question {
        heading: say!(remap_reset_question),
        detail: say!(remap_reset_detail, device = device.name()),
        yes: say!(remap_reset_yes),
        no: say!(remap_reset_no),
    };
    if ui.asking_button("reset", rows.take(), &say!(remap_reset), question) {
        match *device {
            Device::Keys(set) => settings.keys[set] = Bindings::usual_keys()[set],
            Device::Pad(slot) => settings.pads[slot] = Bindings::usual_pads()[slot],
            Device::Touch | Device::Phone(_) => {}
        }
    }
    if ui.is_leaving() {
        ui.go(Screen::Settings);
    }
}

fn bind(ui: &mut Ui, settings: &mut Settings, device: Device, control: Control, press: &Press) {
    match (device, press.key, press.button) {
        // F11 is kept for the full screen.
        (_, key, _) if press.is_pause_button() || key == Some(KeyCode::F11) => {}
        (Device::Keys(set), Some(key), _) if Binding::new(key).is_some() => settings.keys[set][control] = key,
        (Device::Pad(slot), _, Some(button)) if Binding::new(button).is_some() => settings.pads[slot][control] = button,
        (Device::Keys(_), Some(_), _) | (Device::Pad(_), _, Some(_)) => ui.notices.tell(say!(remap_refused)),
        _ => {}
    }
}

/// Says what else the key or the button of `control` does. `button` is its label.
fn clash(settings: &Settings, device: Device, control: Control, button: &str) -> Option<String> {
    let uses: Vec<_> = match device {
        Device::Keys(own) => {
            let key = settings.keys[own][control];
            let meaning = fixed_intent(key).filter(|meaning| matches!(meaning, Intent::Confirm | Intent::Back));
            if meaning.is_some() && meaning != Intent::of(control) {
                return Some(say!(remap_clash_with_menus, button = button));
            }
            let uses_in = |set: usize| settings.keys[set].controls_of(key).map(move |it| (Device::Keys(set), it));
            (0..KEY_SETS).flat_map(uses_in).collect()
        }
        Device::Pad(slot) => {
            settings.pads[slot].controls_of(settings.pads[slot][control]).map(|it| (device, it)).collect()
        }
        Device::Touch | Device::Phone(_) => Vec::new(),
    };
    let (owner, other) = uses.into_iter().find(|&it| it != (device, control))?;
    Some(match owner == device {
        true => say!(remap_clash, button = button, control = other.name()),
        false => say!(remap_clash_with_other, button = button, control = other.name(), device = owner.name()),
    })
}
