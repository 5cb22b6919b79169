//! Rounds, teams, draws, the closing walls and the end of a match.

use warren::arena::Mask;
use warren::sim::{Event, Mode, Preset, Rules};

use crate::game::{Game, play};

#[test]
fn the_rules_start_as_the_manual_says() {
    let rules = Game::of("ticks = 0").scenario.setup.rules;
    assert_eq!((rules.countdown, rules.round_ticks, rules.grace, rules.intermission), (180, 7200, 30, 180));
    assert_eq!((rules.bombs, rules.range, rules.speed, rules.wins), (1, 2, 16, 3));
    assert_eq!((rules.fuse, rules.flame, rules.chain_delay, rules.item_percent), (150, 30, 4, 40));
}

#[test]
fn the_presets_are_valid_and_differ() {
    for mode in Mode::ALL {
        let [classic, quick, chaos] = Preset::ALL.map(|preset| preset.rules(mode));
        assert_eq!([classic, quick, chaos].each_ref().map(Rules::validate), [Ok(()), Ok(()), Ok(())]);
        assert!(classic != quick && quick != chaos && chaos != classic);
    }
}

#[test]
fn nothing_moves_during_the_countdown() {
    let game = play("S..#S", "rules.countdown = 180\nplayer = [{ inputs = 'R*200' }]\nbomb = [{ at = [2, 0] }]");
    assert_eq!([game.position(180, 0), game.position(181, 0)], [[128, 128], [144, 128]]);
    assert_eq!(game.ticks_of("bomb_exploded"), [330]);
}

#[test]
fn the_last_bunny_wins_after_the_grace() {
    assert_eq!(play("S#S", "player = [{ inputs = 'B' }]").outcome(), Some((180, vec![1])));
    assert_eq!(play("S#S", "rules.grace = 0\nplayer = [{ inputs = 'B' }]").outcome(), Some((150, vec![1])));
}

#[test]
fn all_out_on_one_tick_is_a_draw() {
    let game = play("S.S", "player = [{ inputs = 'B' }]");
    assert_eq!(game.outcome(), Some((180, vec![])));
    assert_eq!(game.last().wins, [0; 8]);
}

#[test]
fn falling_within_the_grace_is_a_draw() {
    let outcome = |wait| play("S#S", &format!("player = [{{ inputs = 'B' }}, {{ inputs = '-*{wait} B' }}]")).outcome();
    assert_eq!([30, 31].map(outcome), [Some((180, vec![])), Some((180, vec![1]))]);
}

#[test]
fn a_team_wins_together_with_its_fallen() {
    let players =
        "{ team = 1, inputs = 'B' }, { team = 2, inputs = 'B' }, { team = 1 }, { team = 2, inputs = '-*50 B' }";
    assert_eq!(play("S#S#S#S", &format!("player = [{players}]")).outcome(), Some((230, vec![0, 2])));
}

#[test]
fn the_next_round_starts_clean() {
    let game = play(
        "S.*#S",
        "item = [{ at = [1, 0], kind = 'kick' }]
         player = [{ inputs = 'R*8 B' }, { inputs = '-*170 B' }]",
    );
    assert_eq!(game.outcome(), Some((188, vec![1])));
    assert_eq!((game[367].round, game[368].round, game[368].outcome()), (0, 1, None));
    game.shows(368, "0.*#1");
    assert_eq!(game[368].bunnies, game[0].bunnies);
    assert!(game[368].arena.bombs.is_empty());
}

#[test]
fn the_first_side_with_enough_wins_takes_the_match_and_with_0_it_never_ends() {
    let game = |wins| {
        let inputs = "B - ".repeat(1000);
        play("S#S", &format!("ticks = 2000\nrules.wins = {wins}\nplayer = [{{ inputs = '{inputs}' }}]"))
    };
    assert!(game(3).last().is_over() && !game(0).last().is_over());
    assert_eq!([game(3).last().wins[1], game(0).last().wins[1]], [3, 6]);
}

#[test]
fn walls_close_in_a_spiral_and_crush_whatever_protects_a_bunny() {
    let game = play(
        ".*.....
         .......
         ..SS...
         .......
         .......",
        "rules.round_ticks = 100
         rules.wall_every = 2
         rules.lives = 3
         player = [{ powers = ['shield'] }]
         item = [{ at = [0, 4], kind = 'kick' }]",
    );
    assert_eq!(game.ticks_of("walls_closing"), [100]);
    game.shows(
        138,
        "#######
         #.....#
         #.01..#
         #.....#
         #######",
    );
    assert!(game[168].alive().is_empty());
}

#[test]
fn walls_land_once_on_each_cell_of_any_map_just_as_forecast() {
    for (width, height) in (1..=7).flat_map(|width| (1..=7).map(move |height| (width, height))) {
        let map = vec![".".repeat(width); height].join("\n");
        let rules = "ticks = 200\nrules.round_ticks = 3\nrules.wall_every = 2\nrules.grace = 200";
        let game = play(&map, &format!("{rules}\nseed = {width}\nplayer = [{{ at = [0, 0] }}, {{ at = [0, 0] }}]"));
        let landed = game.events.iter().filter_map(|&(tick, event)| match event {
            Event::WallLanded { cell } => Some((cell, tick)),
            _ => None,
        });
        let landed: Vec<_> = landed.collect();
        assert_eq!(landed, game[0].coming_walls(&game.scenario.setup).collect::<Vec<_>>());
        assert_eq!(landed.len(), width * height);
        assert_eq!(landed.iter().map(|&(cell, _)| cell).collect::<Mask>(), *game[0].arena.terrain.walkable());
        assert!(landed.windows(2).all(|pair| pair[0].0.distance(pair[1].0) == 1));
    }
}

#[test]
fn a_bunny_with_a_life_left_keeps_the_round_open() {
    let game = play("S#S", "player = [{ lives = 2, inputs = 'B' }]");
    assert_eq!((game.ticks_of("respawned"), game.outcome()), (vec![210], None));
}

#[test]
fn a_flame_does_not_spare_its_team() {
    let game = play("SS#S", "player = [{ team = 1, inputs = 'B' }, { team = 1 }, {}]");
    assert_eq!((game.ticks_of("hit"), game.outcome()), (vec![150, 150], Some((180, vec![2]))));
}
