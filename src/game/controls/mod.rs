//! Keys, pads and fingers, turned into one [`Input`] for each device and a queue of presses for the menus.

mod bindings;
mod keyboard;
mod pads;
mod party;
pub(super) mod touch;

use std::collections::VecDeque;

use bevy::prelude::*;

pub use bindings::{Binding, Bindings, Control, KEY_SETS, PADS};
pub use party::Party;

use super::Step;
use super::saved::Settings;
use crate::arena::Direction;
use crate::sim::Input;

/// Presses past this many, which no frame has got to, are dropped.
const MAX_WAITING_PRESSES: usize = 128;

pub(super) fn plugin(app: &mut App) {
    let read = (forget_presses, keyboard::read, pads::plug, pads::read, touch::read_mouse, touch::read_fingers);
    app.init_resource::<Controls>().init_resource::<Party>().init_resource::<touch::Thumbs>();
    #[cfg(target_family = "wasm")]
    if touch::is_made_for_fingers() {
        app.world_mut().resource_mut::<Controls>().last_used = Device::Touch;
    }
    app.add_systems(Update, read.chain().in_set(Step::Read));
}

/// What one person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// One of the sets of keys on the keyboard.
    Keys(usize),
    Pad(usize),
    Touch,
}

impl Default for Device {
    fn default() -> Self {
        Self::Keys(0)
    }
}

impl Device {
    const COUNT: usize = KEY_SETS + PADS + 1;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..KEY_SETS).map(Self::Keys).chain((0..PADS).map(Self::Pad)).chain([Self::Touch])
    }

    pub fn name(self) -> String {
        match self {
            Self::Keys(set) => format!("Keys {}", set + 1),
            Self::Pad(slot) => format!("Pad {}", slot + 1),
            Self::Touch => "Touch".into(),
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Keys(set) => set,
            Self::Pad(slot) => KEY_SETS + slot,
            Self::Touch => KEY_SETS + PADS,
        }
    }
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Move(Direction),
    Confirm,
    Back,
    /// A pad's Start button.
    Start,
    /// A click or a tap, at a place on the canvas.
    Point(Vec2),
    /// The mouse's wheel, downwards if positive.
    Scroll(isize),
    Erase,
    Paste,
}

/// One key, button, click or tap.
#[derive(Clone, Debug, Default)]
pub struct Press {
    pub order: Option<Order>,
    /// Whose it is, and what it does in a match.
    pub control: Option<(Device, Control)>,
    /// The pad that it is on.
    pub pad: Option<usize>,
    pub key: Option<KeyCode>,
    pub button: Option<GamepadButton>,
    pub text: String,
}

#[derive(Clone, Copy, Default)]
struct Reading {
    held: Input,
    /// What went down in this frame, even if it is up again.
    pressed: Input,
    /// What was already held when the screen changed, and has done its one thing.
    spent: Input,
}

#[derive(Resource, Default)]
pub struct Controls {
    readings: [Reading; Device::COUNT],
    presses: VecDeque<Press>,
    pads: [Option<pads::Slot>; PADS],
    letters: keyboard::Letters,
    /// The device that was used last, counting the mouse and keys that are nobody's as the first set of keys.
    pub last_used: Device,
    /// Where the mouse has moved to in this frame.
    pub hover: Option<Vec2>,
    /// Where the mouse's button, or a finger, is down.
    pub drag: Option<Vec2>,
}

fn forget_presses(mut controls: ResMut<Controls>) {
    controls.readings.iter_mut().for_each(|reading| reading.pressed = Input::empty());
    (controls.hover, controls.drag) = (None, None);
}

impl Controls {
    pub fn held(&self, device: Device) -> Input {
        let reading = self.readings[device.index()];
        reading.held - reading.spent
    }

    /// What went down in this frame, even if it is up again.
    pub fn pressed(&self, device: Device) -> Input {
        self.readings[device.index()].pressed
    }

    pub fn is_connected(&self, device: Device) -> bool {
        match device {
            Device::Pad(slot) => self.pads[slot].as_ref().is_some_and(|pad| pad.is_connected),
            Device::Keys(_) | Device::Touch => true,
        }
    }

    /// Ignores the buttons that are down until they are let go, so that the press which leaves a menu drops no bomb.
    pub fn spend_buttons(&mut self) {
        self.readings.iter_mut().for_each(|reading| reading.spent = reading.held & (Input::BOMB | Input::ACTION));
    }

    /// The oldest press that no menu has had. Menus take one a frame, so none is lost on a slow machine.
    pub fn next_press(&mut self) -> Option<Press> {
        self.presses.pop_front()
    }

    /// Takes the presses up to the first that is `wanted`. In a match the rest mean nothing to a menu.
    pub fn skip_to_press(&mut self, wanted: impl Fn(&Press) -> bool) -> Option<Press> {
        std::iter::from_fn(|| self.next_press()).find(wanted)
    }

    /// What is printed on the key or the button for `control`.
    pub fn label(&self, settings: &Settings, device: Device, control: Control) -> String {
        match device {
            Device::Keys(set) => self.letters.label(settings.keys[set][control]),
            Device::Pad(slot) => pads::label(settings.pads[slot][control]),
            Device::Touch => control.name().into(),
        }
    }

    fn set(&mut self, device: Device, held: Input, tapped: Input) {
        let reading = &mut self.readings[device.index()];
        reading.pressed = tapped | (held - reading.held);
        reading.spent = (reading.spent & held) - tapped;
        reading.held = held;
    }

    fn push(&mut self, device: Device, press: Press) {
        self.last_used = device;
        if self.presses.len() < MAX_WAITING_PRESSES {
            self.presses.push_back(press);
        }
    }
}

/// The directions of a stick that is pushed to `tilt`, with `y` downwards. One that is `held` lets go a little later
/// than it took hold, so that a trembling thumb is not many presses.
fn steer(tilt: Vec2, held: Input) -> Input {
    let is_towards = |way: &Direction| {
        let (x, y) = way.offset();
        let (along, across) = (tilt.dot(vec2(x.into(), y.into())), tilt.perp_dot(vec2(x.into(), y.into())).abs());
        let slack = if held.contains((*way).into()) { 0.75 } else { 1.0 };
        along > 0.45 * slack && along > across * 0.65 * slack
    };
    Direction::ALL.into_iter().filter(is_towards).map(Input::from).collect()
}
