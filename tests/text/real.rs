//! Typing in the real window, with X's own keyboard layouts, input method and clipboard.

use std::io::Write;
use std::process::Stdio;

use crate::support::desktop::{Desktop, wait_for};
use crate::support::{Process, succeed};

/// X's numbers for the keys that a US keyboard has these on. `xdotool` presses a key by its number in any layout.
const CONTROL: u8 = 37;
const KEY_A: u8 = 38;
const KEY_E: u8 = 26;
const KEY_V: u8 = 55;
const KEY_X: u8 = 53;
const KEY_EQUAL: u8 = 21;
const KEY_PERIOD: u8 = 60;

/// The game in a keyboard `layout`, with the focus on "Your name".
fn start(layout: &str) -> (Desktop, Process) {
    let desktop = Desktop::new();
    // X gives the layout to the keyboard that last sent a key, so xdotool's sends one first.
    desktop.press("Shift_L");
    succeed(desktop.tool("setxkbmap").args(layout.split(' ')));
    let game = desktop.start(&[]);
    desktop.reach("Warren");
    desktop.press("Down Return");
    desktop.reach("Warren: Players");
    desktop.press("Return");
    desktop.reach("Warren: Online");
    desktop.press("Up Up");
    (desktop, game)
}

/// The clipboard has `text` for as long as the process lives.
fn copy(desktop: &Desktop, text: &str) -> Process {
    let mut owner =
        Process::start(desktop.tool("xclip").args(["-quiet", "-selection", "clipboard"]).stderr(Stdio::null()));
    owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    wait_for_clipboard(desktop, text);
    owner
}

fn wait_for_clipboard(desktop: &Desktop, text: &str) {
    let read = || desktop.tool("xclip").args(["-out", "-selection", "clipboard"]).output().unwrap().stdout;
    wait_for(text, || read() == text.as_bytes());
}

fn wait_for_name(desktop: &Desktop, name: &str) {
    let settings = || std::fs::read_to_string(desktop.file("settings.toml")).unwrap();
    wait_for(name, || settings().contains(&format!("name = \"{name}\"")));
}

#[test]
fn the_clipboards_shortcuts_work_in_russian() {
    let (desktop, _game) = start("ru");
    let _clipboard = copy(&desktop, " 토끼 うさぎ\n");
    desktop.press(&format!("{CONTROL}+{KEY_V} Home {KEY_V} shift+Right shift+Right"));
    desktop.photograph("field");
    desktop.press("Return");
    wait_for_name(&desktop, "м토끼 うさぎ");

    desktop.press(&format!("Return End {CONTROL}+{KEY_A} {CONTROL}+{KEY_X} {KEY_A} Return"));
    wait_for_name(&desktop, "ф");
    wait_for_clipboard(&desktop, "м토끼 うさぎ");
}

#[test]
fn paste_is_where_dvorak_has_its_v() {
    let (desktop, _game) = start("us -variant dvorak");
    let _clipboard = copy(&desktop, "Ada");
    desktop.press(&format!("Return {KEY_A} {CONTROL}+{KEY_V} {CONTROL}+{KEY_PERIOD} Return"));
    wait_for_name(&desktop, "aAda");
}

#[test]
fn a_dead_key_and_a_letter_make_one_accented_letter() {
    let (desktop, _game) = start("de");
    desktop.press(&format!("Return {KEY_V} {KEY_EQUAL} {KEY_E} {KEY_A} Return"));
    wait_for_name(&desktop, "véa");
}
