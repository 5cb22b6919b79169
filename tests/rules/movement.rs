//! Walking, turning and sliding round corners.

use crate::game::{Game, maze, play};

const CROSSROADS: &str = "
    #.#.#
    S....
    #.#.#";

fn walk(map: &str, inputs: &str) -> Game {
    maze(map, &format!("player = [{{ inputs = '{inputs}' }}]"))
}

#[test]
fn a_bunny_walks_its_speed_each_way() {
    let moved = |word| walk("...\n.S.\n...", &format!("{word}*5")).position(5, 0).map(|at| at - 384);
    assert_eq!(["L", "R", "U", "D"].map(moved), [[-80, 0], [80, 0], [0, -80], [0, 80]]);
}

#[test]
fn opposite_directions_cancel() {
    let game = walk("...\n.S.\n...", "LR*5 UD*5 UDLR*5 UDR*5");
    assert_eq!(game.position(15, 0), [384, 384]);
    assert_eq!(game.position(20, 0), [464, 384]);
}

#[test]
fn no_speed_loses_distance_or_tunnels() {
    for speed in 1..=256 {
        for wall in ["#", "*", " "] {
            let game = maze(
                &format!("S...{wall}."),
                &format!("ticks = 40\nplayer = [{{ speed = {speed}, inputs = 'R*40' }}]"),
            );
            for tick in 0..=40 {
                assert_eq!(i32::from(game.position(tick, 0)[0]), (128 + speed * tick as i32).min(896));
            }
        }
    }
}

#[test]
fn the_edge_of_the_map_stops_a_bunny() {
    let game = walk("S", "L*20 U*20 R*20 D*20");
    assert!((0..=80).all(|tick| game.position(tick, 0) == [128, 128]));
}

#[test]
fn bunnies_pass_through_each_other() {
    play("S..S", "player = [{ inputs = 'R*48' }, { inputs = 'L*48' }]").shows(48, "1..0");
}

#[test]
fn a_bomb_blocks_entering_its_cell_and_never_leaving_it() {
    let game = walk("S..", "B R*16 L*30");
    game.shows(17, "o0.");
    assert_eq!(game.position(47, 0), [384, 128]);
}

#[test]
fn a_bunny_that_is_still_on_its_bomb_can_turn_back() {
    walk(".S.", "B R*7 L*30").shows(38, "0o.");
}

#[test]
fn a_turn_a_little_early_or_late_is_not_lost() {
    for steps in 3..=29 {
        assert_eq!(walk(CROSSROADS, &format!("R*{steps} D*40")).position(70, 0), [384, 640], "after {steps}");
    }
}

#[test]
fn a_bunny_that_faces_the_middle_of_a_wall_stays() {
    let game = walk(CROSSROADS, "R*33 D*40");
    assert_eq!(game.position(73, 0), game.position(33, 0));
}

#[test]
fn with_two_directions_held_it_takes_the_free_one_and_prefers_the_turn() {
    let game = walk(CROSSROADS, "RD*32");
    assert_eq!([game.position(16, 0), game.position(32, 0)], [[384, 384], [384, 640]]);
}

#[test]
fn a_turn_pressed_just_after_the_junction_is_taken() {
    assert_eq!(walk(CROSSROADS, "R*19 RD*30").position(49, 0), [384, 640]);
}

#[test]
fn two_directions_climb_a_staircase_at_full_speed() {
    let game = walk(
        "S.##
         #..#
         ##..",
        "RD*80",
    );
    assert_eq!(game.position(80, 0), [896, 640]);
}

#[test]
fn held_keys_never_rock_a_bunny_on_the_spot() {
    let map = "
        ..#....
        .#..#.#
        ...S...
        .#.#..#
        ...*#..";
    for speed in [7, 16, 25, 96, 200] {
        for before in ["-", "R*3", "R*11", "L*5", "L*20", "U*2", "U*9", "L*16 D*6"] {
            for held in ["U", "D", "L", "R", "UL", "UR", "DL", "DR"] {
                let game = maze(map, &format!("player = [{{ speed = {speed}, inputs = '{before} {held}*400' }}]"));
                // By then any slide back into a lane is over.
                let (start, end) = (game.position(60, 0), game.position(400, 0));
                let distance = |[ax, ay]: [i16; 2], [bx, by]: [i16; 2]| ax.abs_diff(bx) + ay.abs_diff(by);
                let walked: u16 = (60..400).map(|it| distance(game.position(it, 0), game.position(it + 1, 0))).sum();
                assert_eq!(walked, distance(start, end), "{before} then {held} at {speed}");
                assert!(!game.bunny(400, 0).is_walking() && game[399].bunnies == game[400].bunnies);
            }
        }
    }
}
