//! Waiting for hands to stop. When a match gives way to a menu, players go on pressing their buttons for a moment,
//! and those presses must choose nothing. Each device waits by itself, so one that never rests holds up no other.

use super::Device;

/// The devices, and one more for the mouse and the keys that are nobody's.
const SOURCES: usize = Device::COUNT + 1;

pub struct Rest {
    needed_seconds: f32,
    quiet_seconds: [f32; SOURCES],
    is_waiting: [bool; SOURCES],
}

impl Default for Rest {
    fn default() -> Self {
        Self { needed_seconds: 0.0, quiet_seconds: [f32::INFINITY; SOURCES], is_waiting: [false; SOURCES] }
    }
}

impl Rest {
    /// Every player's device must now rest for `seconds`, since its player may not have seen the menu yet. Enter and
    /// the mouse are not played with, so they work at once unless they were being hammered too.
    pub fn begin(&mut self, seconds: f32) {
        self.needed_seconds = seconds;
        self.quiet_seconds[..Device::COUNT].fill(0.0);
        self.is_waiting = self.quiet_seconds.map(|quiet| quiet < seconds);
    }

    pub fn pass(&mut self, seconds: f32) {
        for (quiet, is_waiting) in self.quiet_seconds.iter_mut().zip(&mut self.is_waiting) {
            *quiet += seconds;
            *is_waiting &= *quiet < self.needed_seconds;
        }
    }

    pub fn note_use(&mut self, device: Option<Device>) {
        self.quiet_seconds[index(device)] = 0.0;
    }

    pub fn is_waiting_for(&self, device: Option<Device>) -> bool {
        self.is_waiting[index(device)]
    }
}

fn index(device: Option<Device>) -> usize {
    device.map_or(Device::COUNT, Device::index)
}
