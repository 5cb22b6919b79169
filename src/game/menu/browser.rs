//! Text in a browser, in place of `field`. The browser's own dialog has the clipboard and a phone's keyboard.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::widgets::tidy;
use super::{Ui, WidgetId};

#[wasm_bindgen(module = "/src/game/menu/browser.js")]
extern "C" {
    fn ask(question: &str, text: &str) -> Option<String>;
    fn copy(text: &str) -> bool;
}

/// Nothing is typed on the canvas.
pub enum Edit {}

impl Edit {
    pub(super) fn take(&mut self, _: &mut crate::game::controls::Press) {}
}

impl Ui<'_> {
    pub fn field(
        &mut self,
        id: impl Into<WidgetId>,
        area: Rect,
        label: &str,
        text: &str,
        blank: &str,
    ) -> Option<String> {
        let is_picked = self.text_plate(id, area, label, text, blank).is_picked;
        is_picked.then(|| ask(label, text))?.map(|text| tidy(&text))
    }

    pub fn paste_button(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str) -> Option<String> {
        self.button(id, area, label).then(|| ask(label, ""))?.map(|text| tidy(&text))
    }

    pub fn copy(&mut self, text: &str) {
        if copy(text) {
            self.notices.tell(format!("Copied {text}"));
        }
    }
}
