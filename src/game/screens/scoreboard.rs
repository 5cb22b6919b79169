//! Players in rows, the best first, for a match's results and a cup's table. Team-mates share a card.

use bevy::prelude::*;

use super::in_a_line;
use super::roster::{SeatCard, draw_team_badge};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::game::menu::Ui;
use crate::sim::{Breed, SeatSetup};
use crate::words::say;

const MAX_ROW_HEIGHT: f32 = 60.0;
const CARD_GAP: f32 = 4.0;

/// Who somebody is, on one line.
pub struct Nameplate {
    pub bunny: Breed,
    pub name: String,
    pub team: Option<u8>,
    /// Whether they are shown as not being there.
    pub is_away: bool,
    /// What there is to say of them just now.
    pub status: Option<String>,
    has_help: bool,
    /// Their help, or a bot's level.
    note: Option<String>,
}

pub struct ScoreRow {
    /// From 1, counting bunnies. What is shown counts sides. None where the players are not ranked.
    pub place: Option<u8>,
    pub who: Nameplate,
    /// What they did, such as rounds won, each with its picture.
    pub tallies: Vec<(Picture, u32)>,
    /// The points that a cup has just given them.
    pub gained: Option<u32>,
}

impl Nameplate {
    /// One for each of `seats`, with names that differ.
    pub fn of_seats(seats: &[SeatSetup]) -> Vec<Self> {
        let nameplate = |SeatCard { bunny, name, team, help, lines: [bot, _], .. }| {
            let has_help = !help.is_none();
            let note = if has_help { Some(looks::help(help)) } else { Some(bot).filter(|bot| !bot.is_empty()) };
            Self { bunny, name, team, is_away: false, status: None, has_help, note }
        };
        SeatCard::of_seats(seats).into_iter().map(nameplate).collect()
    }

    pub fn with_status(self, status: Option<String>) -> Self {
        Self { status, ..self }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let portrait = area.cut_left(area.height().min(48.0) + 4.0);
        canvas.icon(Picture::portrait(self.bunny), portrait).fade(if self.is_away { 0.4 } else { 1.0 });
        if let Some(team) = self.team {
            draw_team_badge(canvas, area.cut_left(30.0).middle(30.0, 30.0), team);
        }
        area.cut_left(4.0);
        let notes: Vec<_> = self.note.iter().chain(&self.status).cloned().collect();
        area = area.middle(f32::MAX, 40.0);
        if !notes.is_empty() {
            let mut line = area.cut_bottom(area.height() * 0.42);
            if self.has_help {
                canvas.icon(Picture::HELP, line.cut_left(line.height() + 3.0));
            }
            canvas.write(in_a_line(notes), line, 13.0).color(theme::FAINT).left();
        }
        canvas.write(&self.name, area, 19.0).color(if self.is_away { theme::FAINT } else { theme::TEXT }).left();
    }
}

/// Draws `rows` in the middle of `area`.
pub fn draw(canvas: &mut Canvas, area: Rect, rows: &[ScoreRow]) {
    let pitch = (area.height() / rows.len() as f32).min(MAX_ROW_HEIGHT);
    let mut area = area.middle(f32::MAX, pitch * rows.len() as f32);
    let has_gains = rows.iter().any(|row| row.gained.is_some());
    let are_together =
        |a: &ScoreRow, b: &ScoreRow| a.who.team.is_some() && (a.who.team, a.place) == (b.who.team, b.place);
    let sides: Vec<_> = rows.chunk_by(are_together).collect();
    for side in &sides {
        let (mut card, first) = (area.cut_top(pitch * side.len() as f32), &side[0]);
        card.cut_bottom(CARD_GAP);
        let is_leading = first.place == Some(1);
        let rim = first.who.team.map_or(if is_leading { theme::GOLD } else { theme::RIM }, theme::team);
        canvas.card(card, rim, if is_leading { theme::BUTTON } else { theme::PANEL });
        card.cut_left(6.0);
        card.cut_right(8.0);
        if first.place.is_some() {
            let place = 1 + sides.iter().filter(|other| other[0].place < first.place).count();
            let color = if is_leading { theme::GOLD } else { theme::FAINT };
            canvas.write(place.to_string(), card.cut_left(28.0), 24.0).color(color);
        }
        for (row, area) in side.iter().zip(card.grid(1, side.len(), 0.0)) {
            draw_row(canvas, area.inflate(-2.0), row, has_gains);
        }
    }
}

fn draw_row(canvas: &mut Canvas, mut area: Rect, row: &ScoreRow, has_gains: bool) {
    let gain = area.cut_right(if has_gains { 36.0 } else { 0.0 });
    if let Some(points) = row.gained {
        canvas.write(say!(cup_gained, points = points), gain, 20.0).color(theme::GOOD);
    }
    for &(picture, count) in row.tallies.iter().rev() {
        let mut tally = area.cut_right(if row.tallies.len() > 1 { 50.0 } else { 58.0 });
        canvas.icon(picture, tally.cut_left(26.0).inflate(-2.0));
        canvas.write(count.to_string(), tally, 22.0).color(theme::GOLD).left();
    }
    row.who.draw(canvas, area);
}

/// It has a dark ground of its own, since a long one reaches the backdrop's moon.
fn draw_summary(canvas: &mut Canvas, summary: String, area: Rect) {
    const SIZE: f32 = 17.0;
    const MARGIN: f32 = 12.0;
    canvas.panel(area.middle(canvas.width_of(&summary, SIZE) + 2.0 * MARGIN, f32::MAX), MARGIN, theme::NIGHT);
    canvas.write(summary, area.middle(area.width() - MARGIN, f32::MAX), SIZE).color(theme::FAINT).wrap();
}

/// The parts of a page with a scoreboard.
pub struct ScorePage {
    pub rows: Rect,
    /// For the winners, or the next match.
    pub side: Rect,
    buttons: std::vec::IntoIter<Rect>,
}

impl ScorePage {
    /// Draws the `heading` and the `summary` under it, and leaves room for `button_count` buttons.
    pub fn new(ui: &mut Ui, heading: &str, summary: String, button_count: usize) -> Self {
        let mut area = ui.page(heading, 880.0);
        let is_upright = ui.canvas.is_upright();
        draw_summary(&mut ui.canvas, summary, area.cut_top(if is_upright { 42.0 } else { 28.0 }));
        let columns = if is_upright { button_count.min(2) } else { button_count };
        let lines = button_count.div_ceil(columns);
        let foot = area.cut_bottom(56.0 * lines as f32).middle(300.0 * columns as f32, f32::MAX).inflate(-4.0);
        area = area.inflate(-4.0);
        let side_size = vec2(340.0, (area.height() * 0.36).min(300.0));
        let side = ui.cut_side(&mut area, side_size);
        Self { rows: area, side, buttons: foot.grid(columns, lines, 8.0).collect::<Vec<_>>().into_iter() }
    }

    /// The place of the next button.
    pub fn button(&mut self) -> Rect {
        self.buttons.next().unwrap_or_default()
    }
}
