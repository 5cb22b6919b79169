//! How a round is shown: what it is called, its time, and how it ended under each goal.

use crate::sim::{Goal, Seat, Setup, State, TICKS_PER_SECOND, content};
use crate::words::{say, seat_names, stage_name};

/// How a round ended, or the match if that is over.
pub fn outcome(setup: &Setup, state: &State) -> Option<String> {
    ending(setup, state, state.is_over())
}

/// How a round ended, even if it was the match's last.
pub fn round_outcome(setup: &Setup, state: &State) -> Option<String> {
    ending(setup, state, false)
}

/// A new goal gets its lines here.
fn ending(setup: &Setup, state: &State, is_of_match: bool) -> Option<String> {
    let winner = state.outcome()?.iter().next();
    Some(match (setup.rules.goal, winner) {
        (Goal::Clear, Some(_)) => say!(outcome_stage_clear),
        (Goal::Clear, None) => say!(outcome_game_over),
        (Goal::Last, Some(seat)) => victory(setup, seat, is_of_match),
        (Goal::Last, None) if setup.mode.traits().has_own_arenas => say!(outcome_tie),
        (Goal::Last, None) => say!(outcome_draw),
    })
}

fn victory(setup: &Setup, winner: Seat, is_of_match: bool) -> String {
    let name = &seat_names(setup)[winner.index()];
    match (setup.team(winner).filter(|_| setup.side(winner).len() > 1), is_of_match) {
        (Some(team), true) => say!(outcome_match_won_by_team, team = team),
        (Some(team), false) => say!(outcome_round_won_by_team, team = team),
        (None, true) => say!(outcome_match_won, name = name),
        (None, false) => say!(outcome_round_won, name = name),
    }
}

/// "Round 2", or the name of Maze's stage.
pub fn round(setup: &Setup, state: &State) -> String {
    let number = state.round.saturating_add(1);
    if !setup.mode.traits().has_stages {
        return say!(match_round, number = number);
    }
    let named = state.stage(setup).map(stage_name).filter(|name| !name.is_empty());
    let numbered = || content::stage_number(setup, state).map(stage_label);
    named.or_else(numbered).unwrap_or_else(|| say!(match_stage, number = number))
}

/// "2-3" for the eighth stage.
pub fn stage_label(number: u32) -> String {
    let (index, per_world) = (number.saturating_sub(1) as usize, content::STAGES_PER_WORLD);
    match index.checked_sub(content::stages().len()) {
        Some(depth) => say!(match_deep_stage, depth = depth + 1),
        None => say!(match_stage_in_world, world = index / per_world + 1, stage = index % per_world + 1),
    }
}

/// "1:05", rounded up as a countdown is.
pub fn time(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Whether `seat` plays in an arena that none of the `local` players is in. Its small doings would only distract them.
pub fn is_elsewhere(setup: &Setup, local: &[Seat], seat: Seat) -> bool {
    setup.mode.traits().has_own_arenas && !local.is_empty() && !local.contains(&seat)
}
