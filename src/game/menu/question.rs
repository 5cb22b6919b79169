//! Asking before something is lost. A question lies over its screen and takes every press until it is answered.

use bevy::prelude::*;

use super::focus::Focus;
use super::{Ui, WidgetId};
use crate::game::canvas::{Cut, theme};
use crate::game::controls::{Intent, Press};

const QUESTION_SIZE: Vec2 = Vec2::new(450.0, 210.0);

#[derive(Clone)]
pub struct Question {
    pub heading: String,
    /// What a yes would lose.
    pub detail: String,
    /// The labels of the two answers. They say what will happen, such as "Leave" and "Stay".
    pub yes: String,
    pub no: String,
}

pub struct OpenQuestion {
    id: WidgetId,
    question: Question,
    /// The screen's focus, which it gets back afterwards.
    focus_before: Focus,
    /// This frame's press, kept from the screen.
    press: Press,
    is_new: bool,
}

impl OpenQuestion {
    pub(super) fn take(&mut self, press: &mut Press) {
        self.press = std::mem::take(press);
    }

    /// True only the first time: the presses that are queued by then were made before the question showed.
    pub(super) fn take_is_new(&mut self) -> bool {
        std::mem::take(&mut self.is_new)
    }
}

impl Ui<'_> {
    /// Asks `question` if `is_wanted`. Returns true once, in a later frame, if the answer was yes.
    pub fn confirm(&mut self, id: impl Into<WidgetId>, is_wanted: bool, question: impl FnOnce() -> Question) -> bool {
        let id = id.into();
        if is_wanted {
            let focus_before = std::mem::take(&mut self.navigator.focus);
            let open = OpenQuestion { id, question: question(), focus_before, press: default(), is_new: true };
            self.navigator.question = Some(open);
        }
        self.navigator.confirmed == Some(id)
    }

    /// A button that asks `question` when it is picked. Returns true when the answer was yes.
    pub fn asking_button(
        &mut self,
        id: &'static str,
        area: Rect,
        label: &str,
        question: impl FnOnce() -> Question,
    ) -> bool {
        let is_picked = self.button(id, area, label);
        self.confirm(id, is_picked, question)
    }

    /// Lays out the open question, if there is one, and tells whether it has just been answered.
    pub(super) fn show_question(&mut self) -> bool {
        self.navigator.confirmed = None;
        let Some(mut open) = self.navigator.question.take() else { return false };
        self.navigator.widgets.clear();
        self.navigator.press = std::mem::take(&mut open.press);
        self.veil(0.9);
        self.hint_at_controls();
        let Question { heading, detail, yes, no } = &open.question;
        let card = self.canvas.area.middle(QUESTION_SIZE.x, QUESTION_SIZE.y);
        self.canvas.card(card, theme::BAD, theme::PANEL);
        let mut area = card.inflate(-18.0);
        self.canvas.write(heading, area.cut_top(44.0), 26.0).color(theme::GOLD);
        let [yes_area, no_area] = area.cut_bottom(48.0).columns(12.0);
        self.canvas.write(detail, area.inflate(-6.0), 17.0).wrap();

        // No is laid out first and so has the focus. Pressing the same button again then loses nothing.
        let is_no = self.button("no", no_area, no) || self.take(Intent::Back);
        let is_yes = self.button("yes", yes_area, yes);
        if is_no || is_yes {
            (self.navigator.focus, self.navigator.confirmed) = (open.focus_before, is_yes.then_some(open.id));
        } else {
            self.navigator.question = Some(open);
        }
        is_no || is_yes
    }
}
