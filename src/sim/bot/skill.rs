//! All that tells one level from another.

use super::Level;
use super::timeline::STEPS;
use crate::sim::{Seat, Setup};

pub struct Skill {
    /// How much of another's fuse burns before it sees the bomb, in 256ths.
    pub reaction: u32,
    /// Others' bombs in 100 that it sees only at the last moment.
    pub overlook_percent: u8,
    /// It leaves out the bombs whose blasts end further off than this, and the chains that they start.
    pub sight_cells: u16,
    /// How far it looks for something to do.
    pub route_steps: usize,
    /// Moments in 100 for which it stands and stares, if it is in no danger.
    pub dawdle_percent: u8,
    /// Spells in 100 for which it strolls with no aim.
    pub stroll_percent: u8,
    /// For how many fuses it leaves its rivals alone.
    pub truce_fuses: u32,
    /// For how many fuses it digs for items before it digs towards its rivals.
    pub gathering_fuses: u32,
    /// Spells in 100 for which it goes after a rival who is within reach.
    pub hunt_percent: u8,
    /// Chances in 100 that it takes to bomb a rival who can get away.
    pub harry_percent: u8,

    /// The risk that it takes for a bomb that leaves a rival no way out.
    pub daring: u32,
    /// For how many ticks it wants to be out of the enemies' reach.
    pub enemy_foresight: u16,
    /// How many ticks ahead it sees a closing wall.
    pub wall_foresight: u32,
    /// How many cells ahead it sees its clones.
    pub clone_foresight: usize,
    /// How far off it notices an item in Chase.
    pub item_sight_cells: u16,
    /// Hops in 100 that it makes when it needs one.
    pub hop_percent: u8,
    /// Whether it keeps out of places where a rival could shut it in, and looks for ways to shut them in.
    pub is_cunning: bool,
    /// Spells in 100 for which it attacks with kicks, throws and lines. Any bot uses them to get out of a trap.
    pub trick_percent: u8,
}

const EASY: Skill = Skill {
    reaction: 96,
    overlook_percent: 55,
    sight_cells: 4,
    route_steps: 6,
    dawdle_percent: 35,
    stroll_percent: 25,
    truce_fuses: 8,
    gathering_fuses: 18,
    hunt_percent: 30,
    harry_percent: 15,

    daring: 0,
    enemy_foresight: 75,
    wall_foresight: 16,
    clone_foresight: 2,
    item_sight_cells: 2,
    hop_percent: 40,
    is_cunning: false,
    trick_percent: 10,
};

const NORMAL: Skill = Skill {
    reaction: 24,
    overlook_percent: 0,
    sight_cells: 4,
    route_steps: 8,
    dawdle_percent: 0,
    stroll_percent: 8,
    truce_fuses: 0,
    gathering_fuses: 12,
    hunt_percent: 100,
    harry_percent: 60,

    daring: 0,
    enemy_foresight: 105,
    wall_foresight: 24,
    clone_foresight: 4,
    item_sight_cells: 6,
    hop_percent: 75,
    is_cunning: false,
    trick_percent: 25,
};

const HARD: Skill = Skill {
    reaction: 0,
    overlook_percent: 0,
    sight_cells: 8,
    route_steps: STEPS,
    dawdle_percent: 0,
    stroll_percent: 2,
    truce_fuses: 0,
    gathering_fuses: 12,
    hunt_percent: 100,
    harry_percent: 50,
    daring: 6,
    enemy_foresight: 120,
    wall_foresight: 200,
    clone_foresight: 9,
    item_sight_cells: u16::MAX,
    hop_percent: 100,
    is_cunning: true,
    trick_percent: 100,
};

impl Skill {
    /// That of the bot which plays `seat` on autopilot, unless it is idle.
    pub fn of(setup: &Setup, seat: Seat) -> Option<&'static Self> {
        match setup.seats[seat.index()].bot.unwrap_or(Level::Normal) {
            Level::Idle => None,
            Level::Easy => Some(&EASY),
            Level::Normal => Some(&NORMAL),
            Level::Hard => Some(&HARD),
        }
    }
}
