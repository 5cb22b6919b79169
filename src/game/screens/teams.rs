//! The teams of a match on the sofa.

use bevy::prelude::*;

use super::Screen;
use super::draft::{Draft, Venue};
use super::roster::{SeatCard, next_team};
use crate::game::canvas::Cut;
use crate::game::controls::Party;
use crate::game::menu::Ui;
use crate::words::say;

pub fn plugin(app: &mut App) {
    Screen::Teams.run(app, show);
}

fn show(mut ui: Ui, mut draft: ResMut<Draft>, party: Res<Party>) {
    let mut area = ui.page(&say!(setup_teams), 800.0);
    let done = area.cut_bottom(56.0).middle(280.0, 48.0);
    let cards = SeatCard::of_seats(&draft.seated(&party).seats);
    for ((seat, place), card) in ui.seat_places(area, cards.len()).zip(cards) {
        let team = next_team(card.team);
        if !ui.seat_button(seat, place, card) {
            continue;
        }
        if let Some(player) = party.get(seat.index()) {
            draft.set_team(player, team);
        } else {
            let mut bots = draft.bots(Venue::Sofa(&party));
            bots[seat.index() - party.len()].team = team;
            draft.set_bots(Venue::Sofa(&party), bots);
        }
    }
    ui.hint(say!(teams_hint));
    if ui.button("done", done, &say!(menu_done)) || ui.is_leaving() {
        ui.go(Screen::Setup);
    }
}
