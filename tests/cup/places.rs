//! Places in one match.

use std::path::Path;

use warren::cup::Ranking;
use warren::lab::Scenario;
use warren::replay::Journal;
use warren::sim::{Inputs, Seat};

use crate::evening::{line_up, staged_battle};

fn battle(players: &str, rounds: &[&[u32]]) -> Ranking {
    Ranking::of(&staged_battle(line_up(players).seats, rounds))
}

fn points(ranking: &Ranking) -> Vec<u32> {
    (0..ranking.places.len()).map(|seat| ranking.points(Seat::new(seat))).collect()
}

fn scenario(text: &str) -> Ranking {
    let scenario = Scenario::parse(Path::new("case.toml"), text).unwrap();
    let (mut run, mut journal) = (scenario.start(), Journal::new(scenario.setup.clone()));
    while !run.is_finished() {
        journal.push(run.step(Inputs::default()));
    }
    assert!(journal.state().is_over());
    Ranking::of(&journal)
}

#[test]
fn whoever_lasts_longer_comes_higher_and_scores_for_each_bunny_behind() {
    let ranking = battle("Ada Bo Cy Di", &[&[3, 1, 4, 2]]);
    assert_eq!((points(&ranking), ranking.places), (vec![2, 4, 1, 3], vec![3, 1, 4, 2]));
}

#[test]
fn those_who_go_out_together_share_a_place() {
    let ranking = battle("Ada Bo Cy Di", &[&[2, 1, 2, 4]]);
    assert_eq!((points(&ranking), ranking.places), (vec![2, 4, 2, 1], vec![2, 1, 2, 4]));
}

#[test]
fn a_draw_has_no_winner_but_still_has_places() {
    let ranking = battle("Ada Bo Cy", &[&[1, 3, 1]]);
    assert!(ranking.performances.iter().all(|it| it.wins == 0));
    assert_eq!(ranking.places, [1, 3, 1]);
}

#[test]
fn a_round_won_counts_for_more_than_always_coming_second() {
    assert_eq!(battle("Ada Bo Cy Di", &[&[1, 2, 3, 4], &[3, 2, 4, 1], &[1, 2, 3, 4]]).places, [1, 3, 4, 2]);
}

#[test]
fn a_team_lasts_as_long_as_its_last_bunny_and_shares_its_place() {
    let ranking = battle("Ada:1 Bo:2 Cy:1 Di:2 Ed", &[&[5, 3, 1, 4, 2]]);
    assert_eq!((points(&ranking), ranking.places), (vec![4, 1, 4, 1, 3], vec![1, 4, 1, 4, 3]));
}

#[test]
fn in_chase_places_go_by_who_runs_out_last() {
    let players = "player = [{ clock = 200 }, { clock = 100 }, { clock = 300 }]";
    let rules = "rules = { countdown = 0, clones = 0, clone_every = 0, item_every = 0 }";
    assert_eq!(scenario(&format!("mode = 'chase'\nmap = 'S..'\nticks = 400\n{rules}\n{players}")).places, [2, 3, 1]);
}

#[test]
fn in_maze_places_go_by_enemies_and_then_by_falls_and_items() {
    // Seat 0 falls to the bomb that clears the stage, seat 1 only falls, and seat 3 stands on an item.
    let ranking = scenario(
        "mode = 'maze'
         map = 'S.#S#S#S'
         ticks = 400
         rules = { countdown = 0, wins = 1, item_percent = 0 }
         player = [{}, {}, {}, {}]
         enemy = [{ at = [1, 0], kind = 'drifter' }]
         item = [{ at = [7, 0], kind = 'kick' }]
         bomb = [{ at = [1, 0], owner = 0, fuse = 5 }, { at = [3, 0], owner = 1, fuse = 2 }]",
    );
    let did: Vec<_> = ranking.performances.iter().map(|it| (it.enemies, it.falls, it.items)).collect();
    assert_eq!(did, [(1, 1, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1)]);
    assert_eq!(ranking.places, [1, 4, 3, 2]);
}

#[test]
fn in_maze_bringing_a_team_mate_back_goes_before_not_falling() {
    // Seat 0 is out, and floats next to seat 1. A bomb of nobody's clears the stage.
    let ranking = scenario(
        "mode = 'maze'
         map = 'SS#S#.'
         ticks = 400
         rules = { countdown = 0, wins = 1, item_percent = 0, fallen = 'rescue' }
         player = [{ lives = 1 }, {}, {}]
         enemy = [{ at = [5, 0], kind = 'drifter' }]
         bomb = [{ at = [0, 0], fuse = 2, range = 1 }, { at = [5, 0], fuse = 300 }]",
    );
    let did: Vec<_> = ranking.performances.iter().map(|it| (it.rescues, it.falls)).collect();
    assert_eq!((did, ranking.places), (vec![(0, 1), (1, 1), (0, 0)], vec![3, 1, 2]));
}
