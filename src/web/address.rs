//! What the options after the `#` of the page's address ask for.

use std::fmt::Display;
use std::str::FromStr;

use crate::game::{self, Start};
use crate::lobby::RoomOptions;
use crate::online::{Hosting, Online, OnlineOptions, RoomRequest};
use crate::sim::{Level, MatchOptions, Mode, SeatSetup, clean_name};
use crate::storage::Record;
use crate::transport::signalling::page_option;

pub fn read(address: &str) -> Result<Start, String> {
    let has = |name| page_option(address, name).is_some();
    let options = MatchOptions {
        mode: parse(address, "mode")?.unwrap_or_default(),
        seed: parse(address, "seed")?.unwrap_or_else(game::fresh_seed),
        ..MatchOptions::default()
    };
    let entry = if has("host") {
        let charter = RoomOptions { options, ..RoomOptions::default() };
        RoomRequest::Host(Hosting { charter, room: parse(address, "room")?, ..Hosting::default() })
    } else if has("room") {
        RoomRequest::Join(address.parse()?)
    } else if has("seed") || has("mode") {
        return play(options);
    } else {
        return Ok(Start::Title);
    };
    let name = clean_name(&page_option(address, "name").unwrap_or_default());
    let players = if has("watch") && !has("host") { Vec::new() } else { vec![name] };
    let mut online = Online::open(OnlineOptions { entry, players, record: Record::Library, delay: None })?;
    if let Some(tick) = parse(address, "ticks")? {
        online.end_matches_at(tick);
    }
    Ok(Start::Online(Box::new(online)))
}

fn play(mut options: MatchOptions) -> Result<Start, String> {
    options.seats = vec![SeatSetup::default()];
    if options.mode == Mode::Battle {
        options.seats.resize(4, SeatSetup::bot(Level::Normal));
    }
    options.fill_with_bots();
    let setup = options.build().map_err(|error| error.to_string())?;
    Ok(Start::Play(Box::new(options), setup, Record::Library))
}

fn parse<T: FromStr<Err: Display>>(address: &str, name: &str) -> Result<Option<T>, String> {
    let parsed = page_option(address, name).map(|text| text.parse()).transpose();
    parsed.map_err(|error| format!("The {name} in this link is wrong: {error}"))
}
