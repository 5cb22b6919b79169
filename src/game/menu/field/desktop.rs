//! Editing on the desktop. Parley's editor holds the text, the caret and the selection, and this file draws them.

use bevy::clipboard::Clipboard;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::{FontCx, LayoutCx, TextBrush, TextEdit};
use parley::{Cursor, FontFamily, PlainEditor, StyleProperty};

use super::{Ending, MAX_FIELD_CHARS, one_line, tidy};
use crate::game::canvas::{Canvas, Cut, FONT_FAMILY, theme};
use crate::game::frame::FrameSet;
use crate::game::menu::widgets::TEXT_SIZE;
use crate::game::menu::{Navigator, Ui, WidgetId};
use crate::words::say;

/// Between the text and each end of its box. A letter that is half scrolled out of view is drawn here.
const PADDING: f32 = 12.0;
const LINE_HEIGHT: f32 = TEXT_SIZE * 1.3;
/// Of the caret, and of the line under what an input method is composing.
const STROKE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<LayoutCx>().add_systems(Update, place_input_method.in_set(FrameSet::End));
}

#[derive(SystemParam)]
pub struct Resources<'w> {
    clipboard: ResMut<'w, Clipboard>,
    fonts: ResMut<'w, FontCx>,
    layouts: ResMut<'w, LayoutCx>,
}

pub(super) struct Editor {
    /// Its lengths are in the canvas's units.
    plain: PlainEditor<TextBrush>,
    /// Edits wait here until the field is drawn, when the fonts are at hand.
    queued: Vec<TextEdit>,
    /// How much of a long text is out of view on the left.
    scroll: f32,
    /// Where on the canvas the top left of the whole text is.
    origin: Vec2,
    /// Whether the mouse is still down after a click in the text.
    is_dragging: bool,
}

impl Editor {
    pub fn new(text: &str, _label: &str, is_selected: bool) -> Self {
        let mut plain = PlainEditor::new(TEXT_SIZE);
        plain.edit_styles().insert(FontFamily::named(FONT_FAMILY).into());
        plain.set_text(text);
        let queued = vec![if is_selected { TextEdit::SelectAll } else { TextEdit::TextEnd(false) }];
        Self { plain, queued, scroll: 0.0, origin: Vec2::ZERO, is_dragging: false }
    }

    pub fn text(&self) -> String {
        self.plain.text().to_string()
    }

    pub fn is_composing(&self) -> bool {
        self.plain.is_composing()
    }

    /// Here only a press closes a field.
    pub fn ending(&self) -> Option<Ending> {
        None
    }

    pub fn queue(&mut self, edit: TextEdit) {
        self.queued.push(edit);
    }

    pub fn click(&mut self, place: Vec2) {
        self.queue(TextEdit::MoveToPoint(self.on_line(place)));
        self.is_dragging = true;
    }

    /// The point of the text's one line that is nearest to a `place` on the canvas.
    fn on_line(&self, place: Vec2) -> Vec2 {
        vec2(place.x - self.origin.x, TEXT_SIZE / 2.0)
    }

    fn apply(&mut self, edit: TextEdit, Resources { clipboard, fonts, layouts }: &mut Resources) {
        let mut driver = self.plain.driver(fonts, layouts);
        driver.refresh_layout();
        match edit {
            // Bevy would refuse the whole of a text that is too long. Here as much goes in as fits.
            TextEdit::Insert(text) | TextEdit::ImeCommit { value: text } => {
                driver.clear_compose();
                let replaced = driver.editor.selected_text().unwrap_or_default().chars().count();
                let room = (MAX_FIELD_CHARS + replaced).saturating_sub(driver.editor.raw_text().chars().count());
                driver.insert_or_replace_selection(&one_line(&text, room));
            }
            other => other.apply(&mut driver, clipboard, None, |_| true),
        }
    }

    /// Draws the part of the text that fits in `line`, scrolled no more than keeps the caret in view.
    fn draw(&mut self, line: Rect, canvas: &mut Canvas) {
        let Some(layout) = self.plain.try_layout() else { return };
        let x_of = |cursor: Cursor| cursor.geometry(layout, 0.0).x0 as f32;
        let caret = x_of(self.plain.raw_selection().focus());
        self.scroll = self.scroll.clamp(caret - line.width(), caret).min(layout.full_width() - line.width()).max(0.0);
        self.origin = line.min - Vec2::X * self.scroll;
        let span = |from: f32, to: f32| {
            Rect::new(self.origin.x + from, line.min.y, self.origin.x + to, line.max.y).intersect(line.inflate(STROKE))
        };

        self.plain.selection_geometry_with(|part, _| canvas.fill(span(part.x0 as f32, part.x1 as f32), theme::FAINT));
        let [first, last] =
            [line.min, line.max].map(|end| self.on_line(end)).map(|at| Cursor::from_point(layout, at.x, at.y));
        let visible = self.plain.raw_text().get(first.index()..last.index()).unwrap_or(self.plain.raw_text());
        let area = Rect::new(self.origin.x + x_of(first), line.min.y, line.max.x + PADDING, line.max.y);
        canvas.write(visible, area, TEXT_SIZE).color(theme::INK).left();
        if let Some(composed) = self.plain.raw_compose() {
            let [from, to] =
                [composed.start, composed.end].map(|at| x_of(Cursor::from_byte_index(layout, at, default())));
            canvas.fill(span(from, to).cut_bottom(STROKE), theme::INK);
        }
        canvas.fill(span(caret, caret + STROKE), theme::INK);
    }
}

impl Ui<'_> {
    /// Returns what is on the clipboard, if it is picked.
    pub fn paste_button(&mut self, id: impl Into<WidgetId>, area: Rect, label: &str) -> Option<String> {
        if self.button(id, area, label) { self.read_clipboard() } else { self.take_pasted() }
    }

    pub fn copy(&mut self, text: &str) {
        match self.editing.clipboard.set_text(text) {
            Ok(()) => self.notices.tell(say!(clipboard_copied, text = text)),
            Err(error) => self.notices.warn(say!(clipboard_not_copied, cause = error.to_string())),
        }
    }

    /// The clipboard's text, if Ctrl+V is pressed on the widget that was laid out last.
    pub(super) fn take_pasted(&mut self) -> Option<String> {
        if !self.is_paste_target() || self.press().edit != Some(TextEdit::Paste) {
            return None;
        }
        self.take_press();
        self.read_clipboard()
    }

    pub(super) fn show_editor(&mut self, editor: &mut Editor, area: Rect) {
        match self.controls.drag.filter(|_| editor.is_dragging) {
            Some(place) => editor.queue(TextEdit::ExtendSelectionToPoint(editor.on_line(place))),
            None => editor.is_dragging = false,
        }
        // Captions are drawn at a whole number of pixels, and the caret must be measured at the same size.
        editor.plain.edit_styles().insert(StyleProperty::FontSize(self.canvas.snap(TEXT_SIZE)));
        for edit in std::mem::take(&mut editor.queued) {
            let edit = match edit {
                TextEdit::Paste => self.read_clipboard().map(|text| TextEdit::Insert(text.into())),
                other => Some(other),
            };
            edit.into_iter().for_each(|edit| editor.apply(edit, &mut self.editing));
        }
        editor.plain.refresh_layout(&mut self.editing.fonts, &mut self.editing.layouts);
        editor.draw(area.middle(area.width() - 2.0 * PADDING, LINE_HEIGHT), &mut self.canvas);
    }

    fn read_clipboard(&mut self) -> Option<String> {
        let text = self.editing.clipboard.fetch_text().poll_result()?;
        text.inspect_err(|_| self.notices.tell(say!(clipboard_empty))).ok().map(|text| tidy(&text))
    }
}

/// Turns the system's input method on while a field is open, with its list of candidates under the caret. At any other
/// time it would swallow the players' keys.
fn place_input_method(mut window: Single<&mut Window>, navigator: Res<Navigator>, canvas: Res<Canvas>) {
    let under_caret = navigator.edit.as_ref().map(|edit| {
        (edit.editor.origin + vec2(edit.editor.plain.ime_cursor_area().x0 as f32, LINE_HEIGHT)) * canvas.zoom
    });
    window.reborrow().map_unchanged(|window| &mut window.ime_enabled).set_if_neq(under_caret.is_some());
    if let Some(place) = under_caret {
        window.reborrow().map_unchanged(|window| &mut window.ime_position).set_if_neq(place);
    }
}
