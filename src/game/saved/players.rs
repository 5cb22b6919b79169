//! Who was playing at this machine, and the name, bunny and help that each of them chose.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use crate::sim::{Breed, Help, clean_name};
use crate::storage::{Document, Folder};

/// Players are known by a key: the stored name of their keys or pad, or one that their phone brings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Players {
    /// The keys of those who were playing last, in the order of their seats.
    pub playing: Vec<String>,
    pub profiles: BTreeMap<String, Profile>,
}

/// What one player has chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// With none, they go by their bunny's.
    #[serde(deserialize_with = "read_name")]
    pub name: String,
    pub bunny: Option<Breed>,
    pub help: Help,
}

impl Document for Players {
    const FOLDER: Folder = Folder::Settings;
    const NAME: &str = "players.toml";
    const VERSION: u32 = 1;
}

fn read_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|name| clean_name(&name))
}
