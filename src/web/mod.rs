//! The browser's entry points, as `cli` is the desktop's. The page in `assets/web` calls these functions.

mod address;

use std::cell::RefCell;
use std::path::Path;

use bevy::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::game::{self, Canvas, Screen, Show};
use crate::lab::Scenario;
use crate::replay::{Replay, digest};
use crate::sim::{self, Inputs};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

thread_local! {
    static STATUS: RefCell<(Option<Screen>, Option<sim::State>)> = const { RefCell::new((None, None)) };
    /// Empty until [`captions`] is first called, so that a player's page spends nothing on it.
    static CAPTIONS: RefCell<Option<Vec<Value>>> = const { RefCell::new(None) };
}

/// Starts the game as the page's `address` asks. The error is a sentence for the player.
#[wasm_bindgen]
pub fn start(address: &str) -> Result<(), String> {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    let extend = |app: &mut App| _ = app.add_systems(Last, (note_status, note_captions));
    game::run(address::read(address)?, extend).map_err(|error| error.to_string())
}

/// As JSON, the screen and the last confirmed state of its match. The screen is null until the first frame.
#[wasm_bindgen]
pub fn status() -> String {
    STATUS.with_borrow(|(screen, state)| {
        json!({ "screen": screen.map(|it| format!("{it:?}")), "state": state.as_ref().map(describe) }).to_string()
    })
}

/// As JSON, the words on the canvas and their boxes in the page's pixels. They are noted from the first call on.
#[wasm_bindgen]
pub fn captions() -> String {
    CAPTIONS.with_borrow_mut(|captions| json!(captions.get_or_insert_default()).to_string())
}

/// As `warren replay verify`: the last state of a replay, as JSON.
#[wasm_bindgen]
pub fn verify(replay: &[u8]) -> Result<String, String> {
    let last = Replay::from_bytes(replay).and_then(|replay| replay.verify()).map_err(|error| error.to_string())?;
    Ok(describe(&last).to_string())
}

/// As `warren sim`: the last state of a scenario, as JSON.
#[wasm_bindgen]
pub fn simulate(scenario: &str) -> Result<String, String> {
    let scenario = Scenario::parse(Path::new("scenario"), scenario).map_err(|error| error.to_string())?;
    let mut run = scenario.start();
    while !run.is_finished() {
        run.step(Inputs::default());
    }
    Ok(describe(&run.state).to_string())
}

fn note_status(screen: Res<State<Screen>>, show: NonSend<Show>) {
    STATUS.set((Some(**screen), show.driver().map(|driver| *driver.journal().state())));
}

fn note_captions(canvas: Res<Canvas>) {
    let noted = canvas.captions().iter().map(|caption| {
        let (corner, size) = (caption.area.min * canvas.zoom, caption.area.size() * canvas.zoom);
        json!({ "words": caption.words, "x": corner.x, "y": corner.y, "width": size.x, "height": size.y })
    });
    CAPTIONS.with_borrow_mut(|captions| *captions = captions.is_some().then(|| noted.collect()));
}

fn describe(state: &sim::State) -> Value {
    let (checksum, digest) = (format!("{:016x}", state.checksum()), format!("{:08x}", digest(state)));
    json!({ "tick": state.tick, "checksum": checksum, "digest": digest })
}
