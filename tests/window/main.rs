//! The window: the game above its renderer, fed Bevy's own input events, and real windows played with real keys.
#![cfg(all(feature = "game", target_os = "linux"))]

mod attract;
mod drawing;
mod keys;
mod menus;
mod pads;
mod real;
mod replays;
mod stored;
mod support;
mod touch;
