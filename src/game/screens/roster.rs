//! A grid with a card for each seat, which several screens show.

use bevy::prelude::*;

use crate::arena::Direction;
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::game::menu::{Plate, Ui, cycled};
use crate::sim::{Breed, Help, Seat, SeatSetup};
use crate::words::{distinct_names, say};

const TEAMS: [Option<u8>; 5] = [None, Some(1), Some(2), Some(3), Some(4)];

/// What a seat's card shows.
pub struct SeatCard {
    pub bunny: Breed,
    pub name: String,
    /// Up to two short lines.
    pub lines: [String; 2],
    pub badge: Option<Picture>,
    pub team: Option<u8>,
    pub help: Help,
    pub is_cheering: bool,
}

impl SeatCard {
    /// A card for each of `seats`, which tells its team and whether it is a bot.
    pub fn of_seats(seats: &[SeatSetup]) -> Vec<Self> {
        let bunnies = bunnies_of(seats);
        let names = distinct_names(seats.iter().map(|who| who.name.as_str()).zip(bunnies.iter().copied()));
        let card = |((who, bunny), name): ((&SeatSetup, Breed), String)| {
            let bot = who.bot.map(|level| say!(card_bot, skill = looks::level(level)));
            let lines = [bot, who.team.map(|team| say!(card_team, team = team))].map(Option::unwrap_or_default);
            let badge = who.bot.map(|_| Picture::ROBOT);
            Self { bunny, name, lines, badge, team: who.team, help: who.help, is_cheering: false }
        };
        seats.iter().zip(bunnies).zip(names).map(card).collect()
    }
}

/// The bunny of each of `seats`. A cup's table can list more than a match has.
pub fn bunnies_of(seats: &[SeatSetup]) -> Vec<Breed> {
    let usual = |index| Breed::of(Seat::new(index), seats.iter().map(|who| who.bunny));
    seats.iter().enumerate().map(|(index, who)| who.bunny.unwrap_or_else(|| usual(index))).collect()
}

pub fn next_team(team: Option<u8>) -> Option<u8> {
    cycled(&TEAMS, &team, 1)
}

pub fn draw_team_badge(canvas: &mut Canvas, area: Rect, team: u8) {
    canvas.icon(Picture::DOT, area).tint(theme::NIGHT);
    canvas.icon(Picture::DOT, area.inflate(-2.0)).tint(theme::team(team));
    canvas.write(team.to_string(), area, 19.0).color(theme::NIGHT);
}

impl Ui<'_> {
    /// The places of `count` cards, in the middle of `area`.
    pub(super) fn seat_places(&self, area: Rect, count: usize) -> impl Iterator<Item = (Seat, Rect)> + use<> {
        let most = if self.canvas.is_upright() { 2 } else { 4 };
        let (columns, rows) = (count.clamp(1, most), count.div_ceil(most).max(1));
        let area = area.middle(area.width() * columns as f32 / most as f32, 180.0 * rows as f32);
        (0..count).map(Seat::new).zip(area.grid(columns, rows, 10.0))
    }

    pub(super) fn seat_card(&mut self, area: Rect, card: SeatCard) {
        self.canvas.card(area, theme::bunny(card.bunny), theme::PANEL);
        self.fill_card(area, card, theme::TEXT);
    }

    /// A card that can be picked, and tells whether it was.
    pub(super) fn seat_button(&mut self, seat: Seat, area: Rect, card: SeatCard) -> bool {
        let Plate { face, ink, is_picked } = self.plate(("seat", seat.index()), area);
        self.fill_card(face, card, ink);
        is_picked
    }

    /// A card that nobody has yet. `name` is that of somebody who is expected.
    pub(super) fn empty_seat(&mut self, area: Rect, bunny: Breed, name: Option<&str>, words: &str) {
        self.canvas.card(area, theme::PANEL, theme::NIGHT);
        let mut face = area.inflate(-6.0);
        let foot = face.cut_bottom(56.0);
        if let Some(name) = name {
            self.canvas.write(name, face.cut_bottom(22.0), 19.0);
        }
        self.canvas.icon(Picture::portrait(bunny), face).tint(Color::srgb(0.3, 0.25, 0.5));
        self.canvas.write(words, foot, 15.0).color(theme::FAINT).wrap();
    }

    pub(super) fn draw_bunny(&mut self, area: Rect, bunny: Breed, is_cheering: bool) {
        let picture = match is_cheering {
            true => Picture::cheering(bunny, self.seconds()),
            false => Picture::standing(bunny, Direction::Down, self.seconds()),
        };
        self.canvas.stamp(Picture::GLOW, area.center(), area.height() * 1.2).fade(0.2);
        self.canvas.icon(picture, area);
    }

    fn fill_card(&mut self, face: Rect, card: SeatCard, ink: Color) {
        let mut face = face.inflate(-6.0);
        let mut lines = face.cut_bottom(34.0);
        for line in card.lines.into_iter().filter(|line| !line.is_empty()) {
            self.canvas.write(line, lines.cut_top(17.0), 14.0).color(ink);
        }
        self.canvas.write(card.name, face.cut_bottom(22.0), 19.0).color(ink);
        self.draw_bunny(face, card.bunny, card.is_cheering);
        let mut corners = face.cut_top(32.0);
        if !card.help.is_none() {
            self.canvas.icon(Picture::HELP, face.cut_bottom(32.0).cut_right(32.0));
        }
        if let Some(badge) = card.badge {
            self.canvas.icon(badge, corners.cut_right(32.0));
        }
        if let Some(team) = card.team {
            draw_team_badge(&mut self.canvas, corners.cut_left(32.0), team);
        }
    }
}
