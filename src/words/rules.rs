//! What can be wrong with a map, a rule, a setup, a scenario or a replay.

use super::{say, worded};
use crate::arena::{Bombs, MAX_SIDE, MapError, MapFault, Refusal, UnknownName};
use crate::lab::{ScenarioFault, ScriptFault};
use crate::replay::{Damage, MAX_TICKS, ReplayError};
use crate::sim::{RuleError, Rules, Seed, SeedError, SetupError, SetupFault, UnknownButton, UnknownVersion, content};

worded!(Refusal, |refusal| match refusal {
    Refusal::NotWalkable => say!(bomb_not_walkable),
    Refusal::Occupied => say!(bomb_occupied),
    Refusal::AtLimit => say!(bomb_at_limit),
    Refusal::PoolFull => say!(bomb_pool_full, most = Bombs::CAPACITY),
});

worded!(MapError, |MapError { line, column, fault }| {
    say!(map_fault_at, line = line, column = column, fault = fault.to_string())
});

worded!(MapFault, |fault| match fault {
    MapFault::Empty => say!(map_is_empty),
    MapFault::UnknownTile(letter) => say!(map_unknown_tile, letter = format!("{letter:?}")),
    MapFault::TooWide => say!(map_too_wide, most = MAX_SIDE),
    MapFault::TooTall => say!(map_too_tall, most = MAX_SIDE),
});

worded!(UnknownName, |UnknownName { text, names }| say!(unknown_name, text = text, names = commas(names)));
worded!(UnknownButton, |UnknownButton(letter)| say!(unknown_button, letter = format!("{letter:?}")));
worded!(UnknownVersion, |UnknownVersion(number)| say!(unknown_version, number = number));
worded!(SeedError, |_| say!(seed_is_wrong, most = Seed::MAX_CHARS));

worded!(RuleError, |error| match error {
    RuleError::Unknown(name) => say!(rule_unknown, name = name, names = commas(Rules::NAMES)),
    RuleError::NotANumber(name) => say!(rule_not_a_number, name = name),
    RuleError::OutOfRange { name, least, most } => say!(rule_out_of_range, name = name, least = least, most = most),
    RuleError::WrongWord { name, word } => say!(rule_wrong_word, name = name, fault = word.to_string()),
    RuleError::Malformed => say!(rule_malformed),
});

worded!(SetupError, |error| error.fault.to_string());

worded!(SetupFault, |fault| match fault {
    SetupFault::WrongSeatCount { mode, count } => {
        let seats = &mode.traits().seats;
        say!(setup_seat_count, mode = mode.name(), least = seats.start(), most = seats.end(), count = count)
    }
    SetupFault::OnlyOneSide(mode) => say!(setup_one_side, mode = mode.name()),
    SetupFault::Rule(error) => error.to_string(),
    SetupFault::UnprintableSeed => SeedError.to_string(),
    SetupFault::WrongStageCount { most } => say!(setup_stage_count, most = most),
    SetupFault::UnprintableName { most } => say!(setup_name, most = most),
    SetupFault::TooManyPowers { most } => say!(setup_too_many_powers, most = most),
    SetupFault::UnprintableCaption { most } => say!(setup_caption, most = most),
    SetupFault::UnknownWorld { last } => say!(setup_world, last = last),
    SetupFault::TooFewSpawns { needed, found } => say!(setup_too_few_spawns, needed = needed, found = found),
    SetupFault::NotAFloor(cell) => say!(setup_not_a_floor, cell = cell.to_string()),
    SetupFault::BombWithoutBombs(mode) => say!(setup_no_bombs, mode = mode.name()),
    SetupFault::TooManyBombs { most } => say!(setup_too_many_bombs, most = most),
    SetupFault::TwoBombs(cell) => say!(setup_two_bombs, cell = cell.to_string()),
    SetupFault::OwnerIsNoSeat => say!(setup_owner),
    SetupFault::TwoItems(cell) => say!(setup_two_items, cell = cell.to_string()),
    SetupFault::EnemyWithoutBombs(mode) => say!(setup_no_enemies, mode = mode.name()),
    SetupFault::TooManyEnemies { most } => say!(setup_too_many_enemies, most = most),
    SetupFault::NoSafeFirstBomb => say!(setup_no_safe_first_bomb),
    SetupFault::NoRoomForEnemies => say!(setup_no_room_for_enemies),
});

worded!(ScenarioFault, |fault| match fault {
    ScenarioFault::TooLong => say!(scenario_too_long, most = MAX_TICKS),
    ScenarioFault::UnknownStage => say!(scenario_unknown_stage, last = content::stages().len()),
    ScenarioFault::MapAndMapFile => say!(scenario_two_maps),
    ScenarioFault::BotAndInputs => say!(scenario_bot_and_inputs),
});

worded!(ScriptFault, |fault| match fault {
    ScriptFault::WrongRepeat(word) => say!(script_wrong_repeat, word = word),
    ScriptFault::Button(error) => error.to_string(),
});

worded!(ReplayError, |error| match error {
    ReplayError::NotAReplay => say!(replay_is_other_file),
    ReplayError::TooNew { format, simulation } => say!(replay_too_new, format = format, simulation = simulation),
    ReplayError::UnknownSetup(cause) => say!(replay_unknown_setup, cause = cause),
    ReplayError::InvalidSetup(cause) => say!(replay_unknown_setup, cause = cause.to_string()),
    ReplayError::NoHeader(byte) => say!(replay_no_header, byte = byte),
    ReplayError::Damaged { byte, tick, cause } => {
        say!(replay_damaged, byte = byte, tick = tick, cause = cause.to_string())
    }
    ReplayError::Diverged { tick } => say!(replay_diverged, tick = tick),
});

worded!(Damage, |damage| match damage {
    Damage::WrongCheckValue => say!(damage_check_value),
    Damage::SetupCannotBeUnpacked => say!(damage_setup),
    Damage::WrongChunkLength => say!(damage_chunk_length),
    Damage::WrongTickCount => say!(damage_tick_count),
    Damage::UnreadableInputs => say!(damage_inputs),
    Damage::TooLong => say!(damage_too_long),
    Damage::BytesAfterEnd => say!(damage_after_end),
});

fn commas(names: &[&str]) -> String {
    names.join(&say!(list_separator))
}
