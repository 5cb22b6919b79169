//! Gamepads. Each has a slot, which is kept for it while it is away.

use bevy::input::gamepad::GamepadConnection::{Connected, Disconnected};
use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;

use super::{Control, Controls, Device, Order, PADS, Press, steer};
use crate::game::notices::Notices;
use crate::game::saved::Settings;
use crate::sim::Input;

pub struct Slot {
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
        let find = |is_it: &dyn Fn(&Slot) -> bool| controls.pads.iter().position(|it| it.as_ref().is_some_and(is_it));
        let own = find(&|slot| slot.entity == gamepad);
        match connection {
            Connected { name, .. } => {
                // In another socket, a pad comes back as a new one of the same name.
                let returning = own.or(find(&|slot| !slot.is_connected && slot.name == *name));
                let unused = controls.pads.iter().position(Option::is_none);
                let Some(index) = returning.or(unused).or(find(&|slot| !slot.is_connected)) else {
                    notices.tell(format!("Only {PADS} pads can play."));
                    continue;
                };
                let (name, stick) = (name.clone(), Input::empty());
                controls.pads[index] = Some(Slot { entity: gamepad, name, is_connected: true, stick });
                if returning.is_some() {
                    notices.tell(format!("{} is back.", Device::Pad(index).name()));
                }
            }
            Disconnected => {
                let Some(index) = own else { continue };
                controls.pads[index].iter_mut().for_each(|slot| slot.is_connected = false);
                notices.tell(format!("{} is unplugged. Its seat is kept for it.", Device::Pad(index).name()));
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
            order: control.and_then(Control::order),
            control: control.map(|control| (device, control)),
            pad: Some(index),
            ..default()
        };
        if let Some(control) = Control::ALL.into_iter().find(|control| was_centred && stick.contains(control.input())) {
            controls.push(device, press(Some(control)));
        }
        for &button in pad.get_just_pressed() {
            let press = press(bindings.controls_of(button).next());
            controls.push(device, Press { order: fixed_order(button).or(press.order), button: Some(button), ..press });
        }
    }
}

/// These work in the menus however the pad is mapped.
fn fixed_order(button: GamepadButton) -> Option<Order> {
    match button {
        GamepadButton::South => Some(Order::Confirm),
        GamepadButton::East => Some(Order::Back),
        GamepadButton::Start => Some(Order::Start),
        GamepadButton::DPadUp => Control::Up.order(),
        GamepadButton::DPadDown => Control::Down.order(),
        GamepadButton::DPadLeft => Control::Left.order(),
        GamepadButton::DPadRight => Control::Right.order(),
        _ => None,
    }
}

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
        other => format!("{other:?}").replace("DPad", ""),
    }
}
