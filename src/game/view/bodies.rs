//! Bunnies, in play or out of it, their clones, and enemies. Those lower on the screen are in front.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{Board, View, bombs, cards, rim};
use crate::arena::Direction;
use crate::game::canvas::{Canvas, Picture, Stamp, theme};
use crate::sim::{Chasers, Enemy, EnemyKind, Item, Mood, Pose, Powers, Seat, Shadow, Status, Trail};

/// A bunny's picture is this many cells wide, and its middle this far above its feet's cell.
const BUNNY_SIZE: f32 = 1.3;
pub const BUNNY_LIFT: f32 = 0.24;
const BOSS_SIZE: f32 = 1.6;
/// Steps that are taken across a cell.
const STEPS_PER_CELL: f32 = 2.0;
/// A bunny that is hit reels for this many ticks, and then floats away for as many again, twice.
const REEL_TICKS: f32 = 40.0;
const CLONE: Color = Color::srgb(0.5, 0.25, 0.72);

enum Body<'a> {
    Bunny(Seat),
    Clone(Seat, Shadow),
    Enemy(&'a Enemy),
}

pub fn draw(canvas: &mut Canvas, view: &View, board: Board, only: Option<Seat>) {
    let state = view.scene.state;
    let seats = only.map_or(state.seats, Into::into);
    let mut bodies = Vec::new();
    for seat in seats.iter().filter(|&seat| state[seat].is_alive()) {
        for clone in state.trails[seat.index()].clones() {
            let before = view.scene.previous.trails[seat.index()].pose(clone.delay);
            bodies.push((view.scene.between(before.position(), clone.pose.position()), Body::Clone(seat, clone)));
        }
    }
    let enemies = state.enemies.iter().zip(view.places.enemies).filter(|(enemy, _)| !enemy.is_hidden());
    bodies.extend(enemies.map(|(enemy, place)| (place.spot(), Body::Enemy(enemy))));
    bodies.extend(seats.iter().map(|seat| (view.places.bunnies[seat.index()].spot(), Body::Bunny(seat))));
    bodies.sort_by(|(one, _), (other, _)| one.y.total_cmp(&other.y));
    for (spot, body) in bodies {
        let mut painter = Painter { canvas, view, board, spot };
        match body {
            Body::Bunny(seat) => match state[seat].status.get() {
                Status::Playing => painter.bunny(seat),
                Status::Down | Status::Out => painter.fallen(seat),
                Status::Riding => painter.rider(seat),
                Status::Floating => painter.floater(seat),
                Status::Haunting => painter.haunter(seat),
            },
            Body::Clone(seat, clone) => painter.clone_of(seat, clone),
            Body::Enemy(enemy) => painter.enemy(enemy),
        }
    }
}

/// Draws one body, which stands at `spot`.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    view: &'a View<'a>,
    board: Board,
    spot: Vec2,
}

impl Painter<'_> {
    /// `lift` and `size` are in cells.
    fn put(&mut self, picture: Picture, lift: f32, size: f32) -> &mut Stamp {
        self.canvas.stamp(picture, self.board.at(self.spot - Vec2::Y * lift), self.board.cell * size)
    }

    fn shadow(&mut self, scale: f32) {
        self.put(Picture::SHADOW, -0.34, 1.0).scale(scale);
    }

    /// Steps follow the ground that is covered, so a clone takes the very steps that its bunny took.
    fn stride(&self) -> f32 {
        self.spot.element_sum() * STEPS_PER_CELL
    }

    fn figure(&mut self, seat: Seat, facing: Direction, is_walking: bool, height: f32) -> &mut Stamp {
        let (seconds, stride) = (self.view.clock.seconds, self.stride());
        let (picture, bounce, breath) = match is_walking {
            true => (
                Picture::walking(self.view.breed(seat), facing, stride % 2.0 < 1.0),
                0.07 * (stride * PI).sin().abs(),
                0.0,
            ),
            false => (Picture::standing(self.view.breed(seat), facing, seconds), 0.0, 0.015 * self.view.wave(0.7)),
        };
        self.shadow(0.8 - 0.25 * height);
        let figure = self.put(picture, BUNNY_LIFT + height + bounce + breath / 2.0, BUNNY_SIZE);
        figure.mirror(facing == Direction::Left).stretch(vec2(1.0 - breath, 1.0 + breath))
    }

    fn bunny(&mut self, seat: Seat) {
        let (view, state) = (self.view, self.view.scene.state);
        let (bunny, breed, trail) = (&state[seat], view.breed(seat), state.trails.get(seat.index()));
        if let Some(team) = view.team(seat) {
            self.put(Picture::TEAM_RING, -0.3, 1.0).tint(theme::team(team));
        } else if view.scene.setup.rules.chasers != Chasers::None {
            // It tells the bunny from its clones.
            self.put(Picture::GLOW, 0.1, 1.0).scale(1.8).fade(0.7);
            self.put(Picture::TEAM_RING, -0.3, 1.0);
        }
        if view.has_won(seat) {
            self.shadow(0.8);
            self.put(Picture::cheering(breed, view.clock.seconds), BUNNY_LIFT + 0.3 * view.wave(1.0).abs(), BUNNY_SIZE);
            return;
        }
        let air = f32::from(trail.map_or(0, Trail::air_ticks)) - view.scene.blend;
        let height = 0.8 * (PI * air.max(0.0) / f32::from(Trail::HOP_TICKS)).sin();
        let alpha = match (bunny.safe_ticks, bunny.ghost_ticks) {
            (1.., _) | (_, 1..90) => 0.35 + 0.55 * view.flash(3.0),
            (_, 90..) => 0.6,
            _ => 1.0,
        };
        let sickness = bunny.curse().map_or(0.0, |_| 0.3 + 0.5 * view.flash(1.5));
        let tint = Color::WHITE.mix(&CLONE, sickness).with_alpha(alpha);
        self.figure(seat, bunny.facing.get(), bunny.is_walking(), height).tint(tint);
        if bunny.powers.contains(Powers::SHIELD) {
            self.put(Picture::BUBBLE, BUNNY_LIFT - 0.05, 1.0).scale(1.45 + 0.03 * view.wave(1.2));
        }
        if bunny.curse().is_some() {
            self.put(Picture::item(Item::Skull), 1.02 + 0.04 * view.wave(1.5), 1.0).scale(0.5);
        }
    }

    fn fallen(&mut self, seat: Seat) {
        let ticks =
            f32::from(self.view.scene.state[seat].fallen_ticks) + self.view.scene.blend + self.view.ticks_over();
        let flight = (ticks - REEL_TICKS) / (2.0 * REEL_TICKS);
        if flight < 0.0 {
            self.shadow(0.8);
            let jump = 0.35 * (PI * (ticks / 16.0).min(1.0)).sin();
            self.put(Picture::singed(self.view.breed(seat)), BUNNY_LIFT + jump, BUNNY_SIZE)
                .turn(0.14 * (ticks * 0.4).sin());
        } else if flight < 1.0 {
            self.spot.x += 0.12 * (flight * 9.0).sin();
            self.put(Picture::angel(self.view.breed(seat)), BUNNY_LIFT + 1.6 * flight, BUNNY_SIZE)
                .fade(2.0 - 2.0 * flight);
        }
    }

    /// On a cloud over the rim, with the next bomb in its paws or a meter until it has one.
    fn rider(&mut self, seat: Seat) {
        let (view, breed, facing) = (self.view, self.view.breed(seat), self.view.scene.state[seat].facing.get());
        self.spot.y += 0.04 * view.wave(0.8);
        let picture = match view.has_won(seat) {
            true => Picture::cheering(breed, view.clock.seconds),
            false => Picture::standing(breed, facing, view.clock.seconds),
        };
        self.put(picture, 0.1, BUNNY_SIZE).scale(0.85).mirror(facing == Direction::Left);
        let cloud = view.team(seat).map_or(Color::WHITE, |team| theme::team(team).mix(&Color::WHITE, 0.3));
        self.put(Picture::CLOUD, -0.3, 1.0).stretch(vec2(1.2, 0.95)).tint(cloud);
        let (reload, cell) = (rim::reload(view, seat), self.board.cell);
        if reload < 1.0 {
            let meter = Rect::from_center_size(self.board.at(self.spot + Vec2::Y * 0.36), vec2(0.7, 0.14) * cell);
            cards::draw_meter(self.canvas, meter, reload);
        } else {
            let paws = self.spot + vec2(if facing == Direction::Left { -0.42 } else { 0.42 }, 0.08);
            bombs::draw_marked(self.canvas, Picture::bomb(0), Some(breed), self.board.at(paws), cell, Vec2::splat(0.6));
        }
    }

    /// In a bubble that calls to its team-mates with a ripple.
    fn floater(&mut self, seat: Seat) {
        let (view, breed) = (self.view, self.view.breed(seat));
        let lift = 0.2 + 0.08 * view.wave(0.6);
        let ripple = if view.settings.flashing { view.clock.seconds.fract() } else { 0.3 };
        self.put(Picture::RING, lift, 1.0).scale(1.4 + 1.2 * ripple).tint(theme::bunny(breed)).fade(1.0 - ripple);
        self.put(Picture::DOT, lift, 1.0).scale(1.3).tint(theme::NIGHT).fade(0.45);
        self.put(Picture::angel(breed), lift, BUNNY_SIZE).scale(0.8).turn(0.2 * view.wave(0.4));
        self.put(Picture::BUBBLE, lift, 1.0).scale(1.4);
    }

    fn haunter(&mut self, seat: Seat) {
        let lift = BUNNY_LIFT + 0.1 + 0.06 * self.view.wave(1.0);
        self.put(Picture::GLOW, 0.1, 1.0).scale(1.8).tint(theme::GOOD).fade(0.7);
        self.put(Picture::angel(self.view.breed(seat)), lift, BUNNY_SIZE).fade(0.9);
    }

    fn clone_of(&mut self, seat: Seat, clone: Shadow) {
        let pose = clone.pose;
        let height = 0.8 * f32::from(pose.height()) / f32::from(Pose::MAX_HEIGHT);
        let is_walking = pose.is_walking() && self.view.scene.state.outcome().is_none();
        let alpha = if clone.warning_ticks > 0 { 0.2 + 0.3 * self.view.flash(2.5) } else { 1.0 };
        if clone.warning_ticks == 0 {
            self.put(Picture::GLOW, 0.1, 1.0).scale(1.7).tint(Color::srgb(1.0, 0.1, 0.3)).fade(0.75);
        }
        self.figure(seat, pose.facing(), is_walking, height).tint(CLONE.with_alpha(alpha));
    }

    fn enemy(&mut self, enemy: &Enemy) {
        let (view, kind, mood) = (self.view, enemy.kind.get(), enemy.mood.get());
        let is_boss = EnemyKind::BOSSES.contains(&kind);
        let size = if is_boss { BOSS_SIZE } else { 1.1 };
        let pose = match mood {
            _ if !enemy.is_exposed() => 2,
            Mood::Resting if !matches!(kind, EnemyKind::Digger | EnemyKind::Spinner) => 3,
            Mood::Roaming => u8::from(self.stride() % 2.0 < 1.0),
            _ => 2,
        };
        if mood == Mood::WindingUp {
            self.spot.x += 0.04 * view.wave(11.0);
        }
        let hover = if kind == EnemyKind::Wisp { 0.12 + 0.06 * view.wave(0.8) } else { 0.0 };
        let squash = if enemy.pace() > 0 { 0.04 * (self.stride() * PI).sin() } else { 0.02 * view.wave(0.6) };
        let alpha = if enemy.safe_ticks > 0 { 0.45 + 0.5 * view.flash(3.0) } else { 1.0 };
        self.shadow(0.8 * size);
        let figure = self.put(Picture::enemy(kind, pose), (size - 0.9) / 2.0 + hover, size);
        figure.mirror(enemy.heading.get() == Direction::Left).stretch(vec2(1.0 + squash, 1.0 - squash)).fade(alpha);
        if is_boss && enemy.is_exposed() {
            self.spot.x -= 0.15 * f32::from(kind.health() + 1);
            for heart in 0..kind.health() {
                self.spot.x += 0.3;
                let tint = if heart < enemy.health { Color::WHITE } else { theme::INK };
                self.put(Picture::HEART, 1.25, 1.0).scale(0.32).tint(tint);
            }
        }
    }
}
