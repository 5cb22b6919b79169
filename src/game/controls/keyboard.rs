//! The keyboard, which up to four players share.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::{Controls, Device, Intent, Press};
use crate::game::saved::{Control, Settings};

/// Bevy lets go of every key in `keys` when the window loses the focus.
pub fn read(
    mut messages: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    mut controls: ResMut<Controls>,
) {
    for (set, bindings) in settings.keys.iter().enumerate() {
        let (held, tapped) = (bindings.input(|key| keys.pressed(key)), bindings.input(|key| keys.just_pressed(key)));
        controls.set(Device::Keys(set), held, tapped);
    }
    let is_shortcut = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]
        .into_iter()
        .any(|key| keys.pressed(key) || keys.just_released(key));
    for message in messages.read().filter(|message| message.state.is_pressed()) {
        let key = message.key_code;
        let text: String = message.text.iter().flat_map(|text| text.chars()).filter(|it| !it.is_control()).collect();
        let mut press = Press { text, ..default() };
        if matches!(&message.logical_key, Key::Character(letter) if is_shortcut && letter.eq_ignore_ascii_case("v")) {
            press = Press { intent: Some(Intent::Paste), ..default() };
        } else if key == KeyCode::Backspace {
            press.intent = Some(Intent::Erase);
        }
        let mut sets = settings.keys.iter().enumerate();
        let (device, control) =
            sets.find_map(|(set, it)| Some((Device::Keys(set), it.controls_of(key).next()?))).unzip();
        press.device = device;
        // A held key repeats in a text field, and nowhere else.
        if !message.repeat {
            press.control = control;
            press.intent = press.intent.or(fixed_intent(key)).or(press.control.and_then(Intent::of));
            press.key = Some(key);
        }
        controls.push(press);
    }
}

/// What `key` means in the menus, however the keys are mapped.
pub fn fixed_intent(key: KeyCode) -> Option<Intent> {
    match key {
        KeyCode::ArrowUp => Intent::of(Control::Up),
        KeyCode::ArrowDown => Intent::of(Control::Down),
        KeyCode::ArrowLeft => Intent::of(Control::Left),
        KeyCode::ArrowRight => Intent::of(Control::Right),
        KeyCode::Enter | KeyCode::NumpadEnter => Some(Intent::Confirm),
        KeyCode::Escape => Some(Intent::Back),
        KeyCode::PageUp => Some(Intent::Scroll(-1)),
        KeyCode::PageDown => Some(Intent::Scroll(1)),
        _ => None,
    }
}
