//! Whose a kill is: whoever set it off.

use warren::sim::Event;

use crate::game::{Game, play};

/// Who was hit first, and by whom.
fn first_hit(game: &Game) -> (usize, Vec<usize>) {
    let hit = game.events.iter().find_map(|(_, event)| match event {
        Event::Hit { player, by, .. } => Some((player.index(), by.iter().map(|seat| seat.index()).collect())),
        _ => None,
    });
    hit.expect("somebody is hit")
}

#[test]
fn whoever_lights_a_chain_gets_its_kill() {
    let chain = |first: &str, fuse: u32| {
        let others = format!("{{ at = [4, 0], fuse = {fuse}, owner = 1 }}, {{ at = [6, 0], fuse = 99, owner = 1 }}");
        first_hit(&play("S#......S", &format!("bomb = [{{ at = [2, 0], fuse = 5{first} }}, {others}]")))
    };
    assert_eq!(chain(", owner = 0", 99), (1, vec![0]));
    // A bomb that was about to go off anyway, or that nobody's bomb lights, is still its owner's doing.
    assert_eq!(chain(", owner = 0", 7), (1, vec![1]));
    assert_eq!(chain("", 99), (1, vec![1]));
}

#[test]
fn whoever_last_kicked_or_threw_a_bomb_gets_its_kill() {
    let bomb = |column| format!("bomb = [{{ at = [{column}, 0], fuse = 60, range = 1, owner = 1 }}]");
    let kick = play("S....S", &format!("{}\nplayer = [{{ powers = ['kick'], inputs = 'R' }}, {{}}]", bomb(1)));
    let throw = play("S#..S", &format!("{}\nplayer = [{{ powers = ['throw'], inputs = 'R A' }}, {{}}]", bomb(0)));
    assert_eq!([first_hit(&kick), first_hit(&throw)], [(1, vec![0]), (1, vec![0])]);
    assert_eq!(kick[30].arena.bombs[0].owner.number(), Some(1));
}

#[test]
fn a_remote_bomb_is_the_doing_of_whoever_fires_it() {
    let kicker = "{ powers = ['kick'], inputs = '-*60 R' }";
    let firer = "{ at = [1, 0], range = 3, powers = ['remote'], inputs = 'B R*16 D*16 -*60 A' }";
    assert_eq!(first_hit(&play("S...\n##.#", &format!("player = [{kicker}, {firer}]"))), (0, vec![1]));
}
