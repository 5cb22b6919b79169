//! What each item does, and what happens when they meet. `kick_and_throw` and `curses` have the rest.

use warren::sim::{Bunny, Powers};

use crate::game::{maze, play};

/// The bunny after it has walked over `count` items of `kind`.
fn after(count: usize, kind: &str, keys: &str) -> Bunny {
    let items: String = (1..=count).map(|column| format!("{{ at = [{column}, 0], kind = '{kind}' }},")).collect();
    let game = maze("S............", &format!("{keys}\nplayer = [{{ inputs = 'R*200' }}]\nitem = [{items}]"));
    game.shows(200, "............0");
    *game.bunny(200, 0)
}

#[test]
fn bomb_range_speed_and_life_give_one_step_more_up_to_a_cap() {
    assert_eq!([1, 12].map(|count| after(count, "bomb", "").bombs), [2, 8]);
    assert_eq!([1, 12].map(|count| after(count, "range", "").range), [3, 10]);
    assert_eq!([1, 12].map(|count| after(count, "speed", "").speed), [19, 32]);
    assert_eq!([1, 12].map(|count| after(count, "life", "").lives), [4, 9]);
}

#[test]
fn a_cap_takes_nothing_away() {
    assert_eq!(after(1, "bomb", "rules.bombs = 255").bombs, 255);
    assert_eq!(after(1, "range", "rules.range = 255").range, 255);
    assert_eq!(after(1, "speed", "rules.speed = 256").speed, 256);
}

#[test]
fn each_power_comes_from_the_item_of_its_name() {
    for (name, power) in Powers::all().iter_names() {
        assert_eq!(after(1, &name.to_lowercase(), "").powers, power);
    }
}

#[test]
fn a_contested_item_goes_to_one_bunny_and_priority_rotates() {
    let ranges = |wait| {
        let players = format!("{{ inputs = '-*{wait} R' }}, {{ inputs = '-*{wait} L' }}");
        let keys = format!("rules.speed = 256\nitem = [{{ at = [1, 0], kind = 'range' }}]\nplayer = [{players}]");
        let game = play("S.S", &keys);
        [0, 1].map(|seat| game.bunny(9, seat).range)
    };
    assert_eq!([0, 1].map(ranges), [[2, 3], [3, 2]]);
}

#[test]
fn a_flame_takes_an_item_before_a_bunny_does() {
    let game = play(
        "S..#S",
        "player = [{ speed = 256, powers = ['shield'], inputs = 'R' }]
         item = [{ at = [1, 0], kind = 'bomb' }]
         bomb = [{ at = [2, 0], fuse = 1 }]",
    );
    assert_eq!((game.ticks_of("item_burnt"), game.bunny(1, 0).bombs), (vec![1], 1));
}

#[test]
fn remote_bombs_wait_and_action_fires_the_oldest() {
    let game =
        maze("S........", "player = [{ bombs = 2, powers = ['remote'], inputs = 'B R*64 B R*64 -*169 A*50 - A' }]");
    game.shows(299, "o...o...0");
    game.shows(300, "xxx.o...0");
    assert_eq!(game.ticks_of("bomb_exploded"), [300, 351]);
}

#[test]
fn a_flame_lights_a_remote_bomb() {
    let keys = "bomb = [{ at = [0, 0], fuse = 100 }]\nplayer = [{ powers = ['remote'], inputs = 'B R*64' }]";
    assert_eq!(maze(".S....", keys).ticks_of("bomb_exploded"), [100, 104]);
}

#[test]
fn remote_bombs_burn_once_their_owner_is_out() {
    let game = play(
        "S.....#S#S",
        "bomb = [{ at = [5, 0], fuse = 100 }]
         player = [{ powers = ['remote'], inputs = 'B R*64' }, {}, {}]",
    );
    assert_eq!(game.ticks_of("bomb_exploded"), [100, 250]);
}

#[test]
fn pierce_goes_through_breakables_but_not_solids() {
    let game = maze("*#*S*.**", "player = [{ range = 3, powers = ['pierce'], inputs = 'B' }]");
    game.shows(150, "*#xxxxx*");
    game.shows(180, "*#.....*");
}

#[test]
fn line_lays_the_rest_in_a_row_on_the_second_press() {
    let game = maze("S......", "player = [{ bombs = 4, powers = ['line'], inputs = 'R B - B' }]");
    game.shows(3, "0......");
    game.shows(4, "0ooo...");
}

#[test]
fn a_line_ends_at_a_wall_or_a_bunny() {
    let keys = "player = [{ bombs = 8, powers = ['line'], inputs = 'R B - B' }]";
    play("S..*.#S", keys).shows(4, "0oo*.#1");
    play("S..S..", keys).shows(4, "0oo1..");
}

#[test]
fn line_does_nothing_on_a_rivals_bomb() {
    let keys = "bomb = [{ at = [0, 0], owner = 1 }]\nplayer = [{ bombs = 8, powers = ['line'], inputs = 'R B' }]";
    play("S..#S", keys).shows(2, "0..#1");
}

#[test]
fn a_remote_line_waits_and_then_goes_off_from_its_first_bomb() {
    let keys = "player = [{ bombs = 3, range = 1, powers = ['line', 'remote'], inputs = 'R B - B L*60 -*235 A' }]";
    assert_eq!(maze("...S...", keys).ticks_of("bomb_exploded"), [300, 304, 308]);
}

#[test]
fn a_shield_absorbs_one_hit_however_long_the_flame() {
    let game = play(
        ".S.#S",
        "rules.flame = 100
         bomb = [{ at = [0, 0], fuse = 1, range = 1 }, { at = [2, 0], fuse = 200 }]
         player = [{ powers = ['shield'] }]",
    );
    assert_eq!((game.ticks_of("shield_broke"), game.ticks_of("hit")), (vec![1], vec![200]));
}

#[test]
fn ghost_walks_through_breakables_for_a_time_and_never_through_solids() {
    let keys = "rules.ghost_ticks = 100\nplayer = [{ powers = ['ghost'], inputs = 'R*100 L*100' }]";
    let game = maze("S**..#.", keys);
    game.shows(100, ".**.0#.");
    game.shows(200, ".**0.#.");
}

#[test]
fn a_ghost_drops_no_bomb_inside_a_breakable() {
    let game = maze("S*.", "player = [{ powers = ['ghost'], inputs = 'R*16 B' }]");
    assert!(game.ticks_of("bomb_placed").is_empty());
}

#[test]
fn ghost_that_runs_out_inside_a_wall_lasts_until_the_bunny_is_out() {
    let keys = "rules.ghost_ticks = 40\nplayer = [{ powers = ['ghost'], inputs = 'R*32 -*200 R*60 L*60' }]";
    let game = maze("S***..", keys);
    game.shows(232, ".*0*..");
    game.shows(352, ".***0.");
}

#[test]
fn ghost_does_not_run_out_in_a_cell_with_no_way_out() {
    let keys = "rules.ghost_ticks = 40\nplayer = [{ powers = ['ghost'], inputs = 'R*32 -*200 R*60' }]";
    maze("S*.*..", keys).shows(300, ".*.*.0");
}

#[test]
fn action_throws_first_then_stops_a_kicked_bomb_then_fires() {
    let game = maze(
        "S..............
         ...............",
        "bomb = [{ at = [1, 0], fuse = 999 }]
         player = [{ powers = ['kick', 'throw', 'remote'], inputs = 'R D*16 R B A - A -*40 A' }]",
    );
    assert_eq!((game.ticks_of("bomb_kicked"), game.ticks_of("bomb_thrown")), (vec![1], vec![20]));
    game.shows(62, "....o..........\n0..o...........");
    assert_eq!(game.ticks_of("bomb_exploded"), [63]);
}
