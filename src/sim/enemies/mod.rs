//! Enemies: what they are. `roaming` moves them, `common` and `bosses` decide for them, and `wounds` kills them.

mod bosses;
mod common;
pub(super) mod placement;
mod roaming;
mod wounds;

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};

use super::{Position, State};
use crate::arena::{Cell, DirectionByte, Tile, byte_enum};

byte_enum! {
    /// What an enemy is.
    pub enum EnemyKind in EnemyKindByte {
        /// Wanders.
        Drifter = "drifter",
        /// Goes for bombs, eats them, and sleeps it off.
        Chomper = "chomper",
        /// Is a stone until a bunny is near; then it hunts.
        Mimic = "mimic",
        /// Chases a bunny that it can see.
        Hunter = "hunter",
        /// Floats through breakables.
        Wisp = "wisp",
        /// Eats breakables.
        Digger = "digger",
        /// Leaves webs.
        Spinner = "spinner",
        /// Becomes two splitlings when hit.
        Splitter = "splitter",
        /// Small and quick.
        Splitling = "splitling",
        /// A boss that charges in a straight line, and is dazed by what it runs into.
        Boar = "boar",
        /// A boss that burrows after a bunny, comes up, and rests.
        Mole = "mole",
        /// A boss that breathes a cross of fire, and rests.
        Drake = "drake",
    }
}

impl EnemyKind {
    /// The eight that any stage may have.
    pub const COMMON: [Self; 8] = {
        use EnemyKind::*;
        [Drifter, Chomper, Mimic, Hunter, Wisp, Digger, Spinner, Splitter]
    };
    /// The three that end a world.
    pub const BOSSES: [Self; 3] = [Self::Boar, Self::Mole, Self::Drake];
    /// Those that can start inside a breakable.
    pub const FIT_IN_STONES: [Self; 2] = [Self::Mimic, Self::Wisp];

    /// Units that it moves in a tick, in `mood`.
    pub const fn pace(self, mood: Mood) -> i16 {
        match (mood, self) {
            (Mood::Hidden | Mood::WindingUp | Mood::Resting, _) => 0,
            (Mood::Charging, Self::Boar) => 36,
            (Mood::Charging, _) => 15,
            (Mood::Roaming | Mood::Burrowed, _) => self.figures().1,
        }
    }

    /// Hits that it takes.
    pub fn health(self) -> u8 {
        self.figures().0
    }

    /// Health, units a tick while it roams, and points.
    const fn figures(self) -> (u8, i16, u32) {
        match self {
            Self::Drifter => (1, 8, 100),
            Self::Chomper => (1, 10, 300),
            Self::Mimic => (1, 10, 400),
            Self::Hunter => (1, 8, 300),
            Self::Wisp => (1, 6, 400),
            Self::Digger => (1, 8, 200),
            Self::Spinner => (1, 8, 200),
            Self::Splitter => (1, 6, 200),
            Self::Splitling => (1, 14, 150),
            Self::Boar => (3, 7, 3000),
            Self::Mole => (4, 12, 4000),
            Self::Drake => (5, 9, 5000),
        }
    }
}

byte_enum! {
    /// What an enemy is doing.
    pub enum Mood in MoodByte {
        /// Walking at its usual pace.
        Roaming = "roaming",
        /// A Mimic that is a stone.
        Hidden = "hidden",
        /// Standing still, and about to strike.
        WindingUp = "winding_up",
        /// Running at a bunny.
        Charging = "charging",
        /// Standing still: asleep, dazed or busy.
        Resting = "resting",
        /// The Mole under the floor, where it neither hurts nor can be hurt.
        Burrowed = "burrowed",
    }
}

/// An enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Enemy {
    /// Where it is.
    pub position: Position,
    /// Ticks until its mood ends.
    pub mood_ticks: u16,
    /// Ticks for which flames still do nothing to it.
    pub safe_ticks: u16,
    /// What it is.
    pub kind: EnemyKindByte,
    /// What it is doing.
    pub mood: MoodByte,
    /// The way that it goes.
    pub heading: DirectionByte,
    /// Hits left.
    pub health: u8,
}

impl Enemy {
    fn new(cell: Cell, kind: EnemyKind) -> Self {
        Self { position: Position::centre(cell), kind: kind.into(), health: kind.health(), ..Self::zeroed() }
    }

    /// The cell that holds its centre.
    pub fn cell(&self) -> Cell {
        self.position.cell()
    }

    /// Whether it is a Mimic that looks like a stone.
    pub fn is_hidden(&self) -> bool {
        self.mood.get() == Mood::Hidden
    }

    /// Whether it is above the floor.
    pub fn is_exposed(&self) -> bool {
        !matches!((self.kind.get(), self.mood.get()), (EnemyKind::Mole, Mood::Burrowed | Mood::WindingUp))
    }

    /// Whether touching it costs a life.
    pub fn is_harmful(&self) -> bool {
        self.is_exposed() && !self.is_hidden()
    }

    /// Units that it moves in a tick.
    pub fn pace(&self) -> i16 {
        self.kind.get().pace(self.mood.get())
    }

    fn set_mood(&mut self, mood: Mood, ticks: u16) {
        self.mood = mood.into();
        self.mood_ticks = ticks;
    }
}

/// The enemies that are left, as a slice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Enemies {
    pool: [Enemy; Enemies::CAPACITY],
    len: u32,
}

impl Enemies {
    /// The most at once. A splitling that finds no room is not born.
    pub const CAPACITY: usize = 32;

    /// How many are left.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether none is left.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Those that a player can see. Bots and the view use only these.
    pub fn visible(&self) -> impl Iterator<Item = &Enemy> {
        self.iter().filter(|enemy| !enemy.is_hidden())
    }

    fn push(&mut self, enemy: Enemy) {
        if let Some(slot) = self.pool.get_mut(self.len as usize) {
            *slot = enemy;
            self.len += 1;
        }
    }

    pub(super) fn set(&mut self, index: usize, enemy: Enemy) {
        self.pool[index] = enemy;
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&Enemy) -> bool) {
        for index in 0..std::mem::take(&mut self.len) as usize {
            if keep(&self.pool[index]) {
                self.push(self.pool[index]);
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}

impl Deref for Enemies {
    type Target = [Enemy];

    fn deref(&self) -> &[Enemy] {
        &self.pool[..self.len as usize]
    }
}

impl State {
    pub(super) fn add_enemy(&mut self, cell: Cell, kind: EnemyKind) {
        let mut enemy = Enemy::new(cell, kind);
        if kind == EnemyKind::Mimic {
            // Its cell really is a breakable, so nothing that reads the map can tell it from one.
            self.arena.terrain.set(cell, Tile::Breakable);
            enemy.set_mood(Mood::Hidden, 0);
        }
        self.enemies.push(enemy);
    }
}
