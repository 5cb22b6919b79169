//! Who is where. A round opens with a name by each bunny, and an arrow and a ring for each person.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::bodies::BUNNY_LIFT;
use super::{Board, View};
use crate::game::canvas::{Canvas, Cut, LEAST_TEXT_SIZE, Picture, theme};
use crate::sim::{Phase, Seat};
use crate::words::say;

/// People's names stay up for this many seconds into a round. Bots' go as it starts.
const NAME_SECONDS: f32 = 1.5;
/// A player at this machine is pointed out for this long on coming back, taking a bunny over or joining the rim.
const NEWCOMER_SECONDS: f32 = 2.5;
/// A name is cut short if it is wider than this many times its size.
const LONGEST_NAME: f32 = 7.0;
/// How many tags there may be between a tag and its bunny, where bunnies are close together.
const MOST_STACKED: u8 = 4;

/// How strongly a bunny is pointed out, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    /// A person at this machine.
    Local,
    Person,
    /// A name and no more: a bot's, or anybody's that the high-contrast setting keeps up.
    Plain,
}

struct Marker {
    seat: Seat,
    emphasis: Emphasis,
    board: Board,
    /// The room that its bunny takes.
    body: Rect,
}

pub fn draw(canvas: &mut Canvas, view: &View, boards: &[(Option<Seat>, Board)]) {
    let mut markers = Vec::new();
    for &(only, board) in boards {
        for seat in only.map_or(view.scene.state.seats, Into::into).iter() {
            let centre = board.at(view.places.bunnies[seat.index()].spot() - Vec2::Y * BUNNY_LIFT);
            let body = Rect::from_center_size(centre, vec2(0.8, 1.25) * board.cell);
            // A bunny that has an arena to itself is named by the card over it.
            let emphasis = emphasis(view, seat).filter(|&emphasis| only.is_none() || emphasis != Emphasis::Plain);
            markers.extend(emphasis.map(|emphasis| Marker { seat, emphasis, board, body }));
        }
    }
    // The strongest get the best places.
    markers.sort_by_key(|marker| marker.emphasis);
    let mut taken: Vec<_> = markers.iter().map(|marker| marker.body).collect();
    for marker in &markers {
        marker.draw_ring(canvas, view);
    }
    for marker in &markers {
        let room = marker.draw_tag(canvas, view, &taken);
        taken.push(room);
    }
}

fn emphasis(view: &View, seat: Seat) -> Option<Emphasis> {
    let (state, is_local) = (view.scene.state, view.local.contains(seat));
    let is_counting = state.phase.get() == Phase::Countdown;
    let is_early = is_counting || state.phase.get() == Phase::Running && view.phase_seconds() < NAME_SECONDS;
    let is_newcomer = state.outcome().is_none() && view.places.settled_seconds[seat.index()] < NEWCOMER_SECONDS;
    match () {
        _ if !state[seat].is_playing() && !state[seat].has_role() => None,
        _ if is_local && (is_early || is_newcomer) => Some(Emphasis::Local),
        _ if view.is_person(seat) && is_early => Some(Emphasis::Person),
        _ => (is_counting || view.settings.high_contrast).then_some(Emphasis::Plain),
    }
}

impl Marker {
    /// A ring that closes in on a person's bunny, once a second.
    fn draw_ring(&self, canvas: &mut Canvas, view: &View) {
        if self.emphasis == Emphasis::Plain || view.scene.state.phase.get() != Phase::Countdown {
            return;
        }
        let is_moving = self.emphasis == Emphasis::Local && view.settings.flashing;
        let distance = if is_moving { (1.0 - 2.0 * view.phase_seconds().fract()).max(0.0).powi(2) } else { 0.0 };
        for (color, scale) in [(theme::NIGHT, 1.08), (theme::bunny(view.breed(self.seat)), 1.0)] {
            let ring = canvas.stamp(Picture::RING, self.body.center(), self.board.cell * 1.8);
            ring.scale(scale * (1.0 + 2.0 * distance)).tint(color).fade(1.0 - distance);
        }
    }

    /// Draws the name, and the arrow from it to the bunny, clear of what is `taken`. Returns the room that they take.
    fn draw_tag(&self, canvas: &mut Canvas, view: &View, taken: &[Rect]) -> Rect {
        let (breed, words) = (view.breed(self.seat), self.words(view));
        let (size, arrow, paper, ink, rim) = match self.emphasis {
            Emphasis::Local => (19.0, 22.0, theme::bunny(breed), theme::NIGHT, theme::GOLD),
            Emphasis::Person => (15.0, 14.0, theme::bunny(breed), theme::NIGHT, theme::NIGHT),
            Emphasis::Plain => (LEAST_TEXT_SIZE, 0.0, theme::NIGHT, theme::TEXT, theme::NIGHT),
        };
        // Smaller on a small arena, which eight large tags would hide.
        let size = f32::min(size, self.board.cell * 0.6).max(LEAST_TEXT_SIZE).floor();
        let (height, arrow) = (size * 1.45, f32::min(arrow, self.board.cell * 0.6));
        let width = canvas.width_of(&words, size).min(LONGEST_NAME * size) + 1.4 * height;
        let room = self.place(canvas, vec2(width, height + arrow) + 4.0, taken);

        let is_above = room.center().y < self.body.center().y;
        let mut tag = room.inflate(-2.0);
        let gap = if is_above { tag.cut_bottom(arrow) } else { tag.cut_top(arrow) };
        canvas.panel(tag.inflate(2.0), height, rim);
        canvas.panel(tag, height, paper);
        canvas.icon(Picture::emblem(breed), tag.cut_left(height)).scale(0.9).tint(theme::bunny(breed));
        canvas.write(words, tag.middle(tag.width() - 0.4 * height, f32::MAX).moved(-Vec2::X * 2.0), size).color(ink);
        if self.emphasis != Emphasis::Plain {
            let is_local = self.emphasis == Emphasis::Local;
            let bob = if is_local { 2.0 * view.wave(2.0) } else { 0.0 };
            let marker = canvas.stamp(Picture::MARKER, vec2(self.body.center().x, gap.center().y + bob), arrow * 1.2);
            marker.tint(if is_local { theme::GOLD } else { paper }).turn(if is_above { 0.0 } else { PI });
        }
        room
    }

    fn words(&self, view: &View) -> String {
        let is_only_one_here = view.is_online && view.local == self.seat.into();
        let name = if is_only_one_here { say!(match_you) } else { view.names[self.seat.index()].clone() };
        view.team(self.seat).map_or(name.clone(), |team| say!(match_name_in_team, name = name, team = team))
    }

    /// The nearest place of `size` above or below the bunny that is over the arena and covers the least of `taken`.
    fn place(&self, canvas: &Canvas, size: Vec2, taken: &[Rect]) -> Rect {
        let bounds = self.board.area.inflate(self.board.cell * 0.25).intersect(canvas.area);
        let places = (0..=MOST_STACKED).flat_map(|step| [-1.0, 1.0].map(|way| (step, way))).map(|(step, way)| {
            let distance = (self.body.height() + size.y) / 2.0 + size.y * f32::from(step);
            Rect::from_center_size(self.body.center() + Vec2::Y * way * distance, size).kept_within(bounds)
        });
        let covered = |place: &Rect| taken.iter().map(|it| it.intersect(*place).size().element_product()).sum::<f32>();
        places.min_by_key(|place| covered(place) as u32).unwrap_or(bounds)
    }
}
