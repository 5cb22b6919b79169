//! Belts, with bunnies, bombs and enemies on them.

use warren::arena::{Cell, Direction};

use crate::game::{Game, maze, play};

/// Seat 0 on the belt at `[1, 0]`, and a rival out of the way.
fn on_belt(map: &str, inputs: &str, more: &str) -> Game {
    play(map, &format!("{more}\nplayer = [{{ at = [1, 0], inputs = '{inputs}' }}, {{ at = [0, 0] }}]"))
}

#[test]
fn a_belt_carries_a_bunny_on_top_of_its_walking() {
    let moved = |inputs| on_belt(">>>>>>>>", inputs, "").position(10, 0)[0] - 384;
    assert_eq!([moved("-"), moved("R*10"), moved("L*10")], [80, 240, -80]);
    assert_eq!(on_belt(">>>>>>>>", "-", "rules.belt_speed = 200").position(3, 0)[0] - 384, 600);
    assert_eq!(on_belt(">>>>>>>>", "-", "rules.belt_speed = 0").position(99, 0), [384, 128]);
}

#[test]
fn each_letter_carries_its_own_way_in_either_case() {
    for (letter, end) in [('>', [512, 384]), ('<', [248, 384]), ('^', [384, 248]), ('v', [384, 512]), ('V', [384, 512])]
    {
        let game = play(&format!("S..\n.{letter}.\n..S"), "player = [{ at = [1, 1] }, {}]");
        assert_eq!(game.position(99, 0), end, "{letter}");
    }
}

#[test]
fn it_carries_until_a_wall_a_stone_a_bomb_or_a_belt_that_runs_against_it() {
    for (map, more) in [(".>>#", ""), (".>>*", ""), (".>>", ""), (".>><", ""), (".>>.", "bomb = [{ at = [3, 0] }]")] {
        let game = on_belt(map, "-", more);
        assert_eq!([game.position(32, 0), game.position(99, 0)], [[640, 128]; 2], "{map}");
    }
}

#[test]
fn a_ring_carries_a_bunny_and_a_bomb_round_and_round() {
    let game = on_belt(".>v\n#^<", "-", "bomb = [{ at = [2, 1], fuse = 999 }]");
    game.shows(32, "1>0\n#o<");
    game.shows(64, "1ov\n#^0");
    assert_eq!((game.position(384, 0), game[384].arena.bombs[0].cell()), ([384, 128], Cell::new(2, 1)));
}

#[test]
fn even_the_slowest_bunny_gets_off_the_fastest_belt() {
    let rules = "rules.speed = 2\nrules.belt_speed = 256\nticks = 900";
    assert_eq!(on_belt(".>>#", "-*9 L*800", rules).bunny(800, 0).cell(), Cell::new(0, 0));
    assert_eq!(on_belt(".>>>\n#.##", "D*200", rules).position(200, 0), [384, 384]);
}

#[test]
fn a_bomb_rides_to_the_middle_of_the_first_plain_cell_and_goes_off_there() {
    let game = play("S#>>....#S", "bomb = [{ at = [2, 0], fuse = 100, range = 1 }]");
    let way = |tick: u32| game[tick].way_of(&game[tick].arena.bombs[0], &game.scenario.setup.rules);
    game.shows(15, "0#o>....#1");
    game.shows(16, "0#>o....#1");
    assert_eq!([way(1), way(63), way(64)], [Some(Direction::Right), Some(Direction::Right), None]);
    game.shows(100, "0#>xxx..#1");
}

#[test]
fn bombs_queue_behind_a_body_and_each_other() {
    let bombs = "bomb = [{ at = [2, 0], fuse = 999 }, { at = [3, 0], fuse = 999 }]";
    let game = play("S#>>>>.S", &format!("{bombs}\nplayer = [{{}}, {{ at = [6, 0], inputs = '-*200 R*16' }}]"));
    game.shows(200, "0#>>oo1.");
    game.shows(300, "0#>>>oo1");
}

#[test]
fn a_kicked_bomb_slides_over_belts_until_it_rests_on_one() {
    let keys = "bomb = [{ at = [1, 0], fuse = 999 }]\nplayer = [{ powers = ['kick'], inputs = 'R' }, {}]";
    let game = play("S..<<<#S", keys);
    game.shows(32, "0..<<o#1");
    game.shows(200, "0.o<<<#1");
}

#[test]
fn an_enemy_is_carried_on_top_of_its_walking_and_while_it_sleeps() {
    let drifter = |map| maze(map, "enemy = [{ at = [2, 0], kind = 'drifter' }]").enemy(10).position.x - 640;
    assert_eq!([drifter("S#......"), drifter("S#>>>>>>"), drifter("S#<<<<<<")], [80, 160, 10]);

    let sleeper = maze("S#>>>#", "enemy = [{ at = [2, 0], kind = 'chomper' }]\nbomb = [{ at = [2, 0] }]");
    assert_eq!((sleeper.ticks_of("bomb_eaten"), sleeper.enemy(100).cell()), (vec![1], Cell::new(4, 0)));
}

#[test]
fn a_blast_passes_over_a_belt_and_a_closing_wall_ends_it() {
    let game = play("S#.><.#S", "bomb = [{ at = [2, 0], fuse = 1, range = 9 }]");
    game.shows(1, "0#xxxx#1");
    game.shows(40, "0#.><.#1");
    let walled = play("><><\n<SS>\n><><", "rules.round_ticks = 1\nrules.wall_every = 1");
    assert!(walled[0].arena.terrain.has_features() && !walled[10].arena.terrain.has_features());
}

#[test]
fn belts_work_in_chase_where_clones_repeat_the_ride() {
    let game = play("S>>>>>>>", "mode = 'chase'\nplayer = [{ at = [1, 0] }, {}]");
    assert_eq!(game.position(10, 0), [464, 128]);
    assert_eq!(game[103].trails[0].clones().next().unwrap().pose.position().x, 464);
}
