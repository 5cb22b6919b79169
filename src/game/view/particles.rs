//! Smoke, sparks, rubble, floating words and the shake. They have dice of their own, and the match never sees them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Board;
use super::board::{middle, spot};
use crate::game::canvas::{Canvas, Cut, Picture, theme};
use crate::game::looks;
use crate::game::show::{Begun, Clock, Happened, Scene, Show};
use crate::sim::{Dice, EnemyKind, Event, Item, Seat, Seed};
use crate::words::say;

const MAX_PARTICLES: usize = 400;
const MAX_LABELS: usize = 12;
const LABEL_SECONDS: f32 = 1.1;
const LABEL_TEXT_SIZE: f32 = 16.0;
const LABEL_HEIGHT: f32 = 20.0;
/// The furthest that the arena is shaken, in cells.
const SHAKE_CELLS: f32 = 0.11;

#[derive(Resource)]
pub struct Particles {
    bits: Vec<Bit>,
    labels: Vec<Label>,
    /// From 0 to 1.
    jolt: f32,
    /// Since the walls began to close, if they have in this match.
    hurry_seconds: Option<f32>,
    dice: Dice,
}

/// A kind of particle. Lengths are in cells.
#[derive(Clone, Copy)]
struct Kind {
    picture: Picture,
    size: f32,
    speed: f32,
    gravity: f32,
    seconds: f32,
}

const SMOKE: Kind = Kind { picture: Picture::PUFF, size: 0.6, speed: 1.5, gravity: -1.6, seconds: 0.65 };
const DUST: Kind = Kind { size: 0.32, speed: 1.3, seconds: 0.35, ..SMOKE };
const SPARK: Kind = Kind { picture: Picture::SPARKLE, size: 0.4, speed: 4.2, gravity: 3.0, seconds: 0.55 };
const GLINT: Kind = Kind { speed: 1.8, gravity: -1.0, ..SPARK };
const RUBBLE: Kind = Kind { picture: Picture::PEBBLE, size: 0.24, speed: 2.6, gravity: 9.0, seconds: 0.5 };
const STAR: Kind = Kind { picture: Picture::STAR, size: 0.36, speed: 4.0, gravity: 5.0, seconds: 0.9 };

/// A place in an arena: everybody's, or one seat's in Chase.
#[derive(Clone, Copy)]
struct Site {
    spot: Vec2,
    arena: Option<Seat>,
}

impl Site {
    fn is_in(self, arena: Option<Seat>) -> bool {
        self.arena.is_none() || self.arena == arena
    }
}

struct Bit {
    kind: Kind,
    color: Color,
    site: Site,
    velocity: Vec2,
    age: f32,
}

struct Label {
    words: String,
    color: Color,
    site: Site,
    age: f32,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            bits: Vec::with_capacity(MAX_PARTICLES),
            labels: Vec::new(),
            jolt: 0.0,
            hurry_seconds: None,
            dice: Seed::default().dice(),
        }
    }
}

pub fn update(
    mut particles: ResMut<Particles>,
    mut begun: MessageReader<Begun>,
    mut events: MessageReader<Happened>,
    show: NonSend<Show>,
    clock: Res<Clock>,
) {
    if begun.read().count() > 0 {
        *particles = Particles::default();
    }
    particles.age(clock.delta);
    let Some(scene) = show.scene() else { return };
    let local = show.local_seats();
    events.read().for_each(|&Happened(event)| particles.react(event, scene, &local));
}

impl Particles {
    /// How far the arena is from its place, in cells.
    pub fn shake(&self, clock: &Clock) -> Vec2 {
        vec2((clock.seconds * 71.0).sin(), (clock.seconds * 59.0).cos()) * self.jolt * self.jolt * SHAKE_CELLS
    }

    pub fn hurry_seconds(&self) -> Option<f32> {
        self.hurry_seconds
    }

    pub fn draw_bits(&self, canvas: &mut Canvas, board: Board, arena: Option<Seat>) {
        for Bit { kind, color, site, velocity, age } in self.bits.iter().filter(|bit| bit.site.is_in(arena)) {
            let left = 1.0 - age / kind.seconds;
            let stamp = canvas.stamp(kind.picture, board.at(site.spot), board.cell).tint(*color).fade(left * 2.0);
            stamp.scale(kind.size * (0.5 + 0.5 * left)).turn(velocity.x * (1.0 + age * 3.0));
        }
    }

    /// Each stays in its own arena. It floats up, or down if there is no room above, and makes way for newer ones.
    pub fn draw_labels(&self, canvas: &mut Canvas, board: Board, arena: Option<Seat>) {
        let mut taken: Vec<Rect> = Vec::new();
        for Label { words, color, site, age } in self.labels.iter().rev().filter(|label| label.site.is_in(arena)) {
            let distance = |age: f32| board.cell * (0.85 + 0.4 * age) + LABEL_HEIGHT / 2.0;
            let start = board.at(site.spot);
            let has_room_above = start.y - distance(LABEL_SECONDS) - LABEL_HEIGHT / 2.0 >= board.area.min.y;
            let way = if has_room_above { Vec2::NEG_Y } else { Vec2::Y };
            let size = vec2(canvas.width_of(words, LABEL_TEXT_SIZE), LABEL_HEIGHT);
            let nearest = Rect::from_center_size(start + way * distance(*age), size);
            // At the arena's edge there is no further to go, and then the other side of the bunny is tried.
            let steps = [0.0, 1.0, 2.0, -2.5, -3.5].map(|step| way * step * (LABEL_HEIGHT + 1.0));
            let places = steps.map(|step| nearest.moved(step).kept_within(board.area.inflate(-2.0)));
            let is_free = |place: &Rect| taken.iter().all(|other| other.intersect(*place).is_empty());
            let Some(area) = places.into_iter().find(is_free) else { continue };
            taken.push(area);
            let color = color.with_alpha((4.0 * (LABEL_SECONDS - age)).min(1.0));
            canvas.shout(words, area, LABEL_TEXT_SIZE, super::pop(age * 6.0), color);
        }
    }

    fn age(&mut self, seconds: f32) {
        self.jolt = (self.jolt - 2.6 * seconds).max(0.0);
        self.hurry_seconds = self.hurry_seconds.map(|age| age + seconds);
        self.bits.retain_mut(|bit| {
            bit.velocity = bit.velocity * (-2.5 * seconds).exp() + Vec2::Y * bit.kind.gravity * seconds;
            bit.site.spot += bit.velocity * seconds;
            bit.age += seconds;
            bit.age < bit.kind.seconds
        });
        self.labels.iter_mut().for_each(|label| label.age += seconds);
        self.labels.retain(|label| label.age < LABEL_SECONDS);
    }

    fn react(&mut self, event: Event, scene: Scene, local: &[Seat]) {
        let has_own_arenas = scene.setup.mode.traits().has_own_arenas;
        let on = |cell| Site { spot: middle(cell), arena: None };
        let by = |seat: Seat| Site { spot: spot(scene.state[seat].position), arena: has_own_arenas.then_some(seat) };
        let is_elsewhere = |seat| looks::is_elsewhere(scene.setup, local, seat);
        let (white, stone) = (Color::WHITE, theme::stone(super::world(scene)));
        match event {
            Event::BombExploded { cell, .. } => {
                self.burst(SMOKE, 5, Color::srgba(1.0, 0.9, 0.75, 0.8), on(cell)).burst(
                    SPARK,
                    8,
                    theme::GOLD,
                    on(cell),
                );
                self.add_jolt(0.6);
            }
            Event::BombPlaced { cell, .. } | Event::BombKicked { cell, .. } | Event::BombBounced { cell } => {
                self.burst(DUST, 4, white.with_alpha(0.7), Site { spot: middle(cell) + Vec2::Y * 0.4, arena: None });
            }
            Event::BombEaten { cell } | Event::ItemBurnt { cell } => {
                _ = self.burst(SMOKE, 3, white.with_alpha(0.6), on(cell))
            }
            Event::Crumbled { cell } | Event::MimicWoke { cell } => _ = self.burst(RUBBLE, 5, stone, on(cell)),
            Event::WallLanded { cell } => self.burst(DUST, 4, white, on(cell)).add_jolt(0.3),
            Event::BossStruck { cell, .. } => self.burst(RUBBLE, 10, stone, on(cell)).add_jolt(0.9),
            Event::ItemAppeared { cell, .. } | Event::Respawned { cell, .. } => {
                _ = self.burst(GLINT, 5, white, on(cell))
            }
            Event::ItemTaken { player, item, .. } => {
                let color = if item.is_harmful() { theme::BAD } else { theme::GOLD };
                self.burst(GLINT, 7, color, by(player));
                if item != Item::Skull && (local.contains(&player) || has_own_arenas) {
                    self.label((looks::item_look(item).name)(), color, by(player));
                }
            }
            Event::Cursed { player, curse } => self.label(looks::curse(curse), theme::BAD, by(player)),
            Event::ShieldBroke { player } => _ = self.burst(SPARK, 12, Color::srgb(0.6, 0.9, 1.0), by(player)),
            Event::Hit { player, .. } if is_elsewhere(player) => _ = self.burst(STAR, 7, white, by(player)),
            Event::Hit { player, .. } => self.burst(STAR, 7, white, by(player)).add_jolt(0.7),
            Event::EnemyHurt { cell, .. } => _ = self.burst(STAR, 5, white, on(cell)),
            Event::EnemyDown { cell, enemy, .. } => {
                let count = if EnemyKind::BOSSES.contains(&enemy) { 20 } else { 6 };
                self.burst(SMOKE, count, white, on(cell)).burst(STAR, count, white, on(cell));
            }
            Event::Hopped { player } => _ = self.burst(DUST, 5, white, by(player)),
            Event::CloneAppeared { player } if is_elsewhere(player) => {}
            Event::CloneAppeared { player } => self.label(say!(match_another_clone), theme::BAD, by(player)),
            Event::RoundDecided { winners } => {
                winners.iter().for_each(|seat| _ = self.burst(STAR, 16, white, by(seat)))
            }
            Event::WallsClosing => self.hurry_seconds = Some(0.0),
            Event::RoleTaken { player, .. } | Event::RoleEnded { player, .. } => {
                _ = self.burst(SMOKE, 6, white, by(player))
            }
            Event::PlaceTaken { player, .. } => self.welcome_back(say!(match_revenge), by(player)),
            Event::Rescued { player, .. } => self.welcome_back(say!(match_rescued), by(player)),
            Event::ItemGathered { player, left: 0, .. } => self.welcome_back(say!(match_back_in), by(player)),
            Event::ItemGathered { player, left, .. } => {
                self.burst(GLINT, 7, theme::GOOD, by(player));
                self.label(say!(match_items_to_go, count = left), theme::GOOD, by(player));
            }
            // These are seen in the state itself, or on a banner.
            Event::Countdown { .. }
            | Event::RoundStarted
            | Event::BombThrown { .. }
            | Event::WebSpun { .. }
            | Event::BossWoundUp { .. }
            | Event::ClockLow { .. } => {}
        }
    }

    fn burst(&mut self, kind: Kind, count: usize, color: Color, site: Site) -> &mut Self {
        for _ in 0..count.min(MAX_PARTICLES - self.bits.len()) {
            let [angle, force] = [(); 2].map(|()| self.dice.below(1000) as f32 / 1000.0);
            let velocity = Vec2::from_angle(angle * TAU) * kind.speed * (0.5 + force) - Vec2::Y * kind.gravity * 0.2;
            self.bits.push(Bit { kind, color, site, velocity, age: 0.0 });
        }
        self
    }

    fn label(&mut self, words: String, color: Color, site: Site) {
        if self.labels.len() < MAX_LABELS {
            self.labels.push(Label { words, color, site, age: 0.0 });
        }
    }

    fn welcome_back(&mut self, words: String, site: Site) {
        self.burst(SPARK, 14, theme::GOOD, site).label(words, theme::GOOD, site);
    }

    fn add_jolt(&mut self, jolt: f32) {
        self.jolt = (self.jolt.max(jolt) + 0.1).min(1.0);
    }
}
