//! Bombs that move.

use crate::game::{Game, maze, play};

/// A bunny with `kick`, and a bomb on the second cell.
fn kick(map: &str, inputs: &str, more_bombs: &str) -> Game {
    let player = format!("player = [{{ powers = ['kick'], inputs = '{inputs}' }}]");
    play(map, &format!("{player}\nbomb = [{{ at = [1, 0] }}, {more_bombs}]"))
}

/// A bunny with `throw`, which turns to `way`, drops a bomb and throws it on tick 3.
fn throw(map: &str, way: &str, keys: &str) -> Game {
    play(map, &format!("player = [{{ powers = ['throw'], inputs = '{way} B A' }}]\n{keys}"))
}

#[test]
fn without_the_powers_a_bomb_stays() {
    play("S....#S", "player = [{ inputs = 'B A R*16 L*30' }]").shows(60, "o0...#1");
}

#[test]
fn a_kicked_bomb_slides_until_something_is_in_its_way() {
    kick("S.....#S", "R", "").shows(60, "0....o#1");
    kick("S...*.#S", "R", "").shows(60, "0..o*.#1");
    kick("S....S.", "R", "").shows(60, "0...o1.");
    kick("S.....#S", "R", "{ at = [4, 0] }").shows(60, "0..oo.#1");
    kick("S....\nS", "R", "").shows(60, "0...o\n1");
}

#[test]
fn a_bomb_with_no_room_behind_it_is_not_kicked() {
    assert!(kick("S.#S", "R*20", "").ticks_of("bomb_kicked").is_empty());
}

#[test]
fn action_stops_a_kicked_bomb() {
    kick("S.......#S", "R -*15 A", "").shows(100, "0..o....#1");
}

#[test]
fn a_sliding_bomb_keeps_its_fuse() {
    assert_eq!(kick(&format!("S{}#S", ".".repeat(29)), "R", "").ticks_of("bomb_exploded"), [150]);
}

#[test]
fn a_bomb_kicked_into_a_flame_goes_off() {
    let game = kick("S........#S", "R", "{ at = [4, 0], fuse = 1, range = 0 }");
    assert_eq!(game.ticks_of("bomb_exploded"), [1, 24]);
}

#[test]
fn bombs_kicked_at_each_other_stop_side_by_side() {
    let game = play(
        "S......S",
        "bomb = [{ at = [1, 0] }, { at = [6, 0] }]
         player = [{ powers = ['kick'], inputs = 'R' }, { powers = ['kick'], inputs = 'L' }]",
    );
    game.shows(60, "0..oo..1");
}

#[test]
fn a_kicked_bomb_stops_at_an_enemy() {
    let keys = "bomb = [{ at = [1, 0] }]
                enemy = [{ at = [5, 0], kind = 'mimic' }]
                player = [{ powers = ['kick'], inputs = 'R' }]";
    maze("S......", keys).shows(60, "0...o*.");
}

#[test]
fn a_throw_goes_three_cells_over_walls() {
    throw("S#*..#S", "R", "").shows(40, "0#*o.#1");
}

#[test]
fn a_thrown_bomb_bounces_on_to_a_free_cell() {
    throw("S..#*.S..", "R", "bomb = [{ at = [5, 0] }]").shows(80, "0..#*o1o.");
}

#[test]
fn a_bomb_thrown_off_the_map_comes_in_at_the_other_side() {
    throw("S#S....", "L", "").shows(40, "0#1.o..");
    throw("S\n#\nS\n.\n.\n.", "U", "").shows(40, "0\n#\n1\no\n.\n.");
}

#[test]
fn a_fuse_rests_in_the_air_and_flames_do_not_reach_it() {
    let game = throw("S#.#..#S", "R", "bomb = [{ at = [2, 0], fuse = 10, range = 0 }]");
    assert_eq!(game.ticks_of("bomb_exploded"), [10, 151 + 31]);
}

#[test]
fn a_thrown_bomb_with_nowhere_to_land_fizzles_out() {
    let game = throw("S#S", "R", "ticks = 600");
    assert!(game.last().arena.bombs.is_empty() && game.ticks_of("bomb_exploded").is_empty());
}

#[test]
fn a_bunny_that_steps_behind_a_bomb_stops_its_kick_whatever_its_seat() {
    for wait in 0..4 {
        let kicker = format!("{{ powers = ['kick'], inputs = '-*{wait} R' }}");
        let keys = format!("bomb = [{{ at = [1, 0] }}]\nplayer = [{kicker}, {{ speed = 256, inputs = '-*{wait} U' }}]");
        play("S....\n##S##", &keys).shows(60, "0o1..\n##.##");
    }
}

#[test]
fn a_bomb_kicked_from_two_sides_goes_each_way_as_often() {
    let resting_place = |wait| {
        let kicker = |way| format!("{{ powers = ['kick'], inputs = '-*{wait} {way}' }}");
        let keys = format!("bomb = [{{ at = [1, 1] }}]\nplayer = [{}, {}]", kicker("D"), kicker("R"));
        play("#S#\nS..\n#.#", &keys)[60].arena.bombs[0].cell().to_string()
    };
    assert_eq!([0, 1, 2, 3].map(resting_place), ["[2, 1]", "[1, 2]", "[2, 1]", "[1, 2]"]);
}

#[test]
fn a_kicked_bomb_slides_over_an_item_and_leaves_it() {
    let keys = "bomb = [{ at = [1, 0] }]
                item = [{ at = [2, 0], kind = 'bomb' }]
                player = [{ powers = ['kick'], inputs = 'R' }]";
    maze("S....", keys).shows(60, "0.+.o");
}

#[test]
fn a_rivals_bomb_can_be_thrown_and_stays_the_rivals() {
    let game = throw("S#...#S", "R", "bomb = [{ at = [0, 0], owner = 1 }]");
    game.shows(40, "0#.o.#1");
    assert_eq!(game[40].arena.bombs[0].owner.number(), Some(1));
}

#[test]
fn a_bomb_thrown_into_a_flame_goes_off() {
    let game = throw("S#...#S", "R", "bomb = [{ at = [4, 0], fuse = 10, range = 1 }]");
    assert_eq!(game.ticks_of("bomb_exploded"), [10, 26 + 4]);
}
