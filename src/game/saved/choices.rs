//! What was last chosen in the menus for a match of each mode.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::looks;
use crate::sim::{Level, Mode, Preset, RuleValue, Rules, SeatSetup, Setting, content};
use crate::storage::{Document, Folder, rule_settings};
use crate::words::say;

/// How the name of a file in the maps folder is told from that of a built-in map.
const MAP_FILE_PREFIX: &str = "maps/";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The mode that the menu is on.
    pub mode: Mode,
    /// Every mode has an entry, so that a [`Saver`](super::Saver) can tell a change from a default.
    #[serde(deserialize_with = "read_modes")]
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
    #[serde(serialize_with = "write_rules", deserialize_with = "read_rules")]
    rules: BTreeMap<String, Setting>,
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

/// Adds the modes that the file lacks, and refuses a built-in map that its mode does not have.
fn read_modes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Mode, ModeChoices>, D::Error> {
    let modes = BTreeMap::<Mode, ModeChoices>::deserialize(deserializer)?;
    for (&mode, chosen) in &modes {
        if let MapChoice::BuiltIn(name) = &chosen.map
            && content::maps(mode).iter().all(|map| map.0 != name)
        {
            return Err(D::Error::custom(say!(choices_unknown_map, mode = looks::mode(mode), name = name)));
        }
    }
    Ok(Choices::default().modes.into_iter().chain(modes).collect())
}

fn read_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Setting>, D::Error> {
    let table = toml::Table::deserialize(deserializer)?;
    let check = |(name, setting): (String, Setting)| {
        Rules::default().set(&name, setting.clone()).map_err(D::Error::custom)?;
        Ok((name, setting))
    };
    table.iter().flat_map(|(name, value)| rule_settings(name, value)).map(check).collect()
}

fn write_rules<S: Serializer>(rules: &BTreeMap<String, Setting>, serializer: S) -> Result<S::Ok, S::Error> {
    let value = |setting: &Setting| match setting {
        Setting::Number(number) => toml::Value::Integer(*number),
        Setting::Word(word) => toml::Value::String(word.clone()),
    };
    serializer.collect_map(rules.iter().map(|(name, setting)| (name, value(setting))))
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
            rules: BTreeMap::new(),
            teams: BTreeMap::new(),
        }
    }
}

impl ModeChoices {
    /// The changes to the style's rules.
    pub fn rule_values(&self) -> Vec<RuleValue> {
        self.rules.iter().map(|(name, value)| RuleValue { name: name.clone(), value: value.clone() }).collect()
    }

    pub fn set_rule(&mut self, rule: &RuleValue) {
        self.rules.insert(rule.name.clone(), rule.value.clone());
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
            None => Self::BuiltIn(name.to_lowercase()),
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
