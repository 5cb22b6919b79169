//! `fallen = "revenge"`: riding the rim, lobbing bombs in, and taking a rival's place.

use serde_json::json;
use warren::arena::Cell;
use warren::lab::Snapshot;
use warren::sim::{Event, Seat, Status};

use crate::game::{Game, play};

const YARD: &str = "
    #########
    #..S....#
    #.......#
    #.......#
    #..S...S#
    #.......#
    #########";

/// Seat 0 starts on [3, 1], is out on tick 1, and rides from tick 61. From the tick after that it presses `inputs`.
fn riding_on(map: &str, inputs: &str, others: &str, keys: &str) -> Game {
    let bombs = "bomb = [{ at = [3, 1], fuse = 1, range = 0 }]";
    let players = format!("player = [{{ inputs = '-*61 {inputs}', team = 1 }}, {others}]");
    play(map, &format!("rules.fallen = 'revenge'\n{players}\n{keys}\n{bombs}"))
}

fn riding(inputs: &str) -> Game {
    riding_on(YARD, inputs, "{}, {}", "")
}

#[test]
fn a_second_after_falling_a_bunny_is_on_the_nearest_part_of_the_rim() {
    let game = riding("");
    assert_eq!([game.status(60, 0), game.status(61, 0)], [Status::Out, Status::Riding]);
    assert_eq!(game.ticks_of("role_taken"), [61]);
    game.shows(
        61,
        "###0#####
         #.......#
         #.......#
         #.......#
         #..1...2#
         #.......#
         #########",
    );
    let state = json!(Snapshot::new(&game[61], &game.scenario.setup, &[]));
    let rider = ["riding", "alive", "facing", "lob_landing"].map(|key| &state["players"][0][key]);
    assert_eq!(json!(rider), json!([true, false, "down", [3, 3]]));
    assert_eq!(state["players"][1]["riding"], false);
}

#[test]
fn a_direction_takes_a_rider_to_that_side_of_the_screen() {
    let ends = |inputs| {
        let cell = riding(inputs).last().bunnies[0].cell();
        [cell.column, cell.row]
    };
    assert_eq!(["L*200", "R*200", "U*200", "D*200"].map(ends), [[0, 0], [8, 0], [3, 0], [0, 6]]);
    assert_eq!(["DR*200", "R*16 D*200", "D*100 R*100 U*24", "LR*200"].map(ends), [[8, 6], [8, 6], [8, 3], [3, 0]]);
}

#[test]
fn either_button_lobs_one_bomb_at_a_time_three_cells_in() {
    for button in ["B", "A"] {
        let game = riding(&format!("R*8 {button}*300"));
        assert_eq!(game.ticks_of("bomb_thrown"), [70, 273]);
        game.shows(
            242,
            "####0####
             #...x...#
             #...x...#
             #.xxxxx.#
             #..1x..2#
             #...x...#
             #########",
        );
    }
}

#[test]
fn a_bomb_lands_where_the_state_says_from_any_part_of_the_rim() {
    // From the top, two corners, the left, the bottom and the right, and over a bunny who is in the way.
    let cases =
        [("", 3, 3), ("L*24", 1, 3), ("D*100", 3, 5), ("D*40", 3, 2), ("D*100 R*16", 2, 3), ("R*40 D*16", 5, 2)];
    for (moves, column, row) in cases.into_iter().chain([("D*56", 4, 4)]) {
        let game = riding(&format!("{moves} - B"));
        let (thrown, landing) = (game.ticks_of("bomb_thrown")[0], Cell::new(column, row));
        assert_eq!(game[thrown - 1].lob_landing(Seat::new(0)), Some(landing), "{moves}");
        assert_eq!(game[thrown].lob_landing(Seat::new(0)), None);
        assert_eq!(*game[thrown + 40].arena.bombs.cells(), landing.into(), "{moves}");
    }
}

#[test]
fn a_bomb_flies_over_void_and_a_belt_then_carries_it() {
    let map = "_______\n___S___\n_______\n_______\n_S#>>.S\n_______";
    let game = riding_on(map, "B", "{}, {}", "");
    assert_eq!(game[61].lob_landing(Seat::new(0)), Some(Cell::new(3, 4)));
    assert_eq!(*game[200].arena.bombs.cells(), Cell::new(5, 4).into());
}

#[test]
fn nothing_is_lobbed_down_a_lane_with_no_floor() {
    let game = riding_on("#########\n###S#S#S#\n#########", "L*24 B", "{}, {}", "");
    assert_eq!((game.last().lob_landing(Seat::new(0)), game.ticks_of("bomb_thrown")), (None, vec![]));
}

#[test]
fn a_rider_who_gets_a_rival_takes_its_place_and_the_rival_rides() {
    let game = riding("B");
    let (player, rival) = (Seat::new(0), Seat::new(1));
    assert!(game.events.contains(&(234, Event::PlaceTaken { player, rival })));
    assert_eq!((game.status(234, 0), game.bunny(234, 0).lives), (Status::Playing, 1));
    game.shows(
        400,
        "#########
         #.......#
         #.......#
         #.......#
         #..0...2#
         #.......#
         ###1#####",
    );
    assert_eq!(game.outcome(), None);
}

#[test]
fn only_a_rivals_last_life_gives_its_place_away() {
    for victim in ["{ lives = 2 }", "{ powers = ['shield'] }", "{ team = 1 }"] {
        let game = riding_on(YARD, "B", &format!("{victim}, {{}}"), "");
        assert_eq!(game.ticks_of("hit").len() + game.ticks_of("shield_broke").len(), 2, "{victim}");
        assert_eq!(game.status(260, 0), Status::Riding, "{victim}");
    }
}

#[test]
fn a_chain_counts_for_the_rider_that_lit_it_and_a_kick_for_the_kicker() {
    let chained = riding_on(YARD, "R*16 B", "{}, { inputs = '-*150 U*16 B D*16' }", "");
    assert_eq!(chained.events.iter().filter(|it| it.1 == place_taken(0, 2)).count(), 1);

    let kicked = riding_on(YARD, "R*16 B", "{ powers = ['kick'], inputs = '-*110 U*16 R*20 L*20 D*16' }, {}", "");
    assert_eq!((kicked.outcome().unwrap().1, kicked.ticks_of("place_taken")), (vec![1], vec![]));
}

fn place_taken(player: usize, rival: usize) -> Event {
    Event::PlaceTaken { player: Seat::new(player), rival: Seat::new(rival) }
}

#[test]
fn a_place_taken_in_the_grace_period_opens_the_round_again() {
    // The two who are left are a team, so the round would be theirs on tick 301.
    let game = riding_on(YARD, "B", "{ team = 2 }, { team = 2 }", "rules.grace = 300\nticks = 900");
    assert_eq!((game.ticks_of("place_taken"), game.outcome()), (vec![234], None));
}

#[test]
fn two_who_fall_to_each_other_do_not_swap() {
    let keys = "rules.fallen = 'revenge'\nplayer = [{ inputs = 'B' }, { inputs = '-*155 L*16' }]";
    let game = play("S..S", keys);
    assert_eq!((game.ticks_of("hit").len(), game.outcome()), (2, Some((180, vec![]))));
}

#[test]
fn it_stops_when_the_walls_close_even_for_a_bomb_that_is_already_in() {
    let game = riding_on(YARD, "B*300", "{}, {}", "rules.round_ticks = 200\nrules.wall_every = 100");
    assert_eq!((game.ticks_of("role_ended"), game.ticks_of("bomb_thrown")), (vec![201], vec![62]));
    assert_eq!((game.ticks_of("place_taken"), game.outcome()), (vec![], Some((264, vec![2]))));
}

#[test]
fn the_next_round_starts_everybody_on_the_floor() {
    let game = riding_on(YARD, "", "{ inputs = 'B' }, {}", "");
    assert_eq!(game.status(180, 0), Status::Riding);
    assert_eq!(
        (game.last().round, game.status(400, 0), game.bunny(400, 0).cell()),
        (1, Status::Playing, Cell::new(3, 1))
    );
}
