//! What was last chosen in the menus for a match of each mode.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::{Deserialize, Deserializer, Serialize};

use crate::sim::{Level, Mode, Preset, RuleValue, SeatSetup};
use crate::storage::{Document, Folder};

/// How the name of a file in the maps folder is told from that of a built-in map.
const MAP_FILE_PREFIX: &str = "maps/";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The mode that the menu is on.
    pub mode: Mode,
    /// Every mode has an entry, so that a [`Saver`](super::Saver) can tell a change from a default.
    #[serde(deserialize_with = "with_every_mode")]
    modes: BTreeMap<Mode, ModeChoices>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModeChoices {
    pub map: MapChoice,
    /// The stage to start at, from 1.
    pub stage: NonZeroU8,
    pub style: Preset,
    /// The level of a bot that is added.
    pub skill: Level,
    /// The bots on the sofa. Until the player has chosen any, they make up the mode's usual number of seats.
    pub bots: Option<Vec<BotChoice>>,
    /// The bots in a room that is hosted here.
    pub room_bots: Vec<BotChoice>,
    /// Changes to the style's rules, by name.
    rules: toml::Table,
    /// The team of each person who has one, by the name of their device.
    pub teams: BTreeMap<String, u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BotChoice {
    pub skill: Level,
    pub team: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum MapChoice {
    #[default]
    FromSeed,
    BuiltIn(String),
    /// A file in the maps folder.
    File(String),
    /// The map that a command line or a room gave. It has no name to be stored by.
    Given,
}

impl Document for Choices {
    const FOLDER: Folder = Folder::Settings;
    const NAME: &str = "choices.toml";
    const VERSION: u32 = 1;
}

impl Default for Choices {
    fn default() -> Self {
        Self { mode: Mode::default(), modes: Mode::ALL.map(|mode| (mode, ModeChoices::default())).into() }
    }
}

fn with_every_mode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Mode, ModeChoices>, D::Error> {
    Ok(Choices::default().modes.into_iter().chain(BTreeMap::deserialize(deserializer)?).collect())
}

impl Choices {
    pub fn of(&self, mode: Mode) -> &ModeChoices {
        &self.modes[&mode]
    }

    pub fn current(&self) -> &ModeChoices {
        self.of(self.mode)
    }

    pub fn current_mut(&mut self) -> &mut ModeChoices {
        self.modes.entry(self.mode).or_default()
    }
}

impl Default for ModeChoices {
    fn default() -> Self {
        Self {
            map: MapChoice::FromSeed,
            stage: NonZeroU8::MIN,
            style: Preset::default(),
            skill: Level::Easy,
            bots: None,
            room_bots: Vec::new(),
            rules: toml::Table::new(),
            teams: BTreeMap::new(),
        }
    }
}

impl ModeChoices {
    /// The changes to the style's rules.
    pub fn rule_values(&self) -> Vec<RuleValue> {
        let read = |(name, value): (&String, &toml::Value)| match value {
            toml::Value::String(word) => format!("{name}={word}").parse().ok(),
            number => format!("{name}={number}").parse().ok(),
        };
        self.rules.iter().filter_map(read).collect()
    }

    pub fn set_rule(&mut self, rule: &RuleValue) {
        let value = rule.value.to_string();
        self.rules.insert(rule.name.clone(), value.parse().map_or(toml::Value::String(value), toml::Value::Integer));
    }

    /// Puts the rule called `name` back to the style's value.
    pub fn reset_rule(&mut self, name: &str) {
        self.rules.remove(name);
    }

    pub fn reset_rules(&mut self) {
        self.rules.clear();
    }
}

impl From<BotChoice> for SeatSetup {
    fn from(BotChoice { skill, team }: BotChoice) -> Self {
        Self { team, ..Self::bot(skill) }
    }
}

impl From<String> for MapChoice {
    fn from(name: String) -> Self {
        match name.strip_prefix(MAP_FILE_PREFIX) {
            Some(file) => Self::File(file.into()),
            None if name.is_empty() => Self::FromSeed,
            None => Self::BuiltIn(name),
        }
    }
}

impl From<MapChoice> for String {
    fn from(choice: MapChoice) -> Self {
        match choice {
            MapChoice::FromSeed | MapChoice::Given => String::new(),
            MapChoice::BuiltIn(name) => name,
            MapChoice::File(name) => format!("{MAP_FILE_PREFIX}{name}"),
        }
    }
}
