//! Bots against each other, on all cores. Each round is a match of its own, so the result is the same on one.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::replay::Journal;
use crate::sim::{self, Event, Fallen, Inputs, Level, MatchOptions, RuleValue, Seat, Seed, Setup, SetupError, State};
use crate::sim::{TICKS_PER_SECOND, content};

/// A Maze stage has no clock, so one that lasts this long counts as lost. So does any other round that outlasts
/// its rules by as much.
const PATIENCE_TICKS: u32 = 10 * 60 * TICKS_PER_SECOND;

/// The result of a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Standings {
    pub rounds: u64,
    /// Rounds that nobody won.
    pub draws: u64,
    pub ticks: u64,
    /// In the order of the options' seats, although the spawns rotate.
    pub seats: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entrant {
    pub bot: Level,
    pub wins: u64,
    /// Wins before the walls began to close.
    pub early_wins: u64,
    /// Lives taken from other sides, and enemies killed.
    pub kills: u64,
    /// Lives lost to a blast that it set off.
    pub self_kills: u64,
}

/// Plays `rounds` rounds, each on a seed drawn from that of `options`, and calls `on_round` after each.
///
/// A round of Maze is a run through one world, or through as many stages as the rule `wins` says.
pub fn tournament(options: &MatchOptions, rounds: u32, on_round: impl Fn() + Sync) -> Result<Standings, SetupError> {
    options.build()?;
    let play_round = |round| Ok(play(options, &setup_of(options, round)?, round, |_| {}));
    let played = (0..rounds).into_par_iter().map(play_round).inspect(|_| on_round());
    played.try_reduce(|| Standings::new(options), |total, round| Ok(total.plus(&round)))
}

/// One round of the [`tournament`] with these `options`, from 0, as a match that can be saved and watched.
pub fn tournament_round(options: &MatchOptions, round: u32) -> Result<Journal, SetupError> {
    options.build()?;
    let setup = Arc::new(setup_of(options, round)?);
    let mut journal = Journal::new(setup.clone());
    play(options, &setup, round, |resolved| journal.push(resolved));
    Ok(journal)
}

fn setup_of(options: &MatchOptions, round: u32) -> Result<Setup, SetupError> {
    let mut options = options.clone();
    let turn = round as usize % options.seats.len();
    options.seats.rotate_left(turn);
    options.seed = Seed::from(u64::from(options.seed.dice().fork(round).below(u32::MAX)));
    // A tournament asks who survives, so nobody comes back unless a rule says so.
    let watch = RuleValue { name: "fallen".into(), value: Fallen::Watch.name().into() };
    options.rules.splice(..0, [RuleValue::new("wins", content::STAGES_PER_WORLD as i64), watch]);
    options.build()
}

fn play(options: &MatchOptions, setup: &Setup, round: u32, mut on_tick: impl FnMut(Inputs)) -> Standings {
    let mut standings = Standings { rounds: 1, ..Standings::new(options) };
    let entrant = |seat: Seat| (seat.index() + round as usize) % setup.seats.len();
    let patience = setup.rules.round_ticks.max(setup.rules.clock).saturating_add(PATIENCE_TICKS);
    let mut state = State::new(setup);
    let mut are_walls_closing = false;
    let winners = loop {
        let resolved = sim::resolve(&state, setup, Inputs::AUTOPILOT);
        on_tick(resolved);
        sim::apply(&mut state, setup, resolved, &mut |event| match event {
            Event::WallsClosing => are_walls_closing = true,
            Event::Hit { player, by, .. } => {
                standings.seats[entrant(player)].self_kills += u64::from(by.contains(player));
                by.without(setup.side(player)).iter().for_each(|seat| standings.seats[entrant(seat)].kills += 1);
            }
            Event::EnemyDown { by, .. } => by.iter().for_each(|seat| standings.seats[entrant(seat)].kills += 1),
            _ => {}
        });
        match state.outcome() {
            Some(winners) if !setup.mode.traits().has_stages || state.is_over() || winners.is_empty() => break winners,
            _ if state.phase_ticks > patience => break sim::Seats::NONE,
            _ => {}
        }
    };
    standings.ticks = state.tick.into();
    standings.draws = winners.is_empty().into();
    for seat in winners.iter() {
        standings.seats[entrant(seat)].wins = 1;
        standings.seats[entrant(seat)].early_wins = (!are_walls_closing).into();
    }
    standings
}

impl Standings {
    fn new(options: &MatchOptions) -> Self {
        let entrant = |bot| Entrant { bot, wins: 0, early_wins: 0, kills: 0, self_kills: 0 };
        let seats = options.seats.iter().map(|seat| entrant(seat.bot.unwrap_or(Level::Normal))).collect();
        Self { seats, ..Self::default() }
    }

    fn plus(mut self, other: &Self) -> Self {
        self.rounds += other.rounds;
        self.draws += other.draws;
        self.ticks += other.ticks;
        for (total, more) in self.seats.iter_mut().zip(&other.seats) {
            total.wins += more.wins;
            total.early_wins += more.early_wins;
            total.kills += more.kills;
            total.self_kills += more.self_kills;
        }
        self
    }
}
