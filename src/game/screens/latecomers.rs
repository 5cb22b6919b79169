//! People who come once the playing has begun: the way to the code for their phones, and a team to play on.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::gather::Gathering;
use super::{Draft, Screen, in_a_line};
use crate::game::IN_BROWSER;
use crate::game::controls::{Device, Party};
use crate::game::menu::Ui;
use crate::game::show::Show;
use crate::words::say;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, give_teams);
}

/// Lets P open the code for phones. The way back leads through "Who is playing?" to `here`.
pub fn offer_phones(ui: &mut Ui, gathering: &mut Gathering, here: Screen) {
    if IN_BROWSER {
        return;
    }
    if matches!(ui.controls.last_used, Device::Keys(_)) {
        ui.hint(in_a_line([say!(menu_hint_keys), say!(latecomer_phones_hint)]));
    }
    let press = ui.press().clone();
    if ui.take_letter('p', KeyCode::KeyP) {
        gathering.reopen(ui, &press, here);
        ui.go(Screen::Phones);
    }
}

/// Puts whoever has just joined on the smallest team. That happens only once, so the line-up can still change it.
fn give_teams(mut draft: ResMut<Draft>, party: Res<Party>, show: NonSend<Show>, mut known_keys: Local<Vec<String>>) {
    known_keys.retain(|key| party.iter().any(|player| player.key == *key));
    let newcomers: Vec<_> = (0..party.len()).filter(|&place| !known_keys.contains(&party[place].key)).collect();
    known_keys.extend(newcomers.iter().map(|&place| party[place].key.clone()));
    let Some(couch) = show.chosen_couch() else { return };
    for (turn, &place) in newcomers.iter().enumerate() {
        let seats = draft.seated(&party).seats;
        let others = seats.iter().enumerate().filter(|(index, _)| !newcomers[turn..].contains(index));
        let was_playing = couch.players.iter().any(|(_, player)| player.key == party[place].key);
        let team = smallest_team(others.map(|(_, seat)| seat.team));
        if team.is_some() && seats[place].team.is_none() && !was_playing {
            draft.set_team(&party[place], team);
        }
    }
}

/// None if somebody plays alone, or if there are no teams that play against each other.
fn smallest_team(teams: impl Iterator<Item = Option<u8>>) -> Option<u8> {
    let mut sizes = BTreeMap::new();
    for team in teams {
        *sizes.entry(team?).or_insert(0) += 1;
    }
    sizes.iter().min_by_key(|(_, size)| **size).map(|(&team, _)| team).filter(|_| sizes.len() > 1)
}
