//! Where Maze puts the enemies that nobody placed by hand: on a player's own map, and in the seeded stages.

use warren::arena::{Terrain, Tile};
use warren::sim::{Event, Inputs, Level, MatchOptions, Mode, Preset, SeatSetup, Setup, SetupFault, State, Version};
use warren::sim::{Seed, apply, step};

/// Each spawn is in a pocket of three cells, and there is no other floor.
const POCKETS: &str = "\
S.*********.S
.#*#*#*#*#*#.
*************
*#*#*#*#*#*#*
.***********.
S.*********.S";

fn own_map(map: &str, seats: usize, seed: u64) -> Result<Setup, SetupFault> {
    build(map.parse().unwrap(), seats, seed)
}

fn build(map: Terrain, seats: usize, seed: u64) -> Result<Setup, SetupFault> {
    let (seats, rules) = (vec![SeatSetup::bot(Level::Hard); seats], vec!["countdown=0".parse().unwrap()]);
    let options =
        MatchOptions { mode: Mode::Maze, seed: seed.into(), map: Some(map), seats, rules, ..Default::default() };
    options.build().map_err(|error| error.fault)
}

/// Whether bunnies that stand still are hit within a fuse.
fn is_rushed(mut state: State, setup: &Setup) -> bool {
    let mut is_hit = false;
    for _ in 0..setup.rules.fuse {
        apply(&mut state, setup, Inputs::default(), &mut |event| is_hit |= matches!(event, Event::Hit { .. }));
    }
    is_hit
}

#[test]
fn no_enemy_starts_in_a_players_pocket() {
    for (seats, seed) in (1..=4).flat_map(|seats| (0..50).map(move |seed| (seats, seed))) {
        let setup = own_map(POCKETS, seats, seed).unwrap();
        let (state, enemies) = (State::new(&setup), &setup.stages[0].enemies);
        assert_eq!(enemies.len(), 4);
        assert!(state.playing().all(|(_, bunny)| enemies.iter().all(|enemy| enemy.at.distance(bunny.cell()) > 4)));
    }
}

#[test]
fn on_any_map_no_enemy_reaches_a_bunny_before_a_first_bomb_can_go_off() {
    let mut accepted = 0;
    for seed in 0..600 {
        let mut dice = Seed::from(seed).dice();
        let mut map = Terrain::new(5 + dice.below(14) as u8, 5 + dice.below(10) as u8);
        let (stone_percent, belt_percent) = (dice.below(50) as u8, dice.below(2) as u8 * 30);
        for cell in map.cells() {
            let tile = match () {
                _ if dice.chance(15) => Tile::Solid,
                _ if dice.chance(stone_percent) => Tile::Breakable,
                _ if dice.chance(belt_percent) => {
                    dice.pick(Tile::all().filter(|it| matches!(it, Tile::Feature(_)))).unwrap()
                }
                _ => Tile::Floor,
            };
            map.set(cell, tile);
        }
        (0..3).for_each(|_| map.set(dice.pick(map.cells()).unwrap(), Tile::Spawn));
        if let Ok(setup) = build(map, 1 + seed as usize % 2, seed) {
            assert!(!is_rushed(State::new(&setup), &setup), "seed {seed}\n{map}");
            accepted += 1;
        }
    }
    assert!(accepted > 450, "{accepted}");
}

#[test]
fn no_enemy_starts_in_the_half_where_nobody_plays() {
    let halves = "S.*******.S\n.#*#*#*#*#.\n*****.*****\n###########\n...........\nS.........S";
    for seed in 0..10 {
        let mut setup = own_map(halves, 1, seed).unwrap();
        assert!(setup.stages[0].enemies.iter().all(|enemy| enemy.at.row < 3));
        setup.rules.lives = 99;
        let mut state = State::new(&setup);
        let is_cleared = (0..40_000).any(|_| (step(&mut state, &setup, Inputs::AUTOPILOT), state.round).1 > 0);
        assert!(is_cleared, "seed {seed}");
    }
}

#[test]
fn no_enemy_starts_behind_a_stone_that_cannot_be_bombed_safely() {
    // The second spawn could only break out by standing in its own blast.
    let setup = own_map("S...........\n############\nS.*.........", 2, 0).unwrap();
    assert!(setup.stages[0].enemies.iter().all(|enemy| enemy.at.row == 0));
}

#[test]
fn a_map_that_cannot_be_won_or_has_no_room_is_refused_with_the_reason() {
    assert_eq!(own_map("S.*.........", 1, 0), Err(SetupFault::NoSafeFirstBomb));
    assert_eq!(own_map("S..\n.#.\n...", 1, 0), Err(SetupFault::NoRoomForEnemies));
}

/// The start of the first seeded stage that follows a stage which is cleared at once.
fn first_seeded_stage(setup: &Setup) -> State {
    let mut state = State::new(setup);
    while state.round == 0 {
        step(&mut state, setup, Inputs::default());
    }
    state
}

#[test]
fn seeded_stages_keep_their_enemies_out_of_reach_since_version_2() {
    let text = "mode = 'maze'\nticks = 0\nmap = 'SSSS#.'\nplayer = [{}, {}, {}, {}]\n\
                enemy = [{ at = [5, 0], kind = 'drifter' }]\nbomb = [{ at = [5, 0], fuse = 1 }]";
    let mut setup = Setup::clone(&crate::game::scenario(text).setup);
    // With a long fuse, a Wisp or a Digger that starts five cells away is in time.
    setup.rules = warren::sim::Rules { countdown: 0, intermission: 0, fuse: 300, ..Preset::Classic.rules(Mode::Maze) };
    let rushed = |version| {
        let setups = (0..300).map(|seed| Setup { version, seed: seed.into(), ..setup.clone() });
        let starts = setups.map(|setup| (first_seeded_stage(&setup), setup));
        starts
            .inspect(|(state, _)| assert_eq!(state.enemies.len(), 4))
            .filter(|(state, it)| is_rushed(*state, it))
            .count()
    };
    assert!(rushed(Version::V1) > 0);
    assert_eq!(rushed(Version::V2), 0);
}
