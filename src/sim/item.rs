//! The kinds of item, and all that the simulation knows about each: what it does, and how often it turns up.

use super::step::Tick;
use super::{Bunny, Mode, Powers, Rules, Seat, Seats, TICKS_PER_SECOND};
use crate::arena::byte_enum;

const MAX_BOMBS: u8 = 8;
const MAX_RANGE: u8 = 10;
const MAX_SPEED: u16 = 32;
const MAX_LIVES: u8 = 9;
const CLOCK_STEP: i32 = 5 * TICKS_PER_SECOND as i32;
/// With no limit, the items of eight players would empty every clock within seconds.
const MAX_RIVALS_AFFECTED: usize = 3;

byte_enum! {
    /// Something to pick up. A new one goes at the end, since draws depend on the order.
    pub enum Item in ItemByte {
        /// One more bomb at once.
        Bomb = "bomb",
        /// Blasts reach one cell further.
        Range = "range",
        /// Walk faster.
        Speed = "speed",
        /// Walk into a bomb to send it sliding.
        Kick = "kick",
        /// Action throws the bomb underfoot.
        Throw = "throw",
        /// Bombs wait until action fires them.
        Remote = "remote",
        /// Blasts go on through breakables.
        Pierce = "pierce",
        /// A second press lays the other bombs in a row.
        Line = "line",
        /// Absorbs one hit.
        Shield = "shield",
        /// Walk through breakables for a time.
        Ghost = "ghost",
        /// One more life.
        Life = "life",
        /// A curse.
        Skull = "skull",
        /// Five seconds more on your clock.
        TimePlus = "time_plus",
        /// Five seconds less on your clock.
        TimeMinus = "time_minus",
        /// Five seconds more for your rivals.
        RivalPlus = "rival_plus",
        /// Five seconds less for your rivals.
        RivalMinus = "rival_minus",
        /// A clone more for your rivals.
        CloneRival = "clone_rival",
        /// A clone less for you.
        CloneLess = "clone_less",
    }
}

/// How much a bunny should want an item. Bots and the view go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// It is bad for whoever takes it.
    Harmful,
    /// It helps.
    Useful,
    /// It tends to decide fights.
    Decisive,
}

/// What taking an item does.
#[derive(Clone, Copy)]
enum ItemEffect {
    /// Gives a lasting ability.
    Power(Powers),
    /// Changes the taker's bunny.
    Upgrade(fn(&mut Bunny, &Rules)),
    /// Does anything else.
    Other(fn(&mut Tick, Seat)),
}

impl Item {
    /// Units a tick that `speed` adds.
    pub const SPEED_STEP: u16 = 3;

    /// Its weight in new matches of Battle, Maze and Chase, its worth, and its effect.
    ///
    /// A cap never takes away what the rules gave at the start.
    fn rule(self) -> ([u16; Mode::ALL.len()], Worth, ItemEffect) {
        use {ItemEffect::*, Worth::*};
        match self {
            Self::Bomb => ([22, 20, 0], Useful, Upgrade(|it, _| it.bombs += u8::from(it.bombs < MAX_BOMBS))),
            Self::Range => ([22, 20, 0], Useful, Upgrade(|it, _| it.range += u8::from(it.range < MAX_RANGE))),
            Self::Speed => {
                let hasten =
                    |it: &mut Bunny, _: &Rules| it.speed = it.speed.max(MAX_SPEED.min(it.speed + Self::SPEED_STEP));
                ([14, 14, 0], Useful, Upgrade(hasten))
            }
            Self::Kick => ([8, 6, 0], Decisive, Power(Powers::KICK)),
            Self::Throw => ([6, 4, 0], Decisive, Power(Powers::THROW)),
            Self::Remote => ([3, 4, 0], Decisive, Power(Powers::REMOTE)),
            Self::Pierce => ([4, 4, 0], Useful, Power(Powers::PIERCE)),
            Self::Line => ([4, 4, 0], Useful, Power(Powers::LINE)),
            Self::Shield => ([4, 8, 0], Decisive, Power(Powers::SHIELD)),
            Self::Ghost => ([4, 4, 0], Useful, Upgrade(|it, rules| it.ghost_ticks = rules.ghost_ticks)),
            Self::Life => ([0, 5, 0], Useful, Upgrade(|it, _| it.lives += u8::from(it.lives < MAX_LIVES))),
            Self::Skull => ([7, 3, 0], Harmful, Other(|tick, seat| tick.draw_curse(seat))),
            Self::TimePlus => ([0, 0, 3], Useful, Other(|tick, seat| tick.move_clocks(seat.into(), CLOCK_STEP))),
            Self::TimeMinus => ([0, 0, 1], Harmful, Other(|tick, seat| tick.move_clocks(seat.into(), -CLOCK_STEP))),
            Self::RivalPlus => {
                ([0, 0, 1], Harmful, Other(|tick, seat| tick.move_clocks(tick.rivals_of(seat), CLOCK_STEP)))
            }
            Self::RivalMinus => {
                ([0, 0, 3], Useful, Other(|tick, seat| tick.move_clocks(tick.rivals_of(seat), -CLOCK_STEP)))
            }
            Self::CloneRival => ([0, 0, 3], Useful, Other(|tick, seat| tick.add_clones(tick.rivals_of(seat)))),
            Self::CloneLess => ([0, 0, 2], Useful, Other(|tick, seat| tick.remove_clone(seat))),
        }
    }

    /// Its weight in the draw of a new match of `mode`.
    pub fn usual_weight(self, mode: Mode) -> u16 {
        self.rule().0[mode as usize]
    }

    /// How much a bunny should want it.
    pub fn worth(self) -> Worth {
        self.rule().1
    }

    /// Whether taking it is bad for the taker.
    pub fn is_harmful(self) -> bool {
        self.worth() == Worth::Harmful
    }

    /// The lasting ability that it gives, if it gives one.
    pub fn power(self) -> Option<Powers> {
        if let ItemEffect::Power(power) = self.rule().2 { Some(power) } else { None }
    }
}

impl Tick<'_> {
    /// Makes `item` act on the bunny of `seat`.
    pub fn give(&mut self, seat: Seat, item: Item) {
        let rules = self.rules;
        match item.rule().2 {
            ItemEffect::Power(power) => self.change(seat, |bunny| bunny.powers |= power),
            ItemEffect::Upgrade(upgrade) => self.change(seat, |bunny| upgrade(bunny, rules)),
            ItemEffect::Other(act) => act(self, seat),
        }
    }

    /// The rivals on whom an item of `seat` acts: the next few round the table that are still in the round.
    fn rivals_of(&self, seat: Seat) -> Seats {
        self.state.alive().without(seat).round_from(seat, false).take(MAX_RIVALS_AFFECTED).collect()
    }
}
