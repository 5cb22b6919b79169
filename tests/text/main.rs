//! Text in the window: the fonts that draw it, and the field that it is typed in.
#![cfg(all(feature = "game", target_os = "linux"))]

mod field;
mod fonts;
mod real;
#[path = "../window/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the window's own tests use the rest")]
mod support;
