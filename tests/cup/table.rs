//! Points, people who come and go, and who wins.

use warren::cup::{Cup, CupProgress};
use warren::sim::Breed;

use crate::evening::{Evening, line_up, staged_battle};

/// After three matches Ada and Bo are level, ahead of Cy.
fn tied() -> Evening {
    let mut evening = Evening::of_battles("Ada Bo Cy");
    for places in [[1, 2, 3], [2, 1, 3], [1, 1, 3]] {
        evening.play(&places);
    }
    assert_eq!(evening.rows(), ["1 Ada 7", "1 Bo 7", "3 Cy 3"]);
    assert_eq!(evening.cup.progress(), CupProgress::Decider);
    evening
}

#[test]
fn points_add_up_and_the_most_win() {
    let mut evening = Evening::of_battles("Ada Bo Cy");
    assert!(!evening.cup.is_under_way());
    evening.play(&[1, 2, 3]);
    evening.play(&[3, 1, 2]);
    assert_eq!(evening.rows(), ["1 Bo 5", "2 Ada 4", "3 Cy 3"]);
    assert!(evening.table().rows.iter().map(|row| row.gained).eq([3, 1, 2].map(Some)));
    assert_eq!((evening.cup.progress(), evening.cup.is_under_way()), (CupProgress::Match { number: 3, of: 3 }, true));
    evening.play(&[1, 3, 2]);
    assert_eq!(evening.rows(), ["1 Ada 7", "2 Bo 6", "3 Cy 5"]);
    assert!(evening.cup.is_over() && !evening.cup.is_under_way() && evening.table().next.is_none());
}

#[test]
fn a_match_scores_once_and_one_that_is_broken_off_is_played_again() {
    let Evening { mut cup, line_up } = Evening::of_battles("Ada Bo");
    let first = cup.begin_match(&line_up).unwrap();
    assert_eq!(cup.begin_match(&line_up).unwrap(), first);
    let journal = staged_battle(first.seats, &[&[1, 2]]);
    (0..2).for_each(|_| cup.finish_match(&journal));
    assert_eq!(Evening { cup, line_up }.rows(), ["1 Ada 2", "2 Bo 1"]);
}

#[test]
fn points_stay_with_a_person_who_changes_seat_or_name_or_leaves_for_a_while() {
    let mut evening = Evening::of_battles("Ada Bo Cy");
    evening.play(&[1, 2, 3]);
    evening.line_up = line_up("Cy Di Bo");
    evening.line_up.seats[2].name = "Bob".into();
    assert_eq!(evening.rows(), ["1 Ada 3", "2 Bob 2", "3 Cy 1", "4 Di 0"]);
    assert!(evening.table().rows.iter().map(|row| row.is_present()).eq([false, true, true, true]));
    evening.play(&[3, 1, 2]);
    evening.line_up = line_up("Di Ada");
    evening.play(&[2, 1]);
    assert_eq!(evening.rows(), ["1 Ada 5", "2 Di 4", "2 Bob 4", "4 Cy 2"]);
}

#[test]
fn a_bot_keeps_its_points_and_its_bunny_when_people_come_and_go() {
    let mut evening = Evening::of_battles("Ada Bo bot bot");
    evening.play(&[4, 3, 1, 2]);
    evening.line_up = line_up("Ada bot bot");
    assert_eq!(evening.rows(), ["1 Ginger 4", "2 Sky 3", "3 Bo 2", "4 Ada 1"]);

    // A person goes before a bot, which then plays on as another bunny.
    evening.line_up = line_up("Ada Cy bot bot");
    evening.line_up.seats[1].bunny = Some(Breed::Ginger);
    assert_eq!(evening.rows(), ["1 Plum 4", "2 Sky 3", "3 Bo 2", "4 Ada 1", "5 Cy 0"]);

    // It stays that bunny when more people come, and when the other bot has to give way too.
    evening.line_up = line_up("Ada Cy Di bot bot");
    evening.line_up.seats[1].bunny = Some(Breed::Ginger);
    assert_eq!(evening.rows()[..2], ["1 Plum 4", "2 Sky 3"]);
    evening.line_up.seats[2].bunny = Some(Breed::Sky);
    assert_eq!(evening.rows()[..2], ["1 Plum 4", "2 Poppy 3"]);
}

#[test]
fn a_deciding_round_is_won_by_the_best_placed_leader_and_scores_nothing() {
    let mut evening = tied();
    assert!(evening.table().rows.iter().all(|row| !row.was_contender));
    evening.play(&[3, 2, 1]);
    let rows = evening.table().rows.into_iter().map(|row| (row.was_contender, row.last_seat.unwrap().index()));
    assert!(rows.eq([(true, 1), (true, 0), (false, 2)]));
    assert_eq!(evening.rows(), ["1 Bo 7", "2 Ada 7", "3 Cy 3"]);
    assert!(evening.cup.is_over() && evening.table().rows.iter().all(|row| row.gained.is_none()));
}

#[test]
fn leaders_who_stay_level_play_again_and_in_the_end_share_the_cup() {
    let mut evening = tied();
    for _ in 0..3 {
        assert_eq!(evening.cup.progress(), CupProgress::Decider);
        evening.play(&[2, 2, 1]);
    }
    assert!(evening.cup.is_over() && evening.cup.is_valid());
    assert_eq!(evening.rows(), ["1 Ada 7", "1 Bo 7", "3 Cy 3"]);
}

#[test]
fn a_leader_who_misses_the_deciding_round_loses_it_unless_all_of_them_do() {
    for (players, top) in [("Bo Cy", ["1 Bo 7", "2 Ada 7"]), ("Di Cy", ["1 Ada 7", "1 Bo 7"])] {
        let mut evening = Evening { line_up: line_up(players), ..tied() };
        evening.play(&[2, 1]);
        assert!(evening.cup.is_over());
        assert_eq!(evening.rows()[..2], top);
    }
}

#[test]
fn team_mates_who_are_level_at_the_top_win_together() {
    let mut evening = Evening::of_battles("Ada:1 Bo:2 Cy:1 Di:2");
    (0..3).for_each(|_| _ = evening.play(&[1, 2, 3, 4]));
    assert!(evening.cup.is_over());
    assert_eq!(evening.rows(), ["1 Ada 9", "1 Cy 9", "3 Bo 3", "3 Di 3"]);
}

#[test]
fn when_the_other_team_has_left_the_rest_play_against_each_other() {
    let mut evening = Evening::of_battles("Ada:1 Bo:1");
    evening.play(&[2, 1]);
    assert_eq!(evening.rows(), ["1 Bo 2", "2 Ada 1"]);
}

#[test]
fn a_rematch_starts_from_nothing_on_another_seed() {
    let (old, fresh) = (tied(), Evening::of_battles("Ada Bo Cy"));
    let again = Evening { cup: old.cup.rematch(), ..old };
    assert_eq!(again.rows(), fresh.rows());
    assert_ne!(again.table().next.unwrap().options.seed, fresh.table().next.unwrap().options.seed);
}

#[test]
fn a_cup_from_another_machine_is_the_same_cup_unless_it_is_out_of_bounds() {
    let cup = tied().cup;
    let read = |change: fn(&mut serde_json::Value)| {
        let mut json = serde_json::to_value(&cup).unwrap();
        change(&mut json);
        serde_json::from_value::<Cup<String>>(json).ok().filter(Cup::is_valid)
    };
    assert_eq!(read(|_| {}).as_ref(), Some(&cup));
    assert_eq!(read(|it| it["results"][0]["finishers"][0]["name"] = "A\nda".into()), None);
    assert_eq!(read(|it| it["results"] = vec![it["results"][0].clone(); 7].into()), None);
    assert_eq!(
        read(|it| it["results"][0]["finishers"] = vec![it["results"][0]["finishers"][0].clone(); 9].into()),
        None
    );
}
