//! A bunny's recent past, and the clones that walk it.

use bytemuck::{Pod, Zeroable};

use crate::arena::Direction;
use crate::sim::{Bunny, Position};

const MAX_CLONES: usize = 8;
const FIRST_DELAY: u16 = 93;
const DELAY_STEP: u16 = 24;
const POSES: usize = FIRST_DELAY as usize + DELAY_STEP as usize * (MAX_CLONES - 1) + 1;
const HARMLESS_TICKS: u8 = 120;

/// How a bunny looked on one tick, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// A coordinate takes 13 bits. Above `x` are the facing and whether it walks; above `y`, the height.
    x_and_gait: u16,
    y_and_height: u16,
}

impl Pose {
    /// The top of a hop.
    pub const MAX_HEIGHT: u8 = 7;
    const COORDINATE_BITS: u32 = 13;

    fn new(bunny: &Bunny, height: u8) -> Self {
        let gait = (bunny.facing.get() as u16) << 1 | u16::from(bunny.is_walking());
        Self {
            x_and_gait: bunny.position.x as u16 | gait << Self::COORDINATE_BITS,
            y_and_height: bunny.position.y as u16 | u16::from(height) << Self::COORDINATE_BITS,
        }
    }

    /// Where it was.
    pub fn position(self) -> Position {
        let coordinate = |word: u16| (word % (1 << Self::COORDINATE_BITS)) as i16;
        Position { x: coordinate(self.x_and_gait), y: coordinate(self.y_and_height) }
    }

    /// The way that it looked.
    pub fn facing(self) -> Direction {
        Direction::ALL[usize::from(self.x_and_gait >> (Self::COORDINATE_BITS + 1))]
    }

    /// Whether it was moving.
    pub fn is_walking(self) -> bool {
        self.x_and_gait >> Self::COORDINATE_BITS & 1 == 1
    }

    /// How high it was in a hop, up to [`Pose::MAX_HEIGHT`].
    pub fn height(self) -> u8 {
        (self.y_and_height >> Self::COORDINATE_BITS) as u8
    }
}

/// A clone, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shadow {
    /// How its bunny looked, `delay` ticks ago.
    pub pose: Pose,
    /// How far it is behind.
    pub delay: u16,
    /// Ticks for which it is still harmless.
    pub warning_ticks: u8,
}

/// One seat's poses, clones and hop.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Trail {
    poses: [Pose; POSES],
    newest: u16,
    warnings: [u8; MAX_CLONES],
    clones: u8,
    /// Ticks until the bunny can hop again. It is in the air for the first of them.
    pub hop_cooldown: u8,
}

impl Trail {
    /// How many seats have one. Each is a kilobyte of the state.
    pub const SEATS: usize = 4;
    /// Ticks in the air.
    pub const HOP_TICKS: u8 = 24;
    /// Ticks from one hop to the next.
    pub const HOP_COOLDOWN: u8 = 90;

    /// The bunny's pose `ticks` ago, no further back than the last clone's.
    pub fn pose(&self, ticks: u16) -> Pose {
        self.poses[(usize::from(self.newest) + POSES - usize::from(ticks).min(POSES - 1)) % POSES]
    }

    /// The clones, nearest first.
    pub fn clones(&self) -> impl Iterator<Item = Shadow> {
        (0..self.clones).map(|index| {
            let delay = FIRST_DELAY + DELAY_STEP * u16::from(index);
            Shadow { pose: self.pose(delay), delay, warning_ticks: self.warnings[usize::from(index)] }
        })
    }

    /// Ticks for which the bunny is still in the air, counting this one.
    pub fn air_ticks(&self) -> u8 {
        self.hop_cooldown.saturating_sub(Self::HOP_COOLDOWN - Self::HOP_TICKS)
    }

    pub(super) fn start(&mut self, bunny: &Bunny, clones: u8) {
        let poses = [Pose::new(bunny, 0); POSES];
        *self = Self { poses, clones, warnings: [HARMLESS_TICKS; MAX_CLONES], ..Self::zeroed() };
    }

    pub(super) fn record(&mut self, bunny: &Bunny) {
        let (air, hop) = (u32::from(self.air_ticks()), u32::from(Self::HOP_TICKS));
        let height = 4 * u32::from(Pose::MAX_HEIGHT) * air * (hop - air) / (hop * hop);
        self.newest = (self.newest + 1) % POSES as u16;
        self.poses[usize::from(self.newest)] = Pose::new(bunny, height as u8);
        self.warnings = self.warnings.map(|ticks| ticks.saturating_sub(1));
    }

    /// Tells whether the pool had room.
    pub(super) fn add_clone(&mut self) -> bool {
        let Some(warning) = self.warnings.get_mut(usize::from(self.clones)) else { return false };
        *warning = HARMLESS_TICKS;
        self.clones += 1;
        true
    }

    pub(super) fn remove_clone(&mut self) {
        self.clones = self.clones.saturating_sub(1);
    }
}
