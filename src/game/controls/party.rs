//! The people at this machine.

use bevy::prelude::*;

use super::{Controls, Device};
use crate::game::saved::KEY_SETS;
use crate::sim::{Breed, Input, MAX_SEATS};

/// The people who have joined, in the order of their seats.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct Party(Vec<LocalPlayer>);

/// One person at this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalPlayer {
    /// What they joined with. It identifies them, and they are shown with it.
    pub device: Device,
    /// Other devices that move their bunny too.
    pub spares: Vec<Device>,
    /// It stays theirs when somebody before them leaves.
    pub bunny: Breed,
}

impl Party {
    /// The party of a command line, where nobody presses a button to join: two on the keyboard, and the others on pads.
    /// The third and the fourth have keys as well.
    pub fn of(count: usize) -> Self {
        let player = |(index, bunny): (usize, Breed)| {
            let pad = index.checked_sub(2).map(Device::Pad);
            match index {
                0 if count == 1 => LocalPlayer::alone(Device::Keys(0), bunny),
                0 => LocalPlayer { device: Device::Keys(0), spares: vec![Device::Touch], bunny },
                1..KEY_SETS => LocalPlayer { device: Device::Keys(index), spares: pad.into_iter().collect(), bunny },
                _ => LocalPlayer::new(Device::Pad(index - 2), bunny),
            }
        };
        Self(Breed::ALL.into_iter().enumerate().take(count).map(player).collect())
    }

    /// The place in the party of the player who has `device`.
    pub fn place_of(&self, device: Device) -> Option<usize> {
        self.iter().position(|player| player.has(device))
    }

    /// The bunnies that nobody has, in the order in which newcomers get them.
    pub fn free_bunnies(&self) -> impl Iterator<Item = Breed> {
        Breed::ALL.into_iter().filter(|&bunny| self.iter().all(|player| player.bunny != bunny))
    }

    /// Adds a player with `device`, and tells whether there was room.
    pub fn join(&mut self, device: Device) -> bool {
        let bunny = self.free_bunnies().next().filter(|_| self.len() < MAX_SEATS);
        self.extend(bunny.map(|bunny| LocalPlayer::new(device, bunny)));
        bunny.is_some()
    }
}

impl LocalPlayer {
    pub fn new(device: Device, bunny: Breed) -> Self {
        Self { device, spares: Vec::new(), bunny }
    }

    /// Somebody who plays alone. The mouse and Enter count as the first set of keys, so a player who came with those
    /// may well pick up the first pad, or touch the screen.
    pub fn alone(device: Device, bunny: Breed) -> Self {
        let spares = if device == Device::Keys(0) { vec![Device::Pad(0), Device::Touch] } else { Vec::new() };
        Self { device, spares, bunny }
    }

    pub fn has(&self, device: Device) -> bool {
        self.devices().any(|own| own == device)
    }

    /// All that was down in this frame, and then what still is. A bot covers for somebody whose pad is unplugged.
    pub fn inputs(&self, controls: &Controls) -> [Input; 2] {
        if !self.devices().any(|device| controls.is_connected(device)) {
            return [Input::AUTOPILOT; 2];
        }
        let held: Input = self.devices().map(|device| controls.held(device)).collect();
        [held | self.devices().map(|device| controls.pressed(device)).collect(), held]
    }

    fn devices(&self) -> impl Iterator<Item = Device> {
        std::iter::once(self.device).chain(self.spares.iter().copied())
    }
}
