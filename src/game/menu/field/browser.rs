//! Editing in a browser. An HTML input is laid over the open field, since only that has a phone's keyboard, the input
//! methods, and a way to paste on plain http.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};
use bevy::text::TextEdit;
use wasm_bindgen::prelude::*;

use super::{Ending, MAX_FIELD_CHARS, tidy};
use crate::game::frame::FrameSet;
use crate::game::menu::widgets::TEXT_SIZE;
use crate::game::menu::{Ui, WidgetId};
use crate::game::notices::Notices;
use crate::words::say;

#[wasm_bindgen(module = "/src/game/menu/field/browser.js")]
extern "C" {
    type HtmlInput;

    #[wasm_bindgen(constructor)]
    fn new(text: &str, label: &str, is_selected: bool, most_chars: usize) -> HtmlInput;
    #[wasm_bindgen(method)]
    fn place(this: &HtmlInput, left: f32, top: f32, width: f32, height: f32, font_size: f32);
    #[wasm_bindgen(method)]
    fn insert(this: &HtmlInput, text: &str);
    #[wasm_bindgen(method)]
    fn await_paste(this: &HtmlInput, placeholder: &str);
    #[wasm_bindgen(method)]
    fn close(this: &HtmlInput);
    #[wasm_bindgen(method, getter)]
    fn text(this: &HtmlInput) -> String;
    #[wasm_bindgen(method, getter)]
    fn is_kept(this: &HtmlInput) -> Option<bool>;

    fn take_pasted() -> Option<String>;
    async fn copy(text: &str, advice: &str) -> JsValue;
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_systems(Update, poll_clipboard.in_set(FrameSet::Read));
}

#[derive(SystemParam)]
pub struct Resources<'w> {
    clipboard: ResMut<'w, Clipboard>,
}

#[derive(Resource, Default)]
struct Clipboard {
    /// What was pasted in this frame, outside any open field.
    pasted: Option<String>,
    /// A copy that is under way. It ends with the text, if that reached the clipboard.
    copying: Option<Task<Option<String>>>,
}

pub(super) struct Editor(HtmlInput);

impl Editor {
    pub fn new(text: &str, label: &str, is_selected: bool) -> Self {
        Self(HtmlInput::new(text, label, is_selected, MAX_FIELD_CHARS))
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    /// The input has its own keys, so none that it composes with reaches the game.
    pub fn is_composing(&self) -> bool {
        false
    }

    /// Whether the player has closed the input, and how.
    pub fn ending(&self) -> Option<Ending> {
        self.0.is_kept().map(|is_kept| if is_kept { Ending::Keep } else { Ending::Discard })
    }

    /// The game gets only the keys that were typed ahead, before the input was there.
    pub fn queue(&mut self, edit: TextEdit) {
        if let TextEdit::Insert(text) = edit {
            self.0.insert(&text);
        }
    }

    /// The input gets the clicks on its text.
    pub fn click(&mut self, _: Vec2) {}
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Ui<'_> {
    /// Returns what is on the clipboard, if it is picked. Where a page may not read that, it opens a field to paste in.
    pub fn paste_button(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str) -> Option<String> {
        let id = id.into();
        if self.button(id, area, label) {
            let editor = Editor::new("", label, false);
            editor.0.await_paste(&say!(field_paste_here));
            self.open_field(id, editor);
        }
        self.show_field(id, area);
        self.take_pasted().or_else(|| self.take_typed(id)).filter(|text| !text.is_empty())
    }

    /// Where a page may not write to the clipboard, it shows `text` for the player to copy.
    pub fn copy(&mut self, text: &str) {
        let text = text.to_owned();
        let copying = async move { copy(&text, &say!(clipboard_copy_by_hand)).await.is_truthy().then_some(text) };
        self.editing.clipboard.copying = Some(IoTaskPool::get().spawn(copying));
    }

    /// What was pasted on the widget that was laid out last.
    pub(super) fn take_pasted(&mut self) -> Option<String> {
        let is_target = self.is_paste_target();
        self.editing.clipboard.pasted.take_if(|_| is_target).map(|text| tidy(&text))
    }

    pub(super) fn show_editor(&mut self, editor: &mut Editor, area: Rect) {
        let (corner, size) = (area.min * self.canvas.zoom, area.size() * self.canvas.zoom);
        editor.0.place(corner.x, corner.y, size.x, size.y, TEXT_SIZE * self.canvas.zoom);
    }
}

fn poll_clipboard(mut clipboard: ResMut<Clipboard>, mut notices: ResMut<Notices>) {
    clipboard.pasted = take_pasted();
    if let Some(copied) = clipboard.copying.as_mut().and_then(check_ready) {
        clipboard.copying = None;
        copied.into_iter().for_each(|text| notices.tell(say!(clipboard_copied, text = text)));
    }
}
