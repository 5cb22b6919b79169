//! What holds for any inputs, under any rules, on any map. A failure names the seed that repeats it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use warren::arena::{Cell, Direction, Feature, Mask, Terrain, Tile};
use warren::sim::{AfterHit, Chasers, Phase, RuleError, Rules, Seat, SeatSetup, Seed, Setup, Stage, State, Version};
use warren::sim::{Bunny, Fallen, Position, Spawns, Status, apply, apply_without_shortcuts, resolve, step};
use warren::sim::{Dice, EnemyKind, Event, Input, Inputs, Item, Level, Mode, PlacedBomb, PlacedEnemy, PlacedItem};

const MATCHES: u64 = 600;
const TICKS: u32 = 500;

/// A valid match with nothing usual about it, and the dice to play it with.
pub fn odd_match(seed: u64) -> (Setup, Dice) {
    let mut dice = Seed::from(seed).dice();
    let mode = Mode::ALL[seed as usize % 3];
    let map = odd_map(&mut dice);
    let cell = |dice: &mut Dice| dice.pick(map.walkable().iter()).unwrap();
    let item = |dice: &mut Dice| dice.pick(Item::ALL.into_iter()).unwrap();
    let count = dice.pick(mode.traits().seats.clone()).unwrap();
    let has_spawns = mode.traits().spawns_needed(count) <= map.spawns().len() as usize;
    let seats = (0..count).map(|index| SeatSetup {
        at: (!has_spawns || dice.chance(60)).then(|| cell(&mut dice)),
        // Seat 0 has no team, so there are always two sides.
        team: dice.pick([1, 2].into_iter()).filter(|_| index > 0 && dice.chance(50)),
        own_bombs_harm: dice.chance(15).then_some(false),
        bot: dice.pick(Level::ALL.into_iter()),
        powers: (0..dice.below(12)).map(|_| item(&mut dice)).collect(),
        ..SeatSetup::default()
    });
    let seats: Vec<_> = seats.collect();
    let mut stage = Stage::from(map);
    for at in map.walkable().iter() {
        match dice.below(24) {
            0..3 => stage.items.push(PlacedItem { at, kind: item(&mut dice) }),
            _ if !mode.traits().has_bombs => {}
            3 => stage.bombs.push(PlacedBomb { at, fuse: None, range: None, owner: None }),
            4 if stage.enemies.len() < 32 => {
                stage.enemies.push(PlacedEnemy { at, kind: dice.pick(EnemyKind::ALL.into_iter()).unwrap() });
            }
            _ => {}
        }
    }
    let mut rules = odd_rules(mode, &mut dice);
    if dice.chance(10) {
        (rules.chasers, rules.after_hit) = (dice.pick(Chasers::ALL.into_iter()).unwrap(), AfterHit::CarryOn);
    }
    rules.fallen = dice.pick(Fallen::ALL.into_iter()).unwrap();
    rules.spawns = dice.pick(Spawns::ALL.into_iter()).unwrap();
    let version = dice.pick([Version::V1, Version::V2].into_iter()).unwrap();
    let setup = Setup { version, mode, seed: seed.into(), rules, seats, stages: vec![stage] };
    setup.validate().unwrap();
    (setup, dice)
}

fn odd_map(dice: &mut Dice) -> Terrain {
    let mut side = || dice.pick([1, 2, 3, 5, 7, 9, 12, 32].into_iter()).unwrap();
    let mut map = Terrain::new(side(), side());
    let feature_percent = dice.pick([0, 0, 20, 90].into_iter()).unwrap();
    for cell in map.cells() {
        let tiles = [Tile::Breakable, Tile::Breakable, Tile::Solid, Tile::Void, Tile::Spawn];
        let floor =
            dice.pick(Feature::all()).filter(|_| dice.chance(feature_percent)).map_or(Tile::Floor, Tile::Feature);
        map.set(cell, tiles.get(dice.below(12) as usize).copied().unwrap_or(floor));
    }
    map.set(Cell::new(0, 0), Tile::Spawn);
    map
}

/// Each number is as usual, small, or at one end of its range.
fn odd_rules(mode: Mode, dice: &mut Dice) -> Rules {
    let mut rules = Rules { countdown: 0, intermission: 5, wins: 0, continues: 1, bombs: 3, ..Rules::of(mode) };
    for name in Rules::NAMES {
        let name = name.replace("items.NAME", "items.skull").replace("curses.NAME", "curses.fast");
        let (least, most) = match rules.set(&name, -1) {
            Err(RuleError::OutOfRange { least, most, .. }) => (least, most),
            Err(RuleError::WrongWord { .. }) => continue,
            other => panic!("{name} = -1 gives {other:?}"),
        };
        let value = match dice.below(16) {
            0 => most,
            1 | 2 => least,
            3..8 => i64::from(dice.below(100)).clamp(least, most),
            _ => continue,
        };
        rules.set(&name, value).unwrap();
    }
    rules
}

/// Changes some seats' inputs to any byte, seldom with autopilot.
pub fn mash(inputs: &mut Inputs, dice: &mut Dice) {
    for input in &mut inputs.0 {
        if dice.chance(15) {
            *input = Input::from_bits_retain(dice.below(256) as u8);
            input.set(Input::AUTOPILOT, dice.chance(5));
        }
    }
}

/// Calls `check` with the states before and after each tick of each match, and its events.
fn for_every_tick(check: impl Fn(&Rules, &State, &State, &[Event]) -> Result<(), String>) {
    for seed in 0..MATCHES {
        let (setup, mut dice) = odd_match(seed);
        let (mut state, mut inputs) = (State::new(&setup), Inputs::default());
        for tick in 1..=TICKS {
            mash(&mut inputs, &mut dice);
            let (before, mut events) = (state, Vec::new());
            apply(&mut state, &setup, resolve(&before, &setup, inputs), &mut |event| events.push(event));
            check(&setup.rules, &before, &state, &events)
                .unwrap_or_else(|fault| panic!("seed {seed}, tick {tick}: {fault}"));
        }
    }
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

#[test]
fn bombs_are_conserved_and_lie_one_a_cell_on_the_floor() {
    for_every_tick(|rules, before, after, events| {
        let bombs = &after.arena.bombs;
        let grounded = || bombs.iter().filter(|bomb| !bomb.is_airborne());
        let cells: Mask = grounded().map(|bomb| bomb.cell()).collect();
        require(cells == *bombs.cells() && cells.len() as usize == grounded().count(), "two bombs on a cell")?;
        require((cells - *after.arena.terrain.walkable()).is_empty(), "a bomb in a wall")?;
        if before.outcome().is_some() {
            return Ok(());
        }
        let count = |kind: fn(&Event) -> bool| events.iter().filter(|event| kind(event)).count();
        let is_lob = |it: &&Event| matches!(**it, Event::BombThrown { player, .. } if before[player].has_role());
        let most = before.arena.bombs.len()
            + events.iter().filter(is_lob).count()
            + count(|it| matches!(it, Event::BombPlaced { .. }))
            - count(|it| matches!(it, Event::BombExploded { .. } | Event::BombEaten { .. }));
        let may_be_gone = count(|it| matches!(it, Event::WallLanded { .. } | Event::BombBounced { .. }));
        require((most.saturating_sub(may_be_gone)..=most).contains(&bombs.len()), "a bomb came or went unreported")?;
        let most_lobbed = u8::from(rules.fallen == Fallen::Revenge);
        let is_within_limit = |seat: Seat| bombs.owned_by(seat.owner()) <= after[seat].bombs.max(most_lobbed);
        require(after.seats.iter().all(is_within_limit), "an owner is over the limit")
    });
}

#[test]
fn no_body_is_ever_inside_a_wall_or_off_its_lane() {
    for_every_tick(|rules, before, after, _| {
        let (floor, stones) = (after.arena.terrain.walkable(), after.arena.terrain.breakable());
        for (seat, bunny) in after.playing() {
            let (cell, position) = (bunny.cell(), bunny.position);
            let fits_stones =
                bunny.ghost_ticks > 0 || after.enemies.iter().any(|it| it.is_hidden() && it.cell() == cell);
            require(floor.contains(cell) || fits_stones && stones.contains(cell), "a bunny in a wall")?;
            require(position.x % 256 == 128 || position.y % 256 == 128, "a bunny off its lane")?;
            let from = before[seat].position;
            let walked = position.x.abs_diff(from.x) + position.y.abs_diff(from.y);
            let was_placed = before.outcome().is_some() || !before[seat].is_playing();
            let carried = if before.arena.terrain.has_features() { rules.belt_speed } else { 0 };
            require(was_placed || walked <= 3 * before[seat].speed + carried, "a bunny outran its speed")?;
        }
        after.enemies.iter().try_for_each(|enemy| {
            let fits_stones = enemy.is_hidden() || enemy.kind.get() == EnemyKind::Wisp;
            require(enemy.position.x % 256 == 128 || enemy.position.y % 256 == 128, "an enemy off its lane")?;
            require(floor.contains(enemy.cell()) || fits_stones && stones.contains(enemy.cell()), "an enemy in a wall")
        })
    });
}

#[test]
fn the_fallen_keep_to_their_roles_and_each_way_back_is_reported() {
    let seen = RefCell::new(BTreeSet::new());
    for_every_tick(|_, before, after, events| {
        let terrain = &after.arena.terrain;
        let last = Position::centre(Cell::new(terrain.width() - 1, terrain.height() - 1));
        for seat in after.seats.iter() {
            let (bunny, Position { x, y }) = (after[seat], after[seat].position);
            require((128..=last.x).contains(&x) && (128..=last.y).contains(&y), "a bunny off the map")?;
            let is_on_rim = [128, last.x].contains(&x) || [128, last.y].contains(&y);
            require(bunny.status.get() != Status::Riding || is_on_rim, "a rider off the rim")?;
            let have_walls_closed = before.are_walls_closing() && before.outcome().is_none();
            require(!bunny.has_role() || !have_walls_closed, "a role after the walls began to close")?;
            if before.outcome().is_none() && !before[seat].is_alive() && bunny.is_alive() {
                let is_reported =
                    events.iter().any(|it| matches!(*it, Event::Respawned { player, .. } if player == seat));
                require(is_reported && bunny.lives >= 1, "a bunny came back unreported, or with no life")?;
                seen.borrow_mut().insert(before[seat].status.get());
            }
        }
        Ok(())
    });
    assert!([Status::Riding, Status::Floating, Status::Haunting].iter().all(|role| seen.borrow().contains(role)));
}

#[test]
fn a_trail_keeps_each_position_exactly() {
    for_every_tick(|rules, before, after, _| {
        let is_recorded = rules.chasers == Chasers::Clones && before.phase.get() == Phase::Running;
        let is_kept = |(seat, bunny): (Seat, &Bunny)| after.trails[seat.index()].pose(0).position() == bunny.position;
        require(!is_recorded || after.playing().all(is_kept), "a pose differs")
    });
}

#[test]
fn whoever_comes_back_a_round_of_battle_or_chase_ends() {
    for seed in (0..MATCHES).filter(|seed| seed % 3 != 1) {
        let (mut setup, mut dice) = odd_match(seed);
        setup.rules = Rules { countdown: 0, round_ticks: 300, wall_every: 1, grace: 30, clock: 300, ..setup.rules };
        // Items could fill the clocks for ever.
        (setup.rules.item_every, setup.stages[0].items) = (0, Vec::new());
        setup.seats.iter_mut().for_each(|seat| seat.powers.clear());
        let (mut state, mut inputs) = (State::new(&setup), Inputs::default());
        while state.outcome().is_none() {
            assert!(state.tick < 300 + 32 * 32 + 200, "seed {seed}");
            mash(&mut inputs, &mut dice);
            step(&mut state, &setup, inputs);
        }
    }
}

#[test]
fn wherever_a_bunny_is_it_can_walk_into_any_free_cell_beside_it() {
    let mut walks = 0;
    for seed in (0..MATCHES).step_by(3) {
        let (mut setup, mut dice) = odd_match(seed);
        (setup.stages[0].enemies, setup.rules.round_ticks) = (Vec::new(), 1_000_000);
        (setup.rules.fuse, setup.rules.speed) = (60_000, setup.rules.speed.max(16));
        setup.seats.iter_mut().for_each(|seat| seat.powers.clear());
        setup.stages[0].items.clear();
        // Belts bring bombs into the way, and clones put a bunny out.
        if setup.stages[0].map.has_features() {
            (setup.rules.bombs, setup.stages[0].bombs) = (0, Vec::new());
        }
        (setup.rules.chasers, setup.rules.bots_alone) = (Chasers::None, 0);
        let (mut state, mut inputs) = (State::new(&setup), Inputs::default());
        for _ in 0..100 {
            mash(&mut inputs, &mut dice);
            step(&mut state, &setup, inputs);
            let (way, from) = (dice.pick(Direction::ALL.into_iter()).unwrap(), state.bunnies[0].cell());
            if state.phase.get() == Phase::Running && state.arena.is_free(from.step(way)) {
                let (mut trial, mut held) = (state, Inputs::default());
                held.0[0] = way.into();
                // Against a fast belt it gains only a unit a tick.
                let ticks = if state.arena.terrain.has_features() { 512 } else { 32 };
                let mut cells = (0..ticks).map(|_| (step(&mut trial, &setup, held), trial.bunnies[0].cell()).1);
                // A very fast belt there carries it out again within the tick.
                let is_whisked_on =
                    setup.rules.belt_speed >= 128 && state.arena.terrain.feature(from.step(way)).is_some();
                let has_arrived = |cell: Cell| cell == from.step(way) || is_whisked_on && cell.distance(from) == 2;
                assert!(cells.any(has_arrived), "seed {seed}, tick {}", state.tick);
                walks += 1;
            }
        }
    }
    assert!(walks > 1000, "{walks}");
}

#[test]
fn the_step_is_the_same_with_and_without_its_shortcuts() {
    for seed in 0..MATCHES {
        let (setup, mut dice) = odd_match(seed);
        let (mut quick, mut thorough, mut inputs) = (State::new(&setup), State::new(&setup), Inputs::default());
        for tick in 1..=TICKS {
            mash(&mut inputs, &mut dice);
            let (resolved, mut events, mut expected) = (resolve(&quick, &setup, inputs), Vec::new(), Vec::new());
            apply(&mut quick, &setup, resolved, &mut |event| events.push(event));
            apply_without_shortcuts(&mut thorough, &setup, resolved, &mut |event| expected.push(event));
            assert_eq!((quick.checksum(), events), (thorough.checksum(), expected), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn any_setup_comes_back_exactly_from_its_stored_form() {
    for (setup, _) in (0..MATCHES).map(odd_match) {
        assert_eq!(serde_json::from_value::<Setup>(serde_json::json!(setup)).unwrap(), setup);
    }
}

#[test]
fn saving_stepping_on_and_restoring_changes_nothing() {
    for seed in 0..MATCHES / 4 {
        let (setup, mut dice) = odd_match(seed);
        let (mut straight, mut rolled_back) = (State::new(&setup), State::new(&setup));
        let mut inputs = Inputs::default();
        for _ in 0..TICKS {
            let (saved, mut guess) = (rolled_back, inputs);
            mash(&mut guess, &mut dice);
            step(&mut rolled_back, &setup, guess);
            rolled_back = saved;
            mash(&mut inputs, &mut dice);
            assert_eq!(step(&mut straight, &setup, inputs), step(&mut rolled_back, &setup, inputs));
        }
        assert_eq!(straight.checksum(), rolled_back.checksum(), "seed {seed}");
    }
}

/// Two bunnies that start at mirrored spawns and press mirrored buttons, in two rooms so that they contest nothing.
#[test]
fn mirrored_seats_get_mirrored_results() {
    let map = "S..*..#..*..S\n.#.#*.#.*#.#.\n..*...#...*..\n.#.#..#..#.#.\n......#......";
    let powers = "{ bombs = 3, lives = 1, powers = ['kick', 'remote', 'line', 'pierce', 'shield'] }";
    let rules = "rules.speed = 256\nrules.wins = 0\nrules.intermission = 0\nrules.grace = 0";
    let setup = crate::game::play(map, &format!("{rules}\nplayer = [{powers}, {powers}]")).scenario.setup;
    let (mut state, mut inputs, mut dice) = (State::new(&setup), Inputs::default(), Seed::default().dice());
    for _ in 0..20_000 {
        mash(&mut inputs, &mut dice);
        inputs.0[0].remove(Input::AUTOPILOT);
        let mirrored = inputs.0[0].horizontal().map_or(Input::empty(), |way| way.opposite().into());
        inputs.0[1] = (inputs.0[0] - Input::LEFT - Input::RIGHT) | mirrored;
        step(&mut state, &setup, inputs);
        let [left, right, ..] = state.bunnies;
        assert_eq!((left.position.x, left.position.y), (13 * 256 - right.position.x, right.position.y));
        assert_eq!(left.status, right.status);
    }
    assert!(state.round > 10 && state.wins == [0; 8]);
}
