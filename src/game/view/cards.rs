//! A card for each player. It is tall beside an arena, flat in a band, and a single line over a small arena in Chase.

use bevy::prelude::*;

use super::header::clock_color;
use super::{View, bombs};
use crate::game::canvas::{Canvas, Cut, LEAST_TEXT_SIZE, Picture, theme};
use crate::game::looks;
use crate::sim::{Help, ITEMS_TO_COME_BACK, Item, Phase, Seat, Status, Trail};
use crate::words::say;

/// More trophies or hearts than this are shown as a number.
const MOST_ICONS: u16 = 5;
/// They are also shown as a number if they would be smaller than this.
const LEAST_ICON: f32 = 13.0;
/// A name with less room than this is left out, and the portrait says who it is.
const LEAST_NAME_WIDTH: f32 = 40.0;

pub fn draw(canvas: &mut Canvas, view: &View, seat: Seat, area: Rect) {
    let (bunny, traits) = (&view.scene.state[seat], view.scene.setup.mode.traits());
    let own = view.team(seat).map_or(theme::bunny(view.breed(seat)), theme::team);
    canvas.card(area, if bunny.is_alive() || bunny.has_role() { own } else { theme::RIM }, theme::PANEL);

    let mut card = Card { canvas, view, seat };
    let mut head = area.middle(area.width() - 12.0, area.height() - 7.0);
    if traits.has_bombs {
        card.upgrades(head.cut_bottom(if head.height() > 100.0 { 52.0 } else { (head.height() * 0.36).min(30.0) }));
    }
    card.portrait(head.cut_left(head.height().min(head.width() * 0.32)));
    head.cut_left(3.0);
    if traits.has_clocks() {
        card.clock(head.cut_right((head.height() * 2.0).min(84.0)));
    }
    let mut head = head.middle(f32::MAX, 48.0);
    let is_one_line = head.height() < 2.0 * LEAST_TEXT_SIZE;
    card.tallies(if is_one_line { head.cut_right(38.0) } else { head.cut_bottom(head.height() / 2.0) });
    if head.width() >= LEAST_NAME_WIDTH {
        let color = if bunny.is_alive() { theme::TEXT } else { theme::FAINT };
        canvas.write(&view.names[seat.index()], head, (head.height() * 0.9).min(17.0)).color(color).left();
    }
}

struct Card<'a> {
    canvas: &'a mut Canvas,
    view: &'a View<'a>,
    seat: Seat,
}

impl Card<'_> {
    /// The bunny, with a badge if it has help and another if a bot plays it.
    fn portrait(&mut self, area: Rect) {
        let (view, area) = (self.view, area.middle(f32::MAX, area.width()));
        let (bunny, breed) = (&view.scene.state[self.seat], view.breed(self.seat));
        let (picture, light) = match () {
            _ if view.has_won(self.seat) => (Picture::cheering(breed, view.clock.seconds), 1.0),
            _ if bunny.is_playing() => (Picture::portrait(breed), 1.0),
            _ if bunny.has_role() => (Picture::angel(breed), 1.0),
            _ => (Picture::singed(breed), 0.6),
        };
        self.canvas.icon(picture, area).scale(1.1).tint(Color::srgb(light, light, light));
        let side = (area.width() * 0.45).clamp(15.0, 22.0);
        if !view.is_person(self.seat) {
            self.canvas.stamp(Picture::ROBOT, area.max - side * 0.35, side);
        }
        if view.help(self.seat) != Help::None {
            self.canvas.stamp(Picture::HELP, area.min + vec2(3.0, side * 0.35), side * 1.15);
        }
    }

    /// The team, the rounds that are won and the lives that are left.
    fn tallies(&mut self, mut area: Rect) {
        let (setup, state) = (self.view.scene.setup, self.view.scene.state);
        let (bunny, traits) = (&state[self.seat], setup.mode.traits());
        if let Some(team) = self.view.team(self.seat) {
            let badge = area.cut_right(area.height().min(19.0));
            self.canvas.icon(Picture::DOT, badge).tint(theme::team(team));
            self.canvas.write(team.to_string(), badge, 14.0).color(theme::NIGHT);
        }
        let first_lives = setup.seats[self.seat.index()].rules(&setup.rules).lives;
        let has_lives = !traits.has_walls || first_lives > 1;
        // Where there is room for only one of the two, lives matter more.
        let has_room = !has_lives || area.width() > 3.0 * area.height();
        if !traits.has_stages && (setup.rules.wins != 1 || !has_lives) && has_room {
            let room = area.cut_left(area.width() / if has_lives { 2.0 } else { 1.0 });
            self.tally(room, Picture::TROPHY, state.wins[self.seat.index()], setup.rules.wins);
        }
        if has_lives {
            let lives = if bunny.is_alive() { bunny.lives } else { 0 };
            self.tally(area, Picture::HEART, lives.into(), first_lives.max(lives).into());
        }
    }

    /// `count` of `most` as a row of pictures, with dots for the rest.
    fn tally(&mut self, mut area: Rect, picture: Picture, count: u16, most: u16) {
        let side = area.height().min(area.width() / f32::from(most.clamp(1, MOST_ICONS)));
        if !(1..=MOST_ICONS).contains(&most) || side < LEAST_ICON {
            let place = self.figure(&mut area, count);
            self.canvas.icon(picture, place);
            return;
        }
        for index in 0..most {
            let place = area.cut_left(side);
            if index < count {
                self.canvas.icon(picture, place).scale(1.1);
            } else {
                self.canvas.icon(Picture::DOT, place).scale(0.42).tint(theme::RIM);
            }
        }
    }

    /// Cuts a picture's place and then `count` off the left of `row`, and returns that place.
    fn figure(&mut self, row: &mut Rect, count: u16) -> Rect {
        let (words, size) = (count.to_string(), (row.height() * 0.8).clamp(LEAST_TEXT_SIZE, 16.0));
        let width = self.canvas.width_of(&words, size);
        let place = row.cut_left(row.height().min(25.0).min(row.width() - width - 1.0).max(0.0));
        row.cut_left(1.0);
        self.canvas.write(words, row.cut_left(width), size).left();
        row.cut_left(row.height() * 0.2);
        place
    }

    /// What the last line says in place of items: the player's help before a round, or what to do while out.
    fn note(&self) -> Option<String> {
        let (state, help) = (self.view.scene.state, self.view.help(self.seat));
        match state.phase.get() {
            Phase::Countdown => (help != Help::None).then(|| looks::help(help)),
            Phase::Running if self.view.is_person(self.seat) => looks::reminder(state[self.seat].status.get()),
            Phase::Running | Phase::Decided | Phase::Over => None,
        }
    }

    /// Bombs, fire, speed and items, on one line or two.
    fn upgrades(&mut self, mut area: Rect) {
        let bunny = &self.view.scene.state[self.seat];
        let second_line = (area.height() > 40.0).then(|| area.cut_bottom(24.0));
        if let Some(note) = self.note() {
            self.canvas.write(note, second_line.unwrap_or(area), 15.0).color(theme::GOOD);
            if second_line.is_some() {
                self.figures(&mut area, true);
            }
            return;
        }
        let powers = Item::ALL.into_iter().filter_map(|item| Some((item, bunny.powers.contains(item.power()?))));
        let held = powers.clone().filter(|&(_, is_held)| is_held).count();
        // Speed can be felt, so it is the first to make way for items.
        let has_room = area.width() > area.height() * (5.0 + held as f32);
        self.figures(&mut area, second_line.is_some() || has_room);
        // A line of their own also has the shadows of those still to be found. On a shared line they overlap.
        let shown: Vec<_> = powers.filter(|&(_, is_held)| is_held || second_line.is_some()).collect();
        let line = second_line.unwrap_or_else(|| area.cut_left(area.height() * held as f32));
        let side = line.height().min(24.0);
        let pitch = (line.width() - side).max(0.0) / (shown.len().max(2) - 1) as f32;
        for (index, (item, is_held)) in shown.into_iter().enumerate() {
            let centre = vec2(line.min.x + side / 2.0 + pitch * index as f32, line.center().y);
            let tint = if is_held { Color::WHITE } else { Color::srgba(0.3, 0.26, 0.45, 0.5) };
            self.canvas.stamp(Picture::item(item), centre, side).tint(tint);
        }
    }

    /// Cuts bombs, fire and perhaps speed off the left of `row`. The bomb has the bunny's emblem, as in the arena.
    fn figures(&mut self, row: &mut Rect, has_speed: bool) {
        let bunny = &self.view.scene.state[self.seat];
        let place = self.figure(row, bunny.bombs.into());
        let width = place.size().min_element() * 1.25;
        let centre = place.center() - Vec2::Y * width * 0.1;
        self.canvas.stamp(Picture::GLOW, place.center(), width * 0.9).fade(0.8);
        bombs::draw_marked(self.canvas, Picture::bomb(1), Some(self.view.breed(self.seat)), centre, width, Vec2::ONE);
        // Speed is shown as a level, which each item raises by one.
        let speed = 1 + bunny.speed.saturating_sub(self.view.scene.setup.rules.speed).div_ceil(Item::SPEED_STEP);
        for (item, count) in
            [(Item::Range, bunny.range.into())].into_iter().chain(has_speed.then_some((Item::Speed, speed)))
        {
            let place = self.figure(row, count);
            self.canvas.icon(Picture::item(item), place);
        }
    }

    /// A bunny's own clock in Chase, and below it how soon it can hop again. While it haunts, the items that it has.
    fn clock(&mut self, mut area: Rect) {
        let state = self.view.scene.state;
        if state[self.seat].status == Status::Haunting.into() {
            let words = say!(match_gathered, count = state.items_gathered(self.seat), needed = ITEMS_TO_COME_BACK);
            self.canvas.write(words, area, 20.0).color(theme::GOOD);
            return;
        }
        let ticks = state[self.seat].clock.max(0) as u32;
        let foot = area.cut_bottom(area.height() * 0.2);
        let meter = foot.middle(foot.width() - 10.0, foot.height() * 0.65);
        self.canvas.write(looks::time(ticks), area, (area.height() * 0.95).min(25.0)).color(clock_color(ticks));
        let charge = 1.0 - f32::from(state.trails[self.seat.index()].hop_cooldown) / f32::from(Trail::HOP_COOLDOWN);
        draw_meter(self.canvas, meter, charge);
    }
}

/// A bar that fills as `charge` goes from 0 to 1, and lights up when it is full.
pub fn draw_meter(canvas: &mut Canvas, area: Rect, charge: f32) {
    canvas.fill(area, theme::NIGHT);
    canvas.fill({ area }.cut_left(area.width() * charge), if charge < 1.0 { theme::FAINT } else { theme::GOOD });
}
