//! Help for one player, so that a small child lasts a round against a parent.
//!
//! A step of help is written into its seat's own numbers when a match is made. A replay holds those numbers, so
//! the steps can be tuned without changing any.

use super::SeatSetup;
use crate::arena::byte_enum;
use crate::sim::{Item, Mode, Rules, TICKS_PER_SECOND};

byte_enum! {
    /// The named steps of help that the menus offer.
    #[derive(Default)]
    pub enum Help {
        #[default]
        None = "none",
        Little = "little",
        Lots = "lots",
        Most = "most",
    }
}

impl Help {
    /// Whether the player has no help.
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// The lives that it adds in `mode`. Where there are bombs, any help also gives a shield, and spares the bunny
    /// from its own blasts.
    pub fn extra_lives(self, mode: Mode) -> u8 {
        self.pick(match mode {
            Mode::Battle => [0, 3, 8],
            Mode::Maze => [1, 3, 6],
            Mode::Chase => [3, 9, 24],
        })
    }

    /// The seconds that it adds to a clock, in a mode that has clocks.
    pub fn extra_seconds(self) -> u8 {
        self.pick([5, 15, 30])
    }

    fn pick(self, [little, lots, most]: [u8; 3]) -> u8 {
        match self {
            Self::None => 0,
            Self::Little => little,
            Self::Lots => lots,
            Self::Most => most,
        }
    }
}

impl SeatSetup {
    /// This seat with what its step of help gives. What the seat sets itself is kept, so helping twice changes nothing.
    pub(in crate::sim) fn helped(mut self, mode: Mode, rules: &Rules) -> Self {
        if self.help.is_none() {
            return self;
        }
        self.lives.get_or_insert(rules.lives.saturating_add(self.help.extra_lives(mode)));
        if mode.traits().has_clocks() {
            let extra = u32::from(self.help.extra_seconds()) * TICKS_PER_SECOND;
            self.clock.get_or_insert(rules.clock.saturating_add(extra).min(Rules::MAX_TICKS));
        }
        if mode.traits().has_bombs {
            self.own_bombs_harm.get_or_insert(false);
            if !self.powers.contains(&Item::Shield) {
                self.powers.push(Item::Shield);
            }
        }
        self
    }
}
