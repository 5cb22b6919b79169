//! The people at this machine, and what is remembered of them.

use bevy::prelude::*;

use super::local_player::spares_of_one_alone;
use super::{Device, LocalPlayer};
use crate::game::notices::Notices;
use crate::game::saved::{self, KEY_SETS, Players, Profile, Saver};
use crate::sim::{Breed, Help, MAX_SEATS, clean_name};
use crate::words::distinct_names;

/// Every guest's phone leaves a profile. Past this many, those of phones that are not playing are forgotten.
const MAX_PROFILES: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let remembered: Players = saved::load(app);
    let mut saver = Saver::new(&remembered);
    let save = move |party: Res<Party>, mut notices: ResMut<Notices>| notices.check(saver.save(&party.remembered));
    app.insert_resource(Party::as_last_time(remembered)).add_systems(PostUpdate, save);
}

/// The people who have joined, in the order of their seats. A *place* is an index into them.
#[derive(Resource, Clone, Default, Deref)]
pub struct Party {
    #[deref]
    players: Vec<LocalPlayer>,
    remembered: Players,
    /// The keys of those who were playing, and whose pad or phone is not here yet.
    awaited: Vec<String>,
    /// The bunnies of the people at other machines, while this one is in a room.
    taken_elsewhere: Vec<Breed>,
    /// The bunnies of the match that is on, or was last.
    pub in_play: Vec<Breed>,
}

impl Party {
    fn as_last_time(remembered: Players) -> Self {
        let mut party = Self { remembered, ..default() };
        for key in party.remembered.playing.clone().into_iter().take(MAX_SEATS) {
            match device_called(&key) {
                Some(device) => _ = party.add(device, key),
                None => party.awaited.push(key),
            }
        }
        party
    }

    /// Seats the `count` players of a command line, where nobody presses a button to join: two on the keyboard, and the
    /// others on pads. The third and the fourth have keys as well. Who was playing in the menus stays remembered.
    pub fn seat_in_order(&mut self, count: usize) {
        let player = |(index, bunny): (usize, Breed)| {
            let spares = index.checked_sub(2).map(Device::Pad).into_iter().collect();
            match index {
                0 if count == 1 => LocalPlayer::alone(Device::Keys(0), bunny),
                0 => LocalPlayer { spares: vec![Device::Touch], ..LocalPlayer::new(Device::Keys(0), bunny) },
                1..KEY_SETS => LocalPlayer { spares, ..LocalPlayer::new(Device::Keys(index), bunny) },
                _ => LocalPlayer::new(Device::Pad(index - 2), bunny),
            }
        };
        self.players = Breed::ALL.into_iter().enumerate().take(count).map(player).collect();
        self.awaited.clear();
    }

    /// Seats the players of a link or a command line that leads into a room. Each has what is remembered of their device,
    /// and the name that they gave, if any. One alone has `usual_device`.
    pub fn seat_named(&mut self, names: &[String], usual_device: Device) {
        self.seat_in_order(names.len());
        if let [only] = &mut self.players[..] {
            *only = LocalPlayer::alone(usual_device, only.bunny);
        }
        for (given, name) in std::mem::take(&mut self.players).into_iter().zip(names) {
            let Some(player) = self.add(given.device, given.key) else { continue };
            player.spares = given.spares;
            if !name.is_empty() {
                player.name.clone_from(name);
            }
        }
    }

    /// The place of the player who has `device`.
    pub fn place_of(&self, device: Device) -> Option<usize> {
        self.iter().position(|player| player.has(device))
    }

    /// What each player is called. No two names look alike.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only phones use it"))]
    pub fn names(&self) -> Vec<String> {
        distinct_names(self.iter().map(|player| (&*player.name, player.bunny)))
    }

    /// The bunnies that nobody has, in the order in which newcomers get them. Those of bots and of awaited players come last.
    pub fn free_bunnies(&self) -> impl Iterator<Item = Breed> + use<> {
        let mut free: Vec<_> = Breed::ALL.into_iter().filter(|&bunny| self.is_free(bunny)).collect();
        let is_awaited = |bunny| self.awaited().any(|(_, profile)| profile.bunny == Some(bunny));
        free.sort_by_key(|&bunny| (is_awaited(bunny), self.in_play.contains(&bunny)));
        free.into_iter()
    }

    /// Adds a player with keys, a pad or the touch screen, and tells whether there was room.
    pub fn join(&mut self, device: Device) -> bool {
        self.join_as(device, &device.stored_name())
    }

    /// Adds the player who is known by `key`, with their name, help and, if it is free, bunny. Tells whether there was room.
    pub fn join_as(&mut self, device: Device, key: &str) -> bool {
        let Some(&mut LocalPlayer { bunny, .. }) = self.add(device, key.into()) else { return false };
        self.remembered.profiles.entry(key.into()).or_default().bunny.get_or_insert(bunny);
        self.note_playing();
        true
    }

    pub fn leave(&mut self, place: usize) {
        self.players.remove(place);
        self.note_playing();
    }

    /// Takes the player at `place` out until their device is back. They keep a card on "Who is playing?".
    pub fn await_return(&mut self, place: usize) {
        self.awaited.push(self.players.remove(place).key);
    }

    /// Those who were playing and are not here yet: their device, unless it is a phone, and what they had chosen.
    pub fn awaited(&self) -> impl Iterator<Item = (Option<Device>, &Profile)> {
        self.awaited.iter().filter_map(|key| Some((device_called(key), self.remembered.profiles.get(key)?)))
    }

    /// Frees the spare devices, so that each can join as a player of its own.
    pub fn open(&mut self) {
        self.players.iter_mut().for_each(|player| player.spares.clear());
    }

    /// Settles who is playing: nobody is awaited any longer, and somebody alone gets the spare devices.
    pub fn close(&mut self) {
        if let [only] = &mut self.players[..] {
            only.spares = spares_of_one_alone(only.device);
        }
        self.awaited.clear();
        self.note_playing();
    }

    /// Emoji are left out of the name. A phone's keyboard offers them, and the screen would draw them as boxes.
    pub fn rename(&mut self, place: usize, name: &str) {
        let name = clean_name(&name.replace(is_part_of_emoji, ""));
        self.players[place].name.clone_from(&name);
        self.profile_at(place).name = name;
    }

    /// Gives the player at `place` this bunny unless somebody else has it, and tells whether they have it now.
    pub fn choose_bunny(&mut self, place: usize, bunny: Breed) -> bool {
        let is_theirs = self.is_free(bunny) || self[place].bunny == bunny;
        if is_theirs {
            self.players[place].bunny = bunny;
            self.profile_at(place).bunny = Some(bunny);
        }
        is_theirs
    }

    pub fn choose_help(&mut self, place: usize, help: Help) {
        self.players[place].help = help;
        self.profile_at(place).help = help;
    }

    /// Notes the bunnies that are `taken` at other machines. A player who has one of them gets the one that the room has
    /// `given` them instead. That is not remembered, so they have their own again on another day.
    pub fn give_way(&mut self, taken: Vec<Breed>, given: impl Fn(&LocalPlayer) -> Option<Breed>) {
        self.taken_elsewhere = taken;
        for place in 0..self.len() {
            if self.taken_elsewhere.contains(&self[place].bunny)
                && let Some(bunny) = given(&self[place]).filter(|&bunny| self.is_free(bunny))
            {
                self.players[place].bunny = bunny;
            }
        }
    }

    fn add(&mut self, device: Device, key: String) -> Option<&mut LocalPlayer> {
        if self.iter().any(|player| player.key == key) {
            return None;
        }
        let Profile { name, bunny, help } = self.remembered.profiles.get(&key).cloned().unwrap_or_default();
        let bunny = bunny.filter(|&bunny| self.is_free(bunny)).or_else(|| self.free_bunnies().next())?;
        self.awaited.retain(|other| *other != key);
        self.players.iter_mut().for_each(|player| player.spares.retain(|&spare| spare != device));
        Some(self.players.push_mut(LocalPlayer { key, name, help, ..LocalPlayer::new(device, bunny) }))
    }

    fn is_free(&self, bunny: Breed) -> bool {
        !self.taken_elsewhere.contains(&bunny) && self.iter().all(|player| player.bunny != bunny)
    }

    fn profile_at(&mut self, place: usize) -> &mut Profile {
        self.remembered.profiles.entry(self.players[place].key.clone()).or_default()
    }

    fn note_playing(&mut self) {
        let Players { playing, profiles } = &mut self.remembered;
        *playing = self.players.iter().map(|player| &player.key).chain(&self.awaited).cloned().collect();
        if profiles.len() > MAX_PROFILES {
            profiles.retain(|key, _| playing.contains(key) || device_called(key).is_some());
        }
    }
}

/// The keys, the pad or the touch screen that has this stored name. A phone's key names none.
fn device_called(key: &str) -> Option<Device> {
    Device::all().find(|device| !device.is_phone() && device.stored_name() == key)
}

/// Whether `letter` is a pictograph, or one of the marks that join them and pick their style.
fn is_part_of_emoji(letter: char) -> bool {
    matches!(letter, '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{200d}' | '\u{fe0f}')
}
