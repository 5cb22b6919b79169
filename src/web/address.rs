//! What the options after the `#` of the page's address ask for.

use std::fmt::Display;
use std::str::FromStr;

use crate::game::{self, Start};
use crate::lobby::{PlayerProfile, RoomOptions};
use crate::netplay::MatchSettings;
use crate::online::{Hosting, Online, PeerOptions, RoomRequest};
use crate::sim::{Level, MatchOptions, SeatSetup};
use crate::storage::Record;
use crate::transport::signalling::page_option;
use crate::words::say;

/// The error is a sentence for the player.
pub fn read(address: &str) -> Result<Start, String> {
    let has = |name| page_option(address, name).is_some();
    let options = MatchOptions {
        mode: parse(address, "mode")?.unwrap_or_default(),
        seed: parse(address, "seed")?.unwrap_or_else(game::fresh_seed),
        ..MatchOptions::default()
    };
    let request = if has("host") {
        let room = RoomOptions { options, ..RoomOptions::default() };
        RoomRequest::Host(Hosting { room, code: parse(address, "room")?, ..Hosting::default() })
    } else if has("room") {
        RoomRequest::Join(address.parse().map_err(sentence)?)
    } else if has("seed") || has("mode") {
        return play(options);
    } else {
        return Ok(Start::Title);
    };
    let player = PlayerProfile::named(&page_option(address, "name").unwrap_or_default());
    let players = if has("watch") && !has("host") { Vec::new() } else { vec![player] };
    let settings = MatchSettings { record: Record::Library, delay: None, last_tick: parse(address, "ticks")? };
    let online = Online::enter(request, PeerOptions { players, settings }).map_err(sentence)?;
    Ok(Start::Online(Box::new(online)))
}

/// A match of one person, with bots in the mode's other usual seats.
fn play(mut options: MatchOptions) -> Result<Start, String> {
    options.seats = vec![SeatSetup::bot(Level::Normal); options.mode.traits().usual_seats - 1];
    let options = options.seated([SeatSetup::default()], &[]);
    let setup = options.build().map_err(sentence)?;
    Ok(Start::Play(Box::new(options), setup, Record::Library))
}

fn parse<T: FromStr<Err: Display>>(address: &str, name: &str) -> Result<Option<T>, String> {
    let parsed = page_option(address, name).map(|text| text.parse()).transpose();
    parsed.map_err(|error| say!(link_wrong_option, option = name, cause = sentence(error)))
}

fn sentence(error: impl Display) -> String {
    error.to_string()
}
