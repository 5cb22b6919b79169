//! The designed stages of Maze.

use warren::sim::Level::{Hard, Normal};
use warren::sim::{EnemyKind, Event, Level, Mode, content};

use crate::play::{Match, options};

/// Five minutes, which is far longer than a person would want to spend on one stage.
const STAGE_TICKS: u32 = 18_000;

/// Each stage is begun afresh, with no upgrade from those before it.
fn assert_each_is_cleared(levels: &[Level]) {
    assert_eq!(content::stages().len(), 15);
    for (index, stage) in content::stages().iter().enumerate() {
        let is_cleared = |seed: &u64| {
            let mut options = options(Mode::Maze, levels, *seed, &[]);
            options.first_stage = index as u8;
            let game = Match::new(&options).play(STAGE_TICKS);
            game.state.outcome() == Some(game.state.seats) && game.state.enemies.is_empty()
        };
        let clears = (0..5).filter(is_cleared).count();
        assert!(clears >= 4, "{} was cleared {clears} times in 5", stage.name);
    }
}

#[test]
fn one_normal_bot_clears_each_stage() {
    assert_each_is_cleared(&[Normal]);
}

#[test]
fn four_hard_bots_clear_each_stage() {
    assert_each_is_cleared(&[Hard; 4]);
}

#[test]
fn eight_normal_bots_clear_each_stage() {
    assert_each_is_cleared(&[Normal; 8]);
}

#[test]
fn two_hard_bots_get_through_all_three_worlds_and_on_into_the_seeded_stages() {
    let mut game = Match::new(&options(Mode::Maze, &[Hard, Hard], 1, &["wins=20"]));
    while !game.state.is_over() {
        assert!(game.state.phase_ticks < STAGE_TICKS, "stuck in stage {}", game.state.round + 1);
        game.step();
    }
    assert_eq!(game.state.wins[0], 20);
    for boss in EnemyKind::BOSSES {
        assert!(game.count(|event| matches!(event, Event::EnemyDown { enemy, .. } if *enemy == boss)) > 0, "{boss}");
    }
}

#[test]
fn a_stage_brings_at_most_one_new_enemy_and_all_are_met() {
    let mut met = Vec::new();
    for stage in content::stages() {
        let known = met.len();
        for enemy in &stage.enemies {
            if !met.contains(&enemy.kind) {
                met.push(enemy.kind);
            }
        }
        assert!(met.len() <= known + 1, "{} brings {:?}", stage.name, &met[known..]);
    }
    assert!(EnemyKind::COMMON.iter().chain(&EnemyKind::BOSSES).all(|kind| met.contains(kind)));
}

#[test]
fn nothing_hurts_those_who_first_read_the_hint() {
    for (index, stage) in content::stages().iter().enumerate() {
        for seed in 0..10 {
            let mut options = options(Mode::Maze, &[Level::Idle; 8], seed, &[]);
            options.first_stage = index as u8;
            assert_eq!(Match::new(&options).play(300).hits().count(), 0, "{} on seed {seed}", stage.name);
        }
    }
}
