//! The draw.

use std::collections::BTreeSet;

use warren::cup::{ArenaSource, Cup, CupArena, CupLength, CupMatch, CupOptions, CupProgress};
use warren::sim::{MAX_SEATS, MatchOptions, Mode, Preset};

use crate::evening::{Evening, line_up};

/// What is drawn for a whole cup of `count` bots, in which the first always wins.
fn draws(options: &CupOptions, seed: u64, count: usize) -> Vec<CupMatch> {
    let mut evening = Evening::new(options.clone(), seed, &"bot ".repeat(count));
    let places: Vec<_> = (1..=count as u32).collect();
    std::iter::from_fn(|| (!evening.cup.is_over()).then(|| evening.play(&places))).collect()
}

fn seven() -> CupOptions {
    CupOptions { matches: 7.try_into().unwrap(), ..CupOptions::default() }
}

/// A cup of seven in just these `arenas`.
fn only(arenas: &[&str]) -> CupOptions {
    let all = Mode::ALL.into_iter().flat_map(CupArena::all_of);
    CupOptions { without_arenas: all.filter(|&it| !arenas.contains(&&*String::from(it))).collect(), ..seven() }
}

#[test]
fn a_cup_has_as_many_matches_as_were_asked_for() {
    let length = |matches| draws(&CupOptions { matches, ..CupOptions::default() }, 1, 2).len();
    assert_eq!(CupLength::ALL.map(length), [3, 5, 7]);
}

#[test]
fn the_seed_decides_the_draw() {
    assert_eq!(draws(&seven(), 1, 4), draws(&seven(), 1, 4));
    let first_arenas: BTreeSet<_> = (0..30).map(|seed| draws(&seven(), seed, 2)[0].arena).collect();
    assert!(first_arenas.len() > 10, "{first_arenas:?}");
}

#[test]
fn nothing_comes_twice_running_and_each_match_has_a_new_arena_that_seats_everybody() {
    for (seed, count) in (0..140).zip((2..=MAX_SEATS).cycle()) {
        // `Evening::play` builds each match, which fails if somebody has no spawn.
        let drawn = draws(&seven(), seed, count);
        for pair in drawn.windows(2) {
            assert!(pair[0].arena.mode() != pair[1].arena.mode() && pair[0].style != pair[1].style, "{drawn:?}");
        }
        assert_eq!(drawn.iter().map(|it| it.arena).collect::<BTreeSet<_>>().len(), 7, "{drawn:?}");
        assert_eq!(drawn[..3].iter().map(|it| it.arena.mode()).collect::<BTreeSet<_>>(), Mode::ALL.into());
    }
}

#[test]
fn only_what_is_allowed_is_drawn() {
    let arenas = only(&["battle/garden", "battle/pond", "maze/1-1"]);
    let options = CupOptions { without_modes: [Mode::Maze].into(), without_styles: [Preset::Chaos].into(), ..arenas };
    for seed in 0..10 {
        let drawn = draws(&options, seed, 4);
        assert!(drawn.iter().all(|it| it.style != Preset::Chaos));
        assert!(drawn.windows(2).all(|pair| pair[0].arena != pair[1].arena));
        let arenas: BTreeSet<_> = drawn.iter().map(|it| String::from(it.arena)).collect();
        assert!(arenas.iter().eq(["battle/garden", "battle/pond"]), "{arenas:?}");
    }
}

#[test]
fn a_latecomer_whom_no_allowed_arena_seats_gets_another_of_the_same_mode() {
    let small = CupArena::all_of(Mode::Battle).into_iter().find(|arena| !arena.seats(5)).unwrap();
    let options = CupOptions { without_modes: [Mode::Maze, Mode::Chase].into(), ..only(&[&String::from(small)]) };
    let mut evening = Evening::new(options, 1, "Ada Bo Cy Di");
    assert_eq!([(); 2].map(|()| evening.play(&[1, 2, 3, 4]).arena), [small; 2]);
    evening.line_up = line_up("Ada Bo Cy Di Ed");
    let arena = evening.play(&[1, 2, 3, 4, 5]).arena;
    assert!(arena != small && arena.mode() == Mode::Battle);
}

#[test]
fn a_latecomer_changes_at_most_the_arena_that_was_announced_and_a_crowd_gets_a_wide_one() {
    for seed in 0..50 {
        let cup = Evening::new(seven(), seed, "").cup;
        let [three, four, five] = [3, 4, 5].map(|count| cup.next_match(&line_up(&"bot ".repeat(count))));
        assert_eq!(three.drawn, four.drawn);
        assert_eq!((four.options.mode, four.drawn.style), (five.options.mode, five.drawn.style));
        if five.options.mode.traits().has_walls {
            let widths = [four, five].map(|next| next.options.stages()[0].map.width());
            assert!(widths[0] <= 21 && widths[1] >= 21, "{widths:?}");
        }
    }
}

#[test]
fn options_that_allow_nothing_still_give_a_cup() {
    let options = CupOptions { without_modes: Mode::ALL.into(), without_styles: Preset::ALL.into(), ..only(&[]) };
    assert_eq!(draws(&options, 1, 2).len(), 7);
}

#[test]
fn every_match_has_a_seed_of_its_own_and_an_end_whatever_the_rules_say() {
    for seed in ["brave turnip 42", &"x".repeat(64)] {
        let mut base = MatchOptions { seed: seed.parse().unwrap(), ..MatchOptions::default() };
        base.make_endless();
        base.rules.push("lives=7".parse().unwrap());
        let mut evening = Evening { cup: Cup::new(seven(), &base), line_up: line_up("Ada Bo") };
        let mut seeds = BTreeSet::new();
        while !evening.cup.is_over() {
            let setup = evening.cup.begin_match(&evening.line_up).unwrap();
            assert_eq!((setup.rules.wins, setup.rules.continues, setup.rules.lives), (1, 0, 7));
            assert!(seeds.insert(setup.seed.number()));
            evening.play(&[1, 2]);
        }
    }
}

#[test]
fn a_deciding_round_is_one_round_against_each_other() {
    for seed in 0..20 {
        let mut evening = Evening::new(CupOptions::default(), seed, "Ada Bo");
        (0..5).for_each(|_| _ = evening.play(&[1, 1]));
        assert_eq!(evening.cup.progress(), CupProgress::Decider);
        let rules = evening.cup.begin_match(&evening.line_up).unwrap().rules;
        assert!(rules.wins == 1 && rules.goal.needs_rivals());
    }
}

#[test]
fn options_are_stored_by_name_and_checked_when_read() {
    let text = "matches = 3\nwithout_modes = ['chase']\nwithout_arenas = ['battle/generated', 'Maze/1-2']";
    let options: CupOptions = toml::from_str(text).unwrap();
    let sources: Vec<_> = options.without_arenas.iter().map(|arena| arena.source()).collect();
    assert_eq!(sources, [ArenaSource::Generated, ArenaSource::Stage(1)]);
    assert_eq!(toml::from_str(&toml::to_string(&only(&[])).unwrap()), Ok(only(&[])));

    let fault = |text| toml::from_str::<CupOptions>(text).unwrap_err().message().to_owned();
    assert_eq!(fault("matches = 4"), "a cup has 3, 5 or 7 matches");
    assert_eq!(fault("without_arenas = ['chase/garden']"), "a cup has no arena `chase/garden`");
}
