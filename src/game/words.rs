//! What things are called on screen.

pub use crate::sim::content::name_or_bunny;
use crate::sim::{Curse, Dice, EnemyKind, Item, Mode, Seat, Seats, Seed, Setup, State, TICKS_PER_SECOND, content};

pub fn name(setup: &Setup, seat: Seat) -> &str {
    name_or_bunny(&setup.seats[seat.index()].name, seat)
}

/// "Clover, Pepper and Sky".
pub fn names(setup: &Setup, seats: Seats) -> String {
    let names: Vec<_> = seats.iter().map(|seat| name(setup, seat)).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// How a round ended, or the match if that is over.
pub fn outcome(setup: &Setup, state: &State) -> Option<String> {
    let winners = state.outcome()?;
    let what = if state.is_over() { "match" } else { "round" };
    Some(match (setup.mode, winners.iter().next()) {
        (Mode::Maze, None) => "Game over".into(),
        (Mode::Maze, Some(_)) => "Stage clear!".into(),
        (Mode::Battle, None) => "Draw!".into(),
        (Mode::Chase, None) => "It's a tie!".into(),
        (_, Some(seat)) => match setup.seats[seat.index()].team.filter(|_| winners.len() > 1) {
            Some(team) => format!("Team {team} wins the {what}!"),
            None => format!("{} wins the {what}!", name(setup, seat)),
        },
    })
}

/// Which of Maze's stages is in play, from 1, unless the run began on a map of the player's own.
pub fn stage_number(setup: &Setup, state: &State) -> Option<u32> {
    let first = content::stages().iter().position(|stage| stage.name == setup.stages[0].name)?;
    Some(state.round.saturating_add(first as u32 + 1))
}

/// "2-3" for the eighth stage.
pub fn stage_label(number: u32) -> String {
    let (index, per_world) = (number.saturating_sub(1) as usize, content::STAGES_PER_WORLD);
    match index.checked_sub(content::stages().len()) {
        Some(depth) => format!("Deep {}", depth + 1),
        None => format!("{}-{}", index / per_world + 1, index % per_world + 1),
    }
}

/// "Round 2", or the name of Maze's stage.
pub fn round(setup: &Setup, state: &State) -> String {
    match (setup.mode, state.stage(setup)) {
        (Mode::Maze, Some(stage)) if !stage.name.is_empty() => stage.name.clone(),
        (Mode::Maze, _) => stage_number(setup, state).map_or_else(|| format!("Stage {}", state.round + 1), stage_label),
        _ => format!("Round {}", state.round.saturating_add(1)),
    }
}

/// "1:05", rounded up as a countdown is.
pub fn time(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Battle => "Blast the stones, grab what they hide, and be the last bunny standing.",
        Mode::Maze => "Clear each stage of its creatures, together. Three bosses are waiting.",
        Mode::Chase => "Your own past is after you. Keep moving, hop over it, and outlast the rest.",
    }
}

/// An item's name, and what it does.
pub fn item(item: Item) -> (&'static str, &'static str) {
    match item {
        Item::Bomb => ("Bomb", "One more bomb at once"),
        Item::Range => ("Fire", "Blasts reach further"),
        Item::Speed => ("Speed", "Run faster"),
        Item::Kick => ("Kick", "Walk into a bomb to kick it"),
        Item::Throw => ("Throw", "Action throws your bomb"),
        Item::Remote => ("Remote", "Bombs wait for Action"),
        Item::Pierce => ("Pierce", "Blasts go through stones"),
        Item::Line => ("Line", "Press twice for a row"),
        Item::Shield => ("Shield", "Survive one hit"),
        Item::Ghost => ("Ghost", "Walk through stones a while"),
        Item::Life => ("Life", "One more life"),
        Item::Skull => ("Skull", "A curse. Pass it on by touch!"),
        Item::TimePlus => ("+5 s", "More time for you"),
        Item::TimeMinus => ("−5 s", "Less time for you"),
        Item::RivalPlus => ("Rivals +5 s", "More time for the others"),
        Item::RivalMinus => ("Rivals −5 s", "Less time for the others"),
        Item::CloneRival => ("Rivals +1 clone", "Another clone chases the others"),
        Item::CloneLess => ("−1 clone", "One of your clones is gone"),
    }
}

pub fn curse(curse: Curse) -> &'static str {
    match curse {
        Curse::Reversed => "Backwards!",
        Curse::Slow => "Slow!",
        Curse::Fast => "Too fast!",
        Curse::NoBombs => "No bombs!",
        Curse::ConstantBombs => "Can't stop!",
        Curse::ShortFuse => "Short fuse!",
    }
}

pub fn enemy(kind: EnemyKind) -> &'static str {
    match kind {
        EnemyKind::Drifter => "Wanders about",
        EnemyKind::Chomper => "Eats bombs, then naps",
        EnemyKind::Mimic => "Looks just like a stone",
        EnemyKind::Hunter => "Chases what it sees",
        EnemyKind::Wisp => "Floats through stones",
        EnemyKind::Digger => "Eats stones",
        EnemyKind::Spinner => "Leaves sticky webs",
        EnemyKind::Splitter => "Splits in two when hit",
        EnemyKind::Splitling => "Small and quick",
        EnemyKind::Boar => "Boss: charges, then is dazed",
        EnemyKind::Mole => "Boss: comes up from below",
        EnemyKind::Drake => "Boss: breathes a cross of fire",
    }
}

/// A new seed that is easy to read out, such as "brave turnip 42".
pub fn fresh_seed() -> Seed {
    const FIRST: &str = "brave bouncy cosy crunchy dizzy fluffy fuzzy golden happy hungry jolly lucky mighty misty muddy \
                         nimble noisy quiet shiny sleepy sneaky snowy speedy sunny tiny wild windy wise";
    const SECOND: &str = "acorn apple badger berry burrow cabbage carrot daisy fern hedge lettuce meadow mole moon \
                          mushroom otter parsnip pebble pond pumpkin radish robin thistle turnip whisker willow";
    let mut dice = fresh_dice();
    let [first, second] = [FIRST, SECOND].map(|words| dice.pick(words.split_whitespace()).unwrap_or_default());
    format!("{first} {second} {}", dice.below(100)).parse().unwrap_or_default()
}

/// Dice that differ from run to run.
fn fresh_dice() -> Dice {
    Seed::from(getrandom::u64().unwrap_or_default()).dice()
}
