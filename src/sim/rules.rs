//! What a match can change: its numbers, its goal and the like, and the weights of items and curses.

use serde::{Deserialize, Serialize};

use super::{AfterHit, ArenaShape, Chasers, CurseWeights, Fallen, Goal, ItemWeights, Mode, RuleError, Setting, Spawns};

/// Declares [`Rules`] from three lists: numbers with their ranges, words that are an enum's names, and tables of weights.
macro_rules! rules {
    (
        numbers { $($(#[$number_doc:meta])* $number:ident: $number_type:ty = $default:literal, $range:expr;)+ }
        words { $($(#[$word_doc:meta])* $word:ident: $word_type:ty;)+ }
        tables { $($(#[$table_doc:meta])* $table:ident: $table_type:ty;)+ }
    ) => {
        /// The rules of a match. Times are in ticks.
        ///
        /// A replay that lacks a rule gets its default, so a default never changes. A new match starts from [`Rules::of`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Rules {
            $($(#[$number_doc])* pub $number: $number_type,)+
            $($(#[$word_doc])* pub $word: $word_type,)+
            $($(#[$table_doc])* pub $table: $table_type,)+
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($number: $default,)+ $($word: Default::default(),)+ $($table: Default::default(),)+ }
            }
        }

        impl Rules {
            /// The name of every rule. A table's entries are named as in `items.kick`.
            pub const NAMES: &[&str] =
                &[$(stringify!($number),)+ $(stringify!($word),)+ $(concat!(stringify!($table), ".NAME"),)+];

            /// Sets the rule called `name`.
            pub fn set(&mut self, name: &str, value: impl Into<Setting>) -> Result<(), RuleError> {
                let value = value.into();
                match name.split_once('.').map_or((name, None), |(table, entry)| (table, Some(entry))) {
                    $((stringify!($number), None) => self.$number = value.number(name, $range)? as $number_type,)+
                    $((stringify!($word), None) => self.$word = value.word(name)?,)+
                    $((stringify!($table), Some(entry)) => {
                        let weight = value.number(name, 0..=u16::MAX.into())?;
                        self.$table.set(Setting::from(entry).word(stringify!($table))?, weight as u16);
                    })+
                    _ => return Err(RuleError::Unknown(name.to_owned())),
                }
                Ok(())
            }

            /// Checks that each number is in its range.
            pub fn validate(&self) -> Result<(), RuleError> {
                $(Setting::Number(self.$number.into()).number(stringify!($number), $range)?;)+
                Ok(())
            }
        }
    };
}

rules! {
    numbers {
        /// Ticks before a round runs.
        countdown: u16 = 180, 0..=65_535;
        /// Ticks of a Battle round before the walls close.
        round_ticks: u32 = 7200, 0..=Rules::MAX_TICKS.into();
        /// Ticks between two closing walls.
        wall_every: u16 = 8, 1..=65_535;
        /// Ticks from when at most one side is left until a Battle round is decided.
        grace: u16 = 30, 0..=65_535;
        /// Ticks between rounds.
        intermission: u16 = 180, 0..=65_535;
        /// Rounds, or Maze stages, that win the match. With 0 it is never won.
        wins: u16 = 3, 0..=65_535;
        /// With 1, a lost Maze starts again instead of ending the match.
        continues: u8 = 0, 0..=1;
        /// Lives to start with.
        lives: u8 = 3, 1..=255;
        /// Ticks for which a bunny is untouchable after losing a life.
        safe_ticks: u16 = 120, 0..=65_535;
        /// Units walked in a tick, at the start.
        speed: u16 = 16, 0..=256;
        /// Bombs out at once, at the start.
        bombs: u8 = 1, 0..=255;
        /// Cells that a blast reaches, at the start.
        range: u8 = 2, 0..=255;
        /// Ticks until a bomb explodes.
        fuse: u16 = 150, 0..=65_535;
        /// Ticks that a flame lasts.
        flame: u16 = 30, 1..=65_535;
        /// The longest fuse of a bomb in a flame.
        chain_delay: u16 = 4, 0..=65_535;
        /// Breakables in 100 that hide an item.
        item_percent: u8 = 40, 0..=100;
        /// Ticks that a curse lasts.
        curse_ticks: u16 = 600, 1..=65_535;
        /// Ticks that `ghost` lasts.
        ghost_ticks: u16 = 600, 1..=65_535;
        /// Clones to start with, where they chase.
        clones: u8 = 1, 0..=8;
        /// Ticks between new clones, or 0 for none.
        clone_every: u16 = 600, 0..=65_535;
        /// Ticks on each bunny's clock in Chase.
        clock: u32 = 3600, 1..=Rules::MAX_TICKS.into();
        /// Ticks between items in Chase, or 0 for none.
        item_every: u16 = 240, 0..=65_535;
        /// Units a tick that a belt carries.
        belt_speed: u16 = 8, 0..=256;
        /// The most ticks that a round goes on once its people can only watch bots, or 0 for no limit.
        bots_alone: u16 = 0, 0..=65_535;
        /// The largest side whose members' blasts harm each other.
        friendly_fire_up_to: u8 = 8, 0..=8;
    }
    words {
        /// What wins a round.
        goal: Goal;
        /// What a bunny does that is hit and has a life left.
        after_hit: AfterHit;
        /// What a bunny does that has no life left.
        fallen: Fallen;
        /// What follows each bunny.
        chasers: Chasers;
        /// Who starts where.
        spawns: Spawns;
        /// The shape of a generated Battle map for five or more.
        arena: ArenaShape;
    }
    tables {
        /// How often each item turns up.
        items: ItemWeights;
        /// How often a skull brings each curse.
        curses: CurseWeights;
    }
}

impl Rules {
    /// The longest `round_ticks` and `clock`.
    pub(super) const MAX_TICKS: u32 = 1_000_000_000;

    /// What a new match of `mode` has, before any preset.
    pub fn of(mode: Mode) -> Self {
        let items = ItemWeights::new(|item| item.usual_weight(mode));
        (mode.traits().rules)(Self { items, curses: CurseWeights::new(|_| 1), ..Self::default() })
    }
}
