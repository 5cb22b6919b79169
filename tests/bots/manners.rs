//! Bots are good to watch: they do not jitter, camp or stall. `--nocapture` shows the figures in `docs/bots.md`.

use warren::sim::Level::{self, Easy, Idle};
use warren::sim::{Event, Mode, TICKS_PER_SECOND};

use crate::play::{FIRST, LEVELS, Match, ROUND_TICKS, options};

const ROUNDS: u64 = 60;
/// A jitter is the fourth about-turn within this many ticks.
const JITTER_TICKS: u32 = 40;
/// Standing for longer than this, which is more than two fuses and their flames, is camping.
const CAMP_TICKS: u32 = 7 * TICKS_PER_SECOND;

/// How four bots of a level behaved, in all.
#[derive(Debug, Default)]
struct Manners {
    ticks: u32,
    standing_ticks: u32,
    jitters: u32,
    camps: u32,
    bombs: usize,
}

impl Manners {
    fn of(mode: Mode, level: Level) -> Self {
        let mut manners = Self::default();
        (0..ROUNDS).for_each(|seed| manners.watch(Match::new(&options(mode, &[level; 4], seed, &[]))));
        let Self { ticks, standing_ticks, jitters, camps, bombs } = manners;
        println!(
            "{mode} {level}: a minute has {:.2} jitters, {:.3} camps and {:.0} bombs; it stands {}% of the time",
            manners.a_minute(jitters),
            manners.a_minute(camps),
            manners.a_minute(bombs as u32),
            100 * u64::from(standing_ticks) / u64::from(ticks),
        );
        manners
    }

    fn watch(&mut self, mut game: Match) {
        let (mut turns, mut stood) = ([const { Vec::new() }; 4], [0; 4]);
        while game.state.outcome().is_none() {
            assert!(game.state.tick < ROUND_TICKS, "the round stalls on seed {}", game.setup.seed);
            let before = game.state.bunnies;
            game.step();
            for (seat, bunny) in game.state.playing() {
                let (turns, stood) = (&mut turns[seat.index()], &mut stood[seat.index()]);
                *stood = if bunny.is_walking() { 0 } else { *stood + 1 };
                if bunny.travel.get() == before[seat.index()].travel.get().opposite() {
                    turns.retain(|&tick| game.state.tick - tick < JITTER_TICKS);
                    turns.push(game.state.tick);
                    self.jitters += u32::from(turns.len() >= 4);
                }
                self.ticks += 1;
                self.standing_ticks += u32::from(*stood > 0);
                self.camps += u32::from(*stood == CAMP_TICKS);
            }
        }
        self.bombs += game.count(|event| matches!(event, Event::BombPlaced { .. }));
    }

    fn a_minute(&self, count: u32) -> f64 {
        f64::from(count) * 60.0 * f64::from(TICKS_PER_SECOND) / f64::from(self.ticks)
    }
}

#[test]
fn in_battle_they_keep_busy_and_do_not_jitter() {
    for level in LEVELS {
        let manners = Manners::of(Mode::Battle, level);
        assert!(manners.a_minute(manners.jitters) < 2.0, "{level}: {manners:?}");
        assert!(manners.a_minute(manners.camps) < 0.05, "{level}: {manners:?}");
        assert!(manners.a_minute(manners.bombs as u32) > 8.0, "{level}: {manners:?}");
        assert!(manners.standing_ticks < manners.ticks / 2, "{level}: {manners:?}");
    }
}

#[test]
fn in_maze_and_chase_they_do_not_jitter() {
    for (mode, level) in [Mode::Maze, Mode::Chase].into_iter().flat_map(|mode| LEVELS.map(|level| (mode, level))) {
        let manners = Manners::of(mode, level);
        assert!(manners.a_minute(manners.jitters) < 2.0, "{mode} {level}: {manners:?}");
    }
}

#[test]
fn easy_leaves_a_beginner_time_to_learn_the_keys() {
    for seed in 0..ROUNDS {
        let game = Match::new(&options(Mode::Battle, &[Idle, Easy, Easy, Easy], seed, &[])).play(15 * TICKS_PER_SECOND);
        assert!(!game.was_hit(FIRST), "seed {seed}");
    }
}

#[test]
fn easy_falls_to_a_plain_bomb_that_normal_walks_away_from() {
    let falls = |level: Level| {
        let is_hit = |seed: &u64| {
            // Only a prompt run gets it round the corner in time.
            let game = Match::of_scenario(&format!(
                r#"seed = {seed}
                ticks = 200
                map = ".S.....\n#####.#\n.....S#"
                player = [{{ bot = "{level}", bombs = 0 }}, {{ at = [0, 2] }}]
                bomb = [{{ at = [0, 0], range = 9 }}, {{ at = [4, 2], range = 9 }}]"#
            ));
            game.was_hit(FIRST)
        };
        (0..ROUNDS).filter(is_hit).count() as u64
    };
    assert_eq!(falls(Level::Normal), 0);
    let easy_falls = falls(Easy);
    assert!((ROUNDS / 10..ROUNDS / 2).contains(&easy_falls), "{easy_falls}");
}
