//! What the choices that make up a match are called: its mode, its preset, its bots, help and its seed.

use crate::sim::{Help, Level, Mode, Preset, Seed};
use crate::words::say;

pub fn mode(mode: Mode) -> String {
    mode_words(mode).0
}

/// A line that invites a player to `mode`.
pub fn mode_blurb(mode: Mode) -> String {
    mode_words(mode).1
}

fn mode_words(mode: Mode) -> (String, String) {
    match mode {
        Mode::Battle => (say!(mode_battle), say!(mode_battle_blurb)),
        Mode::Maze => (say!(mode_maze), say!(mode_maze_blurb)),
        Mode::Chase => (say!(mode_chase), say!(mode_chase_blurb)),
    }
}

pub fn level(level: Level) -> String {
    match level {
        Level::Idle => say!(level_idle),
        Level::Easy => say!(level_easy),
        Level::Normal => say!(level_normal),
        Level::Hard => say!(level_hard),
    }
}

pub fn help(help: Help) -> String {
    match help {
        Help::None => say!(help_step_none),
        Help::Little => say!(help_step_little),
        Help::Lots => say!(help_step_lots),
        Help::Most => say!(help_step_most),
    }
}

pub fn preset(preset: Preset) -> String {
    match preset {
        Preset::Classic => say!(preset_classic),
        Preset::Quick => say!(preset_quick),
        Preset::Chaos => say!(preset_chaos),
    }
}

/// A new seed that is easy to read out, such as "brave turnip 42".
pub fn fresh_seed() -> Seed {
    let mut dice = Seed::from(getrandom::u64().unwrap_or_default()).dice();
    let lists = [say!(seed_first_words), say!(seed_second_words)];
    let [first, second] = lists.each_ref().map(|words| dice.pick(words.split_whitespace()).unwrap_or_default());
    format!("{first} {second} {}", dice.below(100)).parse().unwrap_or_default()
}
