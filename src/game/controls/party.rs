//! The people at this machine.

use bevy::prelude::*;

use super::{Controls, Device, KEY_SETS};
use crate::sim::Input;

/// The people who play, in the order of their seats.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Party(pub Vec<Player>);

/// One person, and the devices that move their bunny. The first is the one that they are shown with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player(pub Vec<Device>);

impl From<Device> for Player {
    fn from(device: Device) -> Self {
        Self(vec![device])
    }
}

impl Party {
    /// The party of a command line, which nobody has pressed a button to join: two on the keyboard, and the others on
    /// pads. The third and the fourth have keys as well, and somebody who is alone can pick up the first pad.
    pub fn of(count: usize) -> Self {
        let player = |index: usize| {
            let keys = (index < KEY_SETS).then_some(Device::Keys(index));
            let pad = index.checked_sub(2).or((count == 1).then_some(0)).map(Device::Pad);
            Player(keys.into_iter().chain(pad).chain((index == 0).then_some(Device::Touch)).collect())
        };
        Self((0..count).map(player).collect())
    }

    /// The place of the player who has `device`.
    pub fn place_of(&self, device: Device) -> Option<usize> {
        self.iter().position(|player| player.0.contains(&device))
    }
}

impl Player {
    /// All that was down in this frame, and what still is. A bot covers for somebody whose pad is unplugged.
    pub fn inputs(&self, controls: &Controls) -> [Input; 2] {
        if !self.0.iter().any(|&device| controls.is_connected(device)) {
            return [Input::AUTOPILOT; 2];
        }
        let held: Input = self.0.iter().map(|&device| controls.held(device)).collect();
        [held | self.0.iter().map(|&device| controls.pressed(device)).collect(), held]
    }
}
