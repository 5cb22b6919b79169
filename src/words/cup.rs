//! What is wrong with a cup's stored options.

use super::{say, worded};
use crate::cup::CupOptionError;

worded!(CupOptionError, |error| match error {
    CupOptionError::WrongLength => say!(cup_wrong_length),
    CupOptionError::UnknownArena(name) => say!(cup_unknown_arena, name = name),
});
