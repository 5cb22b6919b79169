//! Bots know no more than a player does, and no match is too odd for them.

use std::assert_matches;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use warren::arena::Tile;
use warren::sim::Level::Hard;
use warren::sim::{self, EnemyKind, Event, Inputs, Item, Mode, RuleValue, SetupFault, State, content};

use crate::play::{LEVELS, Match, options};

/// Plays two matches until either reports the `reveal`, and returns for how many ticks the bots chose alike.
fn ticks_alike(mut one: Match, mut other: Match, reveal: impl Fn(&Event) -> bool) -> u32 {
    while one.count(&reveal) + other.count(&reveal) == 0 {
        assert_eq!(one.step(), other.step(), "tick {}", one.state.tick);
        assert!(one.state.tick < 10_000, "nothing was revealed");
    }
    one.state.tick
}

#[test]
fn a_bot_cannot_tell_what_a_stone_hides() {
    for seed in 0..10 {
        let game = |rule| Match::new(&options(Mode::Battle, &[Hard; 4], seed, &[rule]));
        let is_item = |event: &Event| matches!(event, Event::ItemAppeared { .. });
        assert!(ticks_alike(game("item_percent=0"), game("item_percent=10"), is_item) > 150);
    }
}

#[test]
fn a_bot_cannot_tell_a_mimic_from_a_stone() {
    let has_mimic = |stage: &sim::Stage| stage.enemies.iter().any(|enemy| enemy.kind == EnemyKind::Mimic);
    for seed in 0..10 {
        let mut options = options(Mode::Maze, &[Hard, Hard], seed, &[]);
        options.first_stage = content::stages().iter().position(has_mimic).unwrap() as u8;
        let (mut haunted, mut plain) = (Match::new(&options), Match::new(&options));
        let sim::Stage { map, enemies, .. } = &mut plain.setup.stages[0];
        let mimics: Vec<_> = enemies.extract_if(.., |enemy| enemy.kind == EnemyKind::Mimic).collect();
        mimics.iter().for_each(|mimic| map.set(mimic.at, Tile::Breakable));
        plain.state = State::new(&plain.setup);
        // An enemy's dice follow its place in the list, so the others must keep theirs.
        haunted.setup.stages[0].enemies.sort_by_key(|enemy| enemy.kind == EnemyKind::Mimic);
        haunted.state = State::new(&haunted.setup);
        let is_over = |event: &Event| matches!(event, Event::MimicWoke { .. } | Event::EnemyDown { .. });
        assert!(ticks_alike(haunted, plain, is_over) > 100);
    }
}

#[test]
fn bots_allocate_nothing() {
    for mode in Mode::ALL {
        let Match { setup, mut state, .. } = Match::new(&options(mode, &LEVELS, 1, &["wins=0"]));
        let counted = allocation_counter::measure(|| {
            (0..6000).for_each(|_| _ = sim::step(&mut state, &setup, Inputs::AUTOPILOT));
        });
        assert_eq!(counted.count_total, 0, "{mode}");
    }
}

fn odd_rules() -> impl Strategy<Value = Vec<RuleValue>> {
    let times = &[1, 2, 10, 150, 65_535][..];
    let choices: [(&str, &[i64]); 10] = [
        ("speed", &[0, 1, 16, 85, 129, 256]),
        ("bombs", &[0, 1, 9, 255]),
        ("range", &[0, 1, 11, 255]),
        ("fuse", &[0, 1, 10, 150, 65_535]),
        ("flame", times),
        ("chain_delay", &[0, 4, 65_535]),
        ("round_ticks", &[0, 100, 1_000_000_000]),
        ("wall_every", times),
        ("ghost_ticks", times),
        ("clones", &[0, 8]),
    ];
    choices.map(|(name, values)| select(values.to_vec()).prop_map(move |value| RuleValue::new(name, value))).to_vec()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_rules_make_a_bot_panic(
        mode in select(Mode::ALL.to_vec()),
        seed in 0..1000u64,
        rules in odd_rules(),
        powers in subsequence(Item::ALL.to_vec(), 0..12),
        side in prop::option::of(select(vec![2, 12, 32])),
    ) {
        let mut options = options(mode, &[Hard, LEVELS[0], LEVELS[1], Hard], seed, &["wins=0", "intermission=0"]);
        options.rules.extend(rules);
        options.first_stage = (seed % 15) as u8;
        options.seats.iter_mut().for_each(|seat| seat.powers.clone_from(&powers));
        // A map with no border, whose spawns are at the far edge.
        let open = |side: usize| format!("{}{}", (".".repeat(side) + "\n").repeat(side - 2), (".".repeat(side - 2) + "SS\n").repeat(2));
        options.map = side.map(|side| open(side).parse().unwrap());
        // Maze refuses a map on which it can place no enemy. That one is played without any.
        let mut game = Match::of_setup(options.build().unwrap_or_else(|error| {
            assert_matches!(error.fault, SetupFault::NoRoomForEnemies | SetupFault::NoSafeFirstBomb);
            options.with_rules(options.changed_rules().unwrap())
        }));
        (0..400).for_each(|_| _ = game.step());
    }
}
