//! A browser and a desktop in one match.

use std::process::Command;

use serde_json::{Value, json};
use warren::sim::{Input, Seat};
use warren::storage::read_replay;

use crate::namespace::Process;
use crate::tab::Tab;
use crate::{at_home, wait_until, with_page};

/// What the desktop's recording has of a seat so far.
fn recorded(seat: usize) -> Vec<Input> {
    let replay = read_replay(&std::env::home_dir().unwrap().join("desktop.replay"));
    replay.map(|it| it.inputs.iter().map(|inputs| inputs[Seat::new(seat)]).collect()).unwrap_or_default()
}

fn get_ready(tab: &mut Tab) {
    wait_until("the match starts", || {
        if tab.status()["screen"] == "Lobby" {
            // It toggles, so a press is given time to take effect.
            tab.tap("Enter");
            (0..10).for_each(|_| tab.wait_two_frames());
        }
        tab.status()["screen"] == "Match"
    });
}

/// Holds a key until the desktop has recorded it in that seat.
fn press(tab: &mut Tab, seat: usize, code: &str, input: Input) {
    let before = recorded(seat).len();
    tab.key(code, true);
    wait_until(code, || recorded(seat).iter().skip(before).any(|it| *it == input));
    tab.key(code, false);
}

fn assert_same_end(tab: &mut Tab, mut desktop: Process, tick: u32) {
    wait_until("the browser has confirmed the last tick", || tab.status()["state"]["tick"] == tick);
    let state = tab.status()["state"].clone();
    wait_until("the desktop ends", || desktop.0.try_wait().unwrap().is_some());
    assert!(desktop.0.wait().unwrap().success());
    let summary: Value = serde_json::from_str(&desktop.first_line()).unwrap();
    println!("{summary}");
    assert_eq!([&state["checksum"], &state["digest"]], [&summary["checksum"], &summary["digest"]]);
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_browser_joins_a_desktop_host_plays_by_keys_and_ends_on_its_checksum() {
    at_home(|| {
        let (host, link) =
            with_page("host --peers 2 --bots normal --headless --ticks 1800 --json --record desktop.replay");
        let mut tab = Tab::new(&[]);
        tab.visit_unseen(&format!("{link}&ticks=1800&name=Flopsy"));
        get_ready(&mut tab);
        for (code, input) in [("ArrowLeft", Input::LEFT), ("ArrowUp", Input::UP), ("Space", Input::BOMB)] {
            press(&mut tab, 1, code, input);
        }
        assert_same_end(&mut tab, host, 1800);
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_bot_covers_for_a_tab_that_is_hidden_or_closed_until_it_is_back() {
    at_home(|| {
        let (_host, link) = with_page("host --peers 2 --headless --ticks 100000 --record desktop.replay");
        let mut tab = Tab::new(&[]);
        tab.visit_unseen(&link);
        get_ready(&mut tab);
        let is_covered = || recorded(1).last().is_some_and(|input| input.contains(Input::AUTOPILOT));
        press(&mut tab, 1, "ArrowLeft", Input::LEFT);

        tab.open_another();
        wait_until("the tab is hidden", || tab.evaluate("document.hidden") == true);
        wait_until("a bot covers", is_covered);
        tab.call("Page.bringToFront", json!({}));
        wait_until("the player is back", || !is_covered());
        press(&mut tab, 1, "ArrowUp", Input::UP);

        tab.replace();
        wait_until("a bot covers", is_covered);
        tab.visit_unseen(&link);
        tab.wait_for_screen("Match");
        wait_until("the player is back", || !is_covered());
        press(&mut tab, 1, "ArrowDown", Input::DOWN);
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_browser_hosts_with_a_seed_and_a_desktop_joins_by_the_page_link() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        tab.visit_unseen(&format!("{page}under/a/path/#host&room=CARROTPATCH&seed=Carrot+Cake&ticks=600"));
        tab.wait_for_screen("Lobby");
        let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
        command.args(["join", &format!("{page}#room=carrotpatch"), "--headless", "--ticks", "600", "--json"]);
        let recording = std::env::home_dir().unwrap().join("desktop.replay");
        let guest = Process::start(command.arg("--record").arg(&recording));
        get_ready(&mut tab);
        assert_same_end(&mut tab, guest, 600);
        assert_eq!(read_replay(&recording).unwrap().setup.seed, "carrot cake".parse().unwrap());
    });
}
