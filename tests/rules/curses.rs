//! The skull's six curses, and passing one on.

use warren::sim::Curse;

use crate::game::{Game, play};

/// A game whose first bunny starts under `curse`, which a skull gives on some seeds.
fn cursed(curse: Curse, map: &str, inputs: &str, keys: &str) -> Game {
    let player = format!("player = [{{ bombs = 3, powers = ['skull'], inputs = '{inputs}' }}]");
    let mut games = (0..100).map(|seed| play(map, &format!("seed = {seed}\n{player}\n{keys}")));
    games.find(|game| game.bunny(0, 0).curse() == Some(curse)).expect("a skull can give each curse")
}

#[test]
fn a_skull_curses_for_a_time() {
    let keys = "rules.curse_ticks = 100\nitem = [{ at = [1, 0], kind = 'skull' }]\nplayer = [{ inputs = 'R*8' }]";
    let game = play("S.#S", keys);
    let cursed = game.states.iter().filter(|state| state.bunnies[0].curse().is_some());
    assert!(cursed.map(|state| state.tick).eq(8..108));
}

#[test]
fn reversed_swaps_the_directions() {
    cursed(Curse::Reversed, "...\n..S\n##S", "R*32 D*16", "").shows(48, "0..\n...\n##1");
}

#[test]
fn slow_halves_the_speed_and_fast_triples_it() {
    assert_eq!(cursed(Curse::Slow, "S...#S", "R*10", "").position(10, 0), [128 + 80, 128]);
    assert_eq!(cursed(Curse::Fast, "S...#S", "R*10", "").position(10, 0), [128 + 480, 128]);
}

#[test]
fn fast_is_at_most_a_cell_a_tick() {
    cursed(Curse::Fast, "S...#S", "R", "rules.speed = 256").shows(1, ".0..#1");
}

#[test]
fn no_bombs_lasts_as_long_as_the_curse() {
    assert_eq!(cursed(Curse::NoBombs, "S#S", "B -*50 B", "rules.curse_ticks = 50").ticks_of("bomb_placed"), [52]);
}

#[test]
fn constant_bombs_drops_them_unasked() {
    cursed(Curse::ConstantBombs, "S....#S", "R*64", "").shows(64, "ooo.0#1");
}

#[test]
fn short_fuse_is_a_third_as_long() {
    assert_eq!(cursed(Curse::ShortFuse, "S#S", "B", "").ticks_of("bomb_exploded"), [50]);
}

#[test]
fn a_curse_passes_on_by_touch_and_ends_for_both_at_once() {
    let game = cursed(Curse::NoBombs, "S..S", "R*48", "rules.curse_ticks = 100");
    let curses = |tick| [0, 1].map(|seat| game.bunny(tick, seat).curse());
    assert_eq!(curses(38), [Some(Curse::NoBombs), None]);
    assert_eq!(curses(39), [Some(Curse::NoBombs); 2]);
    assert_eq!(curses(100), [None; 2]);
}

#[test]
fn losing_a_life_lifts_a_curse() {
    let game = cursed(Curse::Slow, "S.#S", "", "rules.lives = 2\nbomb = [{ at = [1, 0], fuse = 5 }]");
    assert_eq!(game.first(|state| state.bunnies[0].curse().is_none()), Some(5));
}

#[test]
fn a_short_fuse_does_not_wait_for_a_remote() {
    let game = cursed(Curse::ShortFuse, "S.#S", "R*16 B", "item = [{ at = [1, 0], kind = 'remote' }]");
    assert_eq!(game.ticks_of("bomb_exploded"), [66]);
}

#[test]
fn a_second_skull_replaces_the_curse_and_starts_its_time_again() {
    let game = cursed(Curse::NoBombs, "S.#S", "R*8", "item = [{ at = [1, 0], kind = 'skull' }]");
    assert_eq!((game.bunny(7, 0).curse_ticks, game.bunny(8, 0).curse_ticks), (593, 600));
}
