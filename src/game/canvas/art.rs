//! The SVG sheets, and which frame of which shows what.

use bevy::math::{Vec2, vec2};
use include_dir::{Dir, include_dir};

use crate::arena::Direction;
use crate::game::looks;
use crate::sim::{Breed, EnemyKind, Item};

static ART: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art");

/// A file of equal frames, in rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Bunny(Breed),
    World(u8),
    Floor,
    Blast,
    Items,
    Enemies,
    Effects,
    Interface,
    Emblems,
    Cup,
    Logo,
    Backdrop,
}

impl Sheet {
    pub const fn frame(self, frame: u8) -> Picture {
        Picture { sheet: self, frame }
    }

    pub(super) fn svg(self) -> &'static [u8] {
        let name = match self {
            Self::Bunny(breed) => format!("bunny-{breed}"),
            Self::World(world) => format!("world-{}", ["meadow", "cavern", "frost", "dusk"][usize::from(world) % 4]),
            other => format!("{other:?}").to_lowercase(),
        };
        ART.get_file(name + ".svg").expect("each sheet has a file").contents()
    }

    pub(super) fn frame_size(self) -> Vec2 {
        match self {
            Self::Logo => vec2(768.0, 256.0),
            Self::Backdrop => vec2(1280.0, 720.0),
            _ => Vec2::splat(128.0),
        }
    }
}

/// One frame of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(super) sheet: Sheet,
    pub(super) frame: u8,
}

impl Picture {
    pub const LOGO: Self = Sheet::Logo.frame(0);
    pub const BACKDROP: Self = Sheet::Backdrop.frame(0);
    pub const CUP: Self = Sheet::Cup.frame(0);

    pub const REMOTE_BOMB: Self = Sheet::Blast.frame(20);
    pub const PIERCING_BOMB: Self = Sheet::Blast.frame(21);
    pub const WEB: Self = Sheet::Blast.frame(22);
    pub const WARNING: Self = Sheet::Blast.frame(23);

    pub const SHADOW: Self = Sheet::Effects.frame(0);
    pub const PUFF: Self = Sheet::Effects.frame(1);
    pub const SPARKLE: Self = Sheet::Effects.frame(2);
    pub const PEBBLE: Self = Sheet::Effects.frame(3);
    pub const BUBBLE: Self = Sheet::Effects.frame(4);
    pub const HEART: Self = Sheet::Effects.frame(5);
    pub const TROPHY: Self = Sheet::Effects.frame(6);
    pub const TEAM_RING: Self = Sheet::Effects.frame(7);
    pub const MARKER: Self = Sheet::Effects.frame(8);
    pub const ROBOT: Self = Sheet::Effects.frame(9);
    pub const KEYBOARD: Self = Sheet::Effects.frame(10);
    pub const GAMEPAD: Self = Sheet::Effects.frame(11);
    pub const HELP: Self = Sheet::Effects.frame(12);
    pub const PHONE_PAD: Self = Sheet::Effects.frame(13);
    pub const CLOUD: Self = Sheet::Effects.frame(14);
    pub const TARGET: Self = Sheet::Effects.frame(15);

    pub const DISC: Self = Sheet::Interface.frame(0);
    pub const DOT: Self = Sheet::Interface.frame(16);
    pub const GLOW: Self = Sheet::Interface.frame(1);
    pub const FADE: Self = Sheet::Interface.frame(2);
    pub const RING: Self = Sheet::Interface.frame(3);
    pub const CHEVRON: Self = Sheet::Interface.frame(4);
    pub const PLAY: Self = Sheet::Interface.frame(5);
    pub const PAUSE: Self = Sheet::Interface.frame(6);
    pub const STEP: Self = Sheet::Interface.frame(7);
    pub const SKIP: Self = Sheet::Interface.frame(8);
    pub const TICK: Self = Sheet::Interface.frame(9);
    pub const CROSS: Self = Sheet::Interface.frame(10);
    pub const DIE: Self = Sheet::Interface.frame(11);
    pub const PHONE: Self = Sheet::Interface.frame(12);
    pub const STAR: Self = Sheet::Interface.frame(13);
    pub const BIN: Self = Sheet::Interface.frame(14);
    #[cfg(target_family = "wasm")]
    pub const DOWNLOAD: Self = Sheet::Interface.frame(15);

    /// A bunny that stands, and blinks now and then. One that faces left is this, mirrored.
    pub fn standing(breed: Breed, facing: Direction, seconds: f32) -> Self {
        let is_blinking = (seconds + f32::from(breed as u8) * 1.37) % 3.4 > 3.26;
        Sheet::Bunny(breed).frame(4 * (facing as u8).min(2) + u8::from(is_blinking))
    }

    pub fn walking(breed: Breed, facing: Direction, is_second_step: bool) -> Self {
        Sheet::Bunny(breed).frame(4 * (facing as u8).min(2) + 2 + u8::from(is_second_step))
    }

    pub fn portrait(breed: Breed) -> Self {
        Sheet::Bunny(breed).frame(0)
    }

    pub fn cheering(breed: Breed, seconds: f32) -> Self {
        Sheet::Bunny(breed).frame(12 + u8::from(seconds % 0.5 > 0.25))
    }

    pub fn singed(breed: Breed) -> Self {
        Sheet::Bunny(breed).frame(14)
    }

    pub fn angel(breed: Breed) -> Self {
        Sheet::Bunny(breed).frame(15)
    }

    /// A white disc with the shape that stands for `breed`.
    pub fn emblem(breed: Breed) -> Self {
        Sheet::Emblems.frame(breed as u8)
    }

    pub fn floor(world: u8, is_odd: bool) -> Self {
        Sheet::World(world).frame(is_odd.into())
    }

    pub fn decorated_floor(world: u8) -> Self {
        Sheet::World(world).frame(7)
    }

    /// The floor feature in `row` of its sheet, after that many `turns` of its animation.
    pub fn feature(row: u8, turns: f32) -> Self {
        const FRAMES: u8 = 8;
        Sheet::Floor.frame(FRAMES * row + (turns.fract() * f32::from(FRAMES)) as u8)
    }

    pub fn solid(world: u8) -> Self {
        Sheet::World(world).frame(2)
    }

    /// A breakable: whole at 0, and in ever smaller pieces from 1 to 3.
    pub fn breakable(world: u8, damage: u8) -> Self {
        Sheet::World(world).frame(3 + damage.min(3))
    }

    /// A flame that reaches to the edges for which `joins` is true.
    pub fn flame(joins: impl Fn(Direction) -> bool) -> Self {
        let edges = [(Direction::Up, 1), (Direction::Down, 2), (Direction::Left, 4), (Direction::Right, 8)];
        Sheet::Blast.frame(edges.into_iter().filter(|&(way, _)| joins(way)).map(|(_, bit)| bit).sum())
    }

    /// A bomb whose fuse has burnt down by `quarters`.
    pub fn bomb(quarters: u8) -> Self {
        Sheet::Blast.frame(16 + quarters.min(3))
    }

    pub fn item(item: Item) -> Self {
        Sheet::Items.frame(looks::item_look(item).drawing)
    }

    /// Poses 0 and 1 are its steps, 2 is its trick, and 3 is its rest.
    pub fn enemy(kind: EnemyKind, pose: u8) -> Self {
        Sheet::Enemies.frame(4 * looks::enemy_look(kind).drawing + pose.min(3))
    }
}
