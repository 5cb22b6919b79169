//! Bots on belts.

use warren::sim::Level::{Easy, Hard};
use warren::sim::{Mode, content};

use crate::play::{FIRST, Match, ROUND_TICKS, options};

fn survives(map: &str, at: &str, bomb: &str) -> bool {
    let keys = format!("ticks = 200\nmap = '{map}'\nplayer = [{{ bot = 'hard', at = {at}, bombs = 0 }}, {{}}]");
    !Match::of_scenario(&format!("{keys}\nbomb = [{bomb}]")).was_hit(FIRST)
}

#[test]
fn a_bot_leaves_the_place_that_a_belt_is_bringing_a_bomb_to() {
    assert!(survives("S#S#>>>......", "[8, 0]", "{ at = [4, 0], fuse = 100, range = 2 }"));
}

#[test]
fn a_bot_does_not_try_to_outrun_a_blast_against_a_belt() {
    let map = "\"\"\"\nS#S##.#####\n####.>>>..#\n#######.###\n\"\"\"";
    let keys =
        format!("ticks = 200\nmap = {map}\nrules.belt_speed = 14\nbomb = [{{ at = [9, 1], fuse = 45, range = 9 }}]");
    let game = Match::of_scenario(&format!("{keys}\nplayer = [{{ bot = 'hard', at = [6, 1], bombs = 0 }}, {{}}]"));
    assert!(!game.was_hit(FIRST));
}

#[test]
fn a_bot_stays_clear_of_a_blast_that_its_belt_would_carry_it_into() {
    assert!(survives("S#S#>>>>>>.", "[4, 0]", "{ at = [10, 0], fuse = 150, range = 3 }"));
}

#[test]
fn hard_still_beats_easy_in_the_factory_and_seldom_kills_itself() {
    let (_, factory) = content::maps(Mode::Battle).iter().find(|(name, _)| *name == "factory").unwrap();
    let (mut wins, mut self_kills) = (0, 0);
    for seed in 0..40 {
        let mut options = options(Mode::Battle, &[Hard, Easy], seed, &["spawns=fixed"]);
        options.map = Some(*factory);
        let game = Match::new(&options).play(ROUND_TICKS);
        wins += u32::from(game.state.outcome() == Some(FIRST.into()));
        self_kills += game.hits().filter(|&(player, by)| player == FIRST && by.contains(FIRST)).count();
    }
    assert!(wins >= 32 && self_kills <= 3, "{wins} wins, {self_kills} self-kills");
}
