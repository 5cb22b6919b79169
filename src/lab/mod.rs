//! Matches that run with no player: scenarios, their traces, and tournaments of bots.

mod scenario;
mod scenario_file;
mod script;
mod snapshot;
mod tournament;

pub use scenario::{Run, Scenario};
pub use scenario_file::ScenarioFault;
pub use script::{Script, ScriptFault};
pub use snapshot::Snapshot;
pub use tournament::{Entrant, Standings, tournament, tournament_round};
