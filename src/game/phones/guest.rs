//! One phone that the game knows, and what its messages do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::controls::{Controls, Device, LocalPlayer, PHONES, Party};
use crate::game::notices::Notices;
use crate::game::screen::Screen;
use crate::game::show::Show;
use crate::game::sound::{Effect, Sound};
use crate::server::phones::{FromPhone, PhoneLink, PhoneStatus, ToPhone, Token};
use crate::sim::{Breed, Seat};
use crate::words::say;

/// The parts of the game that phones act on.
#[derive(SystemParam)]
pub struct Game<'w> {
    pub party: ResMut<'w, Party>,
    pub controls: ResMut<'w, Controls>,
    pub show: NonSend<'w, Show>,
    pub screen: Res<'w, State<Screen>>,
    notices: ResMut<'w, Notices>,
    sounds: MessageWriter<'w, Sound>,
}

impl Game<'_> {
    /// The seat that the phone in `slot` has in the match on show.
    pub fn seat_of(&self, slot: usize) -> Option<Seat> {
        let seated = self.show.seating(&self.party).into_iter().find(|(_, player)| player.has(Device::Phone(slot)));
        seated.map(|(seat, _)| seat).filter(|_| self.screen.shows_match())
    }

    /// A slot for the player with `key`. A match goes on with the slots that it began with, so somebody who has left it
    /// gets their own again, and a newcomer one that moves no bunny.
    fn free_slot(&self, key: &str) -> Option<usize> {
        let seating = self.show.seating(&self.party);
        let seated = |slot| seating.iter().map(|(_, player)| player).find(move |it| it.has(Device::Phone(slot)));
        let free = (0..PHONES).filter(|&slot| self.party.place_of(Device::Phone(slot)).is_none());
        free.min_by_key(|&slot| seated(slot).map_or(1, |it: &LocalPlayer| if it.key == key { 0 } else { 2 }))
    }
}

pub struct Guest {
    pub token: Token,
    /// `None` while the phone is away.
    pub link: Option<PhoneLink>,
    /// Which [`Device::Phone`] it is, once it has joined.
    pub slot: Option<usize>,
    /// The last status that was sent on this link.
    shown: Option<PhoneStatus>,
}

impl Guest {
    pub fn new(link: PhoneLink) -> Self {
        Self { token: link.token, link: Some(link), slot: None, shown: None }
    }

    /// The place of its player in `party`.
    pub fn place(&self, party: &Party) -> Option<usize> {
        party.place_of(Device::Phone(self.slot?))
    }

    pub fn set_link(&mut self, link: Option<PhoneLink>, controls: &mut Controls) {
        (self.link, self.shown) = (link, None);
        self.slot.into_iter().for_each(|slot| controls.lose_phone(slot));
    }

    pub fn give_up_slot(&mut self, controls: &mut Controls) {
        self.slot.take().into_iter().for_each(|slot| controls.forget_phone(slot));
    }

    /// Tells whether the message is on its way.
    pub fn send(&self, message: ToPhone) -> bool {
        self.link.as_ref().is_some_and(|link| link.send(message))
    }

    /// Sends `status` unless the phone has it already.
    pub fn show(&mut self, status: PhoneStatus) {
        if self.shown.as_ref() != Some(&status) && self.send(ToPhone::Status(status.clone())) {
            self.shown = Some(status);
        }
    }

    /// Acts on all that the phone has sent.
    pub fn receive(&mut self, game: &mut Game) {
        while let Some(message) = self.link.as_mut().and_then(PhoneLink::receive) {
            let is_in_match = **game.screen == Screen::Match;
            match (message, self.slot) {
                (FromPhone::Choose { name, bunny }, _) => self.choose(&name, bunny, game),
                (FromPhone::Help(help), _) => {
                    self.place(&game.party).into_iter().for_each(|place| game.party.choose_help(place, help));
                }
                (FromPhone::Leave, _) => self.leave(game),
                (FromPhone::Hold(held), Some(slot)) => game.controls.hear_phone(slot, held),
                (FromPhone::TakeMenus, Some(slot)) if !is_in_match => game.controls.give_menus_to_phone(slot),
                (FromPhone::Pause, Some(slot)) if is_in_match && game.seat_of(slot).is_some() => {
                    game.controls.pause_by_phone(slot);
                }
                (FromPhone::Hold(_) | FromPhone::TakeMenus | FromPhone::Pause, _) => {}
            }
        }
        if self.link.as_ref().is_some_and(PhoneLink::is_closed) {
            self.set_link(None, &mut game.controls);
        }
    }

    /// Joins if there is room. Of two who pick the same bunny at once, the later gets another.
    fn choose(&mut self, name: &str, bunny: Breed, game: &mut Game) {
        let is_joining = self.slot.is_none();
        if is_joining {
            // The key is saved in a file, so it must not give the token away.
            let key = format!("phone-{:016x}", xxh3_64(&self.token.0));
            self.slot = game.free_slot(&key).filter(|&slot| game.party.join_as(Device::Phone(slot), &key));
        }
        let Some(place) = self.place(&game.party) else { return };
        game.party.rename(place, name);
        game.party.choose_bunny(place, bunny);
        if is_joining {
            game.notices.tell(say!(phones_joined, name = &game.party.names()[place]));
            game.sounds.write(Sound(Effect::Join));
        }
    }

    fn leave(&mut self, game: &mut Game) {
        let Some(place) = self.place(&game.party) else { return };
        game.notices.tell(say!(phones_left, name = &game.party.names()[place]));
        game.party.leave(place);
        self.give_up_slot(&mut game.controls);
    }
}
