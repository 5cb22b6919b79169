//! Phones as pads: their server's guards, the game with bare WebSockets for phones, the page in Chromium, and all of
//! it together with a real window.
#![cfg(all(feature = "game", target_os = "linux"))]

mod bare_phone;
mod cup;
mod guards;
mod handset;
#[path = "../browser/home.rs"]
mod home;
#[path = "../rooms/support/http.rs"]
mod http;
mod joining;
mod menus;
mod page;
mod playing;
mod real;
mod sofa;
#[allow(dead_code, unused_imports, reason = "the window's tests use the rest")]
#[path = "../window/support/mod.rs"]
mod support;
#[allow(dead_code, reason = "the browser's tests use the rest")]
#[path = "../browser/tab.rs"]
mod tab;

use support::desktop::{PATIENCE, wait_for as wait_until};
use support::namespace;
