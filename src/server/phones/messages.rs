//! What a phone and the game say to each other, as JSON. `docs/phones.md` has an example of each message.
//!
//! The game serves the page that it speaks with, so there is no version to agree on.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::sim::{Breed, Help, Input};

/// What a phone is known by. Its page makes it up, and keeps it. Whoever has it can play that phone's bunny.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Token(pub [u8; 16]);

/// The first message on a connection.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Greeting {
    Hello(Token),
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromPhone {
    /// Joins, or changes the name and the bunny.
    Choose {
        name: String,
        bunny: Breed,
    },
    Help(Help),
    /// All that is held now. It comes on each change, and ten times a second to show that the phone is there.
    Hold(#[serde(deserialize_with = "read_buttons")] Input),
    Pause,
    TakeMenus,
    Leave,
}

/// Reads the letters of [`Input`]. There is none for the autopilot, so a phone cannot ask for it.
fn read_buttons<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Input, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToPhone {
    Status(PhoneStatus),
    Vibrate(Vibration),
    /// Sent each second, since a page has no other way to notice that its Wi-Fi has gone.
    Heartbeat,
    /// The last message. The page does not connect again by itself.
    Farewell(Farewell),
}

/// All that the page shows. It is sent whenever any of it changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PhoneStatus {
    /// `None` until the phone has joined.
    pub player: Option<PhonePlayer>,
    pub bunnies: Vec<BunnyOffer>,
    /// The free bunny that a newcomer gets unless they pick another. `None` if the game is full.
    pub usual_bunny: Option<Breed>,
    /// A sentence about what is going on, or nothing.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PhonePlayer {
    /// What they typed, which may be nothing.
    pub chosen_name: String,
    pub chosen_bunny: Breed,
    pub chosen_help: Help,
    /// What the screen calls them. A match keeps the name and the bunny with which it began.
    pub name: String,
    pub bunny: Breed,
    /// `None` outside a match.
    pub lives: Option<u8>,
    pub activity: Activity,
}

/// What a phone's buttons do at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// They play a match with bombs.
    Bombing,
    /// They play a match in which the bomb button hops.
    Hopping,
    /// The bomb button jumps into the demo.
    Demo,
    /// Nothing, since a match is on without this phone.
    Waiting,
    /// Nothing, until the phone takes the menus.
    Idle,
    /// They work the menus.
    Menus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct BunnyOffer {
    pub bunny: Breed,
    pub name: String,
    /// As CSS writes it.
    pub color: String,
    pub is_taken: bool,
}

/// In rising order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Vibration {
    PickUp,
    Hit,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Farewell {
    /// Another tab has connected with the same token.
    Replaced,
    /// The screen has taken this phone's player out.
    Removed,
    /// The phone is new here, and came with a secret that has been replaced.
    Expired,
}
