//! What is printed on each key. A binding is a place on the keyboard, and the letter there depends on the layout.
//!
//! An X server tells its whole layout. Elsewhere a key's letter is known once it has been pressed, and the others are
//! taken from the first common layout that agrees with all that were.

#[cfg(target_os = "linux")]
mod x11;

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;

use super::Controls;
use crate::game::frame::FrameSet;
use crate::words::say;

/// The keys whose letters differ between layouts, in rows. Each row has the Linux scan code of its first key.
const LETTER_ROWS: [(u8, &[KeyCode]); 5] = [
    (12, &[Minus, Equal]),
    (16, &[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight]),
    (30, &[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote, Backquote]),
    (43, &[Backslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash]),
    (86, &[IntlBackslash]),
];
/// The letters of those keys on US, German, French, Dvorak and Colemak keyboards.
const LAYOUTS: [&str; 5] = [
    r"-=qwertyuiop[]asdfghjkl;'`\zxcvbnm,./<",
    r"ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-<",
    r")=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<",
    r"[]',.pyfgcrl/=aoeuidhtns-`\;qjkxbmwvz<",
    r"-=qwfpgjluy;[]arstdhneio'`\zxcvbkm,./-",
];
/// By themselves these are specks, which nobody would take for the name of a key.
const SMALL_MARKS: &str = ",.;:'`´¨";
/// While one of these is held, a key types something other than its own letter.
const MODIFIERS: [KeyCode; 6] = [ShiftLeft, ShiftRight, AltLeft, AltRight, ControlLeft, ControlRight];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, learn_from_presses.in_set(FrameSet::Read));
    #[cfg(target_os = "linux")]
    app.add_systems(Update, x11::follow_layout.in_set(FrameSet::Read).before(learn_from_presses));
}

/// The letters that are known for certain.
#[derive(Default)]
pub struct KeyLabels(HashMap<KeyCode, char>);

impl KeyLabels {
    pub fn label(&self, key: KeyCode) -> String {
        match self.0.get(&key).copied().or_else(|| self.guess(key)) {
            Some(mark) if SMALL_MARKS.contains(mark) => say!(key_with_small_mark, mark = mark.to_string()),
            // The capital of ß is two letters.
            Some(letter) if letter.to_uppercase().len() > 1 => letter.into(),
            Some(letter) => letter.to_uppercase().collect(),
            None => name(key),
        }
    }

    fn guess(&self, key: KeyCode) -> Option<char> {
        let differences = |layout| self.0.iter().filter(|&(&key, &it)| letter_in(layout, key) != Some(it)).count();
        let layout = LAYOUTS.into_iter().min_by_key(|&layout| differences(layout))?;
        // On a layout that is not listed, the guess may be a letter that another key is known to have.
        letter_in(layout, key).map(|guess| if self.0.values().any(|&known| known == guess) { '?' } else { guess })
    }

    fn learn(&mut self, key: KeyCode, letter: char) {
        // Keyboards for other scripts have the Latin letters printed too, in their US places.
        let is_latin = letter < '\u{250}' && !letter.is_control();
        if !is_latin || !letter_keys().any(|(_, listed)| listed == key) {
            return;
        }
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        if self.0.get(&key).is_some_and(|&known| known != letter) {
            // The player has switched to another layout.
            self.0.clear();
        }
        self.0.insert(key, letter);
    }
}

/// The keys of [`LETTER_ROWS`], each with its scan code.
fn letter_keys() -> impl Iterator<Item = (u8, KeyCode)> {
    LETTER_ROWS.into_iter().flat_map(|(first, keys)| (first..).zip(keys.iter().copied()))
}

fn letter_in(layout: &str, key: KeyCode) -> Option<char> {
    letter_keys().zip(layout.chars()).find_map(|((_, listed), letter)| (listed == key).then_some(letter))
}

/// The name of a key that is the same on every layout.
fn name(key: KeyCode) -> String {
    match key {
        ArrowUp => say!(key_up),
        ArrowDown => say!(key_down),
        ArrowLeft => say!(key_left),
        ArrowRight => say!(key_right),
        Space => say!(key_space),
        Enter => say!(key_enter),
        ShiftLeft => say!(key_left_shift),
        ShiftRight => say!(key_right_shift),
        ControlLeft => say!(key_left_control),
        ControlRight => say!(key_right_control),
        AltLeft => say!(key_left_alt),
        AltRight => say!(key_right_alt),
        _ => {
            // The rest go by their names in `settings.toml`, such as F5 and Home.
            match number_pad_label(key) {
                Some(label) => say!(key_on_number_pad, key = label),
                None => format!("{key:?}").trim_start_matches("Digit").into(),
            }
        }
    }
}

/// What is printed on `key`, if it is on the number pad.
pub fn number_pad_label(key: KeyCode) -> Option<String> {
    format!("{key:?}").strip_prefix("Numpad").map(str::to_owned)
}

fn learn_from_presses(
    mut messages: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut controls: ResMut<Controls>,
) {
    if keys.any_pressed(MODIFIERS) || keys.any_just_released(MODIFIERS) {
        return messages.clear();
    }
    for message in messages.read().filter(|message| message.state.is_pressed()) {
        let letter = match &message.logical_key {
            Key::Character(text) => text.parse().ok(),
            Key::Dead(accent) => *accent,
            _ => None,
        };
        letter.into_iter().for_each(|letter| controls.labels.learn(message.key_code, letter));
    }
}
