//! What a player who is out sees and hears.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use warren::arena::Cell;
use warren::game::{Effect, Picture};
use warren::sim::{Breed, Fallen, Level, MatchOptions, Mode, Rules, Seat, SeatSetup, Spawns, Status};

use crate::support::{Rig, SCREENS, isolated, overlap};

/// From the top wall, a bomb that is lobbed over the first spawn lands beside the second.
const YARD: &str = "
###########
#...S.....#
#.........#
#....S....#
#.........#
#.......S.#
###########";

/// A running match with one life each.
fn start(mode: Mode, seats: Vec<SeatSetup>, rules: &[&str]) -> Rig {
    let usual = ["countdown=0", "lives=1", "fuse=40", "range=1", "spawns=fixed"];
    let rules = usual.iter().chain(rules).map(|rule| rule.parse().unwrap()).collect();
    let map = mode.traits().has_walls.then(|| YARD.trim().parse().unwrap());
    Rig::play(MatchOptions { mode, seats, rules, map, ..default() })
}

/// A Battle whose one person has just been caught by their own bomb.
fn knocked_out(rules: &[&str]) -> Rig {
    let mut rig = start(Mode::Battle, vec![default(), SeatSetup::bot(Level::Idle), SeatSetup::bot(Level::Idle)], rules);
    rig.tap(&[Space]);
    rig.run_until(|rig| !rig.bunny(0).is_alive());
    rig
}

#[track_caller]
fn wait_for_status(rig: &mut Rig, status: Status) {
    rig.run_until(|rig| rig.bunny(0).status.get() == status);
}

fn has_target_on(rig: &Rig, cell: Cell) -> bool {
    let middle = rig.layout().boards[0].1.of(cell);
    rig.shows_in(Picture::TARGET, Rect::from_center_size(middle, Vec2::ONE))
}

#[test]
fn a_rider_is_told_what_to_do_sees_where_its_bomb_will_land_and_takes_a_rivals_place() {
    isolated(|| {
        let mut rig = knocked_out(&[]);
        wait_for_status(&mut rig, Status::Riding);
        rig.assert_says("Hit a rival to get back in!");
        assert!(rig.words_in(rig.card_of(0)).contains(&"Lob bombs!") && rig.sounds.contains(&Effect::Ride));

        let landing = Cell::new(4, 3);
        assert!(has_target_on(&rig, landing));
        rig.tap(&[Space]);
        assert!(rig.state().arena.bombs.iter().any(|bomb| bomb.is_airborne()) && has_target_on(&rig, landing));
        rig.run_until(|rig| rig.state().arena.bombs.cells().contains(landing));
        assert!(!has_target_on(&rig, landing), "there is no aim while it reloads");

        wait_for_status(&mut rig, Status::Playing);
        assert!(rig.says("Revenge!") && !rig.says("get back in") && rig.sounds.contains(&Effect::Revenge));
    });
}

#[test]
fn the_whole_rim_is_on_screen() {
    isolated(|| {
        for size in SCREENS {
            let rules = ["countdown=0", "fuse=10"].map(|rule| rule.parse().unwrap()).into();
            let mut seats = vec![SeatSetup::bot(Level::Idle); 8];
            seats[0].bot = None;
            let mut rig = Rig::play(MatchOptions { seats, rules, ..default() });
            rig.show_on(size);
            rig.tap(&[Space]);
            wait_for_status(&mut rig, Status::Riding);
            rig.set_frame_time(std::time::Duration::from_millis(200));
            for (keys, corner) in
                [([ArrowUp, ArrowLeft], Cell::new(0, 0)), ([ArrowDown, ArrowRight], Cell::new(24, 12))]
            {
                keys.into_iter().for_each(|key| rig.key_down(key));
                rig.run_until(|rig| rig.bunny(0).cell() == corner && !rig.bunny(0).is_walking());
                keys.into_iter().for_each(|key| rig.key_up(key));
                let cloud = rig.canvas().places_of(Picture::CLOUD).next().unwrap();
                assert!(rig.canvas().area.inflate(-4.0).contains(cloud.center()), "{corner:?} at {size}");
            }
        }
    });
}

#[test]
fn a_rider_is_told_when_the_walls_end_its_ride() {
    isolated(|| {
        let mut rig = start(Mode::Battle, vec![default(); 3], &["round_ticks=200", "wall_every=600"]);
        rig.tap(&[Space]);
        wait_for_status(&mut rig, Status::Riding);
        wait_for_status(&mut rig, Status::Out);
        assert!(rig.says("The walls are closing") && rig.says("Hurry!") && rig.sounds.contains(&Effect::SitOut));
        assert_eq!(rig.canvas().places_of(Picture::CLOUD).count(), 0);
    });
}

#[test]
fn a_round_that_is_left_to_bots_counts_down_aloud() {
    isolated(|| {
        let mut rig = knocked_out(&["fallen=watch"]);
        for seconds in [9, 8] {
            rig.run_until(|rig| rig.says(&format!("Only bots are left. The round ends within {seconds} s.")));
        }
        assert_eq!(rig.sounds.iter().filter(|&&effect| effect == Effect::ClockLow).count(), 2);
        rig.run_until(|rig| rig.says("Hurry!"));
        rig.run_until(|rig| rig.state().outcome().is_some());
        assert!(!rig.says("Only bots"));
    });
}

#[test]
fn in_maze_a_bubble_is_told_to_find_a_friend_and_is_rescued() {
    isolated(|| {
        let mut rig = start(Mode::Maze, vec![default(); 2], &[]);
        rig.tap(&[Space]);
        wait_for_status(&mut rig, Status::Floating);
        assert!(rig.says("Float to a friend") && rig.sounds.contains(&Effect::Float));
        assert!(rig.shows_in(Picture::BUBBLE, rig.layout().field));
        rig.key_down(ArrowRight);
        wait_for_status(&mut rig, Status::Playing);
        assert!(rig.says("Rescued!") && rig.sounds.contains(&Effect::Rescue));
    });
}

#[test]
fn in_chase_a_ghost_is_told_to_gather_items_by_a_line_that_hides_none() {
    isolated(|| {
        let mut seats = vec![SeatSetup::bot(Level::Idle); 3];
        seats[0] = SeatSetup { clock: Some(30), ..default() };
        let mut rig = start(Mode::Chase, seats, &["clones=0", "clone_every=0", "item_every=0"]);
        wait_for_status(&mut rig, Status::Haunting);
        let arena = rig.layout().board_of(Seat::new(0)).unwrap().area;
        let advice = rig.area_of("Pick up 3 items to get back in!");
        assert!(rig.card_of(0).contains(advice.center()) && !overlap(advice, arena));
        rig.run_until(|rig| !rig.says("Pick up"));
        assert!(rig.words_in(rig.card_of(0)).contains(&"0/3") && rig.sounds.contains(&Effect::Haunt));
        assert!(rig.shows_in(Picture::angel(Breed::Clover), arena));
    });
}

#[test]
fn rules_has_a_switch_for_each_modes_way_back_and_for_fair_starts() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&["Play", "That's everyone!"]);
        for label in ["Revenge", "Rescue", "Second chance"] {
            rig.click(&["Rules"]);
            assert_eq!((rig.value_of(label), rig.says("Fair starts")), ("On".into(), label == "Revenge"));
            rig.click(&[label]);
            assert_eq!((rig.value_of(label), rig.says("Undo my changes")), ("Off".into(), true));
            rig.click(&[label]);
            assert_eq!((rig.value_of(label), rig.says("Undo my changes")), ("On".into(), false));
            rig.click(&["Done", "Game"]);
        }
        rig.click(&["Game", "Rules", "Revenge", "Fair starts", "Done", "Start!"]);
        let Rules { fallen, spawns, .. } = rig.show().scene().unwrap().setup.rules;
        assert_eq!((fallen, spawns), (Fallen::Watch, Spawns::Fixed));
    });
}

#[test]
fn help_explains_how_nobody_is_left_out() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.click(&["How to play", "Basics", "Items", "Maze", "Chase"]);
        for words in ["Revenge", "Rescue", "Second chance", "Help", "Whose bomb?"] {
            assert!(rig.words().contains(&words), "{words} is not in {:?}", rig.words());
        }
    });
}

#[test]
fn in_chase_a_rivals_clock_and_ghost_are_not_heard() {
    isolated(|| {
        let seats =
            vec![default(), SeatSetup { clock: Some(130), ..SeatSetup::bot(Level::Idle) }, SeatSetup::bot(Level::Idle)];
        let mut rig = start(Mode::Chase, seats, &["clones=0", "clone_every=0", "item_every=0"]);
        rig.run_until(|rig| rig.bunny(1).has_role());
        let heard = [Effect::Hit, Effect::ClockLow, Effect::Haunt].map(|effect| rig.sounds.contains(&effect));
        assert_eq!(heard, [true, false, false]);
    });
}

/// Eight on a wide arena, of whom a person by the top wall and one by the bottom wall have just begun to ride.
fn two_riders(size: Vec2) -> Rig {
    let (wall, open) = ("#".repeat(25), "#.......................#\n".repeat(9));
    let map = format!("{wall}\n#...........S...........#\n{open}#..........S.S.S.S.S.S.S#\n{wall}").parse().unwrap();
    let rules = ["countdown=0", "fuse=10", "range=1", "spawns=fixed", "bots_alone=0"];
    let rules = rules.map(|rule| rule.parse().unwrap()).into();
    let mut seats = vec![SeatSetup::bot(Level::Idle); 8];
    seats[..2].fill(default());
    let mut rig = Rig::play(MatchOptions { seats, rules, map: Some(map), ..default() });
    rig.show_on(size);
    rig.tap(&[Space, KeyE]);
    rig.run_until(|rig| (0..2).all(|seat| rig.bunny(seat).has_role()));
    rig.frames(2);
    rig
}

#[test]
fn advice_stays_put_behind_the_riders_and_clear_of_notices_and_tags() {
    isolated(|| {
        for size in SCREENS {
            let mut rig = two_riders(size);
            assert_eq!([0, 1].map(|seat| rig.bunny(seat).cell().row), [0, 12]);
            let first = rig.area_of("Ride the wall");
            for tag in ["Clover", "Pepper"].map(|name| rig.area_of(name)) {
                assert!(!overlap(tag, first), "a tag at {size}");
            }
            for key in [ArrowLeft, ArrowRight] {
                rig.key_down(key);
                for _ in 0..40 {
                    rig.frames(1);
                    assert_eq!(rig.area_of("Ride the wall"), first, "at {size}");
                }
                rig.key_up(key);
            }
            rig.notices().tell("Ann has joined");
            rig.frames(1);
            let lines = ["Ride the wall", "Ann has joined"];
            assert!(!overlap(rig.area_of(lines[0]), rig.area_of(lines[1])), "a notice at {size}");
            for line in rig.canvas().captions().iter().filter(|it| lines.iter().any(|line| it.words.contains(line))) {
                assert!(rig.canvas().is_in_front(Picture::CLOUD, line), "{} at {size}", line.words);
            }
        }
    });
}

#[test]
fn a_next_round_is_promised_only_when_it_is_certain() {
    isolated(|| {
        for (mode, rule, words) in [
            (Mode::Battle, "wins=2", "You play again next round."),
            (Mode::Battle, "wins=0", "You play again next round."),
            (Mode::Battle, "wins=1", "You are out. Cheer the others on!"),
            (Mode::Maze, "continues=0", "You are out. Cheer the others on!"),
        ] {
            let mut rig = start(mode, vec![default(); 3], &["fallen=watch", rule]);
            rig.tap(&[Space]);
            wait_for_status(&mut rig, Status::Out);
            rig.assert_says(words);
        }
    });
}
