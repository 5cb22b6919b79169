//! What each phone shows, and when it vibrates.

use bevy::prelude::*;

use super::Phones;
use super::guest::{Game, Guest};
use crate::game::canvas::theme;
use crate::game::looks;
use crate::game::screen::Screen;
use crate::game::show::{Happened, Show};
use crate::server::phones::{Activity, BunnyOffer, PhonePlayer, PhoneStatus, ToPhone, Vibration};
use crate::sim::{Breed, Event, Phase, Seat};
use crate::words::{breed_name, say, seat_names};

pub fn send(mut phones: ResMut<Phones>, game: Game, mut happened: MessageReader<Happened>) {
    let events: Vec<_> = happened.read().map(|&Happened(event)| event).collect();
    for guest in phones.guests.iter_mut().filter(|guest| guest.link.is_some()) {
        let seat = guest.slot.and_then(|slot| game.seat_of(slot));
        guest.show(status(guest, seat, &game));
        if let Some(strongest) = events.iter().filter_map(|&event| vibration(event, seat?)).max() {
            guest.send(ToPhone::Vibrate(strongest));
        }
    }
}

fn vibration(event: Event, seat: Seat) -> Option<Vibration> {
    match event {
        Event::ItemTaken { player, .. } if player == seat => Some(Vibration::PickUp),
        Event::Hit { player, .. } | Event::ShieldBroke { player } if player == seat => Some(Vibration::Hit),
        Event::RoundDecided { winners } if winners.contains(seat) => Some(Vibration::Win),
        _ => None,
    }
}

fn status(guest: &Guest, seat: Option<Seat>, game: &Game) -> PhoneStatus {
    let place = guest.place(&game.party);
    let available: Vec<_> = game.party.free_bunnies().chain(place.map(|place| game.party[place].bunny)).collect();
    let offer = |bunny| BunnyOffer {
        bunny,
        name: breed_name(bunny),
        color: theme::bunny(bunny).to_srgba().to_hex(),
        is_taken: !available.contains(&bunny),
    };
    let (bunnies, usual_bunny) = (Breed::ALL.map(offer).into(), available.first().copied());
    let Some((place, slot)) = place.zip(guest.slot) else {
        let note = if available.is_empty() { say!(phone_note_full) } else { say!(phone_note_pick) };
        return PhoneStatus { player: None, bunnies, usual_bunny, note };
    };

    let (chosen, (activity, note)) = (&game.party[place], activity(slot, seat, game));
    let (name, bunny, lives) = match seat.zip(game.show.scene()) {
        Some((seat, scene)) => {
            let lives = if scene.state[seat].is_alive() { scene.state[seat].lives } else { 0 };
            (
                seat_names(scene.setup).swap_remove(seat.index()),
                scene.setup.breed(seat),
                (!scene.state.is_over()).then_some(lives),
            )
        }
        None => (game.party.names().swap_remove(place), chosen.bunny, None),
    };
    let (chosen_name, chosen_bunny, chosen_help) = (chosen.name.clone(), chosen.bunny, chosen.help);
    let player = PhonePlayer { chosen_name, chosen_bunny, chosen_help, name, bunny, lives, activity };
    PhoneStatus { player: Some(player), bunnies, usual_bunny, note }
}

/// What the buttons of the phone in `slot` do now, and a sentence about that.
fn activity(slot: usize, seat: Option<Seat>, game: &Game) -> (Activity, String) {
    let is_demo = matches!(&*game.show, Show::Couch(couch) if couch.is_open());
    let winners = game.show.scene().and_then(|scene| scene.state.outcome());
    let has_won = seat.zip(winners).is_some_and(|(seat, winners)| winners.contains(seat));
    match **game.screen {
        Screen::Match | Screen::Attract if let Some((seat, scene)) = seat.zip(game.show.scene()) => {
            let activity = if scene.setup.mode.traits().has_bombs { Activity::Bombing } else { Activity::Hopping };
            let is_out = scene.state.phase.get() == Phase::Running && !scene.state[seat].is_alive();
            (activity, if is_out { looks::advice(scene.setup, scene.state, seat) } else { String::new() })
        }
        Screen::Match | Screen::Attract if is_demo => (Activity::Demo, say!(phone_note_demo)),
        Screen::Match => (Activity::Waiting, say!(phone_note_next_match)),
        _ if game.controls.phone_has_menus(slot) => (Activity::Menus, say!(phone_note_menus)),
        Screen::Results if has_won => (Activity::Idle, say!(phone_note_won)),
        Screen::Pause if game.show.is_online() => (Activity::Idle, say!(phone_note_paused_online)),
        Screen::Pause => (Activity::Idle, say!(phone_note_paused)),
        Screen::Phones | Screen::Gather => (Activity::Idle, say!(phone_note_joined)),
        _ => (Activity::Idle, say!(phone_note_idle)),
    }
}
