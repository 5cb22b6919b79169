//! The real window: opening it, its title and size, and how often it is drawn.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};

use super::frame::FrameSet;
use super::menu::Navigator;
use super::saved::Settings;
use super::screen::Screen;
use super::{Canvas, IN_BROWSER, Show, Start, renderer, sound};
use crate::words::say;

const WARM_UP_FRAMES: u32 = 3;
const STILL_FRAMES_PER_DRAWING: u32 = 10;
const LEAST_SIDE: f32 = 240.0;
const MOST_SIDE: f32 = 8192.0;
/// A menu that nobody has touched for this many seconds is drawn at a lower frame rate.
const DOZE_SECONDS: f32 = 2.0;
/// A new window size is saved only after it has lasted this many seconds, so that dragging an edge saves once.
const SETTLE_SECONDS: f32 = 1.0;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// With the system's own words for why.
    Unavailable(String),
    Lost,
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unavailable(cause) => say!(window_unavailable, cause = cause),
            Self::Lost => say!(window_lost),
        })
    }
}

/// Opens the window, and returns when it is closed. `extend` can add systems that watch the game.
pub fn run(start: Start, extend: impl FnOnce(&mut App)) -> Result<(), WindowError> {
    let mut app = App::new();
    let window = Window {
        title: "Warren".into(),
        name: Some("warren".into()),
        resize_constraints: WindowResizeConstraints { min_width: LEAST_SIDE, min_height: LEAST_SIDE, ..default() },
        canvas: Some("#warren".into()),
        fit_canvas_to_parent: true,
        visible: IN_BROWSER,
        ..default()
    };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(LogPlugin {
        level: Level::ERROR,
        filter: String::new(),
        ..default()
    });
    catch_panic(|| _ = app.add_plugins(plugins)).map_err(WindowError::Unavailable)?;
    super::install(&mut app, start);
    app.add_plugins((renderer, sound::speaker));
    app.add_systems(Update, (name, fill_screen, pace, rest).in_set(FrameSet::End));
    if IN_BROWSER {
        // A browser allows full screen only in answer to a key or a click, so the saved setting cannot be restored.
        app.world_mut().resource_mut::<Settings>().full_screen = false;
    } else {
        restore_size(app.world_mut());
        app.add_systems(Update, (reveal, remember_size));
    }
    extend(&mut app);
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Lost) }
}

fn restore_size(world: &mut World) {
    let [width, height] = world.resource::<Settings>().window.map(|side| f32::from(side).clamp(LEAST_SIDE, MOST_SIDE));
    world.query::<&mut Window>().iter_mut(world).for_each(|mut window| window.resolution.set(width, height));
}

/// Runs `work` and returns its panic's message, since Bevy reports a missing display or graphics card by panicking.
fn catch_panic(work: impl FnOnce()) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    outcome.map_err(|cause| {
        let words = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        let words = words.unwrap_or_default();
        // winit's message is a debug print: `OsError { line: 7, file: "…", error: Misc("the system's words") }`.
        let error = words.rsplit_once(", error: ").map_or(words, |(_, rest)| rest.split(" }").next().unwrap_or(rest));
        error.rsplit('"').nth(1).unwrap_or(error).to_owned()
    })
}

/// Shows the window once its first picture is ready. Before that it would show leftover graphics memory.
fn reveal(mut window: Single<&mut Window>, frames: Res<FrameCount>) {
    if frames.0 == WARM_UP_FRAMES {
        window.visible = true;
    }
}

fn name(window: Single<&mut Window>, screen: Res<State<Screen>>) {
    window.into_inner().map_unchanged(|window| &mut window.title).set_if_neq(screen.window_title());
}

fn fill_screen(window: Single<&mut Window>, mut settings: ResMut<Settings>, keys: Res<ButtonInput<KeyCode>>) {
    settings.full_screen ^= keys.just_pressed(KeyCode::F11);
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.full_screen { full } else { WindowMode::Windowed };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn remember_size(
    window: Single<&Window>,
    mut settings: ResMut<Settings>,
    time: Res<Time>,
    mut last: Local<(Vec2, f32)>,
) {
    let size = window.size();
    *last = (size, if last.0 == size && !settings.full_screen { last.1 + time.delta_secs() } else { 0.0 });
    if last.1 > SETTLE_SECONDS {
        settings.window = size.round().as_u16vec2().into();
    }
}

/// Skips drawing while the picture does not change. It is still drawn now and then, in case another window covered it.
fn rest(mut camera: Single<&mut Camera>, canvas: Res<Canvas>, mut still_frames: Local<u32>) {
    *still_frames = if canvas.is_still() { still_frames.wrapping_add(1) } else { 0 };
    camera.is_active = *still_frames <= WARM_UP_FRAMES || still_frames.is_multiple_of(STILL_FRAMES_PER_DRAWING);
}

/// Sets the frame rate: the screen's own for a match, and less for a menu. The event loop never sleeps for good, since
/// neither a pad nor the network can wake it.
fn pace(mut winit: ResMut<WinitSettings>, screen: Res<State<Screen>>, show: NonSend<Show>, navigator: Res<Navigator>) {
    let every = |frames: f32| UpdateMode::reactive_low_power(Duration::from_secs_f32(1.0 / frames));
    let (focused_mode, unfocused_mode) = match (**screen, &*show) {
        (Screen::Viewer, Show::Replay(viewer)) if viewer.is_playing() => (UpdateMode::Continuous, every(60.0)),
        (Screen::Match, _) => (UpdateMode::Continuous, every(60.0)),
        _ if show.is_online() || navigator.idle_seconds() < DOZE_SECONDS => (every(60.0), every(60.0)),
        (Screen::Attract, _) => (every(60.0), every(15.0)),
        (Screen::Title | Screen::Results, _) => (every(30.0), every(10.0)),
        _ => (every(10.0), every(5.0)),
    };
    *winit = WinitSettings { focused_mode, unfocused_mode };
}
