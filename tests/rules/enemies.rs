//! The eight common enemies.

use warren::arena::Mask;
use warren::sim::{Enemies, EnemyKind, Mood};

use crate::game::{Game, maze};

/// A stage with one enemy, on the top left cell.
fn with(kind: &str, map: &str, keys: &str) -> Game {
    maze(map, &format!("enemy = [{{ at = [0, 0], kind = '{kind}' }}]\n{keys}"))
}

fn visited(game: &Game) -> Mask {
    game.states.iter().flat_map(|state| state.enemies.iter().map(|enemy| enemy.cell())).collect()
}

#[test]
fn a_drifter_wanders_all_over_its_room() {
    let game = with("drifter", "...*S\n.#.##\n....#", "ticks = 3000");
    assert_eq!(visited(&game).len(), 9);
}

#[test]
fn a_bomb_pens_an_enemy_in_and_its_flame_kills_it() {
    let game = with("drifter", "....#S", "ticks = 150\nbomb = [{ at = [2, 0] }]");
    assert_eq!(visited(&game).len(), 2);
    assert_eq!(game.ticks_of("enemy_down"), [150]);
}

#[test]
fn a_chomper_goes_for_a_bomb_and_eats_it() {
    let game = with("chomper", "....#S\n.#..##\n....##", "bomb = [{ at = [2, 2] }]");
    assert_eq!(game.ticks_of("bomb_eaten").len(), 1);
    assert!(game.ticks_of("bomb_exploded").is_empty());
}

#[test]
fn a_chomper_sleeps_long_enough_for_a_second_bomb() {
    let game = with("chomper", "....#S", "bomb = [{ at = [1, 0] }, { at = [2, 0], fuse = 200 }]");
    assert_eq!((game.ticks_of("bomb_eaten").len(), game.ticks_of("enemy_down")), (1, vec![200]));
}

#[test]
fn a_mimic_is_a_stone_until_a_bunny_is_within_two_cells_and_then_hunts() {
    let game = with("mimic", ".....S", "player = [{ inputs = 'L*32 -*68 L*16' }]");
    game.shows(100, "*..0..");
    game.shows(116, "e.0...");
    assert_eq!(game.ticks_of("mimic_woke"), [109]);
    assert!(game.ticks_of("hit")[0] < 200);
}

#[test]
fn a_hidden_mimic_stops_a_ray_like_a_stone_and_dies_of_it() {
    let game = maze("....#S", "enemy = [{ at = [2, 0], kind = 'mimic' }]\nbomb = [{ at = [0, 0], range = 5 }]");
    game.shows(150, "xxx.#0");
    assert_eq!(game.ticks_of("enemy_down"), [150]);
}

#[test]
fn a_hunter_chases_only_a_bunny_that_it_sees() {
    let charges = |map| with("hunter", map, "").first(|state| state.enemies[0].mood.get() == Mood::Charging);
    assert_eq!([charges("......S"), charges("....*.S")], [Some(1), None]);
    let first_hit = |kind| with(kind, "......S", "").ticks_of("hit")[0];
    assert!(first_hit("hunter") < first_hit("drifter"));
}

#[test]
fn a_wisp_floats_through_breakables_but_not_solids() {
    let game = with("wisp", ".**.#S", "");
    assert_eq!(visited(&game).len(), 4);
    assert_eq!(game.last().arena.terrain, game[0].arena.terrain);
}

#[test]
fn a_digger_eats_breakables_and_opens_the_maze() {
    let game = with("digger", ".*.**#S", "");
    assert!(game.last().arena.terrain.breakable().is_empty());
}

#[test]
fn a_spinner_leaves_webs_that_slow_bunnies_and_burn() {
    let game = with(
        "spinner",
        "...*.S",
        "ticks = 1400
         bomb = [{ at = [4, 0], fuse = 1100, range = 1 }]
         player = [{ lives = 9, inputs = '-*1300 L*100' }]",
    );
    let is_webbed =
        |tick: &u32| game[*tick].webs.contains(game.bunny(*tick, 0).cell()) && game.bunny(*tick + 1, 0).is_walking();
    let tick = (1300..1400).find(is_webbed).expect("the bunny walks into a web");
    assert_eq!(game.position(tick, 0)[0] - game.position(tick + 1, 0)[0], 8);

    let game = with("spinner", "...#S", "ticks = 1001\nbomb = [{ at = [2, 0], fuse = 1000 }]");
    assert!(!game[999].webs.is_empty() && game[1000].webs.is_empty());
}

#[test]
fn a_splitter_becomes_two_quick_ones_that_outlive_the_blast() {
    let game = with("splitter", "...#S", "bomb = [{ at = [2, 0], fuse = 10 }]");
    let halves = &game.last().enemies;
    assert_eq!(halves.iter().map(|half| half.kind.get()).collect::<Vec<_>>(), [EnemyKind::Splitling; 2]);
    assert!(halves[0].pace() > game.enemy(1).pace() && halves[0].position != halves[1].position);
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_splitling_that_finds_the_pool_full_is_not_born() {
    let enemies = "{ at = [0, 0], kind = 'splitter' },".repeat(Enemies::CAPACITY - 1);
    let game = maze("..#S", &format!("enemy = [{enemies}]\nbomb = [{{ at = [1, 0], fuse = 1 }}]"));
    assert_eq!(game[1].enemies.len(), Enemies::CAPACITY);
}
