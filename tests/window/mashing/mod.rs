//! Random keys, pad buttons, clicks, double clicks and taps, through every screen, with a [`Checker`] looking on.
//!
//! `WARREN_MASH=100000` goes on for that many gestures in each shape of window, and `WARREN_MASH_SEED` picks others.

mod checker;

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use bevy::prelude::KeyCode::{
    ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, KeyA, KeyD, KeyE, KeyO, KeyQ, KeyS, KeyU, KeyW, PageDown,
    ShiftRight, Space,
};
use bevy::prelude::*;
use warren::game::{Screen, Start};
use warren::rollback::TICK;
use warren::sim::{Dice, Seed};
use warren::storage::Folder;

use crate::support::{Rig, SHAPES, isolated};
use checker::{Checker, QUESTIONS, Snapshot};

const USUAL_GESTURES: u64 = 4000;
/// It goes on past the usual number until it has been everywhere, but not past this many more.
const MOST_EXTRA_GESTURES: u64 = 60_000;
/// The game is started afresh after this many, on a battle and on a cup in turn. Each has screens and questions that the
/// other lacks, and chance alone would stay with one for a long time.
const GESTURES_PER_SITTING: u64 = 250;
/// The words on the way to the corners that chance reaches last. They are clicked more often than the rest.
const SIGNPOSTS: [&str; 8] =
    ["Play", "Matches", "Rules", "Undo my changes", "Undo them", "Yes, leave", "Yes, abandon it", "Yes, take out"];
const SLOW_FRAME: Duration = Duration::from_millis(250);
const MENU_KEYS: [KeyCode; 8] = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Enter, Escape, PageDown];
const PLAY_KEYS: [KeyCode; 12] =
    [Space, ShiftRight, ArrowUp, ArrowDown, KeyW, KeyA, KeyS, KeyD, KeyE, KeyQ, KeyO, KeyU];
/// Short matches, so that results come up often, and a bot for a room to start with.
const CHOICES: &str = "[modes.battle]\nroom_bots = [{ skill = 'easy' }]\nrules = { wins = 1, round_ticks = 1800 }
                       [modes.chase]\nrules = { wins = 1, lives = 1 }\n[modes.maze]\nrules = { lives = 1, bombs = 2 }
                       [cup]\nmatches = 3\n[modes.cup]\nrules = { wins = 1, lives = 1, round_ticks = 600 }";
/// Some keys of the player's own, to be lost.
const SETTINGS: &str =
    "keys = [{ up = 'ArrowUp', down = 'ArrowDown', left = 'KeyZ', right = 'KeyX', bomb = 'Space', action = 'Tab' }]";

/// Every screen. The match fails to compile when one is added.
fn all_screens() -> HashSet<Screen> {
    macro_rules! all {
        ($($name:ident)+) => {{
            let _ = |screen| match screen { $(Screen::$name)|+ => {} };
            HashSet::from([$(Screen::$name),+])
        }};
    }
    all!(Title Attract Gather Setup Rules LineUp Match Pause Results Online Lobby Replays Viewer TakeOver Help Scores
         Settings Controls Trouble Phones Cup Standings)
}

#[derive(Clone, Copy, Debug)]
enum Touch {
    Key(KeyCode),
    Pad(usize, GamepadButton),
    Click(MouseButton, Vec2),
    Tap(Vec2),
}

struct Masher {
    rig: Rig,
    size: Vec2,
    extend: fn(&mut App),
    pads: [Entity; 2],
    dice: Dice,
    checker: Checker,
    unseen: HashSet<Screen>,
    /// How often each place has been clicked, on each screen and under each question.
    tries: HashMap<(Screen, Option<&'static str>, IVec2), u32>,
    /// The last few things done, for the report of a failure.
    trail: VecDeque<(Screen, Touch)>,
}

impl Masher {
    fn new(size: Vec2, extend: fn(&mut App)) -> Self {
        assert!(std::env::var_os("DISPLAY").is_none(), "Copy and Paste would reach the real clipboard");
        let (rig, pads) = open_game("battle", size, extend);
        let (dice, checker) = (Seed::from(setting("WARREN_MASH_SEED", 1)).dice(), Checker::new(&rig));
        let (tries, trail) = default();
        Self { rig, size, extend, pads, dice, checker, unseen: all_screens(), tries, trail }
    }

    fn start_afresh(&mut self, game: &str) {
        (self.rig, self.pads) = open_game(game, self.size, self.extend);
        let agreed = std::mem::take(&mut self.checker.agreed);
        self.checker = Checker::new(&self.rig);
        self.checker.agreed = agreed;
    }

    /// Mashes until it has seen every screen and said yes to every question, or until something is lost.
    fn run(&mut self, gestures: u64) -> Result<(), String> {
        for count in 0..gestures + MOST_EXTRA_GESTURES {
            if count >= gestures && self.unseen.is_empty() && self.checker.agreed.len() == QUESTIONS.len() {
                println!("{count} gestures");
                return Ok(());
            }
            if count > 0 && count % GESTURES_PER_SITTING == 0 {
                self.start_afresh(if count / GESTURES_PER_SITTING % 2 == 1 { "cup" } else { "battle" });
            }
            self.gesture().map_err(|loss| format!("{loss}, in gesture {count}, after {:?}", self.trail))?;
        }
        Err(format!("never saw {:?}, and agreed only to {:?}", self.unseen, self.checker.agreed))
    }

    fn gesture(&mut self) -> Result<(), String> {
        match self.dice.below(100) {
            0..35 if self.rig.screen() == Screen::Match => self.hammer()?,
            0..2 if self.rig.screen() == Screen::Title => self.frames(64, SLOW_FRAME)?,
            35..45 => self.double_click()?,
            roll => {
                // Now and then several come within one frame.
                for _ in 0..if roll < 92 { 1 } else { 4 } {
                    let touch = self.any_touch();
                    self.send(touch);
                }
            }
        }
        let (count, frame_time) = self.pick(&[(1, TICK), (2, TICK), (1, SLOW_FRAME), (3, SLOW_FRAME)]);
        self.frames(count, frame_time)
    }

    /// Keeps pressing the same few things in a match, through a pause or its end. They must pick nothing there.
    fn hammer(&mut self) -> Result<(), String> {
        let touches = [(); 3].map(|()| self.play_touch());
        let (beats, pause_at) = (self.dice.below(150), self.dice.below(150));
        self.frames(6, TICK)?;
        let mut menu: Option<(Snapshot, u32)> = None;
        for beat in 0..if self.rig.screen() == Screen::Match { beats } else { 0 } {
            if beat == pause_at && self.rig.screen() == Screen::Match {
                self.send(Touch::Key(Escape));
            }
            touches.into_iter().for_each(|touch| self.send(touch));
            self.frames(1, SLOW_FRAME)?;
            let now = &self.checker.last;
            // An online match can end behind its menu, which moves a cup on and brings up the results. Those must then
            // stand up to the hammering in their turn.
            let has_moved_on = |first: &Snapshot| now.screen == Screen::Results || now.cup != first.cup;
            menu.take_if(|(first, _)| first.screen == Screen::Pause && now.is_in_room && has_moved_on(first));
            if menu.is_some() || now.screen != Screen::Match {
                let (first, since) = menu.get_or_insert((now.clone(), beat));
                if first != now || now.question.is_some() {
                    return Err(format!("hammering on {:?} led to {:?}", first.screen, now.question.ok_or(now.screen)));
                } else if beat > *since + 8 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// If the first click opens a menu or a question, the second must change nothing.
    fn double_click(&mut self) -> Result<(), String> {
        let place = self.place();
        let touch = self.pick(&[Touch::Click(MouseButton::Left, place), Touch::Tap(place)]);
        // Long enough for all earlier presses to have had their turn, and to be no part of this double click.
        self.frames(16, TICK * 3)?;
        let before = self.checker.last.clone();
        self.send(touch);
        self.frames(4, TICK)?;
        let between = self.checker.last.clone();
        self.send(touch);
        self.frames(4, TICK)?;
        let has_opened = (before.screen, before.question) != (between.screen, between.question);
        // A match, or the demo, can move on by itself.
        let is_still = |screen| !matches!(screen, Screen::Match | Screen::Attract);
        let screens = [before.screen, between.screen, self.checker.last.screen];
        if has_opened && screens.into_iter().all(is_still) && between != self.checker.last {
            return Err(format!("a double click on {:?} went on to act on {:?}", before.screen, between.screen));
        }
        Ok(())
    }

    fn any_touch(&mut self) -> Touch {
        match self.dice.below(100) {
            0..30 => Touch::Key(self.pick(&MENU_KEYS)),
            30..48 => self.play_touch(),
            48..52 => Touch::Pad(self.pick(&[0, 1]), GamepadButton::Start),
            52..55 => Touch::Click(MouseButton::Right, self.place()),
            55..80 => Touch::Click(MouseButton::Left, self.place()),
            _ => Touch::Tap(self.place()),
        }
    }

    fn play_touch(&mut self) -> Touch {
        use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp, East, South};
        match self.dice.below(10) {
            0..5 => Touch::Key(self.pick(&PLAY_KEYS)),
            5..9 => Touch::Pad(self.pick(&[0, 1]), self.pick(&[DPadUp, DPadDown, DPadLeft, DPadRight, South, East])),
            // Around the bomb button.
            _ => Touch::Tap(self.anywhere() * 0.2 + self.rig.canvas().area.max * self.rig.canvas().zoom * 0.72),
        }
    }

    /// Mostly on some words, or level with them, where a row has its arrows and icons. Places that have been tried
    /// least come first, so that far corners are reached soon.
    fn place(&mut self) -> Vec2 {
        let (canvas, Snapshot { screen, question, .. }) = (self.rig.canvas(), &self.checker.last);
        let right_edge = canvas.area.center().x + (canvas.area.width() / 2.0 - 36.0).min(386.0);
        let front = if question.is_some() { 4 } else { usize::MAX };
        let captions = canvas.captions().iter().rev().take(front);
        let signposts = captions.clone().filter(|caption| SIGNPOSTS.contains(&&*caption.words));
        if let Some(signpost) = self.dice.pick(signposts).filter(|_| self.dice.chance(30)) {
            return signpost.area.center() * canvas.zoom;
        }
        let words = captions.map(|caption| caption.area.center());
        let places = words.flat_map(|place| [place, place.with_x(right_edge)]).map(|place| place * canvas.zoom);
        let key = |place: Vec2| (*screen, *question, (place / 20.0).as_ivec2());
        let least_tried = places.min_by_key(|&place| self.tries.get(&key(place)).unwrap_or(&0) + self.dice.below(3));
        let Some(place) = least_tried.filter(|_| self.dice.chance(85)) else { return self.anywhere() };
        *self.tries.entry(key(place)).or_default() += 1;
        place
    }

    fn anywhere(&mut self) -> Vec2 {
        let size = self.rig.canvas().area.size() * self.rig.canvas().zoom;
        vec2(self.dice.below(size.x as u32) as f32, self.dice.below(size.y as u32) as f32)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.below(choices.len() as u32) as usize]
    }

    /// Keys type nothing, so that no made-up address is ever tried.
    fn send(&mut self, touch: Touch) {
        match touch {
            Touch::Key(key) => {
                self.rig.key_down(key);
                self.rig.key_up(key);
            }
            Touch::Pad(pad, button) => {
                [true, false].into_iter().for_each(|it| self.rig.button(self.pads[pad], button, it))
            }
            Touch::Click(button, place) => self.rig.send_click(button, place),
            Touch::Tap(place) => self.rig.send_touch(place),
        }
        self.trail.push_back((self.rig.screen(), touch));
        if self.trail.len() > 12 {
            self.trail.pop_front();
        }
    }

    fn frames(&mut self, count: usize, frame_time: Duration) -> Result<(), String> {
        for _ in 0..count {
            self.rig.set_frame_time(frame_time);
            self.rig.frames(1);
            self.unseen.remove(&self.rig.screen());
            self.checker.check(&self.rig)?;
            self.wait_for_own_server();
        }
        Ok(())
    }

    /// A room opens in real time. The game's time stands still meanwhile, so that a seed repeats its run.
    fn wait_for_own_server(&mut self) {
        let is_opening = |rig: &Rig| match rig.show() {
            warren::game::Show::Online(online) => online.link().is_none() && online.failure().is_none(),
            _ => false,
        };
        if is_opening(&self.rig) {
            self.rig.set_frame_time(Duration::ZERO);
            crate::support::desktop::wait_for("the room", || {
                self.rig.frames(1);
                !is_opening(&self.rig)
            });
        }
    }
}

/// The title screen, with the menus on `game`, and two pads.
fn open_game(game: &str, size: Vec2, extend: fn(&mut App)) -> (Rig, [Entity; 2]) {
    Folder::Settings.write("choices.toml", format!("mode = '{game}'\n{CHOICES}").as_bytes()).unwrap();
    Folder::Settings.write("settings.toml", SETTINGS.as_bytes()).unwrap();
    let mut rig = Rig::with(Start::Title, extend);
    rig.resize(size.x, size.y);
    let pads = ["One", "Other"].map(|name| rig.plug(name));
    (rig, pads)
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

fn mash(size: Vec2) {
    isolated(|| assert_eq!(Masher::new(size, |_| {}).run(setting("WARREN_MASH", USUAL_GESTURES)), Ok(())));
}

#[test]
fn mashing_a_wide_window_loses_nothing_unasked() {
    mash(SHAPES[0]);
}

#[test]
fn mashing_an_upright_phone_loses_nothing_unasked() {
    mash(SHAPES[1]);
}

#[test]
fn the_checker_notices_a_match_or_a_choice_that_goes_unasked() {
    fn go_to_title(mut next: ResMut<NextState<Screen>>) {
        next.set(Screen::Title);
    }
    fn wipe_choices() {
        Folder::Settings.write("choices.toml", b"").unwrap();
    }
    isolated(|| {
        let loss = Masher::new(SHAPES[0], |app| _ = app.add_systems(OnExit(Screen::Setup), wipe_choices)).run(0);
        assert!(loss.as_ref().unwrap_err().starts_with("the choices"), "{loss:?}");
        let loss = Masher::new(SHAPES[0], |app| _ = app.add_systems(OnEnter(Screen::Help), go_to_title)).run(0);
        assert!(loss.as_ref().unwrap_err().contains("went without a question"), "{loss:?}");
    });
}
