//! The match that the menus are putting together.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::game::words;
use crate::sim::{Level, MAX_SEATS, MatchOptions, Mode, Part, SeatSetup, Setup, content};

#[derive(Resource)]
pub struct Draft {
    /// Its seats are the bots.
    pub options: MatchOptions,
    /// By seat, people first.
    pub teams: [Option<u8>; MAX_SEATS],
    /// The name of the map that was chosen from the list.
    pub map: Option<String>,
    /// Why that map cannot be read.
    pub map_fault: Option<String>,
    /// Of a bot that is added.
    pub level: Level,
    /// Whether the player has said how many bots there are to be.
    pub has_chosen_bots: bool,
}

impl Default for Draft {
    fn default() -> Self {
        let usual = Self::from(MatchOptions { seed: words::fresh_seed(), ..default() });
        Self { has_chosen_bots: false, ..usual }
    }
}

impl From<MatchOptions> for Draft {
    fn from(mut options: MatchOptions) -> Self {
        let teams = std::array::from_fn(|seat| options.seats.get(seat)?.team);
        options.seats.retain(|seat| seat.bot.is_some());
        let built_in = |map| content::maps(options.mode).iter().find(|it| it.1 == map).map(|it| it.0);
        let map = options.map.map(|map| built_in(map).unwrap_or("your own").to_owned());
        let level = options.seats.first().and_then(|seat| seat.bot).unwrap_or(Level::Easy);
        Self { options, teams, map, map_fault: None, level, has_chosen_bots: true }
    }
}

impl Draft {
    /// Starts again from what is usual for `mode`.
    pub fn set_mode(&mut self, mode: Mode) {
        self.options = MatchOptions { mode, map: None, rules: Vec::new(), ..self.options.clone() };
        (self.map, self.map_fault, self.has_chosen_bots) = (None, None, false);
    }

    /// How many bots there can be beside `people`.
    pub fn bot_counts(&self, people: usize) -> RangeInclusive<usize> {
        let (least, most) = self.options.mode.seats().into_inner();
        least.saturating_sub(people)..=most.saturating_sub(people)
    }

    /// Keeps the number of bots possible. Until the player chooses, a battle is filled up to four.
    pub fn fit(&mut self, people: usize) {
        let usual = if self.options.mode == Mode::Battle { 4usize.saturating_sub(people) } else { 0 };
        let wanted = if self.has_chosen_bots { self.options.seats.len() } else { usual };
        let (least, most) = self.bot_counts(people).into_inner();
        self.options.seats.resize(wanted.clamp(least, most), SeatSetup::bot(self.level));
    }

    /// The options with a seat for each of `people`, and then the bots.
    pub fn seated(&self, people: usize) -> MatchOptions {
        let seats = std::iter::repeat_n(SeatSetup::default(), people).chain(self.options.seats.iter().cloned());
        let teams = self.teams.map(|team| team.filter(|_| self.options.mode == Mode::Battle));
        let seats = seats.zip(teams).map(|(seat, team)| SeatSetup { team, ..seat }).collect();
        MatchOptions { seats, ..self.options.clone() }
    }

    /// The match, or a sentence on why it cannot be played.
    pub fn build(&self, people: usize) -> Result<Setup, String> {
        let options = self.seated(people);
        self.map_fault.clone().map_or(Ok(()), Err)?;
        options.build().map_err(|error| match (error.part, options.map) {
            (Part::Map, Some(map)) if map.spawns().len() < options.seats.len() as u32 => {
                format!("This map has room for {} bunnies.", map.spawns().len())
            }
            _ => format!("{}.", words::capitalised(error)),
        })
    }
}
