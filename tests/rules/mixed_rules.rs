//! The goal, what follows a hit, and clones are rules of their own, which any mode can take.

use std::path::Path;

use warren::lab::Scenario;

use crate::game::{maze, play};

#[test]
fn clones_can_chase_the_bunnies_of_a_battle() {
    let players = "player = [{}, { inputs = 'R*400' }]";
    let map = "S#S.............................";
    assert_eq!(play(map, players).outcome(), None);
    assert_eq!(play(map, &format!("rules.chasers = 'clones'\n{players}")).outcome(), Some((150, vec![1])));
}

#[test]
fn chase_can_be_played_without_them() {
    let game = play("S..", "mode = 'chase'\nrules.chasers = 'none'\nrules.items.clone_rival = 999\nrules.clock = 300");
    assert_eq!((game.ticks_of("hit"), game.last().trails[0].clones().count()), (vec![300, 300], 0));
}

#[test]
fn a_bunny_that_is_hit_respawns_or_carries_on() {
    let keys = "bomb = [{ at = [1, 0], fuse = 5 }]";
    let (falls, stays) = (maze("S.", keys), maze("S.", &format!("rules.after_hit = 'carry_on'\n{keys}")));
    assert!(!falls.bunny(6, 0).is_playing() && stays.bunny(6, 0).is_playing());
    assert_eq!([falls.last().bunnies[0].lives, stays.last().bunnies[0].lives], [2, 2]);
}

#[test]
fn a_battle_can_be_won_together_by_clearing_its_enemies() {
    let keys = "enemy = [{ at = [4, 0], kind = 'drifter' }]\nbomb = [{ at = [4, 0], fuse = 1 }]";
    assert_eq!(play("S#S#.", keys).outcome(), None);
    assert_eq!(play("S#S#.", &format!("rules.goal = 'clear'\n{keys}")).outcome(), Some((1, vec![0, 1])));
}

#[test]
fn what_cannot_be_played_is_refused() {
    let refusal = |keys| Scenario::parse(Path::new("a.toml"), &format!("ticks = 1\n{keys}")).unwrap_err().to_string();
    assert!(refusal("mode = 'maze'\nrules.goal = 'last'").contains("needs two sides"));
}
