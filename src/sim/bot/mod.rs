//! Bots: a pure function from what a player can see to an ordinary input.
//!
//! A bot keeps nothing between ticks. `attention` says when it thinks; otherwise it holds the direction that it held.
//! With bombs, a thought is a `plan`: a `forecast` of the blasts becomes a `timeline` of deadly cells, `caution` drops
//! the moves that a rival could punish, and `tricks`, `bombing` and `goals` choose among the rest. In `chase` it
//! searches against its clones. The levels differ only in `skill`. `docs/bots.md` has more.

mod aim;
mod attention;
mod bomb_path;
mod bombing;
mod caution;
mod chase;
mod enemies;
mod forecast;
mod goals;
mod journey;
mod patch;
mod plan;
mod routes;
mod shifts;
mod skill;
mod timeline;
mod tricks;
mod view;

use super::seed::Topic;
use super::{Bunny, Dice, Input, Phase, Rules, Seat, Seats, Setup, State};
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

pub(super) fn decide(state: &State, setup: &Setup, seat: Seat) -> Input {
    let (me, rules) = (&state[seat], &setup.rules);
    let Some(skill) = Skill::of(setup, seat) else { return Input::empty() };
    if state.phase.get() != Phase::Running || !me.is_playing() || me.speed == 0 {
        return Input::empty();
    }
    let bot =
        Bot { state, setup, rules, seat, me, skill, dice: state.dice(setup, Topic::Bot).fork(seat.index() as u64) };
    let (way, buttons) = match setup.mode.traits().has_bombs {
        false => bot.outrun_clones(),
        true if bot.has_cause_to_think() => bot.play_with_bombs(),
        true => (bot.held_way(), Input::empty()),
    };
    // A button that is still down from the last tick would be no press.
    way.map_or(Input::empty(), |way| me.steered(way).into()) | (buttons - me.reading)
}

/// Whether `to` is in a row or a column with `from`, and within `range` of it.
fn is_in_line(from: Cell, to: Cell, range: u8) -> bool {
    (from.row == to.row || from.column == to.column) && from.distance(to) <= range.into()
}

/// A way to walk, or none to stand, and the buttons to press.
type Move = (Option<Direction>, Input);

/// One seat's view of one tick.
struct Bot<'a> {
    state: &'a State,
    setup: &'a Setup,
    rules: &'a Rules,
    seat: Seat,
    me: &'a Bunny,
    skill: &'static Skill,
    /// The same all through a round.
    dice: Dice,
}

impl Bot<'_> {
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

    fn mates(&self) -> impl Iterator<Item = (Seat, &Bunny)> {
        let mates = self.me.side.without(self.seat);
        mates.iter().map(|seat| (seat, &self.state[seat])).filter(|(_, bunny)| bunny.is_playing())
    }

    /// That of the bot which is playing `seat`, unless that is a person or idle.
    fn skill_of(&self, seat: Seat) -> Option<&'static Skill> {
        Skill::of(self.setup, seat).filter(|_| self.state[seat].reading.contains(Input::AUTOPILOT))
    }

    fn is_friendly(&self, bomb: &Bomb) -> bool {
        Seat::of(bomb.owner).is_some_and(|owner| self.me.side.contains(owner))
    }

    /// The directions as it likes them: straight on, the turns, and back. No corner of a map is favoured.
    fn ways(&self) -> [Direction; 4] {
        let (on, hand) = (self.me.travel.get() as usize, { self.dice }.below(2) as usize);
        [on, on ^ 2 ^ hand, on ^ 3 ^ hand, on ^ 1].map(|way| Direction::ALL[way])
    }

    /// The way that it chose last.
    fn held_way(&self) -> Option<Direction> {
        self.me.reading.horizontal().or(self.me.reading.vertical()).map(|held| self.me.steered(held))
    }

    /// True for `ticks` out of each three times as many, so that no wait for it is long.
    fn is_one_spell_in_three(&self, ticks: u32) -> bool {
        (self.state.phase_ticks / ticks + { self.dice }.below(3)).is_multiple_of(3)
    }

    /// Dice that stay the same for a spell of `ticks`, so that a mood lasts although nothing is remembered.
    fn mood(&self, ticks: u32) -> Dice {
        let spell = self.state.phase_ticks.wrapping_add({ self.dice }.below(ticks)) / ticks;
        self.dice.fork(u64::from(ticks) << 32 | u64::from(spell))
    }
}
