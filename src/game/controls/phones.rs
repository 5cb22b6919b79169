//! Phones as devices. `game::phones` passes on what each phone reports, and this makes buttons and presses of it.
//!
//! Guests try their buttons while they wait, so those do nothing in a menu until the phone has asked for the menus. It
//! keeps them until another phone asks, or until a key, a pad or the mouse is used in a menu.
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser cannot listen for phones"))]

use std::mem::take;
use std::time::Duration;

use bevy::prelude::*;

use super::{Controls, Device, Intent, PHONES, Press};
use crate::game::saved::Control;
use crate::sim::Input;

/// A phone reports ten times a second. After this much silence its buttons are let go, and a bot covers.
const MAX_SILENCE: Duration = Duration::from_millis(400);
const BUTTONS: Input = Input::BOMB.union(Input::ACTION);

#[derive(Default)]
pub struct PhoneSlots {
    /// `None` is a slot that is free, or whose phone has gone quiet.
    readings: [Option<PhoneReading>; PHONES],
    /// The slot of the phone that works the menus.
    pub(super) at_menus: Option<usize>,
}

#[derive(Default)]
struct PhoneReading {
    held: Input,
    /// What has gone down and has not been in a frame yet.
    pressed: Input,
    /// The buttons among those that have gone down twice.
    pressed_twice: Input,
    /// All that was down in the last frame. `None` if the phone was quiet then.
    last_frame: Option<Input>,
    /// The time since the frame in which it last reported. `None` if that is this frame.
    silence: Option<Duration>,
}

impl PhoneSlots {
    pub(super) fn is_connected(&self, slot: usize) -> bool {
        self.readings[slot].is_some()
    }
}

impl PhoneReading {
    /// What is held in this frame, and what went down in it.
    ///
    /// Wi-Fi delivers in bunches, so two taps can arrive in one frame or in neighbouring ones. The match would take
    /// them for one long press. So a button that was down in the last frame stays up in this one, and its press waits.
    fn next_frame(&mut self) -> (Input, Input) {
        let waiting = self.pressed & self.last_frame.unwrap_or_default() & BUTTONS;
        let (held, tapped) = (self.held - waiting, self.pressed - waiting);
        self.pressed = waiting | take(&mut self.pressed_twice);
        self.last_frame = Some(held | tapped);
        (held, tapped)
    }
}

impl Controls {
    /// Takes a phone's report of what is `held` on it.
    pub fn hear_phone(&mut self, slot: usize, held: Input) {
        let reading = self.phones.readings[slot].get_or_insert_default();
        let (before, pressed) = (reading.held, held - reading.held);
        // What piled up while the phone was quiet is stale, and is not played out tap by tap.
        if reading.last_frame.is_some() {
            reading.pressed_twice |= pressed & reading.pressed & BUTTONS;
        }
        reading.pressed |= pressed;
        (reading.held, reading.silence) = (held, None);
        if !self.phone_has_menus(slot) {
            return;
        }
        // A push of the stick is one step, however the thumb rolls before it is back in the middle.
        let steps = if before.intersects(Input::DIRECTIONS) { pressed & BUTTONS } else { pressed };
        if let Some(control) = Control::ALL.into_iter().find(|control| steps.contains(control.input())) {
            let intent = Intent::of(control).or(Some(Intent::Back));
            self.push(Press { intent, control: Some(control), device: Some(Device::Phone(slot)), ..default() });
        }
    }

    /// Lets go of all that a phone holds, until it is heard again.
    pub fn lose_phone(&mut self, slot: usize) {
        self.phones.readings[slot] = None;
    }

    /// The same for a phone that gives up its slot.
    pub fn forget_phone(&mut self, slot: usize) {
        self.lose_phone(slot);
        self.phones.at_menus.take_if(|&mut own| own == slot);
    }

    pub fn phone_has_menus(&self, slot: usize) -> bool {
        self.phones.at_menus == Some(slot)
    }

    pub fn give_menus_to_phone(&mut self, slot: usize) {
        (self.phones.at_menus, self.last_used) = (Some(slot), Device::Phone(slot));
    }

    /// Pauses the match, and gives the phone the pause menu. Of two pauses at once, the second would resume.
    pub fn pause_by_phone(&mut self, slot: usize) {
        if !self.presses.iter().any(Press::is_pause_button) {
            self.give_menus_to_phone(slot);
            self.push(Press { intent: Some(Intent::Start), device: Some(Device::Phone(slot)), ..default() });
        }
    }
}

pub fn read(mut controls: ResMut<Controls>, time: Res<Time<Real>>) {
    for slot in 0..PHONES {
        let reading = &mut controls.phones.readings[slot];
        reading.take_if(|it| {
            it.silence = Some(it.silence.map_or(Duration::ZERO, |silence| silence + time.delta()));
            it.silence >= Some(MAX_SILENCE)
        });
        let (held, tapped) = reading.as_mut().map(PhoneReading::next_frame).unwrap_or_default();
        controls.set(Device::Phone(slot), held, tapped);
    }
}
