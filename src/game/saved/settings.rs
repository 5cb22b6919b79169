//! The player's preferences.

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Bindings, KEY_SETS, PADS};
use crate::storage::{Document, Folder};
use crate::words::say;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// What others see online. With none, it is the bunny's.
    pub name: String,
    /// The room server to host on. With none, this machine runs its own.
    pub server: String,
    pub music: Percent<0>,
    pub effects: Percent<0>,
    /// How fast a match on the sofa runs.
    pub speed: Percent<50>,
    pub full_screen: bool,
    /// The window's width and height when it opens.
    pub window: [u16; 2],
    pub shake: bool,
    pub flashing: bool,
    /// Darkens the floor and the walls, and keeps a name over each bunny.
    pub high_contrast: bool,
    #[serde(deserialize_with = "keys")]
    pub keys: [Bindings<KeyCode>; KEY_SETS],
    #[serde(deserialize_with = "pads")]
    pub pads: [Bindings<GamepadButton>; PADS],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            server: String::new(),
            music: Percent(70),
            effects: Percent(80),
            speed: Percent(100),
            full_screen: false,
            window: [1280, 720],
            shake: true,
            flashing: true,
            high_contrast: false,
            keys: Bindings::usual_keys(),
            pads: Bindings::usual_pads(),
        }
    }
}

impl Document for Settings {
    const FOLDER: Folder = Folder::Settings;
    const NAME: &str = "settings.toml";
    const VERSION: u32 = 1;
}

/// A whole number from `LEAST` to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Percent<const LEAST: u8>(u8);

impl<const LEAST: u8> Percent<LEAST> {
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// This, `tens` of points higher, as far as it goes.
    pub fn stepped(self, tens: isize) -> Self {
        Self((isize::from(self.0) + 10 * tens).clamp(LEAST.into(), 100) as u8)
    }
}

impl<const LEAST: u8> TryFrom<i64> for Percent<LEAST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let is_in_range = (LEAST.into()..=100).contains(&number);
        is_in_range
            .then_some(Self(number as u8))
            .ok_or_else(|| say!(stored_bad_percent, number = number, least = LEAST))
    }
}

impl<const LEAST: u8> std::fmt::Display for Percent<LEAST> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&say!(percent, number = self.0))
    }
}

fn keys<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Bindings<KeyCode>; KEY_SETS], D::Error> {
    overlay(Bindings::usual_keys(), Vec::deserialize(deserializer)?)
}

fn pads<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Bindings<GamepadButton>; PADS], D::Error> {
    overlay(Bindings::usual_pads(), Vec::deserialize(deserializer)?)
}

/// A file may list fewer players than there can be. The others keep what is usual.
fn overlay<T: Copy, E: de::Error, const N: usize>(mut usual: [T; N], listed: Vec<T>) -> Result<[T; N], E> {
    let first = usual.get_mut(..listed.len()).ok_or_else(|| E::custom(say!(stored_too_many, most = N)))?;
    first.copy_from_slice(&listed);
    Ok(usual)
}
