//! The paths that these had in 0.1.0, whose manual names them.

pub use crate::online::Peer;
pub use crate::rollback::{Driver, TICK};
