//! What bots do wrong in other games of this kind.

use warren::sim::Level::{Hard, Idle, Normal};
use warren::sim::{Event, Item, Mode, Phase, Seat};

use crate::play::{FIRST, LEVELS, Match, ROUND_TICKS, options};

#[test]
fn a_first_bomb_kills_no_bot_on_any_generated_map() {
    for (seed, level) in (0..150).zip(LEVELS.into_iter().cycle()) {
        let seats = if seed % 5 == 0 { 8 } else { 4 };
        let mut game = Match::new(&options(Mode::Battle, &[level; 8][..seats], seed, &[]));
        // A bot's second bomb comes after the end of its first, and it is the first that is on trial.
        let mut bombs = [0; 8];
        while bombs[..seats].iter().any(|&count| count < 2) && game.state.outcome().is_none() {
            assert!(game.state.tick < 3000, "seed {seed}: a {level} bot does not bomb");
            game.step();
            for event in std::mem::take(&mut game.events) {
                match event {
                    Event::BombPlaced { player, .. } => bombs[player.index()] += 1,
                    Event::Hit { player, by, .. } if by == player.into() => {
                        assert!(bombs[player.index()] > 1, "seed {seed}: {level} in {player:?}");
                    }
                    Event::Hit { player, .. } => bombs[player.index()] = 2,
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn a_bot_with_three_bombs_or_more_does_not_wall_itself_in() {
    for (seed, level) in (0..60).zip(LEVELS.into_iter().cycle()) {
        let bombs = format!("bombs={}", 3 + seed % 4);
        let game = Match::new(&options(Mode::Battle, &[level, Idle], seed, &[&bombs])).play(5000);
        assert!(game.count(|event| matches!(event, Event::BombPlaced { .. })) >= 6, "seed {seed}: {level} is timid");
        assert!(!game.was_hit(FIRST), "seed {seed}: {level} killed itself");
    }
}

#[test]
fn bots_do_not_bomb_their_team() {
    for (seed, level) in (0..40).zip([Normal, Hard].into_iter().cycle()) {
        let mut options = options(Mode::Battle, &[level, level, level, Idle], seed, &["bombs=2", "spawns=fixed"]);
        options.seats[..3].iter_mut().for_each(|seat| seat.team = Some(1));
        let game = Match::new(&options).play(ROUND_TICKS);
        let hits: Vec<_> = game.hits().map(|(player, _)| player).collect();
        assert_eq!(hits, [Seat::new(3)], "seed {seed}: {level}");
    }
}

#[test]
fn a_bot_never_puts_a_person_of_its_team_in_a_blast() {
    for level in LEVELS {
        // The person stands where the best bomb would reach.
        let game = Match::of_scenario(&format!(
            r#"ticks = 3000
            map = "S..S*.\n.#.#*#\n....**\n######\nS....."
            player = [{{ team = 1, bot = "{level}" }}, {{ team = 1 }}, {{ team = 2 }}]"#
        ));
        assert!(game.count(|event| matches!(event, Event::Crumbled { .. })) > 0, "{level} does not dig");
        assert_eq!(game.hits().count(), 0, "{level}");
    }
}

#[test]
fn every_round_starts_clean() {
    let mut game = Match::new(&options(Mode::Battle, &[Normal, Hard, Normal, Hard], 3, &["wins=0"]));
    for round in 0..6 {
        game.events.clear();
        game = game.play(240);
        for seat in game.state.seats.iter() {
            let bombs = game.count(|event| matches!(event, Event::BombPlaced { player, .. } if *player == seat));
            assert!(bombs > 0, "{seat:?} froze in round {round}");
        }
        game = game.play(ROUND_TICKS);
        assert!(game.state.outcome().is_some());
        while game.state.phase.get() != Phase::Running {
            game.step();
        }
    }
}

#[test]
fn a_bot_gets_out_of_the_stones_when_ghost_ends() {
    for seed in 0..20 {
        let mut options = options(Mode::Battle, &[Hard, Idle], seed, &["item_percent=0"]);
        options.seats[0].powers.push(Item::Ghost);
        let game = Match::new(&options).play(ROUND_TICKS);
        assert_eq!(game.state.outcome(), Some(FIRST.into()), "seed {seed}");
        assert_eq!(game.count(|event| *event == Event::WallsClosing), 0, "seed {seed}");
    }
}
