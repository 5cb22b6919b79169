//! Matches that run with no player: scenarios, their traces, and tournaments of bots.

mod scenario;
mod script;
mod snapshot;
mod tournament;

pub use scenario::{Run, Scenario};
pub use script::Script;
pub use snapshot::Snapshot;
pub use tournament::{Entrant, Standings, tournament, tournament_round};
