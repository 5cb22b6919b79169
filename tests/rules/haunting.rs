//! `fallen = "revenge"` in Chase: gathering items to come back.

use warren::sim::{Seat, Status};

use crate::game::{Game, play};

/// Seat 0 runs out of time on tick 1, haunts from tick 61, and then runs over three items.
fn haunting() -> Game {
    let keys = "mode = 'chase'
        rules = { fallen = 'revenge', clones = 0, clone_every = 0, item_every = 0, countdown = 0 }
        player = [{ clock = 1, inputs = '-*61 R*48' }, { clock = 1100 }, { clock = 2000 }]
        item = [
            { at = [1, 0], kind = 'rival_minus' },
            { at = [2, 0], kind = 'time_minus' },
            { at = [3, 0], kind = 'clone_rival' },
        ]";
    Game::of(&format!("ticks = 2500\nmap = 'S....'\n{keys}"))
}

#[test]
fn three_items_of_any_kind_bring_a_runner_back_and_do_nothing_else() {
    let game = haunting();
    assert_eq!([60, 61, 100, 101].map(|tick| game.status(tick, 0).name()), ["out", "haunting", "haunting", "playing"]);
    assert_eq!(game.ticks_of("item_gathered"), [69, 85, 101]);
    assert_eq!(game[85].items_gathered(Seat::new(0)), 2);
    assert_eq!((game.bunny(101, 1).clock, game.ticks_of("clone_appeared")), (999, vec![]));
    assert_eq!(game[101].items.iter().count(), 3, "the others keep their copies");
}

#[test]
fn it_comes_back_with_one_life_and_half_of_the_shortest_clock_so_the_round_still_ends() {
    let game = haunting();
    assert_eq!((game.bunny(101, 0).lives, game.bunny(101, 0).clock), (1, 499));
    assert_eq!((game.status(700, 0), game[700].items_gathered(Seat::new(0))), (Status::Haunting, 0));
    assert_eq!(game.outcome(), Some((1100, vec![2])));
}

#[test]
fn its_clones_cannot_touch_it_and_start_afresh_when_it_is_back() {
    let items = [1, 2, 3].map(|column| format!("{{ at = [{column}, 0], kind = 'time_plus' }}")).join(", ");
    let players = "player = [{ lives = 1, inputs = '-*300 R*64' }, { lives = 9 }, { lives = 9 }]";
    let game = play(
        "S....",
        &format!("mode = 'chase'\nrules.fallen = 'revenge'\nrules.item_every = 0\n{players}\nitem = [{items}]"),
    );
    assert_eq!((game.status(339, 0), game.status(340, 0)), (Status::Haunting, Status::Playing));
    let clone = game[340].trails[0].clones().next().unwrap();
    assert!(clone.warning_ticks > 100 && clone.pose.position().cell() == game.bunny(340, 0).cell());
}
