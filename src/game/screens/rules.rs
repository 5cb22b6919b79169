//! The presets, and the rules that people most often change.

use bevy::prelude::*;

use super::{Draft, Screen};
use crate::game::menu::Ui;
use crate::game::words;
use crate::sim::{MatchOptions, Mode, Preset, RuleValue, Rules};

pub fn plugin(app: &mut App) {
    Screen::Rules.run(app, show);
}

struct Dial {
    label: &'static str,
    rule: &'static str,
    read: fn(&Rules) -> u32,
    values: &'static [u32],
    show: fn(u32) -> String,
    modes: &'static [Mode],
}

macro_rules! dial {
    ($label:literal, $rule:ident, $values:expr, $show:expr, $($mode:ident)+) => {
        Dial { label: $label, rule: stringify!($rule), read: |it| it.$rule.into(), values: &$values, show: $show, modes: &[$(Mode::$mode),+] }
    };
}

const DIALS: [Dial; 11] = [
    dial!("Rounds to win", wins, [1, 2, 3, 4, 5, 7, 10, 0], |wins| if wins == 0 { "Endless".into() } else { number(wins) }, Battle Chase),
    dial!("Round time", round_ticks, [1800, 3600, 5400, 7200, 10_800, 18_000], words::time, Battle),
    dial!("Clock", clock, [1200, 1800, 2700, 3600, 5400, 7200], words::time, Chase),
    dial!("Lives", lives, [1, 2, 3, 5, 9], number, Battle Maze Chase),
    dial!("Bombs", bombs, [1, 2, 3, 4, 6, 8], number, Battle Maze),
    dial!("Fire", range, [1, 2, 3, 4, 6, 8], number, Battle Maze),
    dial!("Speed", speed, [12, 16, 20, 24, 28, 32], |speed| format!("{}%", speed * 100 / 16), Battle Maze Chase),
    dial!("Stones with items", item_percent, [0, 20, 40, 60, 85, 100], |percent| format!("{percent}%"), Battle Maze),
    dial!("Clones", clones, [0, 1, 2, 3, 4, 6, 8], number, Chase),
    dial!("New clone every", clone_every, [300, 600, 900, 1200, 0], period, Chase),
    dial!("Item every", item_every, [120, 240, 360, 600, 0], period, Chase),
];

fn number(value: u32) -> String {
    value.to_string()
}

fn period(ticks: u32) -> String {
    if ticks == 0 { "Never".into() } else { words::time(ticks) }
}

pub fn name(options: &MatchOptions) -> String {
    if options.rules.is_empty() { words::capitalised(options.preset) } else { "Your own".into() }
}

fn show(mut ui: Ui, mut draft: ResMut<Draft>) {
    let options = &mut draft.options;
    let (mode, area) = (options.mode, ui.page("Rules", 520.0));
    let dials = DIALS.iter().filter(|dial| dial.modes.contains(&mode));
    let mut rows = ui.rows(area, dials.clone().count() + 2);
    let label = name(options);
    if ui.pick(rows.take(), "Style", &mut options.preset, &Preset::ALL, |_| label.clone()) {
        options.rules.clear();
    }
    ui.explain("Classic is the usual game, Quick has short rounds, and Chaos has more of everything.");

    let usual = options.preset.rules(mode);
    for dial in dials {
        let changed = options.rules.iter().rfind(|rule| rule.name == dial.rule);
        let mut value = changed.map_or((dial.read)(&usual), |rule| rule.value as u32);
        let mut values = dial.values.to_vec();
        for other in [value, (dial.read)(&usual)] {
            if !values.contains(&other) {
                values.insert(values.iter().position(|&it| it > other).unwrap_or(values.len()), other);
            }
        }
        if ui.pick(rows.take(), dial.label, &mut value, &values, |&value| (dial.show)(value)) {
            options.rules.retain(|rule| rule.name != dial.rule);
            options.rules.extend((value != (dial.read)(&usual)).then(|| RuleValue::new(dial.rule, value.into())));
        }
    }
    if ui.button(rows.take(), "Done") || ui.is_leaving() {
        ui.go(Screen::Setup);
    }
}
