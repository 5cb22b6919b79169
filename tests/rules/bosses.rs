//! The three bosses: a warning, an attack and a rest, always alike.

use warren::sim::{EnemyKind, Mood};

use crate::game::{Game, maze};

fn with(boss: &str, map: &str, keys: &str) -> Game {
    maze(map, &format!("ticks = 1200\nrules.lives = 99\nenemy = [{{ at = [0, 0], kind = '{boss}' }}]\n{keys}"))
}

#[test]
fn the_boar_warns_then_charges_down_the_line_and_is_dazed_by_what_it_breaks() {
    let game = with("boar", "....S.*\n####.##", "player = [{ inputs = '-*5 D*16' }]");
    assert_eq!(game.ticks_of("boss_wound_up")[0], 1);
    assert_eq!(game[30].warned_cells(game.enemy(30)).len(), 5);
    game.shows(60, "e.....*\n####0##");
    game.shows(110, ".....e.\n####0##");
    assert_eq!([110, 330].map(|tick| game.enemy(tick).mood.get()), [Mood::Resting; 2]);
}

#[test]
fn the_mole_is_harmless_and_safe_underground_and_comes_up_under_a_bunny() {
    let game = with("mole", ".....S", "bomb = [{ at = [1, 0], fuse = 20 }]");
    assert!(game.ticks_of("enemy_hurt").is_empty());
    let (warned, struck) = (game.ticks_of("boss_wound_up")[0], game.ticks_of("boss_struck")[0]);
    assert_eq!((struck - warned, game.ticks_of("hit")[0]), (60, struck));
}

#[test]
fn the_drake_breathes_on_the_cells_that_it_warned_of_and_is_not_hurt_by_it() {
    let game = with("drake", "........#S\n.#########\n*#########\n.#########", "");
    game.shows(61, "xxxxxx..#0\nx#########\nx#########\n.#########");
    assert_eq!(game[60].warned_cells(game.enemy(60)), *game[61].arena.flames.cells());
    assert_eq!([90, 91].map(|tick| game[tick].arena.flames.cells().is_empty()), [false, true]);
    assert!(game.ticks_of("enemy_hurt").is_empty());
}

#[test]
fn a_boss_loses_one_health_to_a_blast_and_falls_at_none() {
    for boss in EnemyKind::BOSSES {
        let inputs = "B - ".repeat(3000);
        let player = format!("player = [{{ lives = 255, inputs = '{inputs}' }}]");
        let game = maze(
            ".S",
            &format!("ticks = 6000\nrules.wins = 1\n{player}\nenemy = [{{ at = [0, 0], kind = '{boss}' }}]"),
        );
        let hurts = game.ticks_of("enemy_hurt");
        assert_eq!((hurts.len(), game.ticks_of("enemy_down").len()), (usize::from(boss.health()) - 1, 1), "{boss}");
        assert!(hurts.windows(2).all(|pair| pair[1] - pair[0] >= 60));
    }
}
