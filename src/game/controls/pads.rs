//! Gamepads. Each has a slot, which is kept for it while it is away.

use bevy::input::gamepad::GamepadConnection::{Connected, Disconnected};
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;

use super::{Controls, Device, Intent, Press, steer};
use crate::game::notices::Notices;
use crate::game::saved::{Control, PADS, Settings};
use crate::sim::Input;
use crate::words::say;

pub struct PadSlot {
    entity: Entity,
    name: String,
    pub is_connected: bool,
    stick: Input,
}

pub fn plug(
    mut messages: MessageReader<GamepadConnectionEvent>,
    mut controls: ResMut<Controls>,
    mut notices: ResMut<Notices>,
) {
    for &GamepadConnectionEvent { gamepad, ref connection } in messages.read() {
        let find =
            |is_it: &dyn Fn(&PadSlot) -> bool| controls.pads.iter().position(|it| it.as_ref().is_some_and(is_it));
        let own = find(&|slot| slot.entity == gamepad);
        match connection {
            Connected { name, .. } => {
                // In another socket, a pad comes back as a new one of the same name.
                let returning = own.or(find(&|slot| !slot.is_connected && slot.name == *name));
                let unused = controls.pads.iter().position(Option::is_none);
                let Some(index) = returning.or(unused).or(find(&|slot| !slot.is_connected)) else {
                    notices.tell(say!(pad_too_many, most = PADS));
                    continue;
                };
                let (name, stick) = (name.clone(), Input::empty());
                controls.pads[index] = Some(PadSlot { entity: gamepad, name, is_connected: true, stick });
                if returning.is_some() {
                    notices.tell(say!(pad_back, number = index + 1));
                }
            }
            Disconnected => {
                let Some(index) = own else { continue };
                controls.pads[index].iter_mut().for_each(|slot| slot.is_connected = false);
                notices.tell(say!(pad_unplugged, number = index + 1));
            }
        }
    }
}

pub fn read(pads: Query<&Gamepad>, settings: Res<Settings>, mut controls: ResMut<Controls>) {
    for (index, bindings) in settings.pads.iter().enumerate() {
        let device = Device::Pad(index);
        let slot = controls.pads[index].as_mut();
        let Some((pad, slot)) = slot.and_then(|slot| Some((pads.get(slot.entity).ok()?, slot))) else {
            controls.set(device, Input::empty(), Input::empty());
            continue;
        };
        let stick = steer(pad.left_stick() * vec2(1.0, -1.0), slot.stick);
        let was_centred = std::mem::replace(&mut slot.stick, stick).is_empty();
        let held = stick | bindings.input(|button| pad.pressed(button));
        controls.set(device, held, bindings.input(|button| pad.just_pressed(button)));

        let press = |control: Option<Control>| Press {
            intent: control.and_then(Intent::of),
            control,
            device: Some(device),
            ..default()
        };
        if let Some(control) = Control::ALL.into_iter().find(|control| was_centred && stick.contains(control.input())) {
            controls.push(press(Some(control)));
        }
        for &button in pad.get_just_pressed() {
            let press = press(bindings.controls_of(button).next());
            controls.push(Press { intent: fixed_intent(button).or(press.intent), button: Some(button), ..press });
        }
    }
}

/// These work in the menus however the pad is mapped.
fn fixed_intent(button: GamepadButton) -> Option<Intent> {
    match button {
        GamepadButton::South => Some(Intent::Confirm),
        GamepadButton::East => Some(Intent::Back),
        GamepadButton::Start => Some(Intent::Start),
        GamepadButton::DPadUp => Intent::of(Control::Up),
        GamepadButton::DPadDown => Intent::of(Control::Down),
        GamepadButton::DPadLeft => Intent::of(Control::Left),
        GamepadButton::DPadRight => Intent::of(Control::Right),
        _ => None,
    }
}

/// What is printed on `button`, on an Xbox pad.
pub fn label(button: GamepadButton) -> String {
    match button {
        GamepadButton::South => "A".into(),
        GamepadButton::East => "B".into(),
        GamepadButton::West => "X".into(),
        GamepadButton::North => "Y".into(),
        GamepadButton::LeftTrigger => "LB".into(),
        GamepadButton::RightTrigger => "RB".into(),
        GamepadButton::LeftTrigger2 => "LT".into(),
        GamepadButton::RightTrigger2 => "RT".into(),
        GamepadButton::DPadUp => Control::Up.name(),
        GamepadButton::DPadDown => Control::Down.name(),
        GamepadButton::DPadLeft => Control::Left.name(),
        GamepadButton::DPadRight => Control::Right.name(),
        other => format!("{other:?}"),
    }
}
