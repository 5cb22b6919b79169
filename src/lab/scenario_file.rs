//! Reading a scenario from TOML, with errors that point at the line and the column.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{Scenario, Script};
use crate::arena::{Cell, MapError, Terrain};
use crate::replay::MAX_TICKS;
use crate::sim::{
    self, Breed, Help, Item, Level, MatchOptions, Mode, Part, PlacedBomb, PlacedEnemy, PlacedItem, Preset,
};
use crate::sim::{RuleError, Rules, SeatSetup, Seed, Setup};
use crate::storage::{self, FileCause, FileError, rule_settings};

/// What can be wrong with a scenario, beside its map, its scripts and the setup that it comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScenarioFault {
    TooLong,
    UnknownStage,
    MapAndMapFile,
    BotAndInputs,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenScenario {
    ticks: Spanned<u32>,
    #[serde(default)]
    mode: Mode,
    #[serde(default)]
    seed: Seed,
    preset: Option<Preset>,
    stage: Option<Spanned<u8>>,
    map: Option<Spanned<String>>,
    map_file: Option<Spanned<PathBuf>>,
    #[serde(default)]
    rules: BTreeMap<Spanned<String>, Spanned<toml::Value>>,
    #[serde(default)]
    player: Vec<Spanned<WrittenPlayer>>,
    #[serde(default)]
    bomb: Vec<Spanned<PlacedBomb>>,
    #[serde(default)]
    item: Vec<Spanned<PlacedItem>>,
    #[serde(default)]
    enemy: Vec<Spanned<PlacedEnemy>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenPlayer {
    name: String,
    bunny: Option<Breed>,
    bot: Option<Level>,
    inputs: Option<Spanned<String>>,
    team: Option<u8>,
    at: Option<Cell>,
    bombs: Option<u8>,
    range: Option<u8>,
    speed: Option<u16>,
    lives: Option<u8>,
    clock: Option<u32>,
    own_bombs_harm: Option<bool>,
    help: Help,
    powers: Vec<Item>,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, &storage::read_text(path)?)
    }

    /// Reads `text`. Errors name `path`, and a `map_file` is looked for beside it.
    pub fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        let written: WrittenScenario = toml::from_str(text).map_err(|error| FileError::in_toml(path, text, &error))?;
        let source = SourceFile { path, text };
        let ticks = *written.ticks.get_ref();
        if ticks > MAX_TICKS {
            return Err(source.fault(&written.ticks, ScenarioFault::TooLong));
        }
        let setup = source.setup(&written)?;
        let scripts = written.player.iter().map(|player| source.script(player.get_ref()));
        Ok(Self { setup: setup.into(), ticks, scripts: scripts.collect::<Result<_, _>>()? })
    }
}

/// The file, for pointing into.
struct SourceFile<'a> {
    path: &'a Path,
    text: &'a str,
}

impl SourceFile<'_> {
    fn setup(&self, written: &WrittenScenario) -> Result<Setup, FileError> {
        let mode = written.mode;
        let mut rules = written.preset.map_or(Rules::of(mode), |preset| preset.rules(mode));
        for (name, value) in &written.rules {
            set_rule(&mut rules, name.get_ref(), value.get_ref()).map_err(|error| match error {
                RuleError::NotANumber(_) | RuleError::WrongWord { .. } => self.fault(value, error),
                _ => self.fault(name, error),
            })?;
        }
        let mut seats: Vec<_> = written.player.iter().map(|player| player.get_ref().seat()).collect();
        seats.resize(seats.len().max(*mode.traits().seats.start()), SeatSetup::default());

        let (map, first_stage) = (self.map(written)?, self.first_stage(written)?);
        let options = MatchOptions { mode, seed: written.seed.clone(), map, first_stage, seats, ..Default::default() };
        let mut setup = options.with_rules(rules);
        let stage = &mut setup.stages[0];
        prepend(&mut stage.bombs, &written.bomb);
        prepend(&mut stage.items, &written.item);
        prepend(&mut stage.enemies, &written.enemy);

        let Err(error) = setup.validate() else { return Ok(setup) };
        let span = match error.part {
            Part::Whole => None,
            Part::Map => written.map.as_ref().map(Spanned::span).or(written.map_file.as_ref().map(Spanned::span)),
            Part::Seat(index) => written.player.get(index).map(Spanned::span),
            Part::Bomb(index) => written.bomb.get(index).map(Spanned::span),
            Part::Item(index) => written.item.get(index).map(Spanned::span),
            Part::Enemy(index) => written.enemy.get(index).map(Spanned::span),
        };
        Err(self.fault_at(span.map_or(0, |span| span.start), error))
    }

    fn first_stage(&self, written: &WrittenScenario) -> Result<u8, FileError> {
        let count = sim::content::stages().len();
        match &written.stage {
            None => Ok(0),
            Some(stage) if (1..=count).contains(&usize::from(*stage.get_ref())) => Ok(stage.get_ref() - 1),
            Some(stage) => Err(self.fault(stage, ScenarioFault::UnknownStage)),
        }
    }

    fn map(&self, written: &WrittenScenario) -> Result<Option<Terrain>, FileError> {
        match (&written.map, &written.map_file) {
            (None, None) => Ok(None),
            (Some(_), Some(file)) => Err(self.fault(file, ScenarioFault::MapAndMapFile)),
            (None, Some(file)) => {
                let read = storage::read_map(&self.path.with_file_name(file.get_ref()));
                read.map(Some).map_err(|error| if error.place.is_some() { error } else { self.fault(file, error) })
            }
            (Some(map), None) => map.get_ref().parse().map(Some).map_err(|error: MapError| {
                let line = map.get_ref().split_inclusive('\n').take(error.line - 1).map(|it| it.chars().count());
                self.fault_within(map, line.sum::<usize>() + error.column - 1, error.fault)
            }),
        }
    }

    fn script(&self, player: &WrittenPlayer) -> Result<Option<Script>, FileError> {
        let Some(inputs) = &player.inputs else { return Ok(None) };
        if player.bot.is_some() {
            return Err(self.fault(inputs, ScenarioFault::BotAndInputs));
        }
        let text = inputs.get_ref();
        text.parse().map(Some).map_err(|(byte, cause)| self.fault_within(inputs, text[..byte].chars().count(), cause))
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: impl Into<FileCause>) -> FileError {
        self.fault_at(value.span().start, cause)
    }

    fn fault_at(&self, byte: usize, cause: impl Into<FileCause>) -> FileError {
        FileError::new(self.path, cause).at_offset(self.text, byte)
    }

    /// A fault at the character `index` of a string. If escapes keep it from being found, the string's start is named.
    fn fault_within(&self, string: &Spanned<String>, index: usize, cause: impl Into<FileCause>) -> FileError {
        let value = string.get_ref();
        let rest = &value[value.char_indices().nth(index).map_or(value.len(), |(byte, _)| byte)..];
        let offset = self.text[string.span()].rfind(rest).filter(|_| !rest.is_empty()).unwrap_or(0);
        self.fault_at(string.span().start + offset, cause)
    }
}

/// Sets the rule `name`, or each entry of a table such as `[rules.items]`.
fn set_rule(rules: &mut Rules, name: &str, value: &toml::Value) -> Result<(), RuleError> {
    rule_settings(name, value).into_iter().try_for_each(|(name, setting)| rules.set(&name, setting))
}

/// What the file lists goes before what a designed stage has, so that a place in the list is a place in the file.
fn prepend<T: Copy>(list: &mut Vec<T>, written: &[Spanned<T>]) {
    list.splice(..0, written.iter().map(|it| *it.get_ref()));
}

impl WrittenPlayer {
    fn seat(&self) -> SeatSetup {
        let &Self { bunny, bot, help, team, at, bombs, range, speed, lives, clock, own_bombs_harm, .. } = self;
        let (name, powers) = (self.name.clone(), self.powers.clone());
        SeatSetup { name, bunny, bot, help, team, at, bombs, range, speed, lives, clock, own_bombs_harm, powers }
    }
}
