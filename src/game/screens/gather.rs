//! "Who is playing?", where each player presses a button to join.

use bevy::prelude::*;

use super::roster::SeatCard;
use super::{Screen, devices};
use crate::game::canvas::Cut;
use crate::game::controls::{Device, Intent, LocalPlayer, Party, Press, fixed_intent};
use crate::game::menu::Ui;
use crate::game::saved::{Control, Settings};
use crate::game::sound::Effect;
use crate::sim::MAX_SEATS;
use crate::words::{breed_name, say};

pub fn plugin(app: &mut App) {
    app.insert_resource(Gathering { then: Screen::Setup, opener: Device::default(), have_joined: Vec::new() });
    app.add_systems(OnEnter(Screen::Gather), free_spare_devices);
    Screen::Gather.run(app, show);
}

#[derive(Resource)]
pub struct Gathering {
    /// Where the party goes next.
    pub then: Screen,
    /// The device that opened this screen.
    opener: Device,
    /// The devices whose bomb button has been pressed. Others may be in the party from before, or by Enter or a click.
    have_joined: Vec<Device>,
}

impl Gathering {
    /// Opens the screen, as `press` asked. A group is still together, and somebody alone has the device that they used.
    pub fn open(&mut self, ui: &mut Ui, party: &mut Party, press: &Press, then: Screen) {
        let (opener, is_by_bomb) = (press.device.unwrap_or_default(), press.control == Some(Control::Bomb));
        *self = Self { then, opener, have_joined: is_by_bomb.then_some(opener).into_iter().collect() };
        let is_unplugged =
            |it: &LocalPlayer| matches!(it.device, Device::Pad(_)) && !ui.controls.is_connected(it.device);
        while let Some(place) = party.iter().position(is_unplugged) {
            party.await_return(place);
        }
        if party.iter().all(|player| player.device != opener) {
            if party.len() == 1 {
                party.leave(0);
            }
            if party.is_empty() || is_by_bomb {
                party.join(opener);
            }
        }
        ui.go(Screen::Gather);
    }

    /// Acts on a player's own buttons, and tells whether they asked to go on.
    fn use_press(&mut self, ui: &mut Ui, party: &mut Party) -> bool {
        let Press { device: Some(device), control, key, button, .. } = *ui.press() else { return false };
        // Enter may be somebody's key too. It then joins them, but never takes anybody out.
        let is_enter = key.and_then(fixed_intent) == Some(Intent::Confirm);
        match (control.or(button.map(|_| Control::Bomb)), party.place_of(device)) {
            _ if key == Some(KeyCode::Escape) => {}
            (Some(Control::Bomb), None) => {
                self.have_joined.push(device);
                join(ui, party, device);
            }
            // The hint tells everybody to press this button, so the first press only says "I am here". After that it
            // goes on, but only for whoever works the menus: a guest who is trying their buttons leaves nobody behind.
            (Some(Control::Bomb), Some(place)) if control.is_some() && !is_enter => {
                ui.take_press();
                let goes_on = self.have_joined.contains(&device) && (place == 0 || device == self.opener);
                self.have_joined.push(device);
                ui.sound(if goes_on { Effect::MenuPick } else { Effect::Join });
                return goes_on;
            }
            (Some(Control::Action), Some(place)) if party.len() > 1 && !is_enter => leave(ui, party, place),
            _ => {}
        }
        false
    }
}

/// For the screens that follow this one: the bomb button of somebody who is not in yet joins them, and picks nothing.
pub fn admit_latecomer(ui: &mut Ui, party: &mut Party) {
    if let Press { device: Some(device), control: Some(Control::Bomb), .. } = *ui.press()
        && !party.is_empty()
        && party.place_of(device).is_none()
        && join(ui, party, device)
    {
        ui.notices.tell(say!(gather_latecomer, device = device.name()));
    }
}

/// A pad that somebody alone could have picked up must be free to join as a player of its own.
fn free_spare_devices(mut party: ResMut<Party>) {
    party.open();
}

fn show(mut ui: Ui, mut party: ResMut<Party>, mut gathering: ResMut<Gathering>, settings: Res<Settings>) {
    let mut area = ui.page(&say!(gather_heading), 800.0);
    let goes_on = gathering.use_press(&mut ui, &mut party);
    let label = if party.is_empty() { say!(gather_watch) } else { say!(gather_done) };
    if ui.button("done", area.cut_bottom(56.0).middle(280.0, 48.0), &label) || goes_on {
        party.close();
        ui.go(gathering.then);
    }
    ui.hint(say!(gather_hint));
    match draw_cards(&mut ui, area, &party, &settings).map(|device| (device, party.place_of(device))) {
        Some((_, Some(place))) => leave(&mut ui, &mut party, place),
        Some((device, None)) => _ = join(&mut ui, &mut party, device),
        None if ui.is_leaving() => ui.go(Screen::Title),
        None => {}
    }
}

/// Draws the players, and then an invitation for each free device. Returns the device whose card was clicked.
fn draw_cards(ui: &mut Ui, area: Rect, party: &Party, settings: &Settings) -> Option<Device> {
    let mut free_devices: Vec<_> = Device::all()
        .filter(|&device| party.place_of(device).is_none() && ui.controls.is_connected(device))
        .filter(|&device| device != Device::Touch || ui.controls.last_used == Device::Touch)
        .collect();
    // Pads and the touch screen come first, since they are what people reach for.
    free_devices.sort_by_key(|device| matches!(device, Device::Keys(_)));
    let (mut places, mut free_devices) = (ui.seat_places(area, MAX_SEATS), free_devices.into_iter());
    let mut clicked = None;
    for (&LocalPlayer { device, bunny, .. }, (_, place)) in party.iter().zip(&mut places) {
        let (lines, badge) = (devices::describe(ui, settings, device), Some(devices::badge(device)));
        let is_cheering = !ui.controls.is_untouched(device);
        ui.seat_card(place, SeatCard { bunny, name: breed_name(bunny), lines, badge, team: None, is_cheering });
        clicked = clicked.or(ui.take_point(place).map(|_| device));
    }
    for (bunny, (_, place)) in party.free_bunnies().zip(places) {
        let device = free_devices.next();
        ui.empty_seat(place, bunny, &device.map_or(say!(gather_no_device), |it| invitation(ui, settings, it)));
        clicked = clicked.or(ui.take_point(place).and(device));
    }
    clicked
}

fn join(ui: &mut Ui, party: &mut Party, device: Device) -> bool {
    ui.take_press();
    let has_joined = party.join(device);
    if has_joined {
        ui.sound(Effect::Join);
    }
    has_joined
}

fn leave(ui: &mut Ui, party: &mut Party, place: usize) {
    ui.take_press();
    party.leave(place);
    ui.sound(Effect::MenuBack);
}

fn invitation(ui: &Ui, settings: &Settings, device: Device) -> String {
    let button = ui.controls.label(settings, device, Control::Bomb);
    match device {
        Device::Keys(_) => say!(gather_invite_keys, key = button),
        Device::Pad(slot) => say!(gather_invite_pad, number = slot + 1, button = button),
        Device::Touch | Device::Phone(_) => say!(gather_invite_touch),
    }
}
