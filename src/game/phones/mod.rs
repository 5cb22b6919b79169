//! Phones as pads. This knows each phone that has connected, keeps its player in the [`Party`], and passes its buttons
//! on to the [`Controls`]. `server::phones` carries the messages, and `status` says what each phone is to show.
//!
//! ```text
//!            hello with the newest secret                 choose
//! stranger ───────────────────────────────► known ◄──────────────────► playing
//!     ▲                                                   leave           │
//!     └──────────── the screen removes its player; the secret changes ────┘
//! ```
//!
//! A phone stays known, or playing, while it has no connection. Its token brings it back, with any of the secrets.

mod guest;
mod page;
mod status;

use bevy::prelude::*;

use super::controls::{Controls, Party};
use super::frame::FrameSet;
use crate::server::ServerError;
use crate::server::phones::{Farewell, PhoneLink, PhoneServer, ToPhone};
use guest::{Game, Guest};

/// The most phones that are known. Past that, the earliest that is not playing is forgotten.
const MAX_GUESTS: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Phones>();
    // Before the devices are read, so that a touch is in this frame's tick.
    app.add_systems(Update, receive.after(FrameSet::Begin).before(FrameSet::Read));
    app.add_systems(Update, status::send.in_set(FrameSet::End));
}

#[derive(Resource, Default)]
pub struct Phones {
    /// `None` until somebody asks for phones.
    server: Option<PhoneServer>,
    guests: Vec<Guest>,
    /// How many strangers have connected so far.
    newcomers: usize,
}

impl Phones {
    /// Starts the server, unless it is running. It then runs until the game ends.
    pub fn listen(&mut self) -> Result<(), ServerError> {
        if self.server.is_none() {
            self.server = Some(PhoneServer::for_home(&page::build())?);
        }
        Ok(())
    }

    pub fn server(&self) -> Option<&PhoneServer> {
        self.server.as_ref()
    }

    /// A count that goes up whenever a phone gets through that was not known.
    pub fn newcomers(&self) -> usize {
        self.newcomers
    }

    /// How many phones have the page open, and have not joined.
    pub fn choosing(&self) -> usize {
        self.guests.iter().filter(|guest| guest.link.is_some() && guest.slot.is_none()).count()
    }

    fn admit(&mut self, link: PhoneLink, controls: &mut Controls) {
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.token == link.token) {
            guest.send(ToPhone::Farewell(Farewell::Replaced));
            guest.set_link(Some(link), controls);
        } else if self.server.as_ref().is_some_and(|server| server.secret() == link.secret) {
            let earliest_idle = self.guests.iter().position(|guest| guest.slot.is_none());
            if let Some(index) = earliest_idle.filter(|_| self.guests.len() >= MAX_GUESTS) {
                self.guests.remove(index);
            }
            self.guests.push(Guest::new(link));
            self.newcomers += 1;
        } else {
            link.send(ToPhone::Farewell(Farewell::Expired));
        }
    }

    /// Forgets the phones whose players a screen has taken out of the `party`. They cannot come back by making up
    /// another token, since a stranger needs the new secret.
    fn dismiss_removed(&mut self, party: &Party, controls: &mut Controls) {
        for mut guest in self.guests.extract_if(.., |guest| guest.slot.is_some() && guest.place(party).is_none()) {
            guest.send(ToPhone::Farewell(Farewell::Removed));
            guest.give_up_slot(controls);
            self.server.iter().for_each(PhoneServer::change_secret);
        }
    }
}

fn receive(mut phones: ResMut<Phones>, mut game: Game) {
    phones.dismiss_removed(&game.party, &mut game.controls);
    while let Some(link) = phones.server().and_then(PhoneServer::accept) {
        phones.admit(link, &mut game.controls);
    }
    phones.guests.iter_mut().for_each(|guest| guest.receive(&mut game));
}
