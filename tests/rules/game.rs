//! Plays a scenario, and keeps every tick of it to look at.

use std::ops::Index;
use std::path::Path;

use warren::arena::Cell;
use warren::lab::Scenario;
use warren::sim::{Bunny, Enemy, Event, Inputs, State, Status};

/// The states of a match by tick, and its events.
pub struct Game {
    pub scenario: Scenario,
    pub states: Vec<State>,
    pub events: Vec<(u32, Event)>,
}

/// Plays the scenario that has `map` and `keys`. Unless they say otherwise it runs for 400 ticks, with no countdown
/// and no hidden items.
pub fn play(map: &str, keys: &str) -> Game {
    let usual = [("ticks", 400), ("rules.countdown", 0), ("rules.item_percent", 0)];
    let is_given = |key: &str| keys.lines().any(|line| line.trim().starts_with(key));
    let usual = usual.iter().filter(|(key, _)| !is_given(key)).map(|(key, value)| format!("{key} = {value}\n"));
    Game::of(&format!("map = '''\n{}'''\n{}{keys}", unindent(map), usual.collect::<String>()))
}

/// Like [`play`], in Maze.
pub fn maze(map: &str, keys: &str) -> Game {
    play(map, &format!("mode = 'maze'\n{keys}"))
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(Path::new("case.toml"), text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

impl Game {
    pub fn of(text: &str) -> Self {
        let scenario = scenario(text);
        let mut run = scenario.start();
        let (mut states, mut events) = (vec![run.state], Vec::new());
        while !run.is_finished() {
            run.step(Inputs::default());
            states.push(run.state);
            events.extend(run.events.iter().map(|&event| (run.state.tick, event)));
        }
        Self { scenario, states, events }
    }

    pub fn last(&self) -> &State {
        self.states.last().unwrap()
    }

    pub fn bunny(&self, tick: u32, seat: usize) -> &Bunny {
        &self[tick].bunnies[seat]
    }

    pub fn status(&self, tick: u32, seat: usize) -> Status {
        self.bunny(tick, seat).status.get()
    }

    /// The first enemy.
    pub fn enemy(&self, tick: u32) -> &Enemy {
        &self[tick].enemies[0]
    }

    pub fn position(&self, tick: u32, seat: usize) -> [i16; 2] {
        [self.bunny(tick, seat).position.x, self.bunny(tick, seat).position.y]
    }

    /// The first tick on which `holds`.
    pub fn first(&self, holds: impl Fn(&State) -> bool) -> Option<u32> {
        self.states.iter().find(|state| holds(state)).map(|state| state.tick)
    }

    /// The tick of each event of `kind`, as a trace spells it.
    pub fn ticks_of(&self, kind: &str) -> Vec<u32> {
        let found = self.events.iter().filter(|(_, event)| serde_json::to_value(event).unwrap()["kind"] == kind);
        found.map(|&(tick, _)| tick).collect()
    }

    /// When the first round was decided, and who won it.
    pub fn outcome(&self) -> Option<(u32, Vec<usize>)> {
        let winners = |state: &State| Some(state.outcome()?.iter().map(|seat| seat.index()).collect());
        self.states.iter().find_map(|state| Some((state.tick, winners(state)?)))
    }

    /// Compares `tick` with a picture: the map, with `x` flame, a digit for a bunny that plays or has a role,
    /// `o` bomb, `e` enemy, `+` item and `w` web. A spawn is drawn as floor.
    #[track_caller]
    pub fn shows(&self, tick: u32, picture: &str) {
        let state = &self[tick];
        let mut rows: Vec<Vec<u8>> = state.arena.terrain.text_rows().map(|row| row.replace('S', ".").into()).collect();
        let mut draw = |cell: Cell, letter| rows[usize::from(cell.row)][usize::from(cell.column)] = letter;
        state.webs.iter().for_each(|cell| draw(cell, b'w'));
        state.items.cells().iter().for_each(|cell| draw(cell, b'+'));
        state.enemies.visible().for_each(|enemy| draw(enemy.cell(), b'e'));
        state.arena.bombs.cells().iter().for_each(|cell| draw(cell, b'o'));
        let seen = state.seats.iter().filter(|&seat| state[seat].is_playing() || state[seat].has_role());
        seen.for_each(|seat| draw(state[seat].cell(), b'0' + seat.index() as u8));
        state.arena.flames.cells().iter().for_each(|cell| draw(cell, b'x'));
        let (drawn, picture) = (String::from_utf8(rows.join(&b'\n')).unwrap(), unindent(picture));
        assert!(drawn == picture, "tick {tick} shows\n{drawn}\ninstead of\n{picture}");
    }
}

impl Index<u32> for Game {
    type Output = State;

    fn index(&self, tick: u32) -> &State {
        &self.states[tick as usize]
    }
}

fn unindent(picture: &str) -> String {
    picture.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
