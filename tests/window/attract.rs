//! The title, left alone.

use bevy::prelude::KeyCode::*;
use warren::game::Screen;
use warren::rollback::TICK;
use warren::sim::{Input, Level, Mode, Phase, Seat};
use warren::storage::read_replay;

use crate::support::{Rig, isolated, recordings};

fn left_alone() -> Rig {
    let mut rig = Rig::title();
    rig.wait_for_demo(Mode::Battle);
    rig
}

#[test]
fn easy_bots_play_each_mode_in_turn_unheard_and_unrecorded() {
    isolated(|| {
        let mut rig = left_alone();
        for mode in [Mode::Battle, Mode::Maze, Mode::Chase, Mode::Battle] {
            rig.run_until(|rig| rig.show().scene().unwrap().setup.mode == mode && rig.state().tick > 200);
            assert!(rig.show().scene().unwrap().setup.seats.iter().all(|seat| seat.bot == Some(Level::Easy)));
        }
        assert_eq!((recordings().len(), rig.sounds.len()), (0, 0));
        rig.tap(&[Enter]);
        assert_eq!(rig.screen(), Screen::Title);
    });
}

#[test]
fn a_bomb_button_takes_a_bunny_over_on_that_tick_and_drops_no_bomb() {
    isolated(|| {
        let mut rig = left_alone();
        rig.set_frame_time(TICK);
        rig.run_until(|rig| rig.state().phase.get() == Phase::Running);
        let (tick, setup) = (rig.state().tick, rig.show().scene().unwrap().setup.clone());
        rig.key_down(KeyE);
        rig.frames(1);
        assert_eq!((rig.state().tick, rig.bunny(0).input), (tick + 1, Input::BOMB));
        rig.frames(30);
        assert_eq!((rig.screen(), rig.bombs_of(0)), (Screen::Match, 0));

        rig.key_down(Space);
        rig.frames(1);
        assert_eq!(rig.bunny(1).input, Input::BOMB, "a second player can come in too");

        drop(rig);
        let replay = read_replay(&recordings()[0]).unwrap();
        assert_eq!(replay.setup, setup);
        assert_eq!(
            replay.inputs.iter().position(|it| !it[Seat::new(0)].contains(Input::AUTOPILOT)),
            Some(tick as usize)
        );
    });
}

#[test]
fn only_a_bomb_button_joins_and_a_seat_can_be_handed_back() {
    isolated(|| {
        let mut rig = left_alone();
        let is_bots = |rig: &Rig| [0, 1].map(|seat| rig.bunny(seat).input.contains(Input::AUTOPILOT));
        rig.tap(&[Space, KeyS, KeyQ, KeyI]);
        assert_eq!((rig.screen(), is_bots(&rig)), (Screen::Match, [false, true]));

        rig.tap(&[KeyE]);
        assert_eq!(is_bots(&rig), [false, false]);
        rig.tap(&[Escape]);
        rig.click(&["Hand Pepper back"]);
        assert_eq!((rig.screen(), is_bots(&rig)), (Screen::Match, [false, true]));

        // With every seat handed back it is still the same match, and can be joined again.
        let tick = rig.state().tick;
        rig.tap(&[Escape]);
        rig.click(&["Hand Clover back"]);
        assert_eq!((rig.screen(), is_bots(&rig)), (Screen::Match, [true, true]));
        rig.tap(&[KeyE]);
        assert_eq!((is_bots(&rig), recordings().len()), ([false, true], 1));
        assert!(rig.state().tick > tick);
    });
}
