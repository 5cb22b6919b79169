//! `fallen = "rescue"`: floating in a bubble, and being brought back by a team-mate.

use warren::arena::Cell;
use warren::sim::{Event, Seat, Status};

use crate::game::{Game, maze, play};

const FIRST_FALLS: &str = "rules.fallen = 'rescue'\nrules.lives = 1\nbomb = [{ at = [0, 0], fuse = 1, range = 0 }]";

/// Seat 0 is out on tick 1, and floats from tick 61.
fn floating(map: &str, bubble: &str, mate: &str) -> Game {
    maze(map, &format!("{FIRST_FALLS}\nplayer = [{{ range = 5, inputs = '-*61 {bubble}' }}, {{ inputs = '{mate}' }}]"))
}

#[test]
fn a_team_mate_who_comes_within_a_cell_brings_a_bunny_back_with_one_life_and_its_upgrades() {
    let game = floating("S....S", "", "-*100 L*64");
    assert_eq!([60, 61, 157, 158].map(|tick| game.status(tick, 0).name()), ["out", "floating", "floating", "playing"]);
    assert!(game.events.contains(&(158, Event::Rescued { player: Seat::new(0), by: Seat::new(1) })));
    let back = game.bunny(158, 0);
    assert_eq!((back.cell(), back.lives, back.range, back.safe_ticks), (Cell::new(1, 0), 1, 5, 120));
}

#[test]
fn a_bubble_is_steered_over_anything_to_a_team_mate() {
    let game = floating("S#*_..\n####..\n####.S", "DR*200", "");
    game.shows(100, ".#* ..\n####..\n##0#.1");
    assert_eq!((game.ticks_of("rescued"), game.bunny(400, 0).cell()), (vec![151], Cell::new(5, 2)));
}

#[test]
fn a_bubble_stays_on_the_map_drops_no_bomb_and_takes_no_item() {
    let keys = "player = [{ inputs = '-*61 ULB*50 RB*26' }, {}]\nitem = [{ at = [1, 0], kind = 'bomb' }]";
    let game = maze("S....S", &format!("{FIRST_FALLS}\n{keys}"));
    assert_eq!([game.position(111, 0), game.position(400, 0)], [[128, 128], [388, 128]]);
    assert!(game.last().arena.bombs.is_empty() && !game.last().items.is_empty());
}

#[test]
fn the_run_is_lost_when_nobody_is_left_to_help() {
    assert_eq!(floating("S....S", "", "B").outcome(), Some((150, vec![])));
}

#[test]
fn in_battle_only_a_team_mate_helps_and_a_bunny_without_one_watches() {
    let game = |team| {
        play("S.S..S", &format!("{FIRST_FALLS}\nplayer = [{{ team = {team} }}, {{ inputs = 'L*16' }}, {{ team = 1 }}]"))
    };
    assert_eq!([game(1).status(400, 0), game(2).status(400, 0)], [Status::Floating, Status::Out]);
}
