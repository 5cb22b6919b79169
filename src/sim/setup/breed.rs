//! The bunnies that players choose from.

use super::Setup;
use crate::arena::byte_enum;
use crate::sim::Seat;

byte_enum! {
    /// Which bunny a seat plays as. It is a look and a name, and changes nothing in play.
    pub enum Breed {
        Clover = "clover",
        Pepper = "pepper",
        Ginger = "ginger",
        Sky = "sky",
        Minty = "minty",
        Sunny = "sunny",
        Poppy = "poppy",
        Plum = "plum",
    }
}

impl Breed {
    /// The bunny of `seat`, given what each seat `chose`.
    ///
    /// A seat that chose none gets the one of its own number or, if somebody chose that, the first that is free.
    pub fn of(seat: Seat, chose: impl IntoIterator<Item = Option<Self>>) -> Self {
        let (mut breeds, mut count) = ([None; Self::ALL.len()], 0);
        for (slot, choice) in breeds.iter_mut().zip(chose) {
            (*slot, count) = (choice, count + 1);
        }
        for (index, usual) in Self::ALL.into_iter().enumerate().take(count) {
            if breeds[index].is_none() && !breeds.contains(&Some(usual)) {
                breeds[index] = Some(usual);
            }
        }
        for index in 0..count {
            breeds[index] = breeds[index].or_else(|| Self::ALL.into_iter().find(|&it| !breeds.contains(&Some(it))));
        }
        breeds[seat.index()].unwrap_or(Self::ALL[seat.index()])
    }
}

impl Setup {
    /// The bunny that `seat` plays as.
    pub fn breed(&self, seat: Seat) -> Breed {
        Breed::of(seat, self.seats.iter().map(|it| it.bunny))
    }
}
