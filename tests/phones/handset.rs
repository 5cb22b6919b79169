//! The page in a Chromium that is set up as a phone, and fingers on it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::tab::Tab;
use crate::wait_until;

pub const UPRIGHT: (u32, u32) = (375, 600);
pub const SIDEWAYS: (u32, u32) = (667, 320);

pub type Point = (f64, f64);

pub struct Handset {
    pub tab: Tab,
    fingers: BTreeMap<u8, Point>,
}

impl Handset {
    pub fn new((width, height): (u32, u32)) -> Self {
        let mut tab = Tab::new(&[]);
        tab.resize(width, height, true);
        Self { tab, fingers: BTreeMap::new() }
    }

    pub fn turn(&mut self, (width, height): (u32, u32)) {
        self.tab.resize(width, height, true);
        self.tab.wait_two_frames();
    }

    /// The words that can be seen.
    pub fn text(&mut self) -> String {
        self.tab.evaluate("document.body?.innerText ?? ''").as_str().unwrap().into()
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, words: &str) {
        wait_until(words, || self.text().contains(words));
    }

    /// Reloads, and returns once the old page has gone.
    pub fn reload(&mut self) {
        self.tab.evaluate("window.isOld = true");
        self.tab.call("Page.reload", json!({}));
        wait_until("the page is new", || self.tab.evaluate("window.isOld").is_null());
    }

    /// The middle of the element that `selector` names. It waits until that is on show.
    #[track_caller]
    pub fn middle(&mut self, selector: &str) -> Point {
        let mut area = Value::Null;
        wait_until(selector, || {
            area =
                self.tab.evaluate(&format!("document.querySelector('{selector}')?.getBoundingClientRect().toJSON()"));
            area["width"].as_f64() > Some(0.0)
        });
        let middle = |from: &str, to: &str| f64::midpoint(area[from].as_f64().unwrap(), area[to].as_f64().unwrap());
        (middle("left", "right"), middle("top", "bottom"))
    }

    #[track_caller]
    pub fn tap(&mut self, selector: &str) {
        let place = self.middle(selector);
        self.put(9, place);
        self.lift(9);
    }

    /// Types into the field that a tap has just been made on.
    pub fn type_text(&mut self, text: &str) {
        wait_until("a field has the focus", || self.tab.evaluate("document.activeElement.tagName") == "INPUT");
        self.tab.call("Input.insertText", json!({ "text": text }));
    }

    /// Puts a finger on the stick, and slides it by `way`.
    pub fn push_stick(&mut self, finger: u8, way: Point) {
        let (x, y) = self.middle("#stick");
        self.put(finger, (x, y));
        self.put(finger, (x + way.0, y + way.1));
    }

    /// Puts a finger down at `place`, or moves it there.
    pub fn put(&mut self, finger: u8, place: Point) {
        let kind = if self.fingers.insert(finger, place).is_some() { "touchMove" } else { "touchStart" };
        self.dispatch(kind, self.fingers.clone());
    }

    pub fn lift(&mut self, finger: u8) {
        let lifted = self.fingers.remove_entry(&finger);
        self.dispatch("touchEnd", lifted);
    }

    fn dispatch(&mut self, kind: &str, fingers: impl IntoIterator<Item = (u8, Point)>) {
        let points: Vec<_> = fingers.into_iter().map(|(id, (x, y))| json!({ "id": id, "x": x, "y": y })).collect();
        self.tab.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }
}
