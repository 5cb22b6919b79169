//! The match that the menus are putting together, from the choices that are kept for each mode.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::arena::Terrain;
use crate::game::controls::{LocalPlayer, Party};
use crate::game::looks;
use crate::game::notices::Notices;
use crate::game::saved::{self, BotChoice, Choices, MapChoice, Saver};
use crate::sim::{MatchOptions, Mode, SeatSetup, Seed, Setup, SetupFault, content};
use crate::storage::{self, FileError, Folder};
use crate::words::say;

pub fn plugin(app: &mut App) {
    let choices = saved::load(app);
    let seeds = *app.world_mut().get_resource_or_insert_with(|| SeedSource(looks::fresh_seed));
    let (saver, seed) = (Saver::new(&choices), seeds.fresh());
    app.insert_resource(Draft { choices, seed, seeds, saver, given_maps: BTreeMap::new(), map_file: None });
    app.add_systems(PostUpdate, save);
}

/// Where the menus get new seeds. A test that must repeat inserts its own before it installs the game.
#[derive(Resource, Clone, Copy)]
pub struct SeedSource(pub fn() -> Seed);

impl SeedSource {
    pub(super) fn fresh(self) -> Seed {
        self.0()
    }
}

#[derive(Resource)]
pub struct Draft {
    pub choices: Choices,
    /// It is not stored, so each run of the game starts on a new one.
    pub seed: Seed,
    pub seeds: SeedSource,
    saver: Saver<Choices>,
    /// What [`MapChoice::Given`] stands for in each mode.
    given_maps: BTreeMap<Mode, Terrain>,
    /// The name of the map file that was read last, and what it held.
    map_file: Option<(String, Result<Terrain, FileError>)>,
}

/// Where a match is to be played. Each venue has its own bots, and they share all other choices.
#[derive(Clone, Copy)]
pub enum Venue<'a> {
    Sofa(&'a Party),
    Room,
}

fn save(draft: ResMut<Draft>, mut notices: ResMut<Notices>) {
    let Draft { choices, saver, .. } = draft.into_inner();
    notices.check(saver.save(choices));
}

impl Draft {
    pub fn mode(&self) -> Mode {
        self.choices.mode
    }

    /// Takes on the `options` of a command line or a room. They are not stored, but what is changed afterwards is.
    pub fn adopt(&mut self, options: &MatchOptions, venue: Venue) {
        (self.choices.mode, self.seed) = (options.mode, options.seed.clone());
        if self.map().ok() != Some(options.map) {
            let built_in = |map| content::maps(options.mode).iter().find(|it| it.1 == map).map(|it| it.0.into());
            let name = |map| built_in(map).map_or(MapChoice::Given, MapChoice::BuiltIn);
            self.choices.current_mut().map = options.map.map_or(MapChoice::FromSeed, name);
        }
        if self.choices.current().map == MapChoice::Given {
            self.given_maps.extend(options.map.map(|map| (options.mode, map)));
        }
        let chosen = self.choices.current_mut();
        (chosen.stage, chosen.style) = (NonZeroU8::MIN.saturating_add(options.first_stage), options.preset);
        chosen.reset_rules();
        options.rules.iter().for_each(|rule| chosen.set_rule(rule));

        let bots = options.seats.iter().filter_map(|seat| Some(BotChoice { skill: seat.bot?, team: seat.team }));
        let bots: Vec<_> = bots.collect();
        chosen.skill = bots.first().map_or(chosen.skill, |bot| bot.skill);
        self.set_bots(venue, bots);
        if let Venue::Sofa(party) = venue {
            let people = options.seats.iter().filter(|seat| seat.bot.is_none());
            party.iter().zip(people).for_each(|(player, seat)| self.set_team(player, seat.team));
        }
        self.saver = Saver::new(&self.choices);
    }

    pub fn has_given_map(&self) -> bool {
        self.given_maps.contains_key(&self.mode())
    }

    /// Makes the next [`Draft::map`] read its file again.
    pub fn forget_map_file(&mut self) {
        self.map_file = None;
    }

    /// The map that is chosen, or none if it comes from the seed.
    pub fn map(&mut self) -> Result<Option<Terrain>, FileError> {
        match &self.choices.current().map {
            MapChoice::FromSeed => Ok(None),
            MapChoice::Given => Ok(self.given_maps.get(&self.mode()).copied()),
            MapChoice::BuiltIn(name) => Ok(content::maps(self.mode()).iter().find(|it| it.0 == name).map(|it| it.1)),
            MapChoice::File(name) => {
                self.map_file.take_if(|(read, _)| read != name);
                let read = || (name.clone(), storage::read_map(&Folder::Maps.path().unwrap_or_default().join(name)));
                self.map_file.get_or_insert_with(read).1.clone().map(Some)
            }
        }
    }

    /// How many bots there can be beside `people`.
    pub fn bot_counts(&self, people: usize) -> RangeInclusive<usize> {
        let seats = &self.mode().traits().seats;
        seats.start().saturating_sub(people)..=seats.end().saturating_sub(people)
    }

    /// The bots that would play. Those that a large party has no room for stay chosen, and return when it shrinks.
    pub fn bots(&self, venue: Venue) -> Vec<BotChoice> {
        let chosen = self.choices.current();
        let Venue::Sofa(party) = venue else { return chosen.room_bots.clone() };
        let usual = self.mode().traits().usual_seats.saturating_sub(party.len());
        let (least, most) = self.bot_counts(party.len()).into_inner();
        let mut bots = chosen.bots.clone().unwrap_or_else(|| vec![self.new_bot(); usual]);
        bots.resize(bots.len().clamp(least, most), self.new_bot());
        bots
    }

    pub fn new_bot(&self) -> BotChoice {
        BotChoice { skill: self.choices.current().skill, team: None }
    }

    pub fn set_bots(&mut self, venue: Venue, bots: Vec<BotChoice>) {
        match venue {
            Venue::Sofa(_) => self.choices.current_mut().bots = Some(bots),
            Venue::Room => self.choices.current_mut().room_bots = bots,
        }
    }

    pub fn set_team(&mut self, player: &LocalPlayer, team: Option<u8>) {
        let (teams, name) = (&mut self.choices.current_mut().teams, player.key.clone());
        match team {
            Some(team) => teams.insert(name, team),
            None => teams.remove(&name),
        };
    }

    /// The options, with the bots as their only seats. A map that cannot be read is left out.
    pub fn options(&mut self, venue: Venue) -> MatchOptions {
        let (map, chosen) = (self.map().unwrap_or_default(), self.choices.current());
        MatchOptions {
            mode: self.mode(),
            seed: self.seed.clone(),
            map,
            first_stage: chosen.stage.get() - 1,
            preset: chosen.style,
            rules: chosen.rule_values(),
            seats: self.bots(venue).into_iter().map(SeatSetup::from).collect(),
        }
    }

    /// The options for the sofa, with a seat for each of `party`.
    pub fn seated(&mut self, party: &Party) -> MatchOptions {
        let options = self.options(Venue::Sofa(party));
        let seat = |player: &LocalPlayer| SeatSetup {
            team: self.choices.current().teams.get(&player.key).copied(),
            ..player.seat()
        };
        options.seated(party.iter().map(seat), &[])
    }

    /// The match for the sofa, or a sentence on why it cannot be played.
    pub fn build(&mut self, party: &Party) -> Result<Setup, String> {
        self.map().map_err(|error| error.to_string())?;
        self.seated(party).build().map_err(|error| match error.fault {
            SetupFault::TooFewSpawns { found, .. } => say!(setup_small_map, count = found),
            _ => say!(setup_obstacle, reason = error.to_string()),
        })
    }
}
