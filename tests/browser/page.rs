//! The page by itself, and the simulation inside it.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use warren::lab::Scenario;
use warren::sim::{Inputs, Mode, State};
use warren::storage::read_replay;

use crate::tab::Tab;
use crate::{at_home, wait_until, with_page};

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn replays_and_bot_matches_end_on_the_desktops_checksums() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        // A link that is refused loads the code, and spends no time on drawing.
        tab.visit(&format!("{page}#mode=chess"));
        wait_until("the link is refused", || tab.sentence().contains("The mode in this link is wrong"));
        let mut assert_same = |call: String, last: &State| {
            let end: Value = serde_json::from_str(tab.evaluate(&call).as_str().unwrap()).unwrap();
            assert_eq!(
                [&end["tick"], &end["checksum"]],
                [&json!(last.tick), &json!(format!("{:016x}", last.checksum()))]
            );
        };

        let replays: Vec<_> = fs::read_dir("replays").unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(replays.len() >= Mode::ALL.len());
        for path in replays {
            let call = format!("warren.verify(new Uint8Array({:?}))", fs::read(&path).unwrap());
            assert_same(call, &read_replay(&path).unwrap().verify().unwrap());
        }
        for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (1..=4).map(move |seed| (mode, seed))) {
            let bots = ["hard", "normal", "easy"].map(|level| format!("[[player]]\nbot = '{level}'\n")).concat();
            let text = format!("mode = '{mode}'\nseed = {seed}\nticks = 6000\n{bots}");
            let scenario = Scenario::parse(Path::new("scenario"), &text).unwrap();
            let mut run = scenario.start();
            while !run.is_finished() {
                run.step(Inputs::default());
            }
            assert_same(format!("warren.simulate({})", json!(text)), &run.state);
        }
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn with_no_webgl_2_a_sentence_says_so() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&["--disable-3d-apis"]);
        tab.visit(&page);
        wait_until("it is explained", || tab.sentence().contains("needs WebGL 2"));
        tab.screenshot("no-webgl");
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_seeds_link_plays_at_any_size_with_sound_from_the_first_key_and_no_scrolling() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&["--autoplay-policy=document-user-activation-required"]);
        let spy = "window.speakers = [];
                   window.AudioContext = class extends AudioContext { constructor(o) { super(o); speakers.push(this); } };
                   window.keys = [];
                   addEventListener('keydown', (event) => keys.push(event), true);";
        tab.prepare(spy);
        tab.visit(&format!("{page}#seed=carrot+cake"));
        tab.wait_for_screen("Match");
        tab.wait_two_frames();

        assert_eq!(tab.evaluate("speakers.at(-1).state"), "suspended");
        ["ArrowDown", "Space"].into_iter().for_each(|code| tab.tap(code));
        wait_until("there is sound", || tab.evaluate("speakers.at(-1).state") == "running");
        assert_eq!(tab.evaluate("keys.map((event) => event.defaultPrevented)"), json!([true, true]));

        for (name, width, height, is_phone) in [("desktop", 1280, 720, false), ("phone", 390, 750, true)] {
            tab.resize(width, height, is_phone);
            wait_until("the game fills the page", || {
                tab.evaluate("(({ width, height }) => [width, height])(document.querySelector('canvas'))")
                    == json!([width, height])
            });
            if is_phone {
                for (kind, fingers) in [("touchStart", json!([{ "x": 90, "y": 680 }])), ("touchEnd", json!([]))] {
                    tab.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers }));
                    tab.wait_two_frames();
                }
            }
            // A blank picture is a few kilobytes.
            wait_until("the match is drawn", || tab.screenshot(name) > 30_000);
        }
    });
}
