//! Gamepads, through Bevy's own events.

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::GamepadButton::{DPadDown, DPadRight, DPadUp, East, North, South, Start};
use bevy::prelude::*;
use warren::game::Screen;
use warren::sim::{Input, Phase};

use crate::support::{Rig, isolated};

/// From the title into a running battle, by pads alone.
fn battle_of(count: usize) -> (Rig, Vec<Entity>) {
    let mut rig = Rig::title();
    let pads: Vec<_> = (0..count).map(|_| rig.plug("Pad")).collect();
    pads.iter().for_each(|&pad| rig.tap_pad(pad, &[South]));
    rig.tap_pad(pads[0], &[South, South]);
    rig.run_until(|rig| rig.screen() == Screen::Match && rig.state().phase.get() == Phase::Running);
    (rig, pads)
}

#[test]
fn eight_pads_work_alike() {
    isolated(|| {
        let (mut rig, pads) = battle_of(8);
        for (seat, &pad) in pads.iter().enumerate() {
            assert_eq!(rig.bombs_of(seat), 0);
            rig.button(pad, South, true);
            rig.button(pad, DPadUp, true);
            rig.tilt(pad, GamepadAxis::LeftStickX, 0.9);
            rig.frames(2);
            assert_eq!((rig.bombs_of(seat), rig.bunny(seat).input), (1, Input::BOMB | Input::UP | Input::RIGHT));
        }
        rig.plug("One too many");
        rig.assert_says("Only 8 pads");
    });
}

#[test]
fn a_bot_covers_for_an_unplugged_pad_which_gets_its_seat_back() {
    isolated(|| {
        let (mut rig, pads) = battle_of(2);
        rig.button(pads[0], DPadDown, true);
        rig.connect(pads[0], GamepadConnection::Disconnected);
        assert!(rig.bunny(0).input.contains(Input::AUTOPILOT));
        rig.assert_says("Pad 1 is unplugged");

        let stranger = rig.plug("Another make");
        rig.tap_pad(stranger, &[South]);
        assert!(rig.bunny(0).input.contains(Input::AUTOPILOT));

        let in_another_socket = rig.plug("Pad");
        assert_eq!(rig.bunny(0).input, Input::empty());
        rig.tilt(in_another_socket, GamepadAxis::LeftStickY, -1.0);
        rig.frames(2);
        assert_eq!([0, 1].map(|seat| rig.bunny(seat).input), [Input::DOWN, Input::empty()]);
    });
}

#[test]
fn the_third_player_of_a_command_line_has_the_first_pad() {
    isolated(|| {
        let mut rig = Rig::field(3);
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[South, East]);
        assert_eq!((rig.screen(), [0, 1, 2].map(|seat| rig.bombs_of(seat))), (Screen::Match, [0, 0, 1]));
        rig.tap_pad(pad, &[Start]);
        assert_eq!(rig.screen(), Screen::Pause);
    });
}

#[test]
fn a_pad_is_remapped_by_itself_and_that_is_remembered() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[DPadDown, DPadDown, DPadDown, DPadRight, South, South]);
        rig.tap_pad(pad, &[DPadRight; 4]);
        rig.assert_says("Pad 1");
        rig.tap_pad(pad, &[DPadUp, DPadUp, DPadUp, South, North]);

        let mut rig = Rig::field(1);
        let pad = rig.plug("Pad");
        rig.tap_pad(pad, &[South]);
        assert_eq!(rig.bombs_of(0), 0);
        rig.tap_pad(pad, &[North]);
        assert_eq!(rig.bombs_of(0), 1);
    });
}

#[test]
fn a_trembling_stick_is_one_step_in_a_menu() {
    isolated(|| {
        let mut rig = Rig::title();
        let pad = rig.plug("Pad");
        for tilt in [-0.6, -0.42, -0.6, -0.42, -1.0, 0.0] {
            rig.tilt(pad, GamepadAxis::LeftStickY, tilt);
            rig.frames(10);
        }
        rig.tap_pad(pad, &[South, South]);
        assert_eq!(rig.screen(), Screen::Online);
    });
}
