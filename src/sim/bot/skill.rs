//! The numbers that make the levels differ. No other file asks which level a bot has.

use super::Level;
use super::timeline::MAX_STEPS;
use crate::sim::{Seat, Setup};

/// How well the bots of one level play.
pub struct Skill {
    /// How much of the fuse burns before the bot notices a bomb that is not its team's, in 256ths.
    pub reaction_256ths: u32,
    /// The share of those bombs that the bot notices only at the last moment.
    pub overlook_percent: u8,
    /// The bot ignores a bomb whose range ends further off than this, and any chain that the bomb would start.
    pub sight_cells: u16,
    /// How far the bot searches for a destination.
    pub route_steps: usize,
    /// The share of periods in which the bot stands still, if it is in no danger. In Chase it ignores items instead.
    pub dawdle_percent: u8,
    /// The share of periods in which the bot walks to a random place. In Chase it ignores items instead.
    pub stroll_percent: u8,
    /// For how many fuse lengths at the start of a round the bot leaves its rivals alone.
    pub truce_fuses: u32,
    /// For how many fuse lengths the bot digs for items before it digs towards its rivals.
    pub gathering_fuses: u32,
    /// The share of periods in which the bot goes after rivals in its window.
    pub hunt_percent: u8,
    /// The share of periods in which the bot bombs a rival even though the rival can get away.
    pub pressure_percent: u8,

    /// The most risk that the bot accepts for a bomb that traps a rival, in the weights of `caution`.
    pub max_trap_risk: u32,
    /// How many ticks ahead the bot predicts enemies. What they can reach in a third of that time counts as deadly,
    /// and the rest as a risk.
    pub enemy_foresight_ticks: u16,
    /// How many ticks ahead the bot sees a closing wall.
    pub wall_foresight_ticks: u32,
    /// How many steps ahead the bot predicts its clones in Chase.
    pub clone_foresight_steps: usize,
    /// How far off the bot notices an item in Chase.
    pub item_sight_cells: u16,
    /// The share of periods in which the bot hops over a clone that is about to touch it.
    pub hop_percent: u8,
    /// Whether the bot predicts its rivals to avoid and set traps, prefers decisive items, times its remote bombs, and
    /// heads for the middle before the walls close.
    pub is_tactical: bool,
    /// The share of periods in which the bot attacks with kicks, throws and lines. Any bot kicks or throws to escape.
    pub trick_percent: u8,
    /// The share of periods in which the bot, on the rim, goes after a rival. In the others it rests.
    pub lob_percent: u8,
}

const EASY: Skill = Skill {
    reaction_256ths: 96,
    overlook_percent: 55,
    sight_cells: 4,
    route_steps: 6,
    dawdle_percent: 35,
    stroll_percent: 25,
    truce_fuses: 8,
    gathering_fuses: 18,
    hunt_percent: 30,
    pressure_percent: 15,

    max_trap_risk: 0,
    enemy_foresight_ticks: 75,
    wall_foresight_ticks: 16,
    clone_foresight_steps: 2,
    item_sight_cells: 2,
    hop_percent: 40,
    is_tactical: false,
    trick_percent: 10,
    lob_percent: 20,
};

const NORMAL: Skill = Skill {
    reaction_256ths: 24,
    overlook_percent: 0,
    sight_cells: 4,
    route_steps: 8,
    dawdle_percent: 0,
    stroll_percent: 8,
    truce_fuses: 0,
    gathering_fuses: 12,
    hunt_percent: 100,
    pressure_percent: 60,

    max_trap_risk: 0,
    enemy_foresight_ticks: 105,
    wall_foresight_ticks: 24,
    clone_foresight_steps: 4,
    item_sight_cells: 6,
    hop_percent: 75,
    is_tactical: false,
    trick_percent: 25,
    lob_percent: 40,
};

const HARD: Skill = Skill {
    reaction_256ths: 0,
    overlook_percent: 0,
    sight_cells: 8,
    route_steps: MAX_STEPS,
    dawdle_percent: 0,
    stroll_percent: 2,
    truce_fuses: 0,
    gathering_fuses: 12,
    hunt_percent: 100,
    pressure_percent: 50,
    max_trap_risk: 6,
    enemy_foresight_ticks: 120,
    wall_foresight_ticks: 200,
    clone_foresight_steps: 9,
    item_sight_cells: u16::MAX,
    hop_percent: 100,
    is_tactical: true,
    trick_percent: 100,
    lob_percent: 70,
};

impl Skill {
    /// The skill of the bot that plays `seat` on autopilot. None for an idle bot.
    pub fn of(setup: &Setup, seat: Seat) -> Option<&'static Self> {
        match setup.seats[seat.index()].bot.unwrap_or(Level::Normal) {
            Level::Idle => None,
            Level::Easy => Some(&EASY),
            Level::Normal => Some(&NORMAL),
            Level::Hard => Some(&HARD),
        }
    }
}
