//! A line of text that can be typed or pasted, and the clipboard.

use bevy::prelude::*;

use super::widgets::{MAX_TEXT_CHARS, Plate, TEXT_SIZE, tidy};
use super::{Ui, WidgetId};
use crate::game::canvas::theme;
use crate::game::controls::{Intent, Press};

/// The text of the field that is being typed in.
pub struct Edit {
    widget: WidgetId,
    text: String,
    /// The old text is replaced by the first thing that is typed.
    is_untouched: bool,
    wants_paste: bool,
    /// Once it is over: whether the text is to be kept.
    verdict: Option<bool>,
}

impl Edit {
    /// Uses up `press`, so that a letter which is somebody's key moves nothing. A click goes on to what it is on.
    pub(super) fn take(&mut self, press: &mut Press) {
        match press.intent {
            Some(Intent::Point(_)) => return self.verdict = Some(true),
            _ if !press.text.is_empty() => self.write(&press.text),
            Some(Intent::Erase) => (_, self.is_untouched) = (self.text.pop(), false),
            Some(Intent::Paste) => self.wants_paste = true,
            Some(Intent::Confirm | Intent::Start) => self.verdict = Some(true),
            Some(Intent::Back) => self.verdict = Some(false),
            _ => {}
        }
        *press = Press::default();
    }

    fn write(&mut self, text: &str) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        self.text.extend(text.chars().take(MAX_TEXT_CHARS.saturating_sub(self.text.chars().count())));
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
        let widget = id.into();
        let Plate { face, is_picked, .. } = self.text_plate(widget, area, label, text, blank);
        let wants_paste = self.is_focused() && self.take(Intent::Paste);
        let mut edit = match self.navigator.edit.take_if(|edit| edit.widget == widget) {
            Some(edit) if is_picked => Edit { verdict: None, ..edit },
            Some(edit) => edit,
            None if (is_picked || wants_paste) && self.navigator.edit.is_none() => {
                Edit { widget, text: text.into(), is_untouched: true, wants_paste, verdict: None }
            }
            None => return None,
        };
        if let Some(pasted) = std::mem::take(&mut edit.wants_paste).then(|| self.paste()).flatten() {
            edit.write(&pasted);
        }
        self.canvas.panel(face.inflate(-4.0), 9.0, theme::TEXT);
        let color = if edit.is_untouched { theme::RIM } else { theme::INK };
        self.canvas.write(format!("{}|", edit.text), face.inflate(-12.0), TEXT_SIZE).color(color);
        self.hint("Type, or paste with Ctrl+V   •   Enter to keep it   •   Esc to leave it as it was");
        match edit.verdict {
            Some(is_kept) => return is_kept.then(|| tidy(&edit.text)),
            None => self.navigator.edit = Some(edit),
        }
        None
    }

    /// Returns what is on the clipboard, if it is picked.
    pub fn paste_button(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str) -> Option<String> {
        let is_picked = self.button(id, area, label) || self.is_focused() && self.take(Intent::Paste);
        is_picked.then(|| self.paste())?
    }

    pub fn copy(&mut self, text: &str) {
        match self.clipboard.set_text(text) {
            Ok(()) => self.notices.tell(format!("Copied {text}")),
            Err(error) => self.notices.warn(format!("Nothing could be copied: {error}")),
        }
    }

    fn paste(&mut self) -> Option<String> {
        let text = self.clipboard.fetch_text().poll_result()?;
        text.inspect_err(|_| self.notices.tell("There is no text on the clipboard.")).ok().map(|text| tidy(&text))
    }
}
