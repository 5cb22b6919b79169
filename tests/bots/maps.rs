//! The designed maps of Battle and Chase.

use warren::arena::{Cell, Direction, Feature, Mask, Terrain, Tile};
use warren::sim::Level::{Hard, Idle, Normal};
use warren::sim::{Mode, Seat, content};

use crate::play::{FIRST, Match, ROUND_TICKS, options};

fn open_cells(map: &Terrain) -> Mask {
    *map.walkable() | *map.breakable()
}

/// `tile` in a mirror that turns some directions round.
fn mirrored(tile: Tile, is_turned: fn(Direction) -> bool) -> Tile {
    let Tile::Feature(feature) = tile else { return tile };
    let way = if is_turned(feature.direction()) { feature.direction().opposite() } else { feature.direction() };
    Tile::Feature(Feature::all().find(|it| it.kind() == feature.kind() && it.direction() == way).unwrap())
}

#[test]
fn each_map_is_connected_once_the_stones_are_gone() {
    let maps = [Mode::Battle, Mode::Chase].into_iter().flat_map(content::maps).map(|(name, map)| (*name, map));
    for (name, map) in maps.chain(content::stages().iter().map(|stage| (stage.id.as_str(), &stage.map))) {
        let spawn = map.spawns().iter().next().unwrap();
        assert_eq!(Mask::from(spawn).flooded(&open_cells(map)), open_cells(map), "{name}");
    }
}

#[test]
fn each_battle_map_is_the_same_from_left_and_right_and_from_top_and_bottom() {
    for (name, map) in content::maps(Mode::Battle) {
        for cell in map.cells() {
            let across = Cell::new(map.width() - 1 - cell.column, cell.row);
            let below = Cell::new(cell.column, map.height() - 1 - cell.row);
            let images = [Direction::is_horizontal, |way: Direction| !way.is_horizontal()]
                .map(|is_turned| mirrored(map.tile(cell), is_turned));
            assert_eq!([map.tile(across), map.tile(below)], images, "{name} at {cell}");
        }
    }
}

#[test]
fn a_bot_digs_out_of_each_spawn_and_finds_everyone() {
    for (name, map) in content::maps(Mode::Battle) {
        let seats = map.spawns().len() as usize;
        // By symmetry, these stand for all the spawns.
        for seat in 0..seats / 2 {
            let mut levels = vec![Idle; seats];
            levels[seat] = Hard;
            let mut options = options(Mode::Battle, &levels, 1, &["round_ticks=12000", "spawns=fixed"]);
            options.map = Some(*map);
            let game = Match::new(&options).play(ROUND_TICKS);
            assert_eq!(game.state.outcome(), Some(Seat::new(seat).into()), "{name}, seat {seat}");
        }
    }
}

#[test]
fn each_chase_arena_has_no_dead_end_and_can_be_run_for_half_a_minute_without_a_hit() {
    for (name, map) in content::maps(Mode::Chase) {
        let mut options = options(Mode::Chase, &[Hard, Normal], 1, &["item_every=0"]);
        options.map = Some(*map);
        let game = Match::new(&options).play(1800);
        assert_eq!(game.state.tick, 1800, "{name}");
        assert!(!game.was_hit(FIRST), "{name}");
        let exits = |cell: Cell| cell.neighbours().into_iter().filter(|&next| map.walkable().contains(next)).count();
        assert_eq!(map.walkable().iter().find(|&cell| exits(cell) < 2), None, "{name}");
    }
}
