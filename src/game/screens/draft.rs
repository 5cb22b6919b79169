//! The match or the cup that the menus are putting together, from the choices that are kept for each mode.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::arena::Terrain;
use crate::cup::{Cup, CupOptions, LineUp, bunnies_of_bots, with_bunnies};
use crate::game::controls::{LocalPlayer, Party};
use crate::game::looks;
use crate::game::notices::Notices;
use crate::game::saved::{self, BotChoice, Choices, GameChoice, MapChoice, Saver};
use crate::game::show::Show;
use crate::lobby::LobbyView;
use crate::sim::{Breed, Level, MatchOptions, Mode, SeatSetup, Seed, Setup, SetupFault, content};
use crate::storage::{self, FileError, Folder};
use crate::words::say;

pub fn plugin(app: &mut App) {
    let choices = saved::load(app);
    let seeds = *app.world_mut().get_resource_or_insert_with(|| SeedSource(looks::fresh_seed));
    let (saver, seed) = (Saver::new(&choices), seeds.fresh());
    let (bots_in_cup, bot_bunnies, given_maps, map_file) = default();
    app.insert_resource(Draft { choices, seed, seeds, bots_in_cup, bot_bunnies, saver, given_maps, map_file });
    app.add_systems(PostUpdate, (save, follow_bots));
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
    /// How many bots the sofa's cup began with. They do not make way for a latecomer while there are free seats.
    pub bots_in_cup: Option<usize>,
    bot_bunnies: BotBunnies,
    saver: Saver<Choices>,
    /// What [`MapChoice::Given`] stands for in each mode.
    given_maps: BTreeMap<Mode, Terrain>,
    /// The name of the map file that was read last, and what it held.
    map_file: Option<(String, Result<Terrain, FileError>)>,
}

/// A bot is known by its bunny, so the sofa's bots keep theirs from one match to the next.
#[derive(Default)]
struct BotBunnies {
    /// Those of the match that is on, or has just been played.
    played: Vec<Breed>,
    /// Those that were given out last. A bot that had to take another bunny keeps that one when more people come.
    given: Vec<Option<Breed>>,
}

impl BotBunnies {
    fn give_out(&mut self, seats: &mut Vec<SeatSetup>) {
        if self.played.is_empty() {
            return;
        }
        let bots = seats.iter_mut().filter(|seat| seat.bot.is_some());
        bots.zip(&self.given).for_each(|(seat, &bunny)| seat.bunny = bunny);
        *seats = with_bunnies(seats, |bot| self.played.get(bot).copied());
        self.given = seats.iter().filter(|seat| seat.bot.is_some()).map(|seat| seat.bunny).collect();
    }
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

fn follow_bots(mut draft: ResMut<Draft>, show: NonSend<Show>) {
    draft.bots_in_cup.take_if(|_| !show.sofa_cup().is_some_and(Cup::is_under_way));
    let played = show.chosen_couch().map_or_else(Vec::new, |couch| bunnies_of_bots(couch.driver.setup()));
    if draft.bot_bunnies.played != played {
        draft.bot_bunnies = BotBunnies { played, given: Vec::new() };
    }
}

impl Draft {
    pub fn mode(&self) -> Mode {
        self.choices.game.seating_mode()
    }

    /// The cup's options, if a cup is what is chosen.
    pub fn cup_options(&self) -> Option<CupOptions> {
        (self.choices.game == GameChoice::Cup).then(|| self.choices.cup.clone())
    }

    /// Takes on the `options` of a command line. They are not stored, but what is changed afterwards is.
    pub fn adopt(&mut self, options: &MatchOptions, venue: Venue) {
        self.adopt_as(GameChoice::Match(options.mode), options, venue);
    }

    /// Like [`Draft::adopt`], for the match or the cup of a room.
    pub fn adopt_room(&mut self, lobby: &LobbyView) {
        let Some(cup) = &lobby.cup_options else { return self.adopt(&lobby.options, Venue::Room) };
        self.choices.cup.clone_from(cup);
        self.adopt_as(GameChoice::Cup, &lobby.options, Venue::Room);
    }

    fn adopt_as(&mut self, game: GameChoice, options: &MatchOptions, venue: Venue) {
        (self.choices.game, self.seed) = (game, options.seed.clone());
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
        let usual = self.bots_in_cup.unwrap_or(self.mode().traits().usual_seats.saturating_sub(party.len()));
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

    /// Changes one of the [bots that would play](Draft::bots), and keeps those for which there is no room just now.
    pub fn edit_bot(&mut self, venue: Venue, index: usize, change: impl FnOnce(&mut BotChoice)) {
        let mut bots = self.bots(venue);
        if let (Venue::Sofa(_), Some(chosen)) = (venue, &self.choices.current().bots) {
            bots.extend(chosen.iter().skip(bots.len()));
        }
        if let Some(bot) = bots.get_mut(index) {
            change(bot);
        }
        self.set_bots(venue, bots);
    }

    /// Gives this level to all the bots of `venue`, and to any that is added later.
    pub fn set_all_skills(&mut self, venue: Venue, skill: Level) {
        let chosen = self.choices.current_mut();
        chosen.skill = skill;
        let bots = match venue {
            Venue::Sofa(_) => chosen.bots.as_mut(),
            Venue::Room => Some(&mut chosen.room_bots),
        };
        bots.into_iter().flatten().for_each(|bot| bot.skill = skill);
    }

    pub fn set_team(&mut self, player: &LocalPlayer, team: Option<u8>) {
        let teams = &mut self.choices.current_mut().teams;
        match team {
            Some(team) => teams.insert(player.key.clone(), team),
            None => teams.remove(&player.key),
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
        let mut options = options.seated(party.iter().map(seat), &[]);
        self.bot_bunnies.give_out(&mut options.seats);
        options
    }

    /// Who would play a cup's next match on the sofa. Each person is known by their key.
    pub fn line_up(&mut self, party: &Party) -> LineUp<String> {
        LineUp { people: party.iter().map(|player| player.key.clone()).collect(), seats: self.seated(party).seats }
    }

    /// A cup that has not begun, if a cup is what is chosen.
    pub fn new_cup(&mut self) -> Option<Cup<String>> {
        Some(Cup::new(self.cup_options()?, &self.options(Venue::Room)))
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
