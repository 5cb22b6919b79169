//! A line of text that can be typed or pasted, and the clipboard.
//!
//! This file opens and closes a field. The editing itself is the layout library's on the desktop, and an HTML input's
//! in a browser. Each of those two files has an `Editor`, and the methods of [`Ui`] that use the clipboard.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod platform;

use bevy::prelude::*;

pub(super) use platform::{Resources, plugin};

use super::widgets::Plate;
use super::{Navigator, Ui, WidgetId};
use crate::game::canvas::theme;
use crate::game::controls::{Device, Intent, Press};
use crate::words::say;
use platform::Editor;

const MAX_FIELD_CHARS: usize = 200;

/// The field that is open for typing.
pub struct Edit {
    widget: WidgetId,
    /// Where the field was last drawn.
    area: Rect,
    editor: Editor,
    /// Whether it is one player's own, so that the others' pads and phones go on working the screen.
    is_own: bool,
    /// Whether the screen has drawn it since the last press. If not, what it belonged to has gone.
    was_shown: bool,
}

/// What becomes of the typed text when its field closes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Keep,
    Discard,
}

impl Edit {
    /// Uses up `press`, so that a letter which is somebody's key moves nothing. A click elsewhere is left to its widget.
    fn take(&mut self, press: &mut Press) -> Option<Ending> {
        if let Some(ending) = self.editor.ending() {
            return Some(ending);
        }
        if self.is_own && press.device.is_some_and(|device| !device.has_keyboard()) {
            return None;
        }
        if matches!(press.intent, Some(Intent::Point(place)) if !self.area.contains(place)) {
            return Some(Ending::Keep);
        }
        let Press { edit, key, intent, .. } = std::mem::take(press);
        match (edit, key, intent) {
            (Some(edit), ..) => self.editor.queue(edit),
            (.., Some(Intent::Point(place))) => self.editor.click(place),
            // Enter and Escape are the input method's until it has finished.
            _ if self.editor.is_composing() => {}
            // A player's own keys close nothing here, though a pad's buttons do.
            (_, Some(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Tab), _)
            | (_, None, Some(Intent::Confirm | Intent::Start)) => return Some(Ending::Keep),
            (_, Some(KeyCode::Escape), _) | (_, None, Some(Intent::Back)) => return Some(Ending::Discard),
            _ => {}
        }
        None
    }
}

impl Navigator {
    /// Gives this frame's press to the open field, if there is one.
    pub(super) fn type_press(&mut self) {
        self.edit.take_if(|edit| !std::mem::take(&mut edit.was_shown));
        let ending = self.edit.as_mut().and_then(|edit| edit.take(&mut self.press));
        let closed = self.edit.take_if(|_| ending.is_some());
        if closed.is_some() {
            self.held_press = Some(std::mem::take(&mut self.press)).filter(Press::is_some);
        }
        self.typed = closed.filter(|_| ending == Some(Ending::Keep)).map(|it| (it.widget, tidy(&it.editor.text())));
    }
}

impl Ui<'_> {
    /// Shows `text`, or else `blank`. Returns the new text when the player has finished typing one.
    pub fn field(
        &mut self,
        id: impl Into<WidgetId>,
        area: Rect,
        label: &str,
        text: &str,
        blank: &str,
    ) -> Option<String> {
        let id = id.into();
        let (shown, blank) = if self.is_typing_in(id) { ("", "") } else { (text, blank) };
        let Plate { face, is_picked, .. } = self.text_plate(id, area, label, shown, blank);
        if let Some(pasted) = self.take_pasted() {
            self.open_field(id, Editor::new(&pasted, label, false));
        } else if is_picked {
            self.open_field(id, Editor::new(text, label, true));
        }
        self.show_field(id, face);
        self.take_typed(id)
    }

    /// One player's own field, which is only there while it is typed in. Otherwise it is as [`Ui::field`].
    pub fn own_field(
        &mut self,
        id: impl Into<WidgetId>,
        area: Rect,
        label: &str,
        text: &str,
        opens: bool,
    ) -> Option<String> {
        let id = id.into();
        if opens {
            self.open_field(id, Editor::new(text, label, true));
            self.navigator.edit.iter_mut().for_each(|edit| edit.is_own = true);
        }
        self.show_field(id, area);
        self.take_typed(id)
    }

    pub fn is_typing_in(&self, id: impl Into<WidgetId>) -> bool {
        self.navigator.edit.as_ref().map(|edit| edit.widget) == Some(id.into())
    }

    fn open_field(&mut self, widget: WidgetId, editor: Editor) {
        self.navigator.edit = Some(Edit { widget, area: Rect::EMPTY, editor, is_own: false, was_shown: false });
    }

    /// Draws the field `id` on `face` while it is open.
    fn show_field(&mut self, id: WidgetId, face: Rect) {
        if let Some(mut edit) = self.navigator.edit.take_if(|edit| edit.widget == id) {
            (edit.area, edit.was_shown) = (face, true);
            self.canvas.panel(face.inflate(-4.0), 9.0, theme::TEXT);
            self.show_editor(&mut edit.editor, face.inflate(-4.0));
            self.hint(if self.controls.last_used == Device::Touch { String::new() } else { say!(field_hint) });
            self.navigator.edit = Some(edit);
        }
    }

    /// The text of the field `id`, in the frame in which the player keeps it.
    fn take_typed(&mut self, id: WidgetId) -> Option<String> {
        self.navigator.typed.take_if(|(widget, _)| *widget == id).map(|(_, text)| text)
    }

    /// Whether Ctrl+V is for the widget that was laid out last. In an open field, it is for that field's editor.
    fn is_paste_target(&self) -> bool {
        self.is_focused() && self.navigator.edit.is_none()
    }
}

/// What was typed or pasted, as one short line.
fn tidy(text: &str) -> String {
    one_line(text.trim(), MAX_FIELD_CHARS)
}

fn one_line(text: &str, most_chars: usize) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(most_chars).collect()
}
