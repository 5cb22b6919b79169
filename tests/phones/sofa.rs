//! The game with no display, and bare phones that join it.

use std::time::{Duration, Instant};

use bevy::prelude::KeyCode::{Enter, KeyP};
use bevy::prelude::NextState;
use warren::game::Screen;
use warren::sim::{Input, Phase, Seat};
use warren::storage::Folder;

use crate::PATIENCE;
use crate::bare_phone::{Address, BarePhone};
use crate::support::Rig;

/// A room for each of eight, so that nobody can hurt anybody else. Below the second spawn is a stone.
const ROOMS: &str = "\
S...#S...#S...#S...
....#*...#....#....
###################
S...#S...#S...#S...
....#....#....#....";

/// Rules under which no bomb goes off during a test.
pub const SLOW_BOMBS: &str = "fuse = 3600, bombs = 9";

/// Makes the menus start a battle of one long round in [`ROOMS`], with no bots, no countdown and these further `rules`.
pub fn prepare_battle(game_folder: &std::path::Path, rules: &str) {
    std::fs::create_dir_all(game_folder.join("maps")).unwrap();
    std::fs::write(game_folder.join("maps/rooms.txt"), ROOMS).unwrap();
    let usual = "wins = 1, countdown = 0, round_ticks = 60000, spawns = 'fixed'";
    let choices = format!("[modes.battle]\nmap = 'maps/rooms.txt'\nbots = []\nrules = {{ {usual}, {rules} }}");
    std::fs::write(game_folder.join("choices.toml"), choices).unwrap();
}

#[track_caller]
pub fn address_on_screen(rig: &Rig) -> Address {
    rig.words().into_iter().find_map(Address::read).unwrap_or_else(|| panic!("no address in {:?}", rig.words()))
}

pub struct Sofa {
    pub rig: Rig,
    /// What the screen showed first.
    pub address: Address,
    pub phones: Vec<BarePhone>,
}

impl Sofa {
    /// A game with one keyboard player, which shows the code for phones.
    pub fn new() -> Self {
        Self::with_rules(SLOW_BOMBS)
    }

    pub fn with_rules(rules: &str) -> Self {
        prepare_battle(&Folder::Settings.path().unwrap(), rules);
        let mut rig = Rig::title();
        rig.tap(&[Enter]);
        Self::from_who_is_playing(rig)
    }

    pub fn from_who_is_playing(mut rig: Rig) -> Self {
        rig.tap(&[KeyP]);
        Self { address: address_on_screen(&rig), rig, phones: Vec::new() }
    }

    /// A match that is running, with the keyboard player in seat 0 and Ada's phone in seat 1.
    pub fn playing() -> Self {
        let mut sofa = Self::new();
        sofa.join("Ada", "plum");
        sofa.start_match();
        sofa
    }

    /// Opens the page on one more phone, and returns its index. That is its token too.
    pub fn scan(&mut self) -> usize {
        let index = self.phones.len();
        self.phones.push(BarePhone::connect(&self.address, index as u8));
        self.until("the phone has a status", |sofa| !sofa.phones[index].status.is_null());
        index
    }

    pub fn join(&mut self, name: &str, bunny: &str) {
        let index = self.scan();
        self.phones[index].choose(name, bunny);
        self.until("the phone is in", |sofa| !sofa.phones[index].player().is_null());
    }

    /// Connects phone `index` anew with the first address, as a reload does. Returns its old connection.
    pub fn reconnect(&mut self, index: usize) -> BarePhone {
        let old = std::mem::replace(&mut self.phones[index], BarePhone::connect(&self.address, index as u8));
        self.until("an answer", |sofa| !sofa.phones[index].status.is_null() || sofa.phones[index].is_closed);
        old
    }

    /// From the code to a running match.
    pub fn start_match(&mut self) {
        for _ in 0..3 {
            self.rig.tap(&[Enter]);
            self.frames(1);
        }
        assert_eq!(self.rig.screen(), Screen::Match, "{:?}", self.rig.words());
        self.until("play", |sofa| sofa.rig.state().phase.get() == Phase::Running);
        self.frames(2);
    }

    /// Clicks the cross beside `name` on the screen with the code, whether or not that phone is away, and says yes.
    pub fn remove(&mut self, name: &str) {
        let name = self.rig.canvas().captions().iter().find(|caption| caption.words.starts_with(name)).unwrap().area;
        self.rig.click_at(name.center().with_x(name.max.x + 22.0) * self.rig.canvas().zoom);
        self.rig.click(&["Yes, take out"]);
        self.rig.frames(1);
    }

    pub fn jump_to(&mut self, screen: Screen) {
        self.rig.app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
        self.frames(2);
    }

    /// Runs frames of one tick each. Before each, every phone that is not quiet reports, and all that it has sent arrives.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            for phone in self.phones.iter_mut().filter(|phone| !phone.is_quiet) {
                phone.hold(&phone.held.clone());
                phone.catch_up();
            }
            self.rig.frames(1);
            // This keeps the phones within the server's rate limit.
            std::thread::sleep(Duration::from_millis(12));
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}; on screen: {:?}", self.rig.words());
            self.frames(1);
        }
    }

    /// What the last tick recorded for `seat`.
    pub fn last_input(&self, seat: usize) -> Input {
        self.rig.show().driver().unwrap().journal().inputs().last().unwrap()[Seat::new(seat)]
    }

    /// The name and the bunny of each seat in the match.
    pub fn seats(&self) -> Vec<String> {
        let setup = self.rig.show().scene().unwrap().setup;
        setup
            .all_seats()
            .iter()
            .map(|seat| format!("{}/{}", setup.seats[seat.index()].name, setup.breed(seat)))
            .collect()
    }
}
