//! What was last chosen in the menus for a match of each mode, and for a cup.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::arena::UnknownName;
use crate::cup::CupOptions;
use crate::game::looks;
use crate::sim::{Level, Mode, Preset, RuleValue, Rules, SeatSetup, Setting, content};
use crate::storage::{Document, Folder, rule_settings};
use crate::words::say;

/// How the name of a file in the maps folder is told from that of a built-in map.
const MAP_FILE_PREFIX: &str = "maps/";
const CUP_NAME: &str = "cup";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// What the menu is on.
    #[serde(rename = "mode")]
    pub game: GameChoice,
    pub cup: CupOptions,
    /// Every game has an entry, so that a [`Saver`](super::Saver) can tell a change from a default.
    #[serde(deserialize_with = "read_modes")]
    modes: BTreeMap<GameChoice, ModeChoices>,
}

/// One match of a mode, or a cup. In the file it is the mode's name, or `cup`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum GameChoice {
    Match(Mode),
    Cup,
}

/// A cup draws its own maps, stages and styles, so it uses only the rest of these.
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
    #[serde(deserialize_with = "read_rules")]
    rules: BTreeMap<String, Setting>,
    /// The team of each person who has one, by their key.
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
        let modes = GameChoice::all().into_iter().map(|game| (game, ModeChoices::default())).collect();
        Self { game: GameChoice::Match(Mode::default()), cup: CupOptions::default(), modes }
    }
}

/// Adds the modes that the file lacks, and refuses a built-in map that its mode does not have.
fn read_modes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<GameChoice, ModeChoices>, D::Error> {
    let modes = BTreeMap::<GameChoice, ModeChoices>::deserialize(deserializer)?;
    for (&game, chosen) in &modes {
        if let GameChoice::Match(mode) = game
            && let MapChoice::BuiltIn(name) = &chosen.map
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

impl Choices {
    pub fn current(&self) -> &ModeChoices {
        &self.modes[&self.game]
    }

    pub fn current_mut(&mut self) -> &mut ModeChoices {
        self.modes.entry(self.game).or_default()
    }
}

impl GameChoice {
    pub fn all() -> Vec<Self> {
        Mode::ALL.into_iter().map(Self::Match).chain([Self::Cup]).collect()
    }

    /// The mode that says who can play. A cup is seated as a battle is: with teams, and with at least two bunnies.
    pub fn seating_mode(self) -> Mode {
        match self {
            Self::Match(mode) => mode,
            Self::Cup => Mode::Battle,
        }
    }
}

impl TryFrom<String> for GameChoice {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        if name.eq_ignore_ascii_case(CUP_NAME) { Ok(Self::Cup) } else { name.parse().map(Self::Match) }
    }
}

impl From<GameChoice> for &str {
    fn from(game: GameChoice) -> Self {
        match game {
            GameChoice::Match(mode) => mode.name(),
            GameChoice::Cup => CUP_NAME,
        }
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
