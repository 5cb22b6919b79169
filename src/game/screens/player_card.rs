//! A player's own card on "Who is playing?", with their bunny, name and help. Each card has a cursor of its own, so that
//! everybody chooses at once and nobody's buttons change another's card.

use bevy::prelude::*;

use super::devices;
use super::speller::Speller;
use crate::game::canvas::{Cut, Picture, theme};
use crate::game::controls::{Device, Party};
use crate::game::looks;
use crate::game::menu::{Ui, cycled};
use crate::game::saved::{Control, Settings};
use crate::game::sound::Effect;
use crate::sim::{Breed, Help};
use crate::words::say;

const CORNER: f32 = 30.0;

#[derive(Default)]
pub struct PlayerCard {
    row: Row,
    speller: Option<Speller>,
    /// Whether the player has just asked to type their name, so the field is to open.
    opens_field: bool,
}

/// Where a card's cursor is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Row {
    #[default]
    Bunny,
    Name,
    Help,
}

impl PlayerCard {
    /// Whether the cursor is on the bunny, where the two buttons are free for going on and for leaving.
    pub fn is_at_rest(&self) -> bool {
        self.row == Row::Bunny
    }

    /// Acts on a `control` of the player at `place`.
    pub fn press(&mut self, ui: &mut Ui, party: &mut Party, place: usize, control: Control) {
        const ROWS: [Row; 3] = [Row::Bunny, Row::Name, Row::Help];
        ui.sound(if matches!(control, Control::Bomb) { Effect::MenuPick } else { Effect::MenuMove });
        if let Some(speller) = &mut self.speller {
            let is_finished = speller.press(control);
            party.rename(place, &speller.text);
            if is_finished {
                *self = Self::default();
            }
            return;
        }
        let has_keyboard = party[place].device.has_keyboard();
        let steps = if matches!(control, Control::Up | Control::Left) { -1 } else { 1 };
        match (control, self.row) {
            (Control::Up | Control::Down, row) => self.row = cycled(&ROWS, &row, steps),
            (Control::Left | Control::Right, Row::Bunny) => step_bunny(party, place, steps),
            (Control::Left | Control::Right, Row::Help) => step_help(party, place, steps),
            (Control::Left | Control::Right, Row::Name) => {}
            (Control::Bomb, Row::Name) if has_keyboard => (self.row, self.opens_field) = (Row::Bunny, true),
            (Control::Bomb, Row::Name) => self.speller = Some(Speller::new(&party[place].name)),
            (Control::Bomb | Control::Action, _) => self.row = Row::Bunny,
        }
    }

    /// What the buttons of `device` do where the cursor is, unless it is at rest.
    pub fn hint(&self, ui: &Ui, settings: &Settings, device: Device) -> Option<String> {
        let [bomb, action] = devices::buttons(ui, settings, device);
        match self.row {
            Row::Bunny => None,
            Row::Name if self.speller.is_some() => Some(say!(card_spelling_hint, bomb = bomb, action = action)),
            Row::Name => Some(say!(card_name_hint, bomb = bomb)),
            Row::Help => Some(say!(card_help_hint)),
        }
    }

    /// Draws the card of the player at `place`, who is shown as `name`, and acts on clicks and taps. Tells whether
    /// its cross was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        party: &mut Party,
        place: usize,
        name: &str,
        settings: &Settings,
    ) -> bool {
        let (device, color) = (party[place].device, theme::bunny(party[place].bunny));
        ui.canvas.card(area, color, theme::PANEL);
        let mut face = area.inflate(-6.0);
        if let Some(speller) = &self.speller {
            speller.draw(&mut ui.canvas, face);
            return false;
        }
        let mut foot = face.cut_bottom(32.0);
        for line in devices::describe(ui, settings, device) {
            ui.canvas.write(line, foot.cut_top(16.0), 13.0).color(theme::FAINT);
        }
        let (help_row, name_row) = (face.cut_bottom(26.0), face.cut_bottom(28.0));
        self.show_bunny(ui, face, party, place);
        self.show_help(ui, help_row, party, place);
        self.show_name(ui, name_row, party, place, name);
        let mut corners = face.cut_top(CORNER);
        ui.canvas.icon(devices::badge(device), corners.cut_left(CORNER));
        let cross = corners.cut_right(CORNER);
        ui.canvas.icon(Picture::CROSS, cross.middle(14.0, 14.0)).tint(theme::FAINT);
        ui.take_point(cross).is_some()
    }

    fn show_bunny(&self, ui: &mut Ui, area: Rect, party: &mut Party, place: usize) {
        let (bunny, is_cheering) = (party[place].bunny, !ui.controls.is_untouched(party[place].device));
        ui.draw_bunny(area, bunny, is_cheering);
        let arrows = { area }.cut_bottom(area.height() - CORNER);
        // A phone's stick moves no cursor until that phone has the menus.
        let has_cursor = !matches!(party[place].device, Device::Phone(slot) if !ui.controls.phone_has_menus(slot));
        draw_arrows(ui, arrows, 20.0, if has_cursor && self.row == Row::Bunny { theme::GOLD } else { theme::RIM });
        if let Some(steps) = ui.take_step(("bunny", &party[place].key), arrows) {
            step_bunny(party, place, steps);
        }
    }

    fn show_name(&mut self, ui: &mut Ui, area: Rect, party: &mut Party, place: usize, name: &str) {
        let is_chosen = self.row == Row::Name;
        ui.canvas.panel(area.inflate(-1.0), 9.0, if is_chosen { theme::GOLD } else { theme::NIGHT });
        let opens = std::mem::take(&mut self.opens_field) || ui.take_point(area).is_some();
        let id = ("name", &party[place].key);
        if !ui.is_typing_in(id) {
            ui.canvas.write(name, area.inflate(-3.0), 19.0).color(if is_chosen { theme::INK } else { theme::TEXT });
        }
        if let Some(typed) = ui.own_field(id, area.inflate(3.0), &say!(enter_name), &party[place].name, opens) {
            party.rename(place, &typed);
        }
    }

    fn show_help(&self, ui: &mut Ui, area: Rect, party: &mut Party, place: usize) {
        let (help, is_chosen) = (party[place].help, self.row == Row::Help);
        if is_chosen {
            ui.canvas.panel(area.inflate(-1.0), 9.0, theme::GOLD);
        }
        let ink = if help.is_none() { theme::FAINT } else { theme::GOOD };
        let ink = if is_chosen { theme::INK } else { ink };
        draw_arrows(ui, area, 12.0, ink);
        ui.canvas.write(looks::help(help), area.middle(area.width() - 48.0, f32::MAX), 15.0).color(ink);
        if let Some(steps) = ui.take_step(("help", &party[place].key), area) {
            step_help(party, place, steps);
        }
    }
}

fn draw_arrows(ui: &mut Ui, mut area: Rect, size: f32, color: Color) {
    ui.canvas.icon(Picture::CHEVRON, area.cut_left(30.0).middle(size, size)).mirror(true).tint(color);
    ui.canvas.icon(Picture::CHEVRON, area.cut_right(30.0).middle(size, size)).tint(color);
}

/// Moves on to the next bunny that nobody has, in the direction of `steps`.
fn step_bunny(party: &mut Party, place: usize, steps: isize) {
    let mut bunny = party[place].bunny;
    loop {
        bunny = cycled(&Breed::ALL, &bunny, steps);
        if party.choose_bunny(place, bunny) {
            return;
        }
    }
}

fn step_help(party: &mut Party, place: usize, steps: isize) {
    party.choose_help(place, cycled(&Help::ALL, &party[place].help, steps));
}
