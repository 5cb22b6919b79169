//! A setup as the JSON that replays and peers hold, and what stands in for the parts that an older file lacks.
//!
//! The values here say how Warren 0.1.0 played. They never change, whatever new matches come to use.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{SeatSetup, Setup, Stage, Version};
use crate::sim::seed::WrittenSeed;
use crate::sim::{Mode, Seed};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredSetup {
    simulation: Option<Version>,
    mode: Mode,
    seed: WrittenSeed,
    /// What the words came to when the match was played, since that depends on Unicode's tables of letter case.
    /// It is text, because many readers of JSON would round a number of 64 bits.
    seed_number: Option<String>,
    rules: Map<String, Value>,
    seats: Vec<SeatSetup>,
    stages: Vec<Stage>,
}

impl From<Setup> for StoredSetup {
    fn from(Setup { version, mode, seed, rules, seats, stages }: Setup) -> Self {
        let (simulation, seed_number) = (Some(version), Some(seed.number().to_string()));
        let rules = as_object(json!(rules));
        Self { simulation, mode, seed: WrittenSeed::Words(seed.to_string()), seed_number, rules, seats, stages }
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: StoredSetup) -> Result<Self, Self::Error> {
        let StoredSetup { simulation, mode, seed, seed_number, rules, seats, mut stages } = stored;
        let seed = match seed_number {
            Some(number) => Seed::with_number(seed.into_text(), number.parse()?),
            None => Seed::from_words(&seed.into_text()),
        };
        let mut all_rules = rules_that_were_code(mode);
        all_rules.extend(rules);
        let rules = serde_json::from_value(all_rules.into())?;
        if simulation.is_none() {
            stages.iter_mut().for_each(take_id_from_name);
        }
        Ok(Self { version: simulation.unwrap_or(Version::V1), mode, seed, rules, seats, stages })
    }
}

/// The rules that 0.1.0 took from the mode, and so did not store.
fn rules_that_were_code(mode: Mode) -> Map<String, Value> {
    let mut rules = as_object(match mode {
        Mode::Battle => json!({
            "goal": "last", "after_hit": "respawn", "chasers": "none",
            "items": {
                "bomb": 22, "range": 22, "speed": 14, "kick": 8, "throw": 6, "remote": 3, "pierce": 4, "line": 4,
                "shield": 4, "ghost": 4, "skull": 7,
            },
        }),
        Mode::Maze => json!({
            "goal": "clear", "after_hit": "respawn", "chasers": "none",
            "items": {
                "bomb": 20, "range": 20, "speed": 14, "kick": 6, "throw": 4, "remote": 4, "pierce": 4, "line": 4,
                "shield": 8, "ghost": 4, "life": 5, "skull": 3,
            },
        }),
        Mode::Chase => json!({
            "goal": "last", "after_hit": "carry_on", "chasers": "clones",
            "items": {
                "time_plus": 3, "time_minus": 1, "rival_plus": 1, "rival_minus": 3, "clone_rival": 3, "clone_less": 2,
            },
        }),
    });
    let curses = json!({ "reversed": 1, "slow": 1, "fast": 1, "no_bombs": 1, "constant_bombs": 1, "short_fuse": 1 });
    rules.insert("curses".into(), curses);
    rules
}

/// 0.1.0 had no ids, but the name of each of its fifteen stages began with what is now the id: "2-3 Glow Lake".
fn take_id_from_name(stage: &mut Stage) {
    if let [b'1'..=b'3', b'-', b'1'..=b'5', b' ', ..] = stage.name.as_bytes() {
        stage.id = stage.name[..3].to_owned();
    }
}

fn as_object(value: Value) -> Map<String, Value> {
    if let Value::Object(object) = value { object } else { unreachable!("rules are an object") }
}
