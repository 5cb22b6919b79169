//! Five to eight players: the wide arena, and Maze and Chase with eight seats.

use warren::arena::Mask;
use warren::sim::{MatchOptions, Mode, Preset, SeatSetup, State, content};

use crate::game::{maze, play, scenario};

fn players(count: usize) -> String {
    format!("player = [{}]", "{},".repeat(count))
}

#[test]
fn a_preset_gives_five_or_more_a_wide_arena_and_a_scenario_without_one_keeps_the_square() {
    let size = |keys: &str, count| {
        let map = scenario(&format!("ticks = 1\n{keys}\n{}", players(count))).setup.stages[0].map;
        [map.width(), map.height()]
    };
    assert_eq!([4, 5, 8].map(|count| size("preset = 'classic'", count)), [[15, 13], [25, 13], [25, 13]]);
    assert_eq!([size("", 8), size("rules.arena = 'wide'", 8)], [[19, 19], [25, 13]]);
}

#[test]
fn a_scenario_with_a_preset_is_the_match_that_the_menus_make() {
    for (mode, preset) in Mode::ALL.into_iter().flat_map(|mode| Preset::ALL.map(|preset| (mode, preset))) {
        let written = scenario(&format!("ticks = 1\nmode = '{mode}'\npreset = '{preset}'\n{}", players(8)));
        let chosen = MatchOptions { mode, preset, seats: vec![SeatSetup::default(); 8], ..MatchOptions::default() };
        assert_eq!(*written.setup, chosen.build().unwrap());
    }
}

#[test]
fn there_are_enough_wide_maps_and_chase_arenas_for_an_evening() {
    let wide = content::maps(Mode::Battle).iter().filter(|(_, map)| map.width() > 20 && map.spawns().len() == 8);
    assert!(wide.count() >= 7 && content::maps(Mode::Chase).len() >= 7);
}

#[test]
fn in_maze_those_without_a_spawn_start_beside_one_or_else_share_it() {
    maze("S..#..S\n...#...", &players(6)).shows(0, "02.#.31\n4..#..5");
    let crammed = maze("S#.", &players(3));
    assert!(crammed[0].playing().all(|(_, bunny)| bunny.cell() == crammed.bunny(0, 0).cell()));
}

#[test]
fn each_designed_stage_starts_eight_on_cells_of_their_own_and_the_first_four_as_ever() {
    for (index, stage) in content::stages().iter().enumerate() {
        let keys = format!("ticks = 1\nmode = 'maze'\npreset = 'classic'\nstage = {}\n{}", index + 1, players(8));
        let state = State::new(&scenario(&keys).setup);
        let cells = || state.playing().map(|(_, bunny)| bunny.cell());
        assert!(cells().take(4).eq(stage.map.spawns().iter()), "{}", stage.id);
        assert_eq!((cells().collect::<Mask>() & *state.arena.terrain.walkable()).len(), 8, "{}", stage.id);
    }
}

#[test]
fn seeded_stages_seat_eight_with_no_enemy_near_any() {
    let keys = "mode = 'maze'\nrules.intermission = 0\nenemy = [{ at = [2, 0], kind = 'drifter' }]";
    for seed in 0..50 {
        let bomb = "bomb = [{ at = [2, 0], fuse = 1, range = 0 }]";
        let game = play("S#.", &format!("ticks = 2\nseed = {seed}\n{keys}\n{bomb}\n{}", players(8)));
        let state = game.last();
        let cells: Mask = state.playing().map(|(_, bunny)| bunny.cell()).collect();
        assert!(state.round == 1 && cells.len() == 8 && !state.enemies.is_empty(), "seed {seed}");
        assert!(state.enemies.iter().all(|enemy| cells.iter().all(|cell| cell.distance(enemy.cell()) >= 5)));
    }
}

#[test]
fn in_a_maze_of_five_or_more_a_blast_harms_only_the_one_who_set_it_off() {
    let hits = |count: usize| {
        let keys = format!("preset = 'classic'\nplayer = [{{ inputs = 'B' }}, {}]", "{},".repeat(count - 1));
        maze("S", &keys).ticks_of("hit").len()
    };
    assert_eq!([4, 5, 8].map(hits), [4, 1, 1]);
}

#[test]
fn in_chase_each_of_eight_has_its_own_clones_and_its_own_copy_of_an_item() {
    let runners = (1..=8).map(|seat| format!("{{ inputs = '-*{} R*16' }},", 10 * seat)).collect::<String>();
    let game =
        play("S.", &format!("mode = 'chase'\nplayer = [{runners}]\nitem = [{{ at = [1, 0], kind = 'time_plus' }}]"));
    assert_eq!(game.ticks_of("item_taken"), [18, 28, 38, 48, 58, 68, 78, 88]);
    assert!(!game[87].items.is_empty() && game[88].items.is_empty());
    let clones = [0, 7].map(|seat| game[115].trails[seat].clones().next().unwrap().pose.position().x);
    assert_eq!(clones, [game.position(22, 0)[0], 128]);
}

#[test]
fn in_chase_an_item_acts_on_the_next_three_rivals_that_are_still_running() {
    let runners = "player = [{}, {}, {}, {}, {}, {}, { inputs = 'R*8' }, { clock = 1 }]";
    let game = play("S.", &format!("mode = 'chase'\n{runners}\nitem = [{{ at = [1, 0], kind = 'rival_minus' }}]"));
    assert_eq!(game[10].bunnies.map(|bunny| bunny.clock), [3290, 3290, 3290, 3590, 3590, 3590, 3590, 0]);
}
