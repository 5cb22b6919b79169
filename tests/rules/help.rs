//! Help for one player: `own_bombs_harm`, and the named steps.

use warren::sim::{Help, Item, MatchOptions, Mode, Powers, SeatSetup, Setup, State};

use crate::game::play;

#[test]
fn own_blasts_spare_that_seat_and_nobody_else() {
    let game = play("SS..S", "player = [{ own_bombs_harm = false, powers = ['shield'], inputs = 'B' }, {}, {}]");
    game.shows(150, "xxx.2");
    game.shows(200, "0...2");
    assert!(game.bunny(200, 0).powers.contains(Powers::SHIELD));
}

#[test]
fn a_blast_that_anybody_else_set_off_still_harms() {
    let survives = |bombs: &str| {
        let game = play("S.....S", &format!("player = [{{ own_bombs_harm = false }}, {{}}]\nbomb = [{bombs}]"));
        game.bunny(60, 0).is_alive()
    };
    let bomb = |column, owner, fuse| format!("{{ at = [{column}, 0], owner = {owner}, fuse = {fuse} }},");
    assert!(!survives(&bomb(1, 1, 5)) && !survives("{ at = [1, 0], fuse = 5 }"));
    assert!(!survives(&(bomb(0, 0, 5) + &bomb(2, 1, 5))), "both blasts cover it");
    assert!(!survives(&(bomb(1, 0, 99) + &bomb(3, 1, 5))), "a rival lit its bomb");
    assert!(survives(&(bomb(1, 1, 99) + &bomb(3, 0, 5))), "it lit a rival's bomb");
}

fn helped(mode: Mode, help: Help) -> Setup {
    let seats = vec![SeatSetup { help, ..SeatSetup::default() }, SeatSetup::default()];
    MatchOptions { mode, seats, ..MatchOptions::default() }.build().unwrap()
}

#[test]
fn each_step_gives_more_than_the_one_before_and_only_to_its_own_seat() {
    for mode in Mode::ALL {
        let starts = Help::ALL.map(|help| State::new(&helped(mode, help)).bunnies);
        let hits_to_fall = starts.map(|[it, ..]| it.lives + u8::from(it.powers.contains(Powers::SHIELD)));
        assert!(hits_to_fall.is_sorted_by(|a, b| a < b), "{mode}: {hits_to_fall:?}");
        assert!(starts.iter().all(|bunnies| bunnies[1] == starts[0][1]), "{mode}");
    }
}

#[test]
fn a_stored_match_holds_the_numbers_so_tuning_a_step_cannot_change_it() {
    let setup = helped(Mode::Battle, Help::Lots);
    let seat = &setup.seats[0];
    assert_eq!((seat.lives, seat.own_bombs_harm, &seat.powers[..]), (Some(4), Some(false), &[Item::Shield][..]));

    let relabelled = serde_json::to_string(&setup).unwrap().replace("lots", "most");
    let relabelled: Setup = serde_json::from_str(&relabelled).unwrap();
    assert_eq!(relabelled.seats[0].help, Help::Most);
    assert_eq!(State::new(&relabelled).checksum(), State::new(&setup).checksum());
}

#[test]
fn seats_taken_from_a_match_into_a_new_one_are_not_helped_twice() {
    for mode in Mode::ALL {
        let setup = helped(mode, Help::Most);
        assert_eq!(MatchOptions { mode, seats: setup.seats.clone(), ..MatchOptions::default() }.build(), Ok(setup));
    }
}

#[test]
fn a_scenario_names_a_step_and_its_own_keys_come_first() {
    let game = play("S.S", "player = [{ help = 'most' }, { help = 'most', lives = 2, bunny = 'plum' }]");
    assert_eq!([game.bunny(0, 0).lives, game.bunny(0, 1).lives], [9, 2]);
}
