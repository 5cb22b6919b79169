//! Bots use what they pick up. In each map the first spawn is the bot's, and the second that of a bunny who stands.

use std::assert_matches;

use warren::sim::Level::{Idle, Normal};
use warren::sim::{Curse, Event, Item, Mode, Powers, Seat};

use crate::play::{FIRST, LEVELS, Match, options};

const VICTIM: Seat = Seat::new(1);

fn duel(level: &str, powers: &str, map: &str, more: &str) -> Match {
    let players = format!(r#"player = [{{ bot = "{level}", bombs = 4, powers = [{powers}] }}, {{}}]"#);
    Match::of_scenario(&format!("ticks = 900\nmap = '''{map}'''\n{players}\n{more}"))
}

#[track_caller]
fn assert_won_by(game: &Match, is_trick: impl Fn(&Event) -> bool) {
    assert!(game.count(is_trick) > 0, "{:?}", game.events);
    assert!(game.was_hit(VICTIM) && !game.was_hit(FIRST), "{:?}", game.events);
}

#[test]
fn it_throws_a_bomb_over_a_wall() {
    let map = "
...####
.#S##.S
...####";
    let game = duel("hard", r#""throw""#, map, "");
    assert_won_by(&game, |event| matches!(event, Event::BombThrown { .. }));
}

#[test]
fn it_kicks_a_bomb_down_a_lane() {
    let map = "
..#########
.S........S
..#########";
    let game = duel("hard", r#""kick""#, map, "bomb = [{ at = [2, 1] }]");
    assert_won_by(&game, |event| matches!(event, Event::BombKicked { .. }));
}

#[test]
fn it_kicks_its_way_out_of_a_dead_end() {
    let map = "
S.......
####.###
S#......";
    for level in LEVELS {
        let game = duel(level.name(), r#""kick""#, map, "bomb = [{ at = [1, 0] }]");
        assert!(game.count(|event| matches!(event, Event::BombKicked { .. })) > 0, "{level}");
        assert!(!game.was_hit(FIRST), "{level}");
    }
}

#[test]
fn it_lays_a_line() {
    let map = "
..######
.S....S#
..######";
    let game = duel("hard", r#""line""#, map, "");
    let is_bomb = |event: &Event| matches!(event, Event::BombPlaced { .. });
    // The first press drops one bomb, and the second the other three.
    assert!(game.events.windows(4).any(|events| events.iter().all(is_bomb)), "{:?}", game.events);
    assert_won_by(&game, is_bomb);
}

#[test]
fn it_fires_a_remote_bomb_from_cover() {
    let map = "
...#####
.#.*..*S
S..#####";
    for level in LEVELS {
        let players =
            format!(r#"player = [{{ bot = "{level}", at = [0, 2], powers = ["remote"] }}, {{ at = [7, 1] }}]"#);
        let game = Match::of_scenario(&format!("ticks = 4000\nrules.item_percent = 0\nmap = '''{map}'''\n{players}"));
        assert_won_by(&game, |event| matches!(event, Event::BombExploded { .. }));
    }
}

#[test]
fn it_strikes_through_stones_with_pierce() {
    let map = "
...###
.#S*S#
...###";
    let game = duel("hard", r#""pierce""#, map, "");
    assert_eq!(game.count(|event| matches!(event, Event::BombExploded { .. })), 1);
    assert_won_by(&game, |event| matches!(event, Event::BombExploded { .. }));
}

#[test]
fn it_walks_through_stones_as_a_ghost() {
    let map = "
S.****...
..****.#.
######...
S########";
    let game = duel("normal", r#""ghost""#, map, r#"item = [{ at = [6, 0], kind = "shield" }]"#);
    let first = game.events.iter().find(|event| matches!(event, Event::Crumbled { .. } | Event::ItemTaken { .. }));
    assert_matches!(first, Some(Event::ItemTaken { item: Item::Shield, .. }), "{:?}", game.events);
}

#[test]
fn it_goes_round_a_skull_to_an_item() {
    let map = "
S....
.###.
.....
#####
S....";
    for level in ["normal", "hard"] {
        let items = r#"item = [{ at = [1, 0], kind = "skull" }, { at = [3, 2], kind = "kick" }, { at = [3, 0], kind = "throw" }]"#;
        let game = duel(level, "", map, items);
        assert!(game.state[FIRST].powers.contains(Powers::KICK | Powers::THROW), "{level}");
        assert_eq!(game.count(|event| matches!(event, Event::Cursed { .. })), 0, "{level}");
    }
}

#[test]
fn it_lives_through_each_curse() {
    let mut curses = Vec::new();
    for seed in 0..60 {
        let mut options = options(Mode::Battle, &[Normal, Idle], seed, &[]);
        options.seats[0].powers.push(Item::Skull);
        let game = Match::new(&options);
        let curse = game.state[FIRST].curse().unwrap();
        assert!(!game.play(900).was_hit(FIRST), "seed {seed}: {curse}");
        curses.push(curse);
    }
    assert!(Curse::ALL.iter().all(|curse| curses.contains(curse)));
}

#[test]
fn it_hops_over_its_clones_in_a_lane_with_no_turning() {
    let game = Match::of_scenario(
        r#"mode = "chase"
        ticks = 600
        map = "S.........."
        player = [{ bot = "hard" }, { bot = "idle" }]"#,
    );
    assert!(game.count(|event| *event == Event::Hopped { player: FIRST }) > 0);
    assert_eq!(game.state.outcome(), Some(FIRST.into()));
}
