//! A grid with a card for each seat, which several screens show.

use bevy::prelude::*;

use crate::arena::Direction;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::menu::{Plate, Ui, cycled};
use crate::game::words;
use crate::sim::{Seat, SeatSetup};

const TEAMS: [Option<u8>; 5] = [None, Some(1), Some(2), Some(3), Some(4)];

/// What a seat's card says.
pub struct Card<'a> {
    pub seat: Seat,
    pub name: &'a str,
    /// Up to two short lines.
    pub lines: [String; 2],
    pub badge: Option<Picture>,
    pub team: Option<u8>,
    pub is_cheering: bool,
}

impl<'a> Card<'a> {
    /// The card of a person or a bot, which tells its team.
    pub fn of(seat: Seat, who: &'a SeatSetup) -> Self {
        let bot = who.bot.map(|level| format!("{} bot", words::capitalised(level)));
        let lines = [bot.unwrap_or_default(), who.team.map(|team| format!("Team {team}")).unwrap_or_default()];
        Self {
            seat,
            name: &who.name,
            lines,
            badge: who.bot.map(|_| Picture::ROBOT),
            team: who.team,
            is_cheering: false,
        }
    }
}

pub fn next_team(team: Option<u8>) -> Option<u8> {
    cycled(&TEAMS, &team, 1)
}

impl Ui<'_> {
    /// The places of `count` cards, in the middle of `area`.
    pub(super) fn seat_places(&self, area: Rect, count: usize) -> impl Iterator<Item = (Seat, Rect)> + use<> {
        let most = if self.canvas.is_upright() { 2 } else { 4 };
        let (columns, rows) = (count.clamp(1, most), count.div_ceil(most).max(1));
        let area = area.middle(area.width() * columns as f32 / most as f32, 180.0 * rows as f32);
        (0..count).map(Seat::new).zip(area.grid(columns, rows, 10.0))
    }

    /// With `is_button` it can be picked, and tells whether it was.
    pub(super) fn seat_card(&mut self, area: Rect, card: Card, is_button: bool) -> bool {
        let Plate { face, ink, is_picked } = if is_button {
            self.plate(area)
        } else {
            self.canvas.card(area, theme::seat(card.seat), theme::PANEL);
            Plate { face: area, ink: theme::TEXT, is_picked: false }
        };
        let (seconds, mut face) = (self.seconds(), face.inflate(-6.0));
        let mut lines = face.cut_bottom(34.0);
        for line in card.lines.into_iter().filter(|line| !line.is_empty()) {
            self.canvas.write(line, lines.cut_top(17.0), 14.0).color(ink);
        }
        self.canvas.write(words::name_or_bunny(card.name, card.seat), face.cut_bottom(22.0), 19.0).color(ink);
        let (standing, cheering) =
            (Picture::standing(card.seat, Direction::Down, seconds), Picture::cheering(card.seat, seconds));
        self.canvas.stamp(Picture::GLOW, face.center(), face.height() * 1.2).fade(0.2);
        self.canvas.icon(if card.is_cheering { cheering } else { standing }, face);
        let mut corners = face.cut_top(32.0);
        if let Some(badge) = card.badge {
            self.canvas.icon(badge, corners.cut_right(32.0));
        }
        if let Some(team) = card.team {
            let badge = corners.cut_left(32.0);
            self.canvas.icon(Picture::DOT, badge).tint(theme::NIGHT);
            self.canvas.icon(Picture::DOT, badge.inflate(-2.0)).tint(theme::team(team));
            self.canvas.write(team.to_string(), badge, 19.0).color(theme::NIGHT);
        }
        is_picked
    }

    pub(super) fn empty_seat(&mut self, area: Rect, seat: Seat, words: &str) {
        self.canvas.card(area, theme::PANEL, theme::NIGHT);
        let mut face = area.inflate(-6.0);
        let foot = face.cut_bottom(56.0);
        self.canvas.icon(Picture::portrait(seat), face).tint(Color::srgb(0.3, 0.25, 0.5));
        self.canvas.write(words, foot, 15.0).color(theme::FAINT).wrap();
    }
}
