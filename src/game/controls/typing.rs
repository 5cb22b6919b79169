//! What keys and input methods mean in a text field.

use std::collections::HashMap;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::text::{PreeditCursor, TextEdit};

/// Turns key events into edits. It follows the modifiers event by event, since one slow frame can hold a shortcut and
/// the letters that were typed after it.
#[derive(Default)]
pub struct Typist {
    /// The keys that are down, and what each meant when it went down.
    held: HashMap<KeyCode, Key>,
    /// Whether the input method has unfinished text in the field.
    is_composing: bool,
}

impl Typist {
    /// What `event` does to a text. It must be given every key event, releases too.
    pub fn edit(&mut self, event: &KeyboardInput) -> Option<TextEdit> {
        if !event.state.is_pressed() {
            self.held.remove(&event.key_code);
            return None;
        }
        self.held.insert(event.key_code, event.logical_key.clone());
        let [shift, control, alt, command] =
            [Key::Shift, Key::Control, Key::Alt, Key::Super].map(|key| self.held.values().any(|held| *held == key));
        // A Mac moves by words with Option, and to the ends with Command.
        let by_word = control || alt;
        Some(match &event.logical_key {
            Key::Home => TextEdit::TextStart(shift),
            Key::End => TextEdit::TextEnd(shift),
            Key::ArrowLeft if command => TextEdit::TextStart(shift),
            Key::ArrowRight if command => TextEdit::TextEnd(shift),
            Key::ArrowLeft if by_word => TextEdit::WordLeft(shift),
            Key::ArrowRight if by_word => TextEdit::WordRight(shift),
            Key::ArrowLeft => TextEdit::Left(shift),
            Key::ArrowRight => TextEdit::Right(shift),
            Key::Backspace if by_word => TextEdit::BackspaceWord,
            Key::Backspace => TextEdit::Backspace,
            Key::Delete if by_word => TextEdit::DeleteWord,
            Key::Delete => TextEdit::Delete,
            Key::Insert if shift => TextEdit::Paste,
            // Control with Alt is no shortcut: on Windows it types what AltGr does.
            Key::Character(letter) if control && !alt || command => shortcut(letter, event.key_code)?,
            _ => TextEdit::Insert(event.text.clone().filter(|text| !text.contains(char::is_control))?),
        })
    }

    /// What an input method, which composes Japanese or an accented letter from several keys, does to a text.
    pub fn compose(&mut self, event: &Ime) -> Option<TextEdit> {
        let was_composing = std::mem::take(&mut self.is_composing);
        match event {
            Ime::Preedit { value, cursor, .. } if !value.is_empty() => {
                self.is_composing = true;
                let cursor = cursor.map(|(anchor, focus)| PreeditCursor { anchor, focus });
                Some(TextEdit::ImeSetCompose { value: value.into(), cursor })
            }
            Ime::Commit { value, .. } => Some(TextEdit::ImeCommit { value: value.into() }),
            Ime::Preedit { .. } | Ime::Enabled { .. } | Ime::Disabled { .. } => {
                was_composing.then(TextEdit::clear_ime_compose)
            }
        }
    }
}

/// A Latin layout, such as Dvorak, has a shortcut wherever it has its letter. Any other has it where a US keyboard does.
fn shortcut(letter: &str, place: KeyCode) -> Option<TextEdit> {
    let shortcuts = [
        ("a", KeyCode::KeyA, TextEdit::SelectAll),
        ("c", KeyCode::KeyC, TextEdit::Copy),
        ("v", KeyCode::KeyV, TextEdit::Paste),
        ("x", KeyCode::KeyX, TextEdit::Cut),
    ];
    shortcuts.into_iter().find_map(|(latin, us_place, edit)| {
        if letter.is_ascii() { letter.eq_ignore_ascii_case(latin) } else { place == us_place }.then_some(edit)
    })
}
