//! Rules as TOML files write them.

use crate::sim::Setting;

/// The rules that the entry `name = value` sets, by their full names. A table such as `[rules.items]` sets several.
pub(crate) fn rule_settings(name: &str, value: &toml::Value) -> Vec<(String, Setting)> {
    let setting = match value {
        toml::Value::Table(table) => {
            return table.iter().flat_map(|(entry, value)| rule_settings(&format!("{name}.{entry}"), value)).collect();
        }
        toml::Value::Integer(number) => Setting::Number(*number),
        toml::Value::String(word) => Setting::Word(word.clone()),
        other => Setting::Word(other.to_string()),
    };
    vec![(name.to_owned(), setting)]
}
