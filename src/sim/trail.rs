//! A bunny's recent past, and the clones that walk it.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Direction, MAX_SIDE};
use crate::sim::{Bunny, CELL, Position};

const MAX_CLONES: usize = 8;
const FIRST_DELAY: u16 = 93;
const DELAY_STEP: u16 = 24;
const POSES: usize = FIRST_DELAY as usize + DELAY_STEP as usize * (MAX_CLONES - 1) + 1;
const HARMLESS_TICKS: u8 = 120;

/// How a bunny looked on one tick, in three bytes, since poses are over a third of the state.
///
/// A bunny is on the middle line of a row or of a column, so one coordinate is only that lane's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// The units along the lane in 13 bits. Above them, the gait: 0 stands, 1 walks, and more is the height plus one.
    along_and_gait: [u8; 2],
    /// The lane in 5 bits, then a bit that is set if it is a column, then the facing.
    lane_and_facing: u8,
}

impl Pose {
    /// The top of a hop.
    pub const MAX_HEIGHT: u8 = 6;
    const ALONG_BITS: u32 = 13;
    const IS_COLUMN: u8 = MAX_SIDE;
    const FACING_SHIFT: u32 = 6;

    fn new(bunny: &Bunny, height: u8) -> Self {
        let (Position { x, y }, cell) = (bunny.position, bunny.cell());
        let is_on_row = bunny.position.past_centre(Direction::Down) == 0;
        let (along, lane) = if is_on_row { (x, cell.row) } else { (y, cell.column | Self::IS_COLUMN) };
        let gait = if height > 0 { height + 1 } else { bunny.is_walking().into() };
        Self {
            along_and_gait: (along as u16 | u16::from(gait) << Self::ALONG_BITS).to_le_bytes(),
            lane_and_facing: lane | (bunny.facing.get() as u8) << Self::FACING_SHIFT,
        }
    }

    /// Where it was.
    pub fn position(self) -> Position {
        let along = (u16::from_le_bytes(self.along_and_gait) % (1 << Self::ALONG_BITS)) as i16;
        let lane = i16::from(self.lane_and_facing % MAX_SIDE) * CELL + CELL / 2;
        let (x, y) = if self.lane_and_facing & Self::IS_COLUMN == 0 { (along, lane) } else { (lane, along) };
        Position { x, y }
    }

    /// The way that it looked.
    pub fn facing(self) -> Direction {
        Direction::ALL[usize::from(self.lane_and_facing >> Self::FACING_SHIFT)]
    }

    /// Whether it was moving on the floor.
    pub fn is_walking(self) -> bool {
        self.gait() == 1
    }

    /// How high it was in a hop, up to [`Pose::MAX_HEIGHT`].
    pub fn height(self) -> u8 {
        self.gait().saturating_sub(1)
    }

    fn gait(self) -> u8 {
        (u16::from_le_bytes(self.along_and_gait) >> Self::ALONG_BITS) as u8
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

    /// Forgets the past, and keeps the number of clones.
    pub(super) fn restart(&mut self, bunny: &Bunny) {
        self.start(bunny, self.clones);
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
