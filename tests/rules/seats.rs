//! Who sits where, as which bunny, and under which name.

use warren::sim::Breed::{self, Clover, Ginger, Pepper, Plum, Sky};
use warren::sim::{Level, MAX_NAME_CHARS, MatchOptions, Mode, SeatSetup, Setup, clean_name};
use warren::words::{distinct_names, seat_names};

use crate::game::scenario;

fn setup(players: &str) -> Setup {
    Setup::clone(&scenario(&format!("ticks = 0\nplayer = [{players}]")).setup)
}

fn breeds(setup: &Setup) -> Vec<Breed> {
    setup.all_seats().iter().map(|seat| setup.breed(seat)).collect()
}

#[test]
fn a_seat_has_the_bunny_that_it_chose_or_else_one_that_is_free() {
    assert_eq!(breeds(&setup("{}, {}, {}")), [Clover, Pepper, Ginger]);
    assert_eq!(breeds(&setup("{ bunny = 'plum' }, {}, {}")), [Plum, Pepper, Ginger]);
    assert_eq!(breeds(&setup("{}, {}, {}, { bunny = 'Clover' }")), [Sky, Pepper, Ginger, Clover]);
}

#[test]
fn a_chosen_bunny_is_stored_and_gives_its_name() {
    let chosen = setup("{ bunny = 'plum' }, { bunny = 'clover' }");
    let stored: Setup = serde_json::from_value(serde_json::json!(chosen)).unwrap();
    assert_eq!((breeds(&stored), seat_names(&stored)), (vec![Plum, Clover], vec!["Plum".into(), "Clover".into()]));
}

#[test]
fn everybody_has_a_visible_name_of_their_own() {
    let names = |given: &[&'static str]| distinct_names(given.iter().copied().zip(Breed::ALL));
    for blank in ["", " ", "\u{200b}", "\u{3164}\u{feff}", "\u{2800}", "\u{301}", "\u{a0}\u{fe0f}"] {
        assert_eq!(names(&[blank]), ["Clover"], "{blank:?}");
    }
    assert_eq!(names(&["Ada", "Ada", "ada", "Ada 2"]), ["Ada", "Ada 3", "ada 4", "Ada 2"]);
    assert_eq!(names(&["Ada", "A\u{200b}da", "\u{410}da"]), ["Ada", "A\u{200b}da 2", "\u{410}da 3"]);
    // A name that somebody typed goes before a bunny's.
    assert_eq!(names(&["", "", "Pepper"]), ["Clover", "Pepper 2", "Pepper"]);
    assert_eq!(names(&["Zoe", "Zoë", "うさぎ", "うさき"]), ["Zoe", "Zoë", "うさぎ", "うさき"]);
}

#[test]
fn people_sit_before_bots_and_keep_their_own_teams() {
    let options = MatchOptions { seats: vec![SeatSetup::bot(Level::Easy)], ..MatchOptions::default() };
    let people = [SeatSetup { team: Some(7), ..SeatSetup::human("Ada") }, SeatSetup::human("Bo")];
    let seated = |options: &MatchOptions| -> Vec<_> {
        let seats = options.seated(people.clone(), &[Some(1), Some(2), Some(1)]).seats;
        seats.into_iter().map(|seat| (seat.bot.is_some(), seat.team)).collect()
    };
    assert_eq!(seated(&options), [(false, Some(7)), (false, Some(2)), (true, Some(1))]);
    assert_eq!(seated(&MatchOptions { mode: Mode::Maze, ..options }), [(false, None), (false, None), (true, None)]);
}

#[test]
fn a_name_in_pieces_is_the_same_as_its_composed_form() {
    assert_eq!(clean_name("Zoe\u{308} \u{1110}\u{1169}\u{1101}\u{1175}"), "Zoë 토끼");
    assert_eq!(clean_name(&"e\u{308}".repeat(MAX_NAME_CHARS)), "ë".repeat(MAX_NAME_CHARS));
}
