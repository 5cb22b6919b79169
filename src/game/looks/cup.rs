//! What a cup's matches and arenas are called, and how far it has come.

use super::{mode, preset};
use crate::cup::{ArenaSource, CupArena, CupMatch, CupProgress};
use crate::sim::{Goal, content};
use crate::words::{map_name, say, stage_name};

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
