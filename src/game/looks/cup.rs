//! What a cup's matches and arenas are called, and how far it has come.

use super::{mode, preset};
use crate::cup::{ArenaSource, CupArena, CupMatch, CupProgress, CupTable};
use crate::sim::{Breed, Goal, content};
use crate::words::{distinct_names, map_name, say, stage_name};

/// "Battle • Garden • Quick".
pub fn cup_match(CupMatch { arena: drawn, style }: CupMatch) -> String {
    say!(cup_match, mode = mode(drawn.mode()), arena = arena(drawn), style = preset(style))
}

pub fn arena(arena: CupArena) -> String {
    match arena.source() {
        ArenaSource::Generated => say!(cup_arena_generated),
        ArenaSource::Map(name) => map_name(name),
        ArenaSource::Stage(index) => stage_name(&content::stages()[usize::from(index)]),
    }
}

/// "Cup match 2 of 5".
pub fn cup_progress(progress: CupProgress) -> String {
    match progress {
        CupProgress::Match { number, of } => say!(cup_progress_match, number = number, of = of),
        CupProgress::Decider => say!(cup_progress_decider),
        CupProgress::Over => say!(cup_progress_over),
    }
}

/// What earns a high place under `goal`.
pub fn how_to_place(goal: Goal) -> String {
    match goal {
        Goal::Last => say!(cup_place_by_lasting),
        Goal::Clear => say!(cup_place_by_enemies),
    }
}

/// A name for each row of `table`. Those who are present have the names that they will have in the next match, so where
/// two look alike it is the one who has left that gets a number.
pub fn table_names(table: &CupTable) -> Vec<String> {
    let mut order: Vec<_> = table.rows.iter().enumerate().collect();
    order.sort_by_key(|(_, row)| row.next_seat.map_or(usize::MAX, |seat| seat.index()));
    let mut players: Vec<(&str, Breed)> =
        order.iter().map(|(_, row)| (&*row.seat.name, row.seat.bunny.unwrap_or(Breed::ALL[0]))).collect();
    let present = order.iter().filter(|(_, row)| row.is_present()).count();
    let in_match = distinct_names(players[..present].iter().copied());
    players.iter_mut().zip(&in_match).for_each(|(player, name)| player.0 = name);
    let mut names: Vec<_> = order.iter().map(|&(index, _)| index).zip(distinct_names(players)).collect();
    names.sort();
    names.into_iter().map(|(_, name)| name).collect()
}
