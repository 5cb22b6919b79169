//! The messages about the lobby, and the checks that one from another machine has to pass.

use serde::{Deserialize, Serialize};

use super::state::MAX_ABSENT;
use super::{LobbyState, MatchStart, PlayerProfile};
use crate::cup::Cup;
use crate::sim::{MAX_SEATS, clean_name};
use crate::transport::Machine;
use crate::transport::signalling::MAX_MEMBERS;

const MAX_RULE_CHANGES: usize = 256;

/// All of these go over the reliable channel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LobbyMessage {
    Presence(Presence),
    State(#[serde(with = "as_json")] Box<LobbyState>),
    Start(#[serde(with = "as_json")] Box<MatchStart>),
}

/// What a machine says of itself, on connecting and whenever it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// Its couch players. A spectator has none.
    #[serde(with = "as_json")]
    pub players: Vec<PlayerProfile>,
    /// The number of the newest match that it knows of, or 0.
    pub match_number: u32,
    /// Whether it is ready for the match after that one.
    pub is_ready: bool,
    /// The other machines that it hears from.
    pub hears: Vec<Machine>,
}

impl LobbyMessage {
    /// Whether every list is of a sensible length, every name is safe to show, and a match can be played.
    pub fn is_valid(&self) -> bool {
        match self {
            Self::Presence(Presence { players, hears, .. }) => {
                are_valid_names(players.iter().map(|it| &it.name), MAX_SEATS) && hears.len() <= MAX_MEMBERS
            }
            Self::State(state) => {
                let LobbyState { options, people, absent, turned_away, .. } = &**state;
                are_valid_names(people.iter().map(|it| &it.name), MAX_SEATS)
                    && are_valid_names(absent.iter().map(|it| &it.name), MAX_ABSENT)
                    && are_valid_names(options.seats.iter().map(|it| &it.name), MAX_SEATS)
                    && turned_away.len() <= MAX_MEMBERS
                    && options.rules.len() <= MAX_RULE_CHANGES
            }
            Self::Start(start) => {
                let names = start.setup.seats.iter().map(|it| &it.name);
                start.setup.validate().is_ok()
                    && (1..=names.len()).contains(&start.people.len())
                    && are_valid_names(names, MAX_SEATS)
                    && start.cup.as_ref().is_none_or(Cup::is_valid)
            }
        }
    }
}

fn are_valid_names<'a>(mut names: impl ExactSizeIterator<Item = &'a String>, most: usize) -> bool {
    names.len() <= most && names.all(|name| *name == clean_name(name))
}

/// The simulation's types need a self-describing format, and postcard is not one. So they travel as JSON text inside
/// the packet, just as a replay stores them.
mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(<&str>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
