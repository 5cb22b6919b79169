//! "Who is playing?", where each player presses a button to join and gets a card of their own. A room's lobby and a
//! cup's table open it too.

use std::collections::HashMap;

use bevy::prelude::*;

use super::Screen;
use super::invitations;
use super::player_card::PlayerCard;
use crate::game::IN_BROWSER;
use crate::game::canvas::{Cut, Picture};
use crate::game::controls::{Device, Intent, LocalPlayer, Party, Press, fixed_intent};
use crate::game::menu::Ui;
use crate::game::saved::{Control, Settings};
use crate::game::show::{Show, profiles};
use crate::game::sound::Effect;
use crate::sim::MAX_SEATS;
use crate::words::{distinct_names, say};

const PHONES_BUTTON: Vec2 = Vec2::new(240.0, 46.0);

pub fn plugin(app: &mut App) {
    app.insert_resource(Gathering::new(Screen::Setup, Device::default()));
    app.add_systems(OnEnter(Screen::Gather), |mut party: ResMut<Party>, mut gathering: ResMut<Gathering>| {
        party.open();
        gathering.cards.clear();
    });
    Screen::Gather.run(app, show);
}

#[derive(Resource)]
pub struct Gathering {
    /// Where the party goes next, unless it is in a room.
    pub then: Screen,
    /// The device that opened this screen.
    opener: Device,
    /// The devices whose bomb button has been pressed. Others may be in the party from before, or by Enter or a click.
    have_joined: Vec<Device>,
    /// By each player's key.
    cards: HashMap<String, PlayerCard>,
    is_focus_on_phones: bool,
}

impl Gathering {
    fn new(then: Screen, opener: Device) -> Self {
        Self { then, opener, have_joined: Vec::new(), cards: HashMap::new(), is_focus_on_phones: false }
    }

    /// Opens the screen, as `press` asked. A group is still together, and somebody alone has the device that they used.
    pub fn open(&mut self, ui: &mut Ui, party: &mut Party, press: &Press, then: Screen) {
        let opener = press.device.unwrap_or_default();
        let is_unplugged =
            |it: &LocalPlayer| matches!(it.device, Device::Pad(_)) && !ui.controls.is_connected(it.device);
        let is_alone = party.len() == 1 && party.awaited().next().is_none();
        if is_alone && party[0].device != opener && !party[0].device.is_phone() {
            party.leave(0);
        }
        while let Some(place) = party.iter().position(is_unplugged) {
            party.await_return(place);
        }
        if party.iter().all(|it| it.device != opener) && (party.is_empty() || press.control == Some(Control::Bomb)) {
            party.join(opener);
        }
        self.reopen(ui, press, then);
    }

    /// Opens the screen with the party as it is.
    pub fn reopen(&mut self, ui: &mut Ui, press: &Press, then: Screen) {
        *self = Self::new(then, press.device.unwrap_or_default());
        self.have_joined.extend(press.device.filter(|_| press.control == Some(Control::Bomb)));
        ui.go(Screen::Gather);
    }

    /// Acts on a player's own buttons, and tells whether they asked to go on.
    fn use_press(&mut self, ui: &mut Ui, party: &mut Party) -> bool {
        let Press { device, control, key, button, .. } = *ui.press();
        // Enter may be somebody's key too. It then joins them, but never takes anybody out.
        let is_enter = key.and_then(fixed_intent) == Some(Intent::Confirm);
        let Some(device) = device.or(is_enter.then(Device::default)) else { return false };
        let Some(place) = party.place_of(device) else {
            if control.or(button.map(|_| Control::Bomb)) == Some(Control::Bomb) {
                self.have_joined.push(device);
                join(ui, party, device);
            }
            return false;
        };
        // Only these can reach the screen's buttons, so a guest who is trying theirs leaves nobody behind.
        // A phone's presses come only while it has the menus, and its buttons are then labelled Choose and Back.
        let works_menus = place == 0 || device.is_phone() || [self.opener, Device::default()].contains(&device);
        let card = self.cards.entry(party[place].key.clone()).or_default();
        let Some(control) = (if is_enter { Some(Control::Bomb) } else { control }) else { return false };
        match control {
            _ if !card.is_at_rest() => card.press(ui, party, place, control),
            Control::Left | Control::Right => card.press(ui, party, place, control),
            _ if is_enter || works_menus && self.is_focus_on_phones && control != Control::Action => return false,
            Control::Bomb | Control::Action if device.is_phone() => return false,
            Control::Up if works_menus && !IN_BROWSER => return false,
            Control::Up | Control::Down => card.press(ui, party, place, control),
            Control::Action if party.len() > 1 => leave(ui, party, place),
            Control::Action => return false,
            // The hint tells everybody to press this button, so the first press only says "I am here".
            Control::Bomb => {
                let goes_on = self.have_joined.contains(&device) && works_menus;
                self.have_joined.push(device);
                ui.take_press();
                ui.sound(if goes_on { Effect::MenuPick } else { Effect::Join });
                return goes_on;
            }
        }
        ui.take_press();
        false
    }

    /// What to do next, for whoever pressed something last.
    fn hint(&self, ui: &Ui, party: &Party, settings: &Settings) -> String {
        let device = ui.controls.last_used;
        let card = party.place_of(device).and_then(|place| self.cards.get(&party[place].key));
        let usual = || match device {
            Device::Keys(_) | Device::Pad(_) => say!(gather_hint),
            Device::Touch => say!(gather_touch_hint),
            Device::Phone(_) => say!(menu_hint_phone),
        };
        card.and_then(|card| card.hint(ui, settings, device)).unwrap_or_else(usual)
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

fn show(
    mut ui: Ui,
    mut party: ResMut<Party>,
    mut gathering: ResMut<Gathering>,
    settings: Res<Settings>,
    show: NonSend<Show>,
) {
    let mut area = ui.page(&say!(gather_heading), 860.0);
    let goes_on = gathering.use_press(&mut ui, &mut party);
    ui.hint(gathering.hint(&ui, &party, &settings));
    let then = if show.is_online() { Screen::Lobby } else { gathering.then };
    let is_midway = matches!(then, Screen::Lobby | Screen::Standings | Screen::Results);
    let label = if party.is_empty() { say!(gather_watch) } else { say!(gather_done) };
    let is_done = ui.button("done", area.cut_bottom(56.0).middle(280.0, 48.0), &label) || goes_on;
    gathering.is_focus_on_phones = !IN_BROWSER && offer_phones(&mut ui, &mut area);

    let mut places = ui.seat_places(area, MAX_SEATS).map(|(_, place)| place);
    let leaver = show_cards(&mut ui, &mut places, &mut party, &mut gathering, &settings, &show);
    // A room or a cup that is under way keeps at least one player from this machine.
    leaver.filter(|_| party.len() > 1 || !is_midway).into_iter().for_each(|place| leave(&mut ui, &mut party, place));
    if let Some(device) = invitations::show(&mut ui, places, &party, &settings) {
        join(&mut ui, &mut party, device);
    }
    let is_leaving = ui.is_leaving();
    if is_done || is_leaving && is_midway {
        party.close();
        ui.go(then);
    } else if is_leaving {
        ui.go(Screen::Title);
    }
}

/// The button that leads to the code for phones, above the cards. Tells whether it has the focus.
fn offer_phones(ui: &mut Ui, area: &mut Rect) -> bool {
    let place = match ui.canvas.is_upright() {
        true => area.cut_top(PHONES_BUTTON.y + 8.0).middle(PHONES_BUTTON.x, PHONES_BUTTON.y),
        false => ui.beside_heading(PHONES_BUTTON),
    };
    let is_picked = ui.picture_button("phones", place, Picture::PHONE_PAD, &say!(gather_phones));
    if is_picked || ui.take_letter('p', KeyCode::KeyP) {
        ui.go(Screen::Phones);
    }
    ui.explain(say!(gather_phones_hint));
    ui.is_focused()
}

/// Shows each player's card in the next of `places`. Returns the player whose cross was clicked.
fn show_cards(
    ui: &mut Ui,
    places: impl Iterator<Item = Rect>,
    party: &mut Party,
    gathering: &mut Gathering,
    settings: &Settings,
    show: &Show,
) -> Option<usize> {
    let given_names: Vec<_> = match show.is_online() {
        true => profiles(party, settings).into_iter().map(|profile| profile.name).collect(),
        false => party.iter().map(|player| player.name.clone()).collect(),
    };
    let names = distinct_names(given_names.iter().zip(party.iter()).map(|(name, player)| (&**name, player.bunny)));
    gathering.cards.retain(|key, _| party.iter().any(|player| player.key == *key));
    let mut leaver = None;
    for ((place, name), area) in names.iter().enumerate().zip(places) {
        let card = gathering.cards.entry(party[place].key.clone()).or_default();
        if card.show(ui, area, party, place, name, settings) {
            leaver = Some(place);
        }
    }
    leaver
}

fn join(ui: &mut Ui, party: &mut Party, device: Device) -> bool {
    ui.take_press();
    let has_joined = party.join(device);
    match has_joined {
        true => ui.sound(Effect::Join),
        false => ui.notices.tell(say!(gather_full, most = MAX_SEATS)),
    }
    has_joined
}

fn leave(ui: &mut Ui, party: &mut Party, place: usize) {
    party.leave(place);
    ui.sound(Effect::MenuBack);
}
