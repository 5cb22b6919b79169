//! A scenario: a TOML file with a match's setup and scripted inputs. It serves as rule test, bug report and puzzle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::Script;
use crate::arena::{Cell, Terrain};
use crate::replay::MAX_TICKS;
use crate::sim::{self, Event, Input, Inputs, Item, Level, MatchOptions, Mode, Part, Preset, Rules, Seat, SeatSetup};
use crate::sim::{Breed, PlacedBomb, PlacedEnemy, PlacedItem, Seats, Seed, Setup, State};
use crate::storage::{self, FileError};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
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
    rules: BTreeMap<Spanned<String>, i64>,
    #[serde(default)]
    player: Vec<Spanned<Player>>,
    #[serde(default)]
    bomb: Vec<Spanned<PlacedBomb>>,
    #[serde(default)]
    item: Vec<Spanned<PlacedItem>>,
    #[serde(default)]
    enemy: Vec<Spanned<PlacedEnemy>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Player {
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
    powers: Vec<Item>,
}

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub setup: Arc<Setup>,
    /// How long it runs, unless the match ends first.
    pub ticks: u32,
    scripts: Vec<Option<Script>>,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, &storage::read_text(path)?)
    }

    /// Reads `text`. Errors name `path`, and a `map_file` is looked for beside it.
    pub fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        let written: Written = toml::from_str(text).map_err(|error| FileError::in_toml(path, text, &error))?;
        let source = Source { path, text };
        let ticks = *written.ticks.get_ref();
        if ticks > MAX_TICKS {
            return Err(
                source.fault(&written.ticks, format!("a scenario is at most {MAX_TICKS} ticks, which is 24 hours"))
            );
        }
        let setup = source.setup(&written)?;
        let scripts = written.player.iter().map(|player| source.script(player.get_ref()));
        Ok(Self { setup: setup.into(), ticks, scripts: scripts.collect::<Result<_, _>>()? })
    }

    /// The seats with neither a bot nor a script, which a program can play.
    pub fn open_seats(&self) -> Seats {
        let is_open = |seat: &Seat| self.setup.seats[seat.index()].bot.is_none() && self.script(*seat).is_none();
        self.setup.all_seats().iter().filter(is_open).collect()
    }

    /// The match at tick 0.
    pub fn start(&self) -> Run<'_> {
        Run { scenario: self, state: State::new(&self.setup), events: Vec::new() }
    }

    fn script(&self, seat: Seat) -> Option<&Script> {
        self.scripts.get(seat.index())?.as_ref()
    }
}

/// A scenario being played.
pub struct Run<'a> {
    scenario: &'a Scenario,
    pub state: State,
    /// Those of the last tick.
    pub events: Vec<Event>,
}

impl Run<'_> {
    pub fn is_finished(&self) -> bool {
        self.state.tick >= self.scenario.ticks || self.state.is_over()
    }

    /// Steps once, with `inputs` for the [open seats](Scenario::open_seats). Returns all the resolved inputs.
    pub fn step(&mut self, mut inputs: Inputs) -> Inputs {
        let setup = &*self.scenario.setup;
        for seat in setup.all_seats().iter() {
            if setup.seats[seat.index()].bot.is_some() {
                inputs[seat] = Input::AUTOPILOT;
            } else if let Some(script) = self.scenario.script(seat) {
                inputs[seat] = script.after(self.state.tick);
            }
        }
        let resolved = sim::resolve(&self.state, setup, inputs);
        self.events.clear();
        sim::apply(&mut self.state, setup, resolved, &mut |event| self.events.push(event));
        resolved
    }
}

/// The file, for pointing into.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
}

impl Source<'_> {
    fn setup(&self, written: &Written) -> Result<Setup, FileError> {
        let mode = written.mode;
        let mut rules = written.preset.map_or(Rules::of(mode), |preset| preset.rules(mode));
        for (name, &value) in &written.rules {
            rules.set(name.get_ref(), value).map_err(|error| self.fault(name, error))?;
        }
        let mut seats: Vec<_> = written.player.iter().map(|player| player.get_ref().seat()).collect();
        seats.resize(seats.len().max(*mode.seats().start()), SeatSetup::default());

        let (map, first_stage) = (self.map(written)?, self.first_stage(written)?);
        let options = MatchOptions { mode, seed: written.seed.clone(), map, first_stage, seats, ..Default::default() };
        let mut stages = options.stages();
        let stage = &mut stages[0];
        if map.is_some() {
            stage.enemies.clear();
        }
        prepend(&mut stage.bombs, &written.bomb);
        prepend(&mut stage.items, &written.item);
        prepend(&mut stage.enemies, &written.enemy);

        let setup =
            Setup { version: sim::Version::NEWEST, mode, seed: options.seed, rules, seats: options.seats, stages };
        let Err(error) = setup.validate() else { return Ok(setup) };
        let span = match error.part {
            Part::Whole => None,
            Part::Map => written.map.as_ref().map(Spanned::span).or(written.map_file.as_ref().map(Spanned::span)),
            Part::Seat(index) => written.player.get(index).map(Spanned::span),
            Part::Bomb(index) => written.bomb.get(index).map(Spanned::span),
            Part::Item(index) => written.item.get(index).map(Spanned::span),
            Part::Enemy(index) => written.enemy.get(index).map(Spanned::span),
        };
        Err(FileError::at(self.path, self.text, span.map_or(0, |span| span.start), error))
    }

    fn first_stage(&self, written: &Written) -> Result<u8, FileError> {
        let count = sim::content::stages().len();
        match &written.stage {
            None => Ok(0),
            Some(stage) if (1..=count).contains(&usize::from(*stage.get_ref())) => Ok(stage.get_ref() - 1),
            Some(stage) => Err(self.fault(stage, format!("`stage` is from 1 to {count}"))),
        }
    }

    fn map(&self, written: &Written) -> Result<Option<Terrain>, FileError> {
        match (&written.map, &written.map_file) {
            (None, None) => Ok(None),
            (Some(_), Some(file)) => Err(self.fault(file, "give `map` or `map_file`, not both")),
            (None, Some(file)) => {
                let read = storage::read_map(&self.path.with_file_name(file.get_ref()));
                read.map(Some).map_err(|error| if error.place.is_some() { error } else { self.fault(file, error) })
            }
            (Some(map), None) => map.get_ref().parse().map(Some).map_err(|error: crate::arena::MapError| {
                let line = map.get_ref().split_inclusive('\n').take(error.line - 1).map(|it| it.chars().count());
                self.fault_within(map, line.sum::<usize>() + error.column - 1, error.fault)
            }),
        }
    }

    fn script(&self, player: &Player) -> Result<Option<Script>, FileError> {
        let Some(inputs) = &player.inputs else { return Ok(None) };
        if player.bot.is_some() {
            return Err(self.fault(inputs, "a player has `bot` or `inputs`, not both"));
        }
        let text = inputs.get_ref();
        text.parse().map(Some).map_err(|(byte, cause)| self.fault_within(inputs, text[..byte].chars().count(), cause))
    }

    fn fault<T>(&self, value: &Spanned<T>, cause: impl ToString) -> FileError {
        FileError::at(self.path, self.text, value.span().start, cause)
    }

    /// A fault at the character `index` of a string. If escapes keep it from being found, the string's start is named.
    fn fault_within(&self, string: &Spanned<String>, index: usize, cause: impl ToString) -> FileError {
        let value = string.get_ref();
        let rest = &value[value.char_indices().nth(index).map_or(value.len(), |(byte, _)| byte)..];
        let offset = self.text[string.span()].rfind(rest).filter(|_| !rest.is_empty()).unwrap_or(0);
        FileError::at(self.path, self.text, string.span().start + offset, cause)
    }
}

/// What the file lists goes before what a designed stage has, so that a place in the list is a place in the file.
fn prepend<T: Copy>(list: &mut Vec<T>, written: &[Spanned<T>]) {
    list.splice(..0, written.iter().map(|it| *it.get_ref()));
}

impl Player {
    fn seat(&self) -> SeatSetup {
        let &Self { bunny, bot, team, at, bombs, range, speed, lives, clock, .. } = self;
        let (name, powers) = (self.name.clone(), self.powers.clone());
        SeatSetup { name, bunny, bot, team, at, bombs, range, speed, lives, clock, powers }
    }
}
