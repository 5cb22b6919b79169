//! How a player's device is shown, on their card and in the help.

use bevy::prelude::*;

use crate::game::canvas::Picture;
use crate::game::controls::{Device, number_pad_label};
use crate::game::menu::Ui;
use crate::game::saved::{Control, Settings};
use crate::words::say;

const MOVES: [Control; 4] = [Control::Up, Control::Left, Control::Down, Control::Right];
const ARROWS: [KeyCode; 4] = [KeyCode::ArrowUp, KeyCode::ArrowLeft, KeyCode::ArrowDown, KeyCode::ArrowRight];

pub fn badge(device: Device) -> Picture {
    match device {
        Device::Keys(_) => Picture::KEYBOARD,
        Device::Pad(_) => Picture::GAMEPAD,
        Device::Touch => Picture::PHONE,
        Device::Phone(_) => Picture::PHONE_PAD,
    }
}

/// Two short lines: what a player moves with, and what their buttons are.
pub fn describe(ui: &Ui, settings: &Settings, device: Device) -> [String; 2] {
    let [bomb, action] = buttons(ui, settings, device);
    let buttons = say!(buttons_short, bomb = bomb, action = action);
    match device {
        Device::Keys(set) => [moving_keys(ui, settings, set), buttons],
        Device::Pad(_) => [device.name(), buttons],
        Device::Phone(_) if !ui.controls.is_connected(device) => [say!(card_phone_away), say!(card_phone_covered)],
        Device::Phone(_) => [say!(card_phone_change), say!(card_phone_choices)],
        Device::Touch => [say!(moves_touch), say!(buttons_touch)],
    }
}

/// The same at more length, as a heading and a text.
pub fn explain(ui: &Ui, settings: &Settings, device: Device) -> [String; 2] {
    let [bomb, action] = buttons(ui, settings, device);
    let buttons = say!(buttons_long, bomb = bomb, action = action);
    match device {
        Device::Keys(set) => [moving_keys(ui, settings, set), buttons],
        Device::Pad(_) => [say!(moves_pad), buttons],
        Device::Touch | Device::Phone(_) => [device.name(), describe(ui, settings, device).join("\n")],
    }
}

/// What is printed on the bomb button and on the action button.
pub fn buttons(ui: &Ui, settings: &Settings, device: Device) -> [String; 2] {
    [Control::Bomb, Control::Action].map(|control| ui.controls.label(settings, device, control))
}

fn moving_keys(ui: &Ui, settings: &Settings, set: usize) -> String {
    let keys = MOVES.map(|control| settings.keys[set][control]);
    let phrase =
        |[up, left, down, right]: [String; 4]| say!(moves_keys, up = up, left = left, down = down, right = right);
    match keys.map(number_pad_label) {
        _ if keys == ARROWS => say!(moves_arrows),
        [Some(up), Some(left), Some(down), Some(right)] => {
            say!(key_on_number_pad, key = phrase([up, left, down, right]))
        }
        _ => phrase(MOVES.map(|control| ui.controls.label(settings, Device::Keys(set), control))),
    }
}
