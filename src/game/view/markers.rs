//! Who is where. A round opens with a name by each bunny, and an arrow and a ring for each person.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::bodies::BUNNY_LIFT;
use super::{Board, Layout, View};
use crate::game::canvas::{Canvas, Cut, LEAST_TEXT_SIZE, Picture, theme};
use crate::sim::{Phase, Seat};
use crate::words::say;

/// People's names stay up for this many seconds into a round. Bots' go as it starts.
const NAME_SECONDS: f32 = 1.5;
/// A player at this machine is pointed out for this long on coming back, taking a bunny over or joining the rim.
const NEWCOMER_SECONDS: f32 = 2.5;
/// A name is cut short if it is wider than this many times its size.
const LONGEST_NAME: f32 = 7.0;
/// Bunnies that are nearer than this many cells to each other are in a crowd, as at the start of a Maze stage.
const CROWD_CELLS: f32 = 1.9;
/// How far a tag may go to find a free place: sideways in halves of its width, and up or down in its heights.
const SEARCH_STEPS: IVec2 = IVec2::new(5, 8);
/// How many units further a tag goes to cover one square unit less.
const COVER_COST: f32 = 2.0;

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
    is_in_crowd: bool,
}

/// The tags keep clear of the bunnies, of each other and of what is already `taken`.
pub fn draw(canvas: &mut Canvas, view: &View, layout: &Layout, mut taken: Vec<Rect>) {
    let state = view.scene.state;
    let spot = |seat: Seat| view.places.bunnies[seat.index()].spot();
    let mut markers = Vec::new();
    for &(only, board) in &layout.boards {
        let seats = only.map_or(state.seats, Into::into);
        let present = || seats.iter().filter(|&seat| state[seat].is_playing() || state[seat].has_role());
        // A small arena has few items, and they are a ghost's way back in.
        let items = state.items.iter().filter(|&(cell, _)| only.is_some_and(|it| state.items.at(cell, it).is_some()));
        taken.extend(items.map(|(cell, _)| Rect::from_center_size(board.of(cell), Vec2::splat(board.cell))));
        for seat in present() {
            let centre = board.at(spot(seat) - Vec2::Y * BUNNY_LIFT);
            let body = Rect::from_center_size(centre, vec2(0.8, 1.25) * board.cell);
            let aim = state.lob_landing(seat).map(|cell| Rect::from_center_size(board.of(cell), body.size()));
            taken.push(aim.map_or(body, |aim| aim.union(body)));
            let is_in_crowd = present().any(|other| other != seat && spot(other).distance(spot(seat)) < CROWD_CELLS);
            // In an arena of its own a bunny is named by the card above, and a crowd has room for people's names only.
            let wants_plain = only.is_none() && (!is_in_crowd || view.settings.high_contrast);
            let emphasis = emphasis(view, seat).filter(|&emphasis| wants_plain || emphasis != Emphasis::Plain);
            markers.extend(emphasis.map(|emphasis| Marker { seat, emphasis, board, body, is_in_crowd }));
        }
    }
    // The strongest get the best places.
    markers.sort_by_key(|marker| marker.emphasis);
    let mut tags = Vec::new();
    for marker in &markers {
        let tag = marker.place_tag(canvas, view, &taken);
        taken.push(tag.inflate(3.0));
        tags.push(tag);
        marker.draw_ring(canvas, view);
        marker.draw_arrow(canvas, view, tag);
    }
    markers.iter().zip(tags).for_each(|(marker, tag)| marker.draw_tag(canvas, view, tag));
}

fn emphasis(view: &View, seat: Seat) -> Option<Emphasis> {
    let phase = view.scene.state.phase.get();
    let is_early = phase == Phase::Countdown || phase == Phase::Running && view.phase_seconds() < NAME_SECONDS;
    let is_newcomer = phase == Phase::Running && view.places.settled_seconds[seat.index()] < NEWCOMER_SECONDS;
    if view.local.contains(seat) && (is_early || is_newcomer && view.is_person(seat)) {
        Some(Emphasis::Local)
    } else if view.is_person(seat) && is_early {
        Some(Emphasis::Person)
    } else {
        (phase == Phase::Countdown || view.settings.high_contrast).then_some(Emphasis::Plain)
    }
}

impl Marker {
    /// A large tag is for a bunny that stands alone before a round. In play, or in a crowd, it would hide too much.
    fn text_size(&self, view: &View) -> f32 {
        let has_room = !self.is_in_crowd && view.scene.state.phase.get() == Phase::Countdown;
        let size: f32 = match self.emphasis {
            Emphasis::Local if has_room => 20.0,
            Emphasis::Local | Emphasis::Person => 15.0,
            Emphasis::Plain => LEAST_TEXT_SIZE,
        };
        size.min(self.board.cell * 0.6).max(LEAST_TEXT_SIZE).floor()
    }

    fn arrow_size(&self) -> f32 {
        let size: f32 = match self.emphasis {
            Emphasis::Local if !self.is_in_crowd => 24.0,
            Emphasis::Local | Emphasis::Person => 17.0,
            Emphasis::Plain => 0.0,
        };
        size.min(self.board.cell * 0.7)
    }

    fn words(&self, view: &View) -> String {
        let is_only_one_here = view.is_online && view.local == self.seat.into();
        let name = if is_only_one_here { say!(match_you) } else { view.names[self.seat.index()].clone() };
        view.team(self.seat).map_or(name.clone(), |team| say!(match_name_in_team, name = name, team = team))
    }

    /// A place over the arena that is near the bunny, and covers little of what is `taken`.
    fn place_tag(&self, canvas: &Canvas, view: &View, taken: &[Rect]) -> Rect {
        let text_size = self.text_size(view);
        let height = text_size * 1.45;
        let size =
            vec2(canvas.width_of(&self.words(view), text_size).min(LONGEST_NAME * text_size) + 1.4 * height, height);
        let bounds = self.board.area.inflate(self.board.cell * 0.25).intersect(canvas.area.inflate(-2.0));
        let beside = (self.body.height() + height) / 2.0 + self.arrow_size() * 0.9;
        let rows =
            (0..SEARCH_STEPS.y).flat_map(|step| [-1.0, 1.0].map(|way| way * (beside + step as f32 * (height + 4.0))));
        let columns = (-SEARCH_STEPS.x..=SEARCH_STEPS.x).map(|step| step as f32 * size.x / 2.0);
        let offsets = rows.chain([0.0]).flat_map(|y| columns.clone().map(move |x| vec2(x, y)));
        let placed = |offset: Vec2| Rect::from_center_size(self.body.center() + offset, size).kept_within(bounds);
        let cost = |&offset: &Vec2| {
            let place = placed(offset);
            let covered: f32 = taken.iter().map(|other| other.intersect(place).size().element_product()).sum();
            // A tag that the arena's edge pushes towards its bunny leaves no room for the arrow.
            let pushed = (place.center().y - self.body.center().y - offset.y).abs();
            (COVER_COST * covered + offset.length() + pushed) as u32
        };
        placed(offsets.min_by_key(cost).unwrap_or_default())
    }

    /// A ring round a person's bunny. For those at this machine it closes in once a second.
    fn draw_ring(&self, canvas: &mut Canvas, view: &View) {
        if self.emphasis == Emphasis::Plain || self.is_in_crowd || view.scene.state.phase.get() != Phase::Countdown {
            return;
        }
        let is_moving = self.emphasis == Emphasis::Local && view.settings.flashing;
        let distance = if is_moving { (1.0 - 2.0 * view.phase_seconds().fract()).max(0.0).powi(2) } else { 0.0 };
        for (color, scale) in [(theme::NIGHT, 1.08), (theme::bunny(view.breed(self.seat)), 1.0)] {
            let ring = canvas.stamp(Picture::RING, self.body.center(), self.board.cell * 1.8);
            ring.scale(scale * (1.0 + 2.0 * distance)).tint(color).fade(1.0 - distance);
        }
    }

    /// From `tag` to the bunny, however far apart they are.
    fn draw_arrow(&self, canvas: &mut Canvas, view: &View, tag: Rect) {
        let (color, size, target) = (theme::bunny(view.breed(self.seat)), self.arrow_size(), self.body.center());
        let spine = tag.inflate(-tag.height() / 2.0);
        let from = vec2(target.x.min(spine.max.x).max(spine.min.x), tag.center().y);
        let way = (target - from).normalize_or(Vec2::Y);
        let bob = if self.emphasis == Emphasis::Local { 2.0 * view.wave(2.0) } else { 0.0 };
        let head = target - way * ((way * self.body.half_size()).length() + size * 0.35 + bob);
        canvas.line(from, head, 5.5, theme::INK);
        if self.emphasis != Emphasis::Plain {
            canvas.stamp(Picture::MARKER, head, size * 1.15).tint(color).turn(way.to_angle() - FRAC_PI_2);
        }
        canvas.line(from, head, 3.0, color);
    }

    fn draw_tag(&self, canvas: &mut Canvas, view: &View, mut tag: Rect) {
        let (breed, height) = (view.breed(self.seat), tag.height());
        let (paper, ink, rim) = match self.emphasis {
            Emphasis::Local => (theme::bunny(breed), theme::NIGHT, theme::GOLD),
            Emphasis::Person => (theme::bunny(breed), theme::NIGHT, theme::NIGHT),
            Emphasis::Plain => (theme::NIGHT, theme::TEXT, theme::NIGHT),
        };
        canvas.panel(tag.inflate(2.0), height, rim);
        canvas.panel(tag, height, paper);
        canvas.icon(Picture::emblem(breed), tag.cut_left(height)).scale(0.9).tint(theme::bunny(breed));
        let room = tag.middle(tag.width() - 0.4 * height, f32::MAX).moved(-Vec2::X * 2.0);
        canvas.write(self.words(view), room, self.text_size(view)).color(ink);
    }
}
