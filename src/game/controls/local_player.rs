//! One person at this machine.

use bevy::prelude::default;

use super::{Controls, Device};
use crate::sim::{Breed, Help, Input, SeatSetup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalPlayer {
    /// What they joined with, and are shown with.
    pub device: Device,
    /// Other devices that move their bunny too.
    pub spares: Vec<Device>,
    /// Who they are, from one run of the game to the next. What is remembered of them is kept under it.
    pub key: String,
    /// With none, they go by their bunny's.
    pub name: String,
    pub bunny: Breed,
    pub help: Help,
}

impl LocalPlayer {
    pub fn new(device: Device, bunny: Breed) -> Self {
        Self { device, spares: Vec::new(), key: device.stored_name(), name: String::new(), bunny, help: Help::None }
    }

    /// Somebody who plays alone.
    pub fn alone(device: Device, bunny: Breed) -> Self {
        Self { spares: spares_of_one_alone(device), ..Self::new(device, bunny) }
    }

    /// Their seat in a match, without a team.
    pub fn seat(&self) -> SeatSetup {
        SeatSetup { name: self.name.clone(), bunny: Some(self.bunny), help: self.help, ..default() }
    }

    pub fn has(&self, device: Device) -> bool {
        self.devices().any(|own| own == device)
    }

    /// Whether their pad or phone is not connected, and they have no other device.
    pub fn is_away(&self, controls: &Controls) -> bool {
        !self.devices().any(|device| controls.is_connected(device))
    }

    /// All that was down in this frame, and then what still is. A bot covers for somebody whose device is away.
    pub fn inputs(&self, controls: &Controls) -> [Input; 2] {
        if self.is_away(controls) {
            return [Input::AUTOPILOT; 2];
        }
        let held: Input = self.devices().map(|device| controls.held(device)).collect();
        [held | self.devices().map(|device| controls.pressed(device)).collect(), held]
    }

    fn devices(&self) -> impl Iterator<Item = Device> {
        std::iter::once(self.device).chain(self.spares.iter().copied())
    }
}

/// The mouse and Enter count as the first set of keys, so a lone player who came with those may well pick up the first
/// pad, or touch the screen. One who came by touch may have a keyboard or a pad at hand too.
pub(super) fn spares_of_one_alone(device: Device) -> Vec<Device> {
    let usual = [Device::Keys(0), Device::Pad(0), Device::Touch];
    let has_spares = matches!(device, Device::Keys(0) | Device::Touch);
    usual.into_iter().filter(|&spare| has_spares && spare != device).collect()
}
