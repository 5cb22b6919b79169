//! The game with no display, and hands to play it with.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use warren::game::{self, Canvas, Effect, Screen, SeedSource, Show, Sound, Start};
use warren::rollback::TICK;
use warren::sim::{self, Level, MatchOptions, Mode, Seat, SeatSetup, Seed};
use warren::storage::Record;

/// Open floor, with a spawn for each of eight.
const FIELD: &str =
    "S...S...S...S..\n...............\n...............\n...............\nS...S...S...S..\n...............";

/// A wide window, and a phone that is held upright.
pub const SHAPES: [Vec2; 2] = [Vec2::new(1280.0, 720.0), Vec2::new(390.0, 844.0)];

/// The same seeds in the same order in each run of a test, which has a process to itself.
fn next_seed() -> Seed {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    COUNT.fetch_add(1, Ordering::Relaxed).into()
}

pub struct Rig {
    pub app: App,
    pub window: Entity,
    pub sounds: Vec<Effect>,
    frame_time: Duration,
    last_click: Vec2,
}

impl Rig {
    pub fn new(start: Start) -> Self {
        Self::with(start, |_| {})
    }

    pub fn with(start: Start, extend: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin, WindowPlugin::default(), bevy::state::app::StatesPlugin));
        app.add_plugins(bevy::clipboard::ClipboardPlugin).insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
        app.insert_resource(SeedSource(next_seed));
        game::install(&mut app, start);
        extend(&mut app);
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut rig = Self { app, window, sounds: Vec::new(), frame_time: TICK, last_click: Vec2::INFINITY };
        rig.frames(2);
        rig
    }

    pub fn title() -> Self {
        Self::new(Start::Title)
    }

    pub fn title_in(size: Vec2) -> Self {
        let mut rig = Self::title();
        rig.resize(size.x, size.y);
        rig
    }

    /// From the title into the lobby of a room on this machine.
    pub fn host(&mut self) {
        self.click(&["Play online", "That's everyone!", "Host a room"]);
        self.wait_for_lobby();
    }

    /// Leaves the title alone until bots play `mode`. Frames are slow from then on.
    pub fn wait_for_demo(&mut self, mode: Mode) {
        self.set_frame_time(Duration::from_millis(200));
        self.run_until(|rig| rig.screen() == Screen::Attract && rig.show().scene().unwrap().setup.mode == mode);
    }

    /// The room's server runs in real time.
    pub fn wait_for_lobby(&mut self) {
        super::desktop::wait_for("the lobby", || {
            self.frames(1);
            self.show().lobby().is_some()
        });
        self.frames(1);
    }

    pub fn play(options: MatchOptions) -> Self {
        let setup = options.build().unwrap();
        Self::new(Start::Play(Box::new(options), setup, Record::Library))
    }

    /// A battle that is already running, on open floor, with bombs that take a minute. One alone gets an idle bot.
    pub fn field(people: usize) -> Self {
        let mut seats = vec![SeatSetup::default(); people];
        seats.resize(people.max(2), SeatSetup::bot(Level::Idle));
        let rules = ["countdown=0", "fuse=3600", "bombs=9"].map(|rule| rule.parse().unwrap()).into();
        Self::play(MatchOptions { seats, rules, map: Some(FIELD.parse().unwrap()), ..default() })
    }

    pub fn set_frame_time(&mut self, time: Duration) {
        self.frame_time = time;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    }

    /// Takes the hands off for a second.
    pub fn rest(&mut self) {
        let frame_time = self.frame_time;
        self.set_frame_time(Duration::from_millis(250));
        self.frames(4);
        self.set_frame_time(frame_time);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.frames(1);
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            self.sounds.extend(self.app.world_mut().resource_mut::<Messages<Sound>>().drain().map(|sound| sound.0));
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..30_000 {
            if is_done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it never happened; on screen: {:?}", self.words());
    }

    pub fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    pub fn show(&self) -> &Show {
        self.app.world().non_send::<Show>()
    }

    pub fn state(&self) -> &sim::State {
        self.show().scene().expect("a match is on").state
    }

    pub fn bunny(&self, seat: usize) -> sim::Bunny {
        self.state()[Seat::new(seat)]
    }

    pub fn bombs_of(&self, seat: usize) -> u8 {
        self.state().arena.bombs.owned_by(Seat::new(seat).owner())
    }

    pub fn canvas(&self) -> &Canvas {
        self.app.world().resource()
    }

    pub fn words(&self) -> Vec<&str> {
        self.canvas().captions().iter().map(|caption| caption.words.as_str()).collect()
    }

    pub fn says(&self, part: &str) -> bool {
        self.words().iter().any(|words| words.contains(part))
    }

    #[track_caller]
    pub fn assert_says(&self, part: &str) {
        assert!(self.says(part), "{part:?} is not in {:?}", self.words());
    }

    /// What the row with `label` is set to.
    #[track_caller]
    pub fn value_of(&self, label: &str) -> String {
        let words = self.words();
        let row = words.iter().rposition(|&words| words == label);
        words[row.unwrap_or_else(|| panic!("{label:?} is not in {words:?}")) + 1].into()
    }

    /// Where `words` are, in the window's pixels.
    #[track_caller]
    pub fn place_of(&self, words: &str) -> Vec2 {
        let found = self.canvas().captions().iter().rfind(|caption| caption.words == words);
        found.unwrap_or_else(|| panic!("{words:?} is not in {:?}", self.words())).area.center() * self.canvas().zoom
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn send_key(&mut self, key_code: KeyCode, state: ButtonState, text: Option<&str>, repeat: bool) {
        let logical_key = match (text, key_code) {
            (Some(text), _) => Key::Character(text.into()),
            (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => Key::Shift,
            (_, KeyCode::ControlLeft | KeyCode::ControlRight) => Key::Control,
            (_, KeyCode::ArrowLeft) => Key::ArrowLeft,
            (_, KeyCode::ArrowRight) => Key::ArrowRight,
            (_, KeyCode::Home) => Key::Home,
            (_, KeyCode::End) => Key::End,
            (_, KeyCode::Backspace) => Key::Backspace,
            (_, KeyCode::Delete) => Key::Delete,
            _ => Key::Dead(None),
        };
        let event =
            KeyboardInput { key_code, logical_key, state, text: text.map(Into::into), repeat, window: self.window };
        self.send(WindowEvent::from(event.clone()));
        self.send(event);
    }

    pub fn key_down(&mut self, key: KeyCode) {
        self.send_key(key, ButtonState::Pressed, None, false);
    }

    pub fn key_up(&mut self, key: KeyCode) {
        self.send_key(key, ButtonState::Released, None, false);
    }

    /// Each goes down and up again within one frame.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.key_down(key);
            self.key_up(key);
            self.frames(2);
        }
    }

    /// Each letter comes from a key that is also somebody's, as most are.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.send_key(KeyCode::KeyW, ButtonState::Pressed, Some(&letter.to_string()), false);
            self.key_up(KeyCode::KeyW);
            self.frames(1);
        }
    }

    pub fn send_click(&mut self, button: MouseButton, position: Vec2) {
        let window = self.window;
        self.send(WindowEvent::from(CursorMoved { window, position, delta: None }));
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send_mouse_button(button, state);
        }
    }

    pub fn send_mouse_button(&mut self, button: MouseButton, state: ButtonState) {
        let click = MouseButtonInput { button, state, window: self.window };
        self.send(click);
        self.send(WindowEvent::from(click));
    }

    pub fn send_touch(&mut self, position: Vec2) {
        self.finger(9, TouchPhase::Started, position);
        self.finger(9, TouchPhase::Ended, position);
    }

    /// A single click. Near the last one it waits a while first, or the two would be a double click.
    pub fn click_at(&mut self, position: Vec2) {
        if std::mem::replace(&mut self.last_click, position).distance(position) < 40.0 * self.canvas().zoom {
            self.rest();
        }
        self.send_click(MouseButton::Left, position);
        self.frames(2);
    }

    #[track_caller]
    pub fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(self.place_of(label));
        }
    }

    /// Clicks each label, in the row of the name that comes with it.
    #[track_caller]
    pub fn click_in_row(&mut self, clicks: &[(&str, &str)]) {
        for (name, label) in clicks {
            self.click_at(self.place_of(label).with_y(self.place_of(name).y));
        }
    }

    pub fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput { phase, position, window: self.window, force: None, id });
    }

    pub fn plug(&mut self, name: &str) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.connect(pad, GamepadConnection::Connected { name: name.into(), vendor_id: None, product_id: None });
        pad
    }

    pub fn connect(&mut self, pad: Entity, connection: GamepadConnection) {
        self.send(GamepadConnectionEvent::new(pad, connection));
        self.frames(2);
    }

    pub fn button(&mut self, pad: Entity, button: GamepadButton, is_down: bool) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, is_down.into())));
    }

    pub fn tap_pad(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.button(pad, button, true);
            self.button(pad, button, false);
            self.frames(2);
        }
    }

    pub fn tilt(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
    }
}
