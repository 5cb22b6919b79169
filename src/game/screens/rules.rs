//! The styles, and the rules that people most often change.

use bevy::prelude::*;

use super::Screen;
use super::draft::{Draft, Venue};
use crate::game::canvas::Cut;
use crate::game::looks;
use crate::game::menu::{Question, Ui};
use crate::sim::{Fallen, ModeTraits, Preset, RuleValue, Rules, Spawns};
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Rules.run(app, show);
}

/// A row that steps one rule through some of its values.
struct Dial {
    label: fn() -> String,
    rule: &'static str,
    read: fn(&Rules) -> u32,
    values: &'static [u32],
    show: fn(u32) -> String,
    applies_to: fn(&ModeTraits) -> bool,
}

macro_rules! dial {
    ($label:ident, $rule:ident, $values:expr, $show:expr, $applies_to:expr) => {
        Dial {
            label: || say!($label),
            rule: stringify!($rule),
            read: |rules| rules.$rule.into(),
            values: &$values,
            show: $show,
            applies_to: $applies_to,
        }
    };
}

const DIALS: [Dial; 11] = [
    dial!(rules_wins, wins, [1, 2, 3, 4, 5, 7, 10, 0], wins, |mode| !mode.has_stages),
    dial!(rules_round_time, round_ticks, [1800, 3600, 5400, 7200, 10_800, 18_000], looks::time, |mode| mode.has_walls),
    dial!(rules_clock, clock, [1200, 1800, 2700, 3600, 5400, 7200], looks::time, |mode| !mode.has_bombs),
    dial!(rules_lives, lives, [1, 2, 3, 5, 9], number, |_| true),
    dial!(rules_bombs, bombs, [1, 2, 3, 4, 6, 8], number, |mode| mode.has_bombs),
    dial!(rules_range, range, [1, 2, 3, 4, 6, 8], number, |mode| mode.has_bombs),
    dial!(rules_speed, speed, [12, 16, 20, 24, 28, 32], |speed| percent(speed * 100 / 16), |_| true),
    dial!(rules_items, item_percent, [0, 20, 40, 60, 85, 100], percent, |mode| mode.has_bombs),
    dial!(rules_clones, clones, [0, 1, 2, 3, 4, 6, 8], number, |mode| !mode.has_bombs),
    dial!(rules_clone_every, clone_every, [300, 600, 900, 1200, 0], period, |mode| !mode.has_bombs),
    dial!(rules_item_every, item_every, [120, 240, 360, 600, 0], period, |mode| !mode.has_bombs),
];

/// A row that turns a rule on or off.
struct Switch {
    /// Its label, and what it does.
    words: [String; 2],
    rule: &'static str,
    read: fn(&Rules) -> &'static str,
    /// The rule's word for on, and for off.
    values: [&'static str; 2],
}

fn switches(mode: &ModeTraits) -> Vec<Switch> {
    let way_back = looks::way_back(mode).map(|words| Switch {
        words,
        rule: "fallen",
        read: |rules| rules.fallen.name(),
        values: [mode.fallen.name(), Fallen::Watch.name()],
    });
    let has_rival_spawns = mode.spawns_needed(2) > 1;
    let fair_spawns = has_rival_spawns.then(|| Switch {
        words: [say!(rules_fair_spawns), say!(rules_fair_spawns_hint)],
        rule: "spawns",
        read: |rules| rules.spawns.name(),
        values: [Spawns::Fair.name(), Spawns::Fixed.name()],
    });
    way_back.into_iter().chain(fair_spawns).collect()
}

fn number(value: u32) -> String {
    value.to_string()
}

fn percent(number: u32) -> String {
    say!(percent, number = number)
}

fn wins(count: u32) -> String {
    if count == 0 { say!(rules_endless) } else { number(count) }
}

fn period(ticks: u32) -> String {
    if ticks == 0 { say!(rules_never) } else { looks::time(ticks) }
}

fn show(mut ui: Ui, mut draft: ResMut<Draft>) {
    let options = draft.options(Venue::Room);
    let usual = options.preset.rules(options.mode);
    let changed = options.changed_rules().unwrap_or(usual);
    let dials = DIALS.iter().filter(|dial| (dial.applies_to)(options.mode.traits()));
    let chosen = draft.choices.current_mut();

    let area = ui.page(&say!(setup_rules), 520.0);
    let switches = switches(options.mode.traits());
    let mut rows = ui.rows(area, switches.len() + dials.clone().count() + 2);
    ui.pick("style", rows.take(), &say!(rules_style), &mut chosen.style, &Preset::ALL, |&style| looks::preset(style));
    ui.explain(say!(rules_style_hint));
    for Switch { words: [label, hint], rule, read, values: [on, off] } in switches {
        let mut is_on = read(&changed) != off;
        ui.toggle(("rule", rule), rows.take(), &label, &mut is_on);
        ui.explain(hint);
        if is_on != (read(&changed) != off) {
            match if is_on { on } else { off } {
                value if value == read(&usual) => chosen.reset_rule(rule),
                value => chosen.set_rule(&RuleValue { name: rule.into(), value: value.into() }),
            }
        }
    }
    for dial in dials {
        let (mut value, usual) = ((dial.read)(&changed), (dial.read)(&usual));
        // A style or a command line may have set a value that is not on the dial.
        let mut values = dial.values.to_vec();
        for other in [value, usual] {
            if !values.contains(&other) {
                values.insert(values.iter().position(|&it| it > other).unwrap_or(values.len()), other);
            }
        }
        if ui.pick(("rule", dial.rule), rows.take(), &(dial.label)(), &mut value, &values, |&it| (dial.show)(it)) {
            match value == usual {
                true => chosen.reset_rule(dial.rule),
                false => chosen.set_rule(&RuleValue::new(dial.rule, value.into())),
            }
        }
    }

    let row = rows.take();
    let [done, undo] = if options.rules.is_empty() { [row; 2] } else { row.columns(8.0) };
    if ui.button("done", done, &say!(menu_done)) || ui.is_leaving() {
        ui.go(Screen::Setup);
    }
    let question = || Question {
        heading: say!(rules_undo_question),
        detail: say!(rules_undo_detail, style = looks::preset(options.preset)),
        yes: say!(rules_undo_yes),
        no: say!(rules_undo_no),
    };
    if !options.rules.is_empty() && ui.asking_button("undo", undo, &say!(rules_undo), question) {
        chosen.reset_rules();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `choices.toml` holds only values that a rule takes.
    #[test]
    fn each_rule_takes_every_value_on_its_dial() {
        for dial in DIALS {
            for &value in dial.values {
                assert_eq!(Rules::default().set(dial.rule, i64::from(value)), Ok(()));
            }
        }
    }
}
