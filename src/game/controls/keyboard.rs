//! The keyboard, which up to four players share.

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::{Control, Controls, Device, Order, Press};
use crate::game::saved::Settings;

/// What the keys that have been pressed turned out to say, which differs between layouts.
#[derive(Default)]
pub struct Letters(HashMap<KeyCode, String>);

impl Letters {
    pub fn label(&self, key: KeyCode) -> String {
        let name = format!("{key:?}");
        let bare = ["Key", "Digit"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
        let arrow = name.strip_prefix("Arrow").map(|way| format!("{way} arrow"));
        let sided = ["Left", "Right"].into_iter().find_map(|side| Some(format!("{side} {}", name.strip_suffix(side)?)));
        let learnt = self.0.get(&key).cloned();
        learnt.or(bare.map(str::to_owned)).or(arrow).or(sided).unwrap_or_else(|| name.replace("Numpad", "Num "))
    }
}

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
            press = Press { order: Some(Order::Paste), ..default() };
        } else if key == KeyCode::Backspace {
            press.order = Some(Order::Erase);
        }
        // A key that is held repeats only in a text.
        if !message.repeat {
            let mut sets = settings.keys.iter().enumerate();
            press.control = sets.find_map(|(set, it)| Some((Device::Keys(set), it.controls_of(key).next()?)));
            press.order = press.order.or(fixed_order(key)).or(press.control.and_then(|(_, control)| control.order()));
            press.key = Some(key);
        }
        if format!("{key:?}").starts_with("Key") && press.text.starts_with(|it: char| it.is_ascii_alphabetic()) {
            controls.letters.0.insert(key, press.text.to_uppercase());
        }
        controls.push(press.control.map_or(Device::Keys(0), |(device, _)| device), press);
    }
}

/// These work in the menus however the keys are mapped.
fn fixed_order(key: KeyCode) -> Option<Order> {
    match key {
        KeyCode::ArrowUp => Control::Up.order(),
        KeyCode::ArrowDown => Control::Down.order(),
        KeyCode::ArrowLeft => Control::Left.order(),
        KeyCode::ArrowRight => Control::Right.order(),
        KeyCode::Enter | KeyCode::NumpadEnter => Some(Order::Confirm),
        KeyCode::Escape => Some(Order::Back),
        KeyCode::PageUp => Some(Order::Scroll(-1)),
        KeyCode::PageDown => Some(Order::Scroll(1)),
        _ => None,
    }
}
