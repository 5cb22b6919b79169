//! The keyboard, which up to four players share.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::text::TextEdit;
use bevy::window::WindowEvent;

use super::typing::Typist;
use super::{Controls, Device, Intent, Press};
use crate::game::saved::{Control, Settings};

/// Bevy lets go of every key in `keys` when the window loses the focus.
pub fn read(
    mut events: MessageReader<WindowEvent>,
    mut typist: Local<Typist>,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    mut controls: ResMut<Controls>,
) {
    for (set, bindings) in settings.keys.iter().enumerate() {
        let (held, tapped) = (bindings.input(|key| keys.pressed(key)), bindings.input(|key| keys.just_pressed(key)));
        controls.set(Device::Keys(set), held, tapped);
    }
    // Keys and an input method's text come in one stream here, which keeps them in the order in which they were typed.
    for event in events.read() {
        let press = match event {
            WindowEvent::KeyboardInput(event) => press_of(event, typist.edit(event), &settings),
            WindowEvent::Ime(event) => typist.compose(event).map(|edit| Press { edit: Some(edit), ..default() }),
            _ => None,
        };
        press.into_iter().for_each(|press| controls.push(press));
    }
}

/// The press that `event` is, unless it is a release.
fn press_of(event: &KeyboardInput, edit: Option<TextEdit>, settings: &Settings) -> Option<Press> {
    let key = event.key_code;
    let mut sets = settings.keys.iter().enumerate();
    let (device, control) = sets.find_map(|(set, it)| Some((Device::Keys(set), it.controls_of(key).next()?))).unzip();
    let mut press = Press { device, edit, ..default() };
    // A held key repeats in a text field, and nowhere else. Ctrl+V only pastes, even if V is somebody's key.
    if !event.repeat && press.edit != Some(TextEdit::Paste) {
        press.control = control;
        press.intent = fixed_intent(key).or(control.and_then(Intent::of));
        press.key = Some(key);
    }
    event.state.is_pressed().then_some(press)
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
