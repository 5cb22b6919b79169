//! How the things of the simulation are shown and named. Each has one exhaustive `match` here, so the compiler asks for
//! whatever is new.

mod choices;
mod cup;
mod fallen;
mod rounds;
mod things;

pub use choices::{fresh_seed, help, level, mode, mode_blurb, preset};
pub use cup::{arena, cup_match, cup_progress, how_to_place, table_names};
pub use fallen::{advice, reminder, way_back};
pub use rounds::{is_elsewhere, outcome, round, round_outcome, stage_label, time};
pub use things::{curse, enemy_look, feature_look, item_look};
