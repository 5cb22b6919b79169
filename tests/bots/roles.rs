//! Bots that ride, float and haunt, and what the others do about them.

use warren::sim::Level::{Idle, Normal};
use warren::sim::{Event, Input, Inputs, Mode, Seat, SeatSetup, Status};

use crate::play::{FIRST, LEVELS, Match, ROUND_TICKS, options};

/// Seat 0 is out on the first tick. It has the keys in `first`, and the seats after it those in `others`.
fn first_falls(keys: &str, first: &str, others: &str) -> Match {
    let map = ["###########", "#S...S...S#", "#.#.#.#.#.#", "#.........#", "#.#.#.#.#.#", "#.........#", "###########"];
    let bomb = "bomb = [{ at = [1, 1], fuse = 1, range = 0 }]";
    let players = format!("player = [{{ lives = 1, {first} }}, {others}]");
    Match::of_scenario(&format!(
        "preset = 'classic'\nrules.spawns = 'fixed'\nmap = {:?}\n{bomb}\n{keys}\n{players}",
        map.join("\n")
    ))
}

fn lobs(game: &Match) -> usize {
    game.count(|event| matches!(event, Event::BombThrown { player: FIRST, .. }))
}

#[test]
fn a_rider_of_any_level_gets_a_rival_who_stands_still() {
    for level in LEVELS {
        let game = first_falls("ticks = 5000", &format!("bot = '{level}'"), "{}, {}");
        assert!(game.count(|event| matches!(event, Event::PlaceTaken { player: FIRST, .. })) > 0, "{level}");
    }
}

#[test]
fn better_riders_lob_more_often_and_an_idle_one_never() {
    let lobs = [Idle].iter().chain(&LEVELS).map(|level| {
        lobs(&first_falls(
            "ticks = 7000\nrules.safe_ticks = 60000",
            &format!("bot = '{level}'"),
            "{ lives = 2 }, { lives = 2 }",
        ))
    });
    let lobs: Vec<_> = lobs.collect();
    assert!(lobs[0] == 0 && lobs.is_sorted_by(|a, b| a < b), "{lobs:?}");
}

#[test]
fn a_rider_does_not_lob_at_its_team() {
    let game = first_falls("ticks = 3000", "bot = 'hard', team = 1", "{ team = 1, at = [5, 3] }, { at = [5, 3] }");
    assert_eq!((game.state[FIRST].status.get(), lobs(&game)), (Status::Riding, 0));
}

#[test]
fn a_bot_dodges_lobbed_bombs() {
    // The others have no bombs of their own, so every blast is the rider's.
    let game = first_falls("ticks = 7000\nrules.bombs = 0", "bot = 'hard'", "{ bot = 'normal' }, { bot = 'normal' }");
    assert!(lobs(&game) >= 10, "{} lobs", lobs(&game));
    assert_eq!(game.hits().count(), 1);
}

#[test]
fn the_bot_that_covers_for_a_person_rides_too() {
    let mut options = options(Mode::Battle, &[Idle, Idle, Idle], 1, &["fallen=revenge"]);
    options.seats[0] = SeatSetup::human("Ada");
    let mut game = Match::new(&options);
    let mut inputs = Inputs::default();
    inputs[FIRST] = Input::BOMB;
    (0..300).for_each(|_| _ = game.step_with(inputs));
    assert_eq!(game.state[FIRST].status.get(), Status::Riding);
    assert!(lobs(&game.play(3000)) > 0);
}

#[test]
fn rounds_of_eight_with_revenge_end_and_places_are_taken() {
    let games = (0..20).map(|seed| Match::new(&options(Mode::Battle, &[Normal; 8], seed, &["fallen=revenge"])));
    let mut places = 0;
    for game in games.map(|game| game.play(ROUND_TICKS)) {
        assert!(game.state.outcome().is_some());
        places += game.count(|event| matches!(event, Event::PlaceTaken { .. }));
    }
    assert!((5..=60).contains(&places), "{places} places taken in 20 rounds");
}

#[test]
fn a_bot_walks_to_a_bubble_and_a_bot_in_one_floats_to_its_team_mate() {
    let rescued = Event::Rescued { player: FIRST, by: Seat::new(1) };
    for level in LEVELS {
        let walker =
            first_falls("mode = 'maze'\nticks = 600", "inputs = '-'", &format!("{{ bot = '{level}', at = [9, 5] }}"));
        let floater = first_falls("mode = 'maze'\nticks = 600", &format!("bot = '{level}'"), "{ at = [9, 5] }");
        assert!(walker.events.contains(&rescued) && floater.events.contains(&rescued), "{level}");
    }
}

#[test]
fn a_haunting_bot_gathers_its_way_back() {
    let players = "player = [{ bot = 'easy', clock = 1 }, { bot = 'hard' }, { bot = 'hard' }]";
    let game = Match::of_scenario(&format!("mode = 'chase'\npreset = 'classic'\nticks = 900\n{players}"));
    assert!(game.count(|event| matches!(event, Event::Respawned { player: FIRST, .. })) > 0);
}
