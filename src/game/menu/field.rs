//! A line of text that can be typed or pasted, and the clipboard.

use bevy::clipboard::ClipboardRead;
use bevy::prelude::*;

use super::Ui;
use super::widgets::{Plate, TEXT_SIZE};
use crate::game::canvas::{Cut, theme};
use crate::game::controls::{Order, Press};

const MAX_CHARS: usize = 200;

/// The text of the field that is being typed in.
pub struct Edit {
    widget: usize,
    text: String,
    /// The old text is replaced by the first thing that is typed.
    is_untouched: bool,
    paste: Paste,
    /// Once it is over: whether the text is to be kept.
    verdict: Option<bool>,
}

#[derive(Default)]
pub enum Paste {
    #[default]
    None,
    Wanted,
    /// A browser answers later.
    Awaited(ClipboardRead),
}

impl Edit {
    /// Uses up `press`, so that a letter which is somebody's key moves nothing. A click goes on to what it is on.
    pub(super) fn take(&mut self, press: &mut Press) {
        match press.order {
            Some(Order::Point(_)) => return self.verdict = Some(true),
            _ if !press.text.is_empty() => self.write(&press.text),
            Some(Order::Erase) => (_, self.is_untouched) = (self.text.pop(), false),
            Some(Order::Paste) => self.paste = Paste::Wanted,
            Some(Order::Confirm | Order::Start) => self.verdict = Some(true),
            Some(Order::Back) => self.verdict = Some(false),
            _ => {}
        }
        *press = Press::default();
    }

    fn write(&mut self, text: &str) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        let room = MAX_CHARS.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().filter(|letter| !letter.is_control()).take(room));
    }
}

impl Ui<'_> {
    /// Shows `text`, or else `blank`. Returns the new text when the player has finished typing one.
    pub fn field(&mut self, area: Rect, label: &str, text: &str, blank: &str) -> Option<String> {
        let widget = self.navigator.widgets.len();
        let Plate { mut face, ink, is_picked } = self.plate(area);
        self.label(&mut face, label, ink);
        let is_pasted_into = self.is_focused() && self.take(Order::Paste);
        if is_picked || is_pasted_into {
            let paste = if is_pasted_into { Paste::Wanted } else { Paste::None };
            self.navigator.edit = Some(Edit { widget, text: text.into(), is_untouched: true, paste, verdict: None });
        }
        let line = face.middle(face.width() - 24.0, f32::MAX);
        let Some(mut edit) = self.navigator.edit.take_if(|edit| edit.widget == widget) else {
            let (text, alpha) = if text.is_empty() { (blank, 0.6) } else { (text, 1.0) };
            self.canvas.write(text, line, TEXT_SIZE).color(ink.with_alpha(alpha));
            return None;
        };
        if let Some(pasted) = self.poll(&mut edit.paste) {
            edit.write(&pasted);
        }
        self.canvas.panel(face.inflate(-4.0), 9.0, theme::TEXT);
        let color = if edit.is_untouched { theme::RIM.with_alpha(0.7) } else { theme::INK };
        self.canvas.write(format!("{}|", edit.text), line, TEXT_SIZE).color(color);
        self.hint("Type, or paste with Ctrl+V   •   Enter to keep it   •   Esc to leave it as it was");
        match edit.verdict {
            Some(is_kept) => return is_kept.then(|| edit.text.trim().to_owned()),
            None => self.navigator.edit = Some(edit),
        }
        None
    }

    /// Returns what is on the clipboard, once it has come.
    pub fn paste_button(&mut self, area: Rect, label: &str) -> Option<String> {
        let mut paste = std::mem::take(&mut self.navigator.paste);
        if self.button(area, label) || self.take(Order::Paste) {
            paste = Paste::Wanted;
        }
        let pasted = self.poll(&mut paste);
        self.navigator.paste = paste;
        pasted
    }

    pub fn copy(&mut self, text: &str) {
        match self.clipboard.set_text(text) {
            Ok(()) => self.notices.tell(format!("Copied {text}")),
            Err(error) => self.notices.warn(format!("Nothing could be copied: {error}")),
        }
    }

    fn poll(&mut self, paste: &mut Paste) -> Option<String> {
        if matches!(paste, Paste::Wanted) {
            *paste = Paste::Awaited(self.clipboard.fetch_text());
        }
        let Paste::Awaited(read) = paste else { return None };
        let result = read.poll_result()?;
        *paste = Paste::None;
        let text = result.inspect_err(|_| self.notices.tell("There is no text on the clipboard.")).ok()?;
        Some(text.trim().chars().filter(|letter| !letter.is_control()).take(MAX_CHARS).collect())
    }
}
