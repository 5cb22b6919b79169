//! The window: the game above its renderer, fed Bevy's own input events, and real windows played with real keys.
#![cfg(all(feature = "game", target_os = "linux"))]

mod attract;
mod cards;
mod careless;
mod choices;
mod cup;
mod drawing;
mod fallen;
mod joining;
mod keys;
mod layers;
mod layout;
mod mashing;
mod menus;
mod notices;
mod pads;
mod progress;
mod readable;
mod real;
mod replays;
mod results;
mod rooms;
mod stored;
mod support;
mod touch;
