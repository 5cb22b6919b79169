//! Bots: a pure function from what a player can see to an ordinary input.
//!
//! A bot keeps nothing between ticks, and the levels differ only in their `skill`. With bombs, start reading at `plan`.
//! Chase has its own short search in `chase`, and a bot with no life left plays by `roles`. `docs/bots.md` goes
//! through a thought in order.
//!
//! # Terms
//!
//! - A **thought** is one search for a move. `attention` says on which ticks a bot thinks. On the others it holds its
//!   direction.
//! - A **step** is the time in which a bunny walks one cell, or waits for as long. Here it never means a tick of the
//!   simulation. Distances within a cell are in **units**, [`CELL`](super::CELL) to a cell.
//! - The **window** is the 11 x 11 cells round the bot, in which it plans.
//! - A **patch** is a set of cells in the window, as the bits of a `u128`. A `place` is a patch of one cell.
//! - The **forecast** lists the coming blasts and closing walls, in ticks from now, if nobody does anything more.
//! - A **timeline** holds the deadly cells at each of one bunny's next 16 steps. To try out a bomb, the bot adds it to
//!   a copy. A bunny has a **way out** if some walk survives the whole timeline, and is **trapped** if none does.
//! - A **refuge** is a cell that the bot can reach alive and then stay on.
//! - A **period** is a run of ticks for which a random choice stays the same. Periods stand in for memory.
//! - A **rival** is a bunny of another side, and an **enemy** is a monster.
//!
//! A thought builds three layers, each of which dereferences to the one before: `Bot` has the state, `Surroundings`
//! adds the forecast and the window's patches, and `Planner` adds the bot's own timeline.

mod aim;
mod attention;
mod bomb_path;
mod bombing;
mod caution;
mod chase;
mod destination;
mod enemies;
mod forecast;
mod journey;
mod patch;
mod plan;
mod roles;
mod routes;
mod shifts;
mod skill;
mod surroundings;
mod timeline;
mod tricks;

use super::seed::Topic;
use super::{Bunny, Dice, Input, Phase, Rules, Seat, Seats, Setup, State, Status};
use crate::arena::{Bomb, Cell, Direction, byte_enum};
use skill::Skill;

byte_enum! {
    /// How well a bot plays.
    pub enum Level {
        /// Stands still.
        Idle = "idle",
        /// Is slow to react, and makes mistakes.
        Easy = "easy",
        /// Reads chains, keeps a way out, collects and attacks. It also covers for a person who is away.
        Normal = "normal",
        /// Sets traps, kicks, throws and plays the closing walls.
        Hard = "hard",
    }
}

/// The input that the bot of `seat` gives on this tick.
pub(super) fn decide(state: &State, setup: &Setup, seat: Seat) -> Input {
    let (me, rules) = (&state[seat], &setup.rules);
    let Some(skill) = Skill::of(setup, seat) else { return Input::empty() };
    if state.phase.get() != Phase::Running {
        return Input::empty();
    }
    let bot =
        Bot { state, setup, rules, seat, me, skill, dice: state.dice(setup, Topic::Bot).fork(seat.index() as u64) };
    let Move { way, buttons } = match me.status.get() {
        Status::Playing if me.speed > 0 => bot.play(),
        Status::Riding => bot.ride(),
        Status::Floating => bot.float(),
        Status::Haunting => bot.haunt(),
        Status::Playing | Status::Down | Status::Out => return Input::empty(),
    };
    // A button acts only as it goes down, so one that was down on the last tick is released first.
    way.map_or(Input::empty(), |way| me.steered(way).into()) | (buttons - me.input)
}

/// Whether `to` is in the same row or column as `from`, and at most `range` cells away. Obstacles are ignored.
fn is_in_line(from: Cell, to: Cell, range: u8) -> bool {
    (from.row == to.row || from.column == to.column) && from.distance(to) <= range.into()
}

/// What a bot does on one tick.
#[derive(Clone, Copy)]
struct Move {
    /// The way to walk, or none to stand.
    way: Option<Direction>,
    buttons: Input,
}

impl Move {
    /// Walks that `way`, or stands, and presses nothing.
    fn walk(way: Option<Direction>) -> Self {
        Self { way, buttons: Input::empty() }
    }

    /// Stands, and presses `buttons`.
    fn press(buttons: Input) -> Self {
        Self { way: None, buttons }
    }
}

/// What one seat's bot knows on one tick. Most files in this folder add methods to it, or to the types that wrap it.
struct Bot<'a> {
    state: &'a State,
    setup: &'a Setup,
    rules: &'a Rules,
    seat: Seat,
    me: &'a Bunny,
    skill: &'static Skill,
    /// The same all through a round, so every draw from a copy gives the same number. See [`Bot::period_dice`].
    dice: Dice,
}

impl Bot<'_> {
    /// The move of a bunny that is on its feet.
    #[inline]
    fn play(&self) -> Move {
        let Move { way, buttons } = match self.setup.mode.traits().has_bombs {
            false => self.outrun_clones(),
            true if self.should_think() => self.play_with_bombs(),
            true => Move::walk(self.held_way()),
        };
        Move { way: way.or_else(|| self.way_to_stay()), buttons }
    }

    fn rivals(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        let rivals = self.state.seats.without(self.me.side);
        rivals.iter().map(|seat| (seat, &self.state[seat])).filter(|(_, bunny)| bunny.is_playing())
    }

    fn nearest_rivals(&self, count: usize) -> Seats {
        (0..count).fold(Seats::NONE, |found, _| {
            let others = self.rivals().filter(|&(seat, _)| !found.contains(seat));
            others
                .min_by_key(|(_, rival)| rival.cell().distance(self.me.cell()))
                .map_or(found, |(seat, _)| found.with(seat))
        })
    }

    fn teammates(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        let teammates = self.me.side.without(self.seat);
        teammates.iter().map(|seat| (seat, &self.state[seat])).filter(|(_, bunny)| bunny.is_playing())
    }

    /// The seats whose blasts do not harm the bot.
    fn harmless(&self) -> Seats {
        self.setup.harmless_to(self.seat)
    }

    /// The cells of the team-mates who float, and wait to be brought back.
    fn bubbles(&self) -> impl Iterator<Item = Cell> {
        let teammates = self.me.side.without(self.seat).iter().map(|seat| &self.state[seat]);
        teammates.filter(|bunny| bunny.status.get() == Status::Floating).map(Bunny::cell)
    }

    /// The skill of the bot that is playing `seat`. None for a person or an idle bot.
    fn skill_of(&self, seat: Seat) -> Option<&'static Skill> {
        Skill::of(self.setup, seat).filter(|_| self.state[seat].input.contains(Input::AUTOPILOT))
    }

    /// Whether `bomb` belongs to the bot or to a teammate.
    fn is_friendly(&self, bomb: &Bomb) -> bool {
        Seat::of(bomb.owner).is_some_and(|owner| self.me.side.contains(owner))
    }

    /// The order in which the bot breaks ties: straight on, the two turns, and back.
    /// The dice order the turns once a round, so that no corner of a map is favoured.
    fn preferred_ways(&self) -> [Direction; 4] {
        let (ahead, turn_order) = (self.me.travel.get() as usize, { self.dice }.below(2) as usize);
        // In `Direction::ALL`, `^ 1` gives the opposite direction and `^ 2` one at a right angle.
        [ahead, ahead ^ 2 ^ turn_order, ahead ^ 3 ^ turn_order, ahead ^ 1].map(|way| Direction::ALL[way])
    }

    /// The way that the bot chose on the last tick, read back from its input.
    fn held_way(&self) -> Option<Direction> {
        self.me.input.horizontal().or(self.me.input.vertical()).map(|held| self.me.steered(held))
    }

    /// True in every third period of `ticks`. Unlike a dice roll, this never keeps the bot waiting long.
    fn is_every_third_period(&self, ticks: u32) -> bool {
        (self.state.phase_ticks / ticks + { self.dice }.below(3)).is_multiple_of(3)
    }

    /// Dice that stay the same for a period of `ticks`, so that a random choice lasts although nothing is remembered.
    fn period_dice(&self, ticks: u32) -> Dice {
        let period = self.state.phase_ticks.wrapping_add({ self.dice }.below(ticks)) / ticks;
        self.dice.fork(u64::from(ticks) << 32 | u64::from(period))
    }
}
