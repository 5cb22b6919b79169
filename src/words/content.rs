//! The names of the built-in stages and maps. They are looked up by id, so a test checks that none is missing.

use super::catalogue::find;
use super::say;
use crate::sim::Stage;

/// "2-3 Glow Lake", or the name that the stage's maker gave it, which may be empty.
pub fn stage_name(stage: &Stage) -> String {
    let built_in = find(&message_id(stage)).map(|name| say!(stage_with_id, id = &stage.id, name = name));
    built_in.unwrap_or_else(|| stage.name.clone())
}

/// The advice that is shown as a stage starts, which may be empty.
pub fn stage_hint(stage: &Stage) -> String {
    find(&(message_id(stage) + "_hint")).unwrap_or_else(|| stage.hint.clone())
}

/// What a menu calls the built-in map that `--map` calls `id`.
pub fn map_name(id: &str) -> String {
    find(&format!("built_in_map_{id}")).unwrap_or_else(|| id.to_owned())
}

fn message_id(stage: &Stage) -> String {
    format!("built_in_stage_{}", stage.id.replace('-', "_"))
}
