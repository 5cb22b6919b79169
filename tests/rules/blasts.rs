//! What a blast covers, how long its flames last, chains, and what crumbles.

use serde::Deserialize;
use warren::arena::{Cell, Mask};

use crate::game::{Game, play};

#[test]
fn a_blast_is_a_cross_that_stops_before_a_solid_and_on_a_breakable() {
    let game = play(
        "...#...#S
         .......##
         .......#S
         .**....##
         ... ...##
         .......##",
        "bomb = [{ at = [3, 3], fuse = 1, range = 9 }]",
    );
    game.shows(
        1,
        "...#...#0
         ...x...##
         ...x...#1
         .*xxxxx##
         ... ...##
         .......##",
    );
}

#[test]
fn the_edge_and_the_end_of_a_row_are_void() {
    let game = play("...\n.\n...#S#S", "bomb = [{ at = [2, 0], fuse = 1, range = 32 }]");
    game.shows(1, "xxx\n.\n...#0#1");
}

#[test]
fn bombs_and_items_do_not_stop_a_ray() {
    let game = play(
        "......#S#S",
        "bomb = [{ at = [0, 0], fuse = 1, range = 4 }, { at = [1, 0], range = 0 }]
         item = [{ at = [2, 0], kind = 'kick' }]",
    );
    game.shows(1, "xxxxx.#0#1");
}

#[test]
fn a_flame_lasts_its_time() {
    let game = play("...#S#S", "bomb = [{ at = [0, 0], fuse = 10 }]");
    let burning = game.states.iter().filter(|state| !state.arena.flames.cells().is_empty());
    assert!(burning.map(|state| state.tick).eq(10..40));
}

#[test]
fn a_second_blast_keeps_the_longer_life() {
    let game = play("....#S#S", "bomb = [{ at = [0, 0], fuse = 1 }, { at = [3, 0], fuse = 11, range = 1 }]");
    game.shows(30, "xxxx#0#1");
    game.shows(31, "..xx#0#1");
    game.shows(41, "....#0#1");
}

#[test]
fn a_flame_cuts_a_fuse_to_the_chain_delay_and_never_lengthens_it() {
    let bombs = "bomb = [{ at = [0, 0], fuse = 1 }, { at = [1, 0], fuse = 3 }, { at = [2, 0] }, { at = [4, 0] }]";
    assert_eq!(play(".....#S#S", bombs).ticks_of("bomb_exploded"), [1, 3, 5, 9]);
}

#[test]
fn an_old_flame_lights_a_new_bomb() {
    let keys = "bomb = [{ at = [0, 0], fuse = 1 }]\nplayer = [{ powers = ['shield'], inputs = '-*19 B' }]";
    assert_eq!(play(".S#S", keys).ticks_of("bomb_exploded"), [1, 24]);
}

#[test]
fn one_chain_never_digs_through_two_breakables_in_a_row() {
    let game = play("..**.#S#S", "bomb = [{ at = [0, 0], fuse = 1, range = 9 }, { at = [1, 0], range = 9 }]");
    game.shows(5, "xxx*.#0#1");
    game.shows(35, "...*.#0#1");
}

#[test]
fn a_burning_breakable_blocks_bodies_until_its_flame_ends() {
    let game = play(".*S#S", "bomb = [{ at = [0, 0], fuse = 1 }]\nplayer = [{ inputs = 'L*100' }]");
    assert_eq!(game.position(30, 0), [640, 128]);
    game.shows(100, "0..#1");
}

#[test]
fn an_item_survives_the_blast_that_uncovered_it_but_not_the_next() {
    let game = play(
        ".*..#S#S",
        "rules.item_percent = 100
         bomb = [{ at = [0, 0], fuse = 1 }, { at = [3, 0], fuse = 100 }]",
    );
    game.shows(31, ".+.o#0#1");
    game.shows(130, "....#0#1");
    assert_eq!(game.ticks_of("item_burnt"), [100]);
}

#[test]
fn two_breakables_in_five_hide_an_item() {
    let map = format!("{0}\n{1}\n{0}\nS#S", "*".repeat(32), ".".repeat(32));
    let bombs: String = (0..32).map(|column| format!("{{ at = [{column}, 1], fuse = 1 }},")).collect();
    let items = |seed| {
        let keys = format!("seed = {seed}\nticks = 40\nrules.item_percent = 40\nbomb = [{bombs}]");
        play(&map, &keys).last().items.iter().collect::<Vec<_>>()
    };
    let found: usize = (0..50).map(|seed| items(seed).len()).sum();
    assert!((37..=43).contains(&(100 * found / (50 * 64))), "{found}");
    assert_eq!(items(1), items(1));
    assert_ne!(items(1), items(2));
}

#[test]
fn a_bunny_is_hit_on_just_the_ticks_on_which_its_cell_shows_a_flame() {
    let survives = |wait: u32| {
        let keys =
            format!("bomb = [{{ at = [0, 0], fuse = 5 }}]\nplayer = [{{ speed = 256, inputs = '-*{wait} L R' }}]");
        play("...S#S", &keys).bunny(50, 0).is_alive()
    };
    assert_eq!([3, 4, 33, 34].map(survives), [true, false, false, true]);
}

#[test]
fn only_the_cell_that_holds_a_bunnys_centre_counts() {
    let survives = |steps| {
        let keys = format!("bomb = [{{ at = [3, 0], fuse = 20 }}]\nplayer = [{{ inputs = 'R*{steps}' }}]");
        play("S...#S", &keys).bunny(20, 0).is_alive()
    };
    assert_eq!([7, 8].map(survives), [true, false]);
}

/// The answers in `blasts.jsonl` were computed with `blast_cells` of the Python package mini-arcade-core 1.6.4,
/// following each chain over the starting map.
#[test]
fn random_chains_agree_with_another_implementation() {
    #[derive(Deserialize)]
    struct Case {
        map: Vec<String>,
        bombs: toml::Value,
        burnt: Vec<Cell>,
        unexploded: Vec<Cell>,
    }
    let cases: Vec<Case> = include_str!("blasts.jsonl").lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(cases.len(), 60);
    for Case { map, bombs, burnt, unexploded } in cases {
        let map = map.join("\n");
        let text =
            format!("ticks = 100\nrules = {{ countdown = 0, flame = 200 }}\nbomb = {bombs}\nmap = '''\n{map}'''");
        let arena = Game::of(&text).last().arena;
        assert_eq!(*arena.flames.cells(), Mask::from_iter(burnt), "{text}");
        assert_eq!(*arena.bombs.cells(), Mask::from_iter(unexploded), "{text}");
    }
}
