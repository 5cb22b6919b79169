//! Clones, hops, clocks, Chase's items, and who wins.

use warren::arena::Cell;
use warren::sim::{Event, Seat};

use crate::game::{Game, play};

const RING: &str = "
    S.........
    .########.
    ..........";
const LAP: &str = "R*144 D*32 L*144 U*32 ";

/// Unless `keys` say otherwise, there are no clones and no items.
fn chase(map: &str, keys: &str) -> Game {
    let none = ["rules.clones", "rules.clone_every", "rules.item_every"].into_iter().filter(|key| !keys.contains(key));
    play(map, &format!("mode = 'chase'\n{}{keys}", none.map(|key| format!("{key} = 0\n")).collect::<String>()))
}

fn runners(laps: usize) -> String {
    format!("player = [{{ inputs = '{0}' }}, {{ inputs = '{0}' }}]", LAP.repeat(laps))
}

/// Three bunnies, of which the first takes an item of `kind` on tick 8.
fn taking(kind: &str, keys: &str) -> Game {
    let players = "player = [{ inputs = 'R*8' }, {}, {}]";
    chase("S.", &format!("{players}\nitem = [{{ at = [1, 0], kind = '{kind}' }}]\n{keys}"))
}

fn clones(game: &Game, tick: u32) -> [usize; 3] {
    [0, 1, 2].map(|seat| game[tick].trails[seat].clones().count())
}

#[test]
fn each_clone_shows_its_bunnys_past_even_after_it_is_out() {
    let inputs = format!("R*5 -*3 B {}", LAP.repeat(3));
    let players = format!("player = [{{ clock = 500, inputs = '{inputs}' }}, {{}}, {{}}]");
    let game = chase(RING, &format!("ticks = 900\nrules.clones = 8\nrules.lives = 99\n{players}"));
    for tick in 0..=900u32 {
        for (index, clone) in (0..).zip(game[tick].trails[0].clones()) {
            assert_eq!(u32::from(clone.delay), 93 + 24 * index);
            let then = tick.saturating_sub(clone.delay.into());
            let bunny = game.bunny(then, 0);
            assert_eq!((clone.pose.position(), clone.pose.facing()), (bunny.position, bunny.facing.get()));
            assert_eq!(clone.pose, game[then].trails[0].pose(0));
        }
    }
    let nearest = |tick: u32| game[tick].trails[0].clones().next().unwrap().pose;
    assert!(nearest(93 + 5).is_walking() && !nearest(93 + 6).is_walking() && nearest(93 + 20).height() > 0);
}

#[test]
fn a_bunny_gains_clones_until_the_pool_is_full() {
    let game = chase(RING, &format!("ticks = 1000\nrules.clones = 1\nrules.clone_every = 100\n{}", runners(3)));
    assert_eq!([99, 100, 700, 1000].map(|tick| clones(&game, tick)[0]), [1, 2, 8, 8]);
    assert!(game.ticks_of("hit").is_empty());
}

#[test]
fn a_clone_is_harmless_until_its_warning_ends_and_a_touch_protects_for_a_while() {
    let game = chase(RING, &format!("rules.clones = 1\nplayer = [{{}}, {{ inputs = '{}' }}]", LAP.repeat(2)));
    assert_eq!(game.ticks_of("hit"), [120, 240, 360]);
    assert_eq!(game.outcome(), Some((360, vec![1])));
    assert!(game.last().is_over());
}

#[test]
fn a_hop_clears_a_clone() {
    let hits = |turning_back| {
        let players = format!("player = [{{ inputs = 'R*140 {turning_back}' }}, {{ inputs = '{LAP}' }}]");
        chase(RING, &format!("ticks = 220\nrules.clones = 1\n{players}")).ticks_of("hit").len()
    };
    assert_eq!([hits("L*80"), hits("L*35 LB L*44")], [1, 0]);
}

#[test]
fn a_hop_has_a_cooldown_and_drops_no_bomb() {
    let game = chase("S", &format!("player = [{{ inputs = '{}' }}]", "B - ".repeat(100)));
    assert_eq!(game.ticks_of("hopped"), [1, 91, 181]);
    assert!(game.ticks_of("bomb_placed").is_empty());
}

#[test]
fn clock_items_move_your_own_clock_or_your_rivals_by_five_seconds() {
    let gains = |kind| [0, 1, 2].map(|seat| taking(kind, "").bunny(8, seat).clock - (3600 - 8));
    assert_eq!(gains("time_plus"), [300, 0, 0]);
    assert_eq!(gains("time_minus"), [-300, 0, 0]);
    assert_eq!(gains("rival_plus"), [0, 300, 300]);
    assert_eq!(gains("rival_minus"), [0, -300, -300]);
}

#[test]
fn clone_items_add_to_rivals_and_take_from_you() {
    assert_eq!(clones(&taking("clone_rival", "rules.clones = 1"), 8), [1, 2, 2]);
    assert_eq!(clones(&taking("clone_rival", "rules.clones = 8"), 8), [8, 8, 8]);
    assert_eq!(clones(&taking("clone_less", "rules.clones = 1"), 8), [0, 1, 1]);
    assert_eq!(clones(&taking("clone_less", ""), 8), [0, 0, 0]);
}

#[test]
fn each_arena_has_its_own_copy_of_an_item() {
    let game = taking("time_plus", "");
    let has_item = |seat| game[8].items.at(Cell::new(1, 0), Seat::new(seat)).is_some();
    assert_eq!([0, 1, 2].map(has_item), [false, true, true]);
}

#[test]
fn items_appear_on_time_and_alike_in_every_arena() {
    let game = chase(RING, &format!("ticks = 1000\nrules.item_every = 240\n{}", runners(3)));
    assert_eq!(game.ticks_of("item_appeared"), [240, 480, 720, 960]);
    assert!(game.events.iter().any(|(_, event)| matches!(event, Event::ItemTaken { .. })));
    assert!(game.states.iter().all(|state| state.bunnies[0].clock == state.bunnies[1].clock));
}

#[test]
fn the_last_one_with_time_wins_at_once() {
    assert_eq!(
        chase("S", "player = [{ clock = 100 }, { clock = 101 }, { clock = 7 }]").outcome(),
        Some((100, vec![1]))
    );
}

#[test]
fn an_item_that_empties_a_clock_ends_it_on_that_tick() {
    assert_eq!(taking("rival_minus", "rules.clock = 200").outcome(), Some((8, vec![0])));
}

#[test]
fn clocks_that_run_out_together_tie_however_they_came_to_be_equal() {
    assert_eq!(chase("S", "rules.clock = 50\nplayer = [{ lives = 1 }, { lives = 3 }]").outcome(), Some((50, vec![])));
    let keys =
        "item = [{ at = [1, 0], kind = 'time_plus' }]\nplayer = [{ clock = 50, inputs = 'R*8' }, { clock = 350 }]";
    assert_eq!(chase("S.", keys).outcome(), Some((350, vec![])));
}

#[test]
fn two_bunnies_that_empty_each_others_clocks_tie() {
    let keys = "rules.clock = 200
                item = [{ at = [1, 0], kind = 'rival_minus' }]
                player = [{ inputs = 'R*8' }, { inputs = 'R*8' }]";
    assert_eq!(chase("S.", keys).outcome(), Some((8, vec![])));
}

#[test]
fn a_last_life_and_a_last_tick_lost_together_tie() {
    assert_eq!(
        chase("S", "rules.clones = 1\nplayer = [{ lives = 1 }, { clock = 120 }]").outcome(),
        Some((120, vec![]))
    );
}
