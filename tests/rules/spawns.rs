//! `spawns = "fair"`: who starts where. That it gives equal chances is in `tests/bots/fairness.rs`.

use std::collections::{BTreeMap, BTreeSet};

use warren::arena::{Cell, Terrain};
use warren::sim::{MatchOptions, Mode, SeatSetup, State, content};

use crate::game::play;

fn options(teams: &[Option<u8>], map: Option<Terrain>, seed: u64) -> MatchOptions {
    let seats = teams.iter().map(|&team| SeatSetup { team, ..SeatSetup::default() }).collect();
    MatchOptions { seed: seed.into(), map, seats, ..MatchOptions::default() }
}

fn cells(state: &State) -> Vec<Cell> {
    state.playing().map(|(_, bunny)| bunny.cell()).collect()
}

fn least_distance(cells: &[Cell]) -> u16 {
    (1..cells.len()).flat_map(|index| cells[..index].iter().map(move |it| it.distance(cells[index]))).min().unwrap()
}

#[test]
fn no_other_choice_of_spawns_keeps_the_nearest_two_further_apart() {
    for map in content::maps(Mode::Battle).iter().map(|it| it.1) {
        let spawns: Vec<_> = map.spawns().iter().collect();
        let chosen = |bits: u32| (0..).zip(&spawns).filter(|(n, _)| bits >> n & 1 == 1).map(|it| *it.1).collect();
        let choices: Vec<Vec<_>> = (0..1 << spawns.len()).map(chosen).collect();
        for count in 2..=spawns.len() {
            let best = choices.iter().filter(|it| it.len() == count).map(|it| least_distance(it)).max();
            assert_eq!(Some(least_distance(&options(&vec![None; count], Some(map), 1).starts())), best, "\n{map}");
        }
    }
}

#[test]
fn a_map_that_is_all_spawns_still_keeps_them_apart() {
    let map = vec!["S".repeat(32); 32].join("\n").parse().ok();
    assert_eq!([2, 8].map(|count| least_distance(&options(&vec![None; count], map, 1).starts()) >= 15), [true; 2]);
    assert_eq!(least_distance(&options(&[None; 2], map, 1).starts()), 62);
}

#[test]
fn each_seat_gets_each_spawn_as_often_as_any_other_seat() {
    const SEEDS: u64 = 800;
    for count in 2..=8 {
        let mut times: BTreeMap<usize, [u32; 8]> = BTreeMap::new();
        for seed in 0..SEEDS {
            for (seat, cell) in options(&vec![None; count], None, seed).starts().into_iter().enumerate() {
                times.entry(cell.index()).or_default()[seat] += 1;
            }
        }
        for by_seat in times.values().map(|times| &times[..count]) {
            let mean = f64::from(by_seat.iter().sum::<u32>()) / count as f64;
            assert!(by_seat.iter().all(|&it| (f64::from(it) - mean).abs() < 4.0 * mean.sqrt()), "{times:?}");
        }
    }
}

#[test]
fn team_mates_start_nearer_to_each_other_than_rivals_do() {
    for seed in 0..100 {
        let pairs = options(&[1, 2, 1, 2].map(Some), None, seed).starts();
        assert!(pairs[0].column == pairs[2].column && pairs[1].column == pairs[3].column, "seed {seed}: {pairs:?}");

        let twos = options(&[1, 2, 3, 4, 1, 2, 3, 4].map(Some), None, seed).starts();
        assert!((0..4).all(|seat| twos[seat].distance(twos[seat + 4]) <= 11), "seed {seed}: {twos:?}");

        let fours = options(&[1, 2, 1, 2, 1, 2, 1, 2].map(Some), None, seed).starts();
        let columns = || fours.iter().step_by(2).map(|cell| cell.column);
        assert!(columns().all(|it| it <= 12) || columns().all(|it| it >= 12), "seed {seed}: {fours:?}");
    }
}

#[test]
fn each_round_is_dealt_anew_and_a_seat_with_at_keeps_its_cell() {
    let rules = "rules.spawns = 'fair'\nrules.round_ticks = 1\nrules.wall_every = 1\nrules.wins = 0";
    let keys = "rules.grace = 0\nrules.intermission = 0\nplayer = [{}, { at = [0, 0] }, {}, {}]";
    let game = play("S.S\n...\nS.S", &format!("{rules}\n{keys}"));
    let deals: Vec<_> = game.ticks_of("round_started").into_iter().map(|tick| cells(&game[tick])).collect();
    assert!(deals.iter().all(|deal| deal[1] == Cell::new(0, 0) && least_distance(deal) == 2));
    let different: BTreeSet<Vec<_>> = deals.iter().map(|deal| deal.iter().map(|it| it.index()).collect()).collect();
    assert_eq!(different.len(), 6);
}

#[test]
fn a_spawn_is_shared_with_a_seat_that_is_placed_on_it_if_there_is_no_other() {
    let game = play("#S.", "rules.spawns = 'fair'\nplayer = [{}, { at = [1, 0] }]");
    assert_eq!(cells(&game[0]), [Cell::new(1, 0); 2]);
}

#[test]
fn the_preview_shows_where_each_seat_really_starts() {
    for (mode, count) in Mode::ALL.into_iter().flat_map(|mode| (2..=8).map(move |count| (mode, count))) {
        let options = MatchOptions { mode, ..options(&vec![None; count], None, count as u64) };
        assert_eq!(options.starts(), cells(&State::new(&options.build().unwrap())));
    }
    let shown = |count, map: &str| options(&vec![None; count], map.parse().ok(), 0).starts().len();
    assert_eq!([shown(3, "S.S"), shown(2, "..."), shown(0, "S.S")], [2, 0, 0]);
}
