//! Which key or button does what.

use std::fmt::Debug;
use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::reflect::{TypeInfo, Typed};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::sim::Input;
use crate::words::say;

/// How many people can share the keyboard.
pub const KEY_SETS: usize = 4;
pub const PADS: usize = 8;

/// One of the six things that a player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    Bomb,
    Action,
}

impl Control {
    pub const ALL: [Self; 6] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Bomb, Self::Action];

    pub fn name(self) -> String {
        match self {
            Self::Up => say!(control_up),
            Self::Down => say!(control_down),
            Self::Left => say!(control_left),
            Self::Right => say!(control_right),
            Self::Bomb => say!(control_bomb),
            Self::Action => say!(control_action),
        }
    }

    pub fn input(self) -> Input {
        [Input::UP, Input::DOWN, Input::LEFT, Input::RIGHT, Input::BOMB, Input::ACTION][self as usize]
    }
}

/// A key, by its place on the keyboard and not by its letter, or a pad's button. Files store its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding<T>(pub T);

impl<T: Debug> Serialize for Binding<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:?}", self.0))
    }
}

impl<T: FromReflect + Typed + Debug> Binding<T> {
    /// The binding for `button`, unless it has no name by which a file could remember it.
    pub fn new(button: T) -> Option<Self> {
        Self::named(&format!("{button:?}"))
    }

    fn named(name: &str) -> Option<Self> {
        let TypeInfo::Enum(buttons) = T::type_info() else { return None };
        let name = buttons.variant_names().iter().find(|known| known.eq_ignore_ascii_case(name.trim()))?;
        T::from_reflect(&DynamicEnum::new(*name, DynamicVariant::Unit)).map(Self)
    }
}

impl<'de, T: FromReflect + Typed + Debug> Deserialize<'de> for Binding<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(say!(stored_unknown_button, name = format!("{name:?}"))))
    }
}

/// One player's keys or buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "T: FromReflect + Typed + Debug")]
pub struct Bindings<T> {
    up: Binding<T>,
    down: Binding<T>,
    left: Binding<T>,
    right: Binding<T>,
    bomb: Binding<T>,
    action: Binding<T>,
}

impl<T> From<[T; 6]> for Bindings<T> {
    fn from(buttons: [T; 6]) -> Self {
        let [up, down, left, right, bomb, action] = buttons.map(Binding);
        Self { up, down, left, right, bomb, action }
    }
}

impl<T: Copy + PartialEq> Bindings<T> {
    /// What `button` does. With a clash it is more than one thing.
    pub fn controls_of(&self, button: T) -> impl Iterator<Item = Control> {
        Control::ALL.into_iter().filter(move |&control| self[control] == button)
    }

    pub fn input(&self, is_down: impl Fn(T) -> bool) -> Input {
        Control::ALL.into_iter().filter(|&control| is_down(self[control])).map(Control::input).collect()
    }
}

impl Bindings<KeyCode> {
    pub fn usual_keys() -> [Self; KEY_SETS] {
        use KeyCode::*;
        [
            [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Space, ShiftRight],
            [KeyW, KeyS, KeyA, KeyD, KeyE, KeyQ],
            [KeyI, KeyK, KeyJ, KeyL, KeyO, KeyU],
            [Numpad8, Numpad5, Numpad4, Numpad6, Numpad9, Numpad7],
        ]
        .map(Self::from)
    }
}

impl Bindings<GamepadButton> {
    pub fn usual_pads() -> [Self; PADS] {
        use GamepadButton::*;
        [[DPadUp, DPadDown, DPadLeft, DPadRight, South, East].into(); PADS]
    }
}

impl<T> Index<Control> for Bindings<T> {
    type Output = T;

    fn index(&self, control: Control) -> &T {
        &[&self.up, &self.down, &self.left, &self.right, &self.bomb, &self.action][control as usize].0
    }
}

impl<T> IndexMut<Control> for Bindings<T> {
    fn index_mut(&mut self, control: Control) -> &mut T {
        let Self { up, down, left, right, bomb, action } = self;
        &mut [up, down, left, right, bomb, action].into_iter().nth(control as usize).expect("there are six").0
    }
}
