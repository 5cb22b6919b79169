//! Placing a bomb, its fuse, and getting it back.

use warren::arena::Bombs;

use crate::game::{maze, play};

#[test]
fn a_bomb_explodes_on_the_last_tick_of_its_fuse() {
    let game = play("S....#S", "player = [{ inputs = 'B R*64' }]");
    game.shows(149, "o...0#1");
    game.shows(150, "xxx.0#1");
}

#[test]
fn a_fuse_of_one_tick_or_none_explodes_at_once() {
    for fuse in [0, 1] {
        let game = play("S...#S", &format!("rules.fuse = {fuse}\nplayer = [{{ inputs = 'B' }}]"));
        game.shows(1, "xxx.#1");
    }
}

#[test]
fn an_owner_at_the_limit_waits_for_a_bomb_to_go() {
    let game = play("S......#S", "player = [{ inputs = 'B R*64 B -*84 - B' }]");
    assert_eq!(game.ticks_of("bomb_placed"), [1, 152]);
}

#[test]
fn a_cell_holds_one_bomb() {
    let game = play("S#S", "player = [{ bombs = 3, inputs = 'B - B' }, { at = [0, 0], inputs = '- B' }]");
    assert_eq!(game.ticks_of("bomb_placed"), [1]);
}

#[test]
fn a_scenarios_bomb_counts_against_its_owner() {
    let keys = "bomb = [{ at = [2, 0], owner = 0, fuse = 5 }]\nplayer = [{ inputs = 'B -*5 B' }]";
    assert_eq!(play("S#.#S", keys).ticks_of("bomb_placed"), [7]);
}

#[test]
fn an_eaten_bomb_goes_back_to_its_owner() {
    let game = maze("..S......", "enemy = [{ at = [0, 0], kind = 'chomper' }]\nplayer = [{ inputs = 'B R*80 B' }]");
    assert_eq!(game.ticks_of("bomb_eaten").len(), 1);
    assert_eq!(game.ticks_of("bomb_placed"), [1, 82]);
}

#[test]
fn a_crushed_bomb_never_explodes_and_goes_back_to_its_owner() {
    let game = play(
        ".....
         .S.S.
         .....",
        "rules.round_ticks = 5
         rules.wall_every = 1000
         player = [{ inputs = 'B -*5 B' }]
         bomb = [{ at = [0, 0], owner = 0 }, { at = [4, 0], owner = 0 },
                 { at = [0, 2], owner = 0 }, { at = [4, 2], owner = 0 }]
         rules.bombs = 4",
    );
    assert_eq!(game.ticks_of("bomb_placed"), [7]);
    assert_eq!(game.ticks_of("bomb_exploded"), [150, 150, 150, 156]);
}

#[test]
fn a_full_pool_refuses_one_more() {
    let map = format!("S{0}\n{0}.\n{0}.\n{0}S", ".".repeat(31));
    let bombs = (0..Bombs::CAPACITY).map(|it| format!("{{ at = [{}, {}] }},", it % 32, 1 + it / 32));
    let game = play(&map, &format!("player = [{{ inputs = 'B' }}]\nbomb = [{}]", bombs.collect::<String>()));
    assert_eq!(game[1].arena.bombs.len(), Bombs::CAPACITY);
    assert!(game.ticks_of("bomb_placed").is_empty());
}

#[test]
fn of_two_seats_that_contest_a_cell_each_gets_it_as_often() {
    for seats in 2..=8 {
        for rival in 1..seats {
            let first_seat_wins = (0..2 * seats).filter(|wait| {
                let contestant = format!("{{ at = [0, 0], inputs = '-*{wait} B' }},");
                let player = |seat| if seat == 0 || seat == rival { contestant.as_str() } else { "{}," };
                let players: String = (0..seats).map(player).collect();
                let game = play("SSSSSSSS", &format!("ticks = 16\nplayer = [{players}]"));
                game.last().arena.bombs[0].owner.number() == Some(0)
            });
            assert_eq!(first_seat_wins.count(), seats, "seat 0 against seat {rival} of {seats}");
        }
    }
}
