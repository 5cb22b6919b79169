//! Everything that Warren says to a person. The sentences are in one catalogue, `assets/words/`.
//!
//! The folders below this one hold no sentence. They return typed values, and each of those gets its
//! [`Display`](std::fmt::Display) here, from the catalogue. `game`, `cli` and `web` word their own with `say!`.

pub(crate) mod catalogue;
mod content;
mod cup;
mod files;
mod names;
#[cfg(feature = "net")]
mod online;
mod rules;

pub(crate) use catalogue::say;
pub use content::{map_name, stage_hint, stage_name};
pub use names::{breed_name, distinct_names, list, seat_names};

/// Implements `Display` from a function that words the value.
macro_rules! worded {
    ($type:ty, |$value:pat_param| $words:expr) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $value = self;
                f.write_str(&$words)
            }
        }
    };
}
use worded;
