//! The colours.

use bevy::color::Color;

use crate::sim::Breed;

const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// The outline of all the art.
pub const INK: Color = hex(0x2A1B33);
pub const NIGHT: Color = hex(0x150E26);
pub const PANEL: Color = hex(0x271C45);
pub const RIM: Color = hex(0x4B3A7C);
pub const BUTTON: Color = hex(0x45357A);
pub const TEXT: Color = hex(0xFFF8E7);
pub const FAINT: Color = hex(0xBFB2E3);
pub const GOLD: Color = hex(0xFFC833);
pub const DEEP_GOLD: Color = hex(0xD9821A);
pub const GOOD: Color = hex(0x7FE3C4);
pub const BAD: Color = hex(0xFF8F7A);
pub const FIRE: Color = hex(0xFF9A2E);

/// Okabe and Ito's colours, which stay apart under each kind of colour blindness, with a grey that shows on the dark.
pub fn bunny(breed: Breed) -> Color {
    [0xF4F1EA, 0x8C8CA3, 0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442, 0xD55E00, 0xCC79A7].map(hex)[breed as usize]
}

/// A team's colour. Its number is always shown with it.
pub fn team(team: u8) -> Color {
    [0xCC79A7, 0x56B4E9, 0xFF8A26, 0xF4F1EA].map(hex)[usize::from(team) % 4]
}

/// What the breakables of a world are made of.
pub fn stone(world: u8) -> Color {
    [0xE2B877, 0xD99A6C, 0xD6ECFA, 0xF09BCB].map(hex)[usize::from(world) % 4]
}
