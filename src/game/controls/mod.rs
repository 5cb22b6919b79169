//! Keys, pads, phones and fingers, turned into one [`Input`] for each device and a queue of presses for the menus.

mod keyboard;
mod labels;
mod local_player;
mod pads;
mod party;
mod phones;
mod rest;
pub(super) mod touch;
mod typing;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::text::TextEdit;

pub use keyboard::fixed_intent;
pub use labels::number_pad_label;
pub use local_player::LocalPlayer;
pub use party::Party;

use super::frame::FrameSet;
use super::saved::{Control, KEY_SETS, PADS, Settings};
use crate::arena::Direction;
use crate::sim::{Input, MAX_SEATS};
use crate::words::say;

/// How many phones can be pads at once.
pub const PHONES: usize = MAX_SEATS;
/// The longest queue of presses. Any more are dropped.
const MAX_WAITING_PRESSES: usize = 128;

pub(super) fn plugin(app: &mut App) {
    let read =
        (begin_frame, keyboard::read, pads::plug, pads::read, phones::read, touch::read_mouse, touch::read_fingers);
    app.init_resource::<Controls>().init_resource::<touch::Thumbs>();
    #[cfg(target_family = "wasm")]
    if touch::is_made_for_fingers() {
        app.world_mut().resource_mut::<Controls>().last_used = Device::Touch;
    }
    app.add_systems(Update, read.chain().in_set(FrameSet::Read)).add_plugins((labels::plugin, party::plugin));
}

/// What one person plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    /// One of the sets of keys on the keyboard.
    Keys(usize),
    Pad(usize),
    /// This machine's own touch screen.
    Touch,
    /// A phone that is used as a pad.
    Phone(usize),
}

impl Default for Device {
    fn default() -> Self {
        Self::Keys(0)
    }
}

impl Device {
    const COUNT: usize = KEY_SETS + PADS + 1 + PHONES;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let own = (0..KEY_SETS).map(Self::Keys).chain((0..PADS).map(Self::Pad)).chain([Self::Touch]);
        own.chain((0..PHONES).map(Self::Phone))
    }

    pub fn is_phone(self) -> bool {
        matches!(self, Self::Phone(_))
    }

    /// Whether its player can type into the game: on the keys, or on those that a touch screen brings up.
    pub fn has_keyboard(self) -> bool {
        matches!(self, Self::Keys(_) | Self::Touch)
    }

    pub fn name(self) -> String {
        match self {
            Self::Keys(set) => say!(device_keys, number = set + 1),
            Self::Pad(slot) => say!(device_pad, number = slot + 1),
            Self::Touch => say!(device_touch),
            Self::Phone(slot) => say!(device_phone, number = slot + 1),
        }
    }

    /// What stored files call it.
    pub fn stored_name(self) -> String {
        match self {
            Self::Keys(set) => format!("keys{}", set + 1),
            Self::Pad(slot) => format!("pad{}", slot + 1),
            Self::Touch => "touch".into(),
            Self::Phone(slot) => format!("phone{}", slot + 1),
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Keys(set) => set,
            Self::Pad(slot) => KEY_SETS + slot,
            Self::Touch => KEY_SETS + PADS,
            Self::Phone(slot) => KEY_SETS + PADS + 1 + slot,
        }
    }
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Move(Direction),
    Confirm,
    Back,
    /// A pad's Start button, or a phone's Pause.
    Start,
    /// A click or a tap, at a place on the canvas.
    Point(Vec2),
    /// The mouse's wheel, downwards if positive.
    Scroll(isize),
}

impl Intent {
    /// What a player's own key or button means in a menu.
    pub fn of(control: Control) -> Option<Self> {
        match control {
            Control::Up => Some(Self::Move(Direction::Up)),
            Control::Down => Some(Self::Move(Direction::Down)),
            Control::Left => Some(Self::Move(Direction::Left)),
            Control::Right => Some(Self::Move(Direction::Right)),
            Control::Bomb => Some(Self::Confirm),
            Control::Action => None,
        }
    }
}

/// One key, button, click or tap.
#[derive(Clone, Debug, Default)]
pub struct Press {
    pub intent: Option<Intent>,
    /// What it does in a match.
    pub control: Option<Control>,
    /// The player's device that it is on. The mouse, and keys that are nobody's, have none.
    pub device: Option<Device>,
    /// Where the mouse or the finger was, if it is a click of any button or a tap.
    pub place: Option<Vec2>,
    pub key: Option<KeyCode>,
    pub button: Option<GamepadButton>,
    /// What it does in a text field.
    pub edit: Option<TextEdit>,
}

impl Press {
    /// Whether there is a press at all. A frame without one has the default.
    pub fn is_some(&self) -> bool {
        self.intent.is_some() || self.key.is_some() || self.button.is_some()
    }

    /// Whether it is Esc, a pad's Start or a phone's Pause, which pause a match and are never anybody's to play with.
    pub fn is_pause_button(&self) -> bool {
        self.key == Some(KeyCode::Escape) || self.intent == Some(Intent::Start)
    }
}

#[derive(Clone, Copy, Default)]
struct DeviceReading {
    held: Input,
    /// What went down in this frame, even if it is up again.
    pressed: Input,
    /// What went down in a menu and is still held. The match does not see it.
    spent: Input,
}

#[derive(Resource, Default)]
pub struct Controls {
    readings: [DeviceReading; Device::COUNT],
    presses: VecDeque<Press>,
    pads: [Option<pads::PadSlot>; PADS],
    phones: phones::PhoneSlots,
    labels: labels::KeyLabels,
    rest: rest::Rest,
    /// The device that was used last, counting the mouse and keys that are nobody's as the first set of keys.
    pub last_used: Device,
    /// Where the mouse has moved to in this frame.
    pub hover: Option<Vec2>,
    /// Where the mouse's button, or a finger, is down.
    pub drag: Option<Vec2>,
}

fn begin_frame(mut controls: ResMut<Controls>, time: Res<Time>) {
    controls.rest.pass(time.delta_secs());
    controls.readings.iter_mut().for_each(|reading| reading.pressed = Input::empty());
    (controls.hover, controls.drag) = (None, None);
}

impl Controls {
    pub fn held(&self, device: Device) -> Input {
        let reading = self.readings[device.index()];
        reading.held - reading.spent
    }

    /// Whether nothing at all is held on `device`, not even a button that a menu has used.
    pub fn is_untouched(&self, device: Device) -> bool {
        self.readings[device.index()].held.is_empty()
    }

    /// What went down in this frame, even if it is up again.
    pub fn pressed(&self, device: Device) -> Input {
        self.readings[device.index()].pressed
    }

    pub fn is_connected(&self, device: Device) -> bool {
        match device {
            Device::Pad(slot) => self.pads[slot].as_ref().is_some_and(|pad| pad.is_connected),
            Device::Phone(slot) => self.phones.is_connected(slot),
            Device::Keys(_) | Device::Touch => true,
        }
    }

    /// Ignores the buttons that are down until they are let go, so that the press which leaves a menu drops no bomb.
    pub fn spend_buttons(&mut self) {
        self.readings.iter_mut().for_each(|reading| reading.spent = reading.held & (Input::BOMB | Input::ACTION));
    }

    /// The oldest press in the queue. Menus take one a frame, so none is lost on a slow machine.
    pub fn next_press(&mut self) -> Option<Press> {
        let press = self.presses.pop_front()?;
        if !press.device.is_some_and(Device::is_phone) && !self.is_restless(press.device) {
            self.phones.at_menus = None;
        }
        Some(press)
    }

    /// Drops the presses in the queue that are `unwanted`.
    pub fn drop_presses(&mut self, unwanted: impl Fn(&Press) -> bool) {
        self.presses.retain(|press| !unwanted(press));
    }

    /// Marks every player's device as restless until it has been left alone for `seconds`.
    pub fn wait_for_rest(&mut self, seconds: f32) {
        self.rest.begin(seconds);
    }

    /// Whether `device` has not rested since [`Controls::wait_for_rest`]. `None` is the mouse and nobody's keys.
    pub fn is_restless(&self, device: Option<Device>) -> bool {
        self.rest.is_waiting_for(device)
    }

    /// What is printed on the key or the button for `control`.
    pub fn label(&self, settings: &Settings, device: Device, control: Control) -> String {
        match device {
            Device::Keys(set) => self.labels.label(settings.keys[set][control]),
            Device::Pad(slot) => pads::label(settings.pads[slot][control]),
            // A phone's buttons have words on them only in the menus.
            Device::Phone(_) if control == Control::Bomb => say!(phone_choose),
            Device::Phone(_) if control == Control::Action => say!(phone_back),
            Device::Touch | Device::Phone(_) => control.name(),
        }
    }

    fn set(&mut self, device: Device, held: Input, tapped: Input) {
        let reading = &mut self.readings[device.index()];
        reading.pressed = tapped | (held - reading.held);
        reading.spent = (reading.spent & held) - tapped;
        reading.held = held;
        if !(held | tapped).is_empty() {
            self.rest.note_use(Some(device));
        }
    }

    fn push(&mut self, press: Press) {
        self.last_used = press.device.unwrap_or_default();
        if !press.is_pause_button() {
            self.rest.note_use(press.device);
        }
        if self.presses.len() < MAX_WAITING_PRESSES {
            self.presses.push_back(press);
        }
    }
}

/// The directions of a stick that is pushed to `tilt`, with `y` downwards. A direction that is already `held` needs
/// less tilt to stay held, so that a trembling thumb does not count as many presses.
fn steer(tilt: Vec2, held: Input) -> Input {
    let is_towards = |way: &Direction| {
        let (x, y) = way.offset();
        let (along, across) = (tilt.dot(vec2(x.into(), y.into())), tilt.perp_dot(vec2(x.into(), y.into())).abs());
        let slack = if held.contains((*way).into()) { 0.75 } else { 1.0 };
        along > 0.45 * slack && along > across * 0.65 * slack
    };
    Direction::ALL.into_iter().filter(is_towards).map(Input::from).collect()
}
