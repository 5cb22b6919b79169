//! The whole of a match at one tick, as one flat value.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable, bytes_of};
use xxhash_rust::xxh3::xxh3_64;

use super::seed::Topic;
use super::step::Tick;
use super::{Bunny, Dice, Enemies, Items, MAX_SEATS, Seat, Seats, Setup, Stage, Trail};
use crate::arena::{Arena, Mask, byte_enum};

byte_enum! {
    /// How far a round has come.
    pub enum Phase in PhaseByte {
        /// Nothing moves yet.
        Countdown = "countdown",
        /// It is being played.
        Running = "running",
        /// It has its outcome, and another will follow.
        Decided = "decided",
        /// It has its outcome, and so has the match.
        Over = "over",
    }
}

macro_rules! state {
    ($($(#[$doc:meta])* $visibility:vis $field:ident: $type:ty,)+) => {
        /// A match at one tick. It has no heap and no padding: a snapshot is a copy, and a checksum a hash of its bytes.
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        pub struct State {
            $($(#[$doc])* $visibility $field: $type,)+
        }

        impl State {
            /// The name of each field.
            pub const FIELDS: &[&str] = &[$(stringify!($field)),+];

            /// A hash of each of [`State::FIELDS`], which tells where two states differ.
            pub fn field_checksums(&self) -> [u64; Self::FIELDS.len()] {
                [$(xxh3_64(bytes_of(&self.$field))),+]
            }
        }
    };
}

state! {
    /// Steps taken.
    pub tick: u32,
    /// The round, or Maze's stage, from 0.
    pub round: u32,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// The points that the bunnies have made together in Maze.
    pub score: u32,
    /// The tick of the round on which the walls begin to close.
    pub(super) walls_from: u32,
    /// Rounds won by each seat.
    pub wins: [u16; MAX_SEATS],
    /// The bunnies, by seat.
    pub bunnies: [Bunny; MAX_SEATS],
    /// Tiles, bombs and flames.
    pub arena: Arena,
    /// The items in sight.
    pub items: Items,
    /// The enemies that are left.
    pub enemies: Enemies,
    /// The cells with a web.
    pub webs: Mask,
    /// Each bunny's past, and the clones that walk it.
    pub trails: [Trail; MAX_SEATS],
    /// How far along their spiral the walls have come.
    pub(super) wall_cursor: u16,
    /// Ticks between two closing walls.
    pub(super) wall_every: u16,
    /// Ticks for which only bots have been left.
    pub(super) bots_alone_ticks: u16,
    /// Ticks for which at most one side has been left.
    pub(super) grace_ticks: u16,
    /// The items that each haunting bunny has.
    pub(super) gathered: [u8; MAX_SEATS],
    /// How far the round has come.
    pub phase: PhaseByte,
    /// The seats that are taken.
    pub seats: Seats,
    pub(super) winners: Seats,
    /// How many enemies the round began with.
    pub(super) first_enemies: u8,
}

const _: () = assert!(size_of::<State>() <= 16 * 1024, "a rollback copies and hashes the whole state");

impl State {
    /// The state before the first step. The setup must be [valid](Setup::validate).
    pub fn new(setup: &Setup) -> Self {
        let mut state = Self { seats: setup.all_seats(), ..Self::zeroed() };
        Tick::new(&mut state, setup, &mut |_| {}).start_round();
        state
    }

    /// A hash of every byte. It may change between releases; [`digest`](crate::replay::digest) does not.
    pub fn checksum(&self) -> u64 {
        xxh3_64(bytes_of(self))
    }

    /// The winners of the round, once it is decided. A draw has none.
    pub fn outcome(&self) -> Option<Seats> {
        (self.phase.get() >= Phase::Decided).then_some(self.winners)
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.phase.get() == Phase::Over
    }

    /// The bunnies that are on their feet.
    pub fn playing(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        self.seats.iter().map(|seat| (seat, &self[seat])).filter(|(_, bunny)| bunny.is_playing())
    }

    /// The seats whose bunnies have a life left.
    pub fn alive(&self) -> Seats {
        self.seats.iter().filter(|&seat| self[seat].is_alive()).collect()
    }

    /// The stage in play, unless it is one of Maze's seeded ones.
    pub fn stage<'a>(&self, setup: &'a Setup) -> Option<&'a Stage> {
        setup.stages.get(setup.mode.traits().stage_of(self.round))
    }

    /// Whether the round began with an enemy. Without one a stage cannot be cleared, and no web needs burning.
    pub(super) fn had_enemies(&self) -> bool {
        self.first_enemies != 0
    }

    /// Dice for `topic` in this round.
    pub(super) fn dice(&self, setup: &Setup, topic: Topic) -> Dice {
        setup.round_dice(self.round, topic)
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = phase.into();
        self.phase_ticks = 0;
    }
}

impl Index<Seat> for State {
    type Output = Bunny;

    fn index(&self, seat: Seat) -> &Bunny {
        &self.bunnies[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Bunny {
        &mut self.bunnies[seat.index()]
    }
}
