//! Lives, the score, clearing a stage, and what carries over.

use warren::arena::Cell;
use warren::sim::{EnemyKind, MatchOptions, Mode, Powers, SeatSetup, State, content};

use crate::game::{Game, maze};

/// A drifter in a pen with a bomb, which clears the stage on tick 20.
const PEN: &str = "enemy = [{ at = [0, 0], kind = 'drifter' }]\nbomb = [{ at = [1, 0], fuse = 20 }]\n";

#[test]
fn a_stage_is_won_by_all_when_its_last_enemy_is_gone() {
    let game = maze("..#S.S", &format!("{PEN}player = [{{}}, {{}}]"));
    assert_eq!(game.outcome(), Some((20, vec![0, 1])));
    assert_eq!(game[20].score, 100 + 1000);
}

#[test]
fn lives_score_and_upgrades_carry_over() {
    let items = "item = [{ at = [4, 0], kind = 'range' }]";
    let game = maze("..#S.", &format!("{PEN}{items}\nplayer = [{{ lives = 2, powers = ['kick'], inputs = 'R*9' }}]"));
    let bunny = game.bunny(200, 0);
    assert_eq!((game[200].round, game[200].score), (1, 1150));
    assert_eq!((bunny.lives, bunny.range, bunny.powers), (2, 3, Powers::KICK));
}

#[test]
fn a_bunny_that_was_out_joins_the_next_stage_with_one_life() {
    let game = maze(".S#S", &format!("{PEN}player = [{{ lives = 1 }}, {{}}]"));
    assert!(!game.bunny(20, 0).is_alive());
    assert!(game.bunny(200, 0).is_playing() && game.bunny(200, 0).lives == 1);
}

#[test]
fn a_flame_costs_a_life_and_the_bunny_comes_back_at_a_safe_cell() {
    let game = maze("S.....", "rules.flame = 200\nbomb = [{ at = [0, 0], fuse = 10 }]");
    assert_eq!((game.ticks_of("hit"), game.last().bunnies[0].lives), (vec![10], 2));
    game.shows(70, "xxx0..");
}

#[test]
fn an_enemy_costs_a_life_and_the_bunny_is_briefly_untouchable() {
    let game = maze("S", "enemy = [{ at = [0, 0], kind = 'drifter' }]");
    assert_eq!(game.ticks_of("hit"), [1, 1 + 60 + 120, 1 + 2 * (60 + 120)]);
}

#[test]
fn the_maze_is_lost_when_all_are_out() {
    let game = maze("S#.", "rules.lives = 1\nenemy = [{ at = [2, 0], kind = 'drifter' }]\nplayer = [{ inputs = 'B' }]");
    assert_eq!(game.outcome(), Some((150, vec![])));
    assert!(game.last().is_over());
}

#[test]
fn with_continues_a_lost_maze_starts_again() {
    let game = maze("S", "rules.lives = 1\nrules.continues = 1\nplayer = [{ inputs = 'B' }]");
    assert_eq!(game.outcome(), Some((150, vec![])));
    assert!(game.bunny(330, 0).is_playing() && game[330].round == 0);
}

/// The first tick of each of the next `count` stages, reached by burning every enemy.
fn stages_from(keys: &str, count: usize) -> Vec<State> {
    let setup = Game::of(&format!("mode = 'maze'\nticks = 0\nrules.lives = 255\n{keys}")).scenario.setup;
    let mut state = State::new(&setup);
    let mut starts = vec![state];
    while starts.len() < count {
        let cells: Vec<Cell> = state.enemies.iter().map(|enemy| enemy.cell()).collect();
        cells.into_iter().for_each(|cell| state.arena.flames.ignite(cell, 2, warren::arena::Owner::NOBODY));
        warren::sim::step(&mut state, &setup, Default::default());
        assert!(state.tick < 100_000, "stuck on stage {}", state.round);
        if state.round as usize == starts.len() {
            starts.push(state);
        }
    }
    starts
}

#[test]
fn designed_stages_come_in_order_and_seeded_ones_follow_with_a_boss_on_every_fifth() {
    let starts = stages_from("", 30);
    for (state, stage) in starts.iter().zip(content::stages()) {
        assert_eq!(state.arena.terrain.solid(), stage.map.solid());
    }
    for state in &starts {
        let has_boss = state.enemies.iter().any(|enemy| EnemyKind::BOSSES.contains(&enemy.kind.get()));
        assert_eq!(has_boss, state.round % 5 == 4, "stage {}", state.round);
        assert!(state.enemies.iter().all(|enemy| enemy.cell().distance(state.bunnies[0].cell()) > 2));
    }
}

#[test]
fn the_same_seed_gives_the_same_stages_wherever_the_run_began() {
    let seeded = |seed, first: usize| {
        let state = stages_from(&format!("seed = {seed}\nstage = {first}"), 17 - first).pop().unwrap();
        (state.arena.terrain, state.enemies.to_vec())
    };
    assert_eq!(seeded(1, 15), seeded(1, 13));
    assert_ne!(seeded(1, 15), seeded(2, 15));
}

#[test]
fn each_stage_starts_with_its_own_items() {
    let mut setup = (*maze("..#S.", &format!("{PEN}item = [{{ at = [4, 0], kind = 'life' }}]")).scenario.setup).clone();
    setup.stages.push(setup.stages[0].clone());
    let mut state = State::new(&setup);
    (0..200).for_each(|_| _ = warren::sim::step(&mut state, &setup, Default::default()));
    assert_eq!((state.round, state.items.iter().count()), (1, 1));
}

#[test]
fn with_wins_the_last_stage_ends_the_match() {
    let game = maze("..#S", &format!("rules.wins = 1\n{PEN}"));
    assert!(game.last().is_over() && game.outcome() == Some((20, vec![0])));
}

#[test]
fn a_mimic_does_not_break_a_seeded_stages_symmetry() {
    let starts = stages_from("stage = 15", 12);
    assert!(starts[1..].iter().any(|state| state.enemies.iter().any(|enemy| enemy.is_hidden())));
    for state in &starts[1..] {
        let stones = state.arena.terrain.breakable();
        assert!(stones.iter().all(|cell| stones.contains(Cell::new(14 - cell.column, cell.row))));
    }
}

#[test]
fn a_players_own_map_gets_enemies_only_where_they_can_be_reached() {
    let (map, seats) = ("S....*.......#.........".parse().ok(), vec![SeatSetup::default()]);
    for seed in 0..20 {
        let options =
            MatchOptions { mode: Mode::Maze, seed: seed.into(), map, seats: seats.clone(), ..Default::default() };
        let enemies = &options.build().unwrap().stages[0].enemies;
        assert!(enemies.len() == 4 && enemies.iter().all(|enemy| (5..13).contains(&enemy.at.column)));
    }
}
