//! The web bundle in headless Chromium, each test in a network namespace of its own.
//!
//! They need a bundle, so plain `cargo test` passes over them. `scripts/test` builds one and runs them. By hand:
//! `scripts/web --quick && cargo test --test browser -- --ignored`.
#![cfg(all(feature = "net", target_os = "linux"))]

mod field;
mod fonts;
mod home;
#[path = "../rooms/support/namespace.rs"]
mod namespace;
mod online;
mod page;
mod storage;
mod tab;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use home::at_home;
use namespace::Process;

/// Chromium draws in software here, on a machine that may be slow and busy.
const PATIENCE: Duration = Duration::from_secs(180);

fn bundle() -> PathBuf {
    std::path::absolute(std::env::var_os("WARREN_BUNDLE").unwrap_or("target/web".into())).unwrap()
}

/// Starts the desktop's `warren`, and returns the second of the two links that it prints: the page's.
fn with_page(arguments: &str) -> (Process, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    command.args(arguments.split(' ')).arg("--web").arg(bundle()).current_dir(std::env::home_dir().unwrap());
    let mut process = Process::start(&mut command);
    assert!(process.first_line().starts_with("ws://192.168.1.2:3536"));
    let page = process.first_line();
    (process, page)
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
