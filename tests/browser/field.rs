//! Typing, pasting and copying on a page that is on plain http.

use serde_json::json;

use crate::tab::Tab;
use crate::{at_home, wait_until, with_page};

const CONTROL: u8 = 2;

fn go_online(tab: &mut Tab, page: &str, is_finger: bool) {
    tab.visit(page);
    tab.wait_for_screen("Title");
    assert_eq!(tab.evaluate("isSecureContext"), false);
    for label in ["Play online", "That's everyone!"] {
        tab.point_at(label, is_finger);
    }
    tab.wait_for_screen("Online");
}

fn wait_for_focus(tab: &mut Tab, tag: &str) {
    wait_until(tag, || tab.evaluate("document.activeElement.tagName") == tag);
}

fn wait_for_saved_name(tab: &mut Tab, name: &str) {
    let settings = "decodeURIComponent(escape(localStorage['warren:settings/settings.toml']))";
    wait_until(name, || tab.evaluate(settings).as_str().unwrap().contains(&format!("name = \"{name}\"")));
}

/// Ctrl and the key where a US keyboard has V, on a Russian layout.
fn paste(tab: &mut Tab) {
    for kind in ["rawKeyDown", "keyUp"] {
        let key =
            json!({ "type": kind, "code": "KeyV", "key": "м", "modifiers": CONTROL, "windowsVirtualKeyCode": 86 });
        tab.call("Input.dispatchKeyEvent", key);
    }
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_name_is_composed_in_an_input_that_enter_keeps_and_escape_discards() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        tab.resize(640, 360, false);
        go_online(&mut tab, &page, false);
        tab.point_at("Your name", false);
        wait_for_focus(&mut tab, "INPUT");
        tab.call("Input.imeSetComposition", json!({ "text": "うさぎ", "selectionStart": 3, "selectionEnd": 3 }));
        tab.screenshot("field");
        tab.call("Input.insertText", json!({ "text": "兎" }));
        tab.tap("Enter");
        wait_for_saved_name(&mut tab, "兎");

        wait_for_focus(&mut tab, "CANVAS");
        tab.tap("Enter");
        wait_for_focus(&mut tab, "INPUT");
        tab.call("Input.insertText", json!({ "text": "Ada" }));
        assert_eq!(tab.evaluate("document.activeElement.value"), "Ada", "the old name was selected");
        tab.tap("Escape");
        tab.caption("兎");
        assert_eq!(tab.status()["screen"], "Online");
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn on_a_phone_a_tap_opens_the_input_and_a_tap_elsewhere_keeps_it() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        tab.resize(390, 750, true);
        go_online(&mut tab, &page, true);
        tab.point_at("Your name", true);
        wait_for_focus(&mut tab, "INPUT");
        tab.call("Input.insertText", json!({ "text": "Зайчик" }));
        tab.screenshot("field-phone");
        tab.point_at("Room server", true);
        wait_for_saved_name(&mut tab, "Зайчик");
        assert_eq!(tab.evaluate("document.activeElement.ariaLabel"), "Room server");
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn a_rooms_link_is_copied_and_then_pasted_on_any_layout() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        tab.visit_unseen(&format!("{page}#host&room=CARROTPATCH"));
        tab.caption("CARROTPATCH");
        tab.point_at("Copy", false);
        tab.caption("Copied");

        go_online(&mut tab, &page, false);
        tab.point_at("Link", false);
        wait_for_focus(&mut tab, "INPUT");
        tab.tap("Escape");
        wait_for_focus(&mut tab, "CANVAS");
        paste(&mut tab);
        wait_until("it is pasted", || {
            tab.evaluate("document.activeElement.value") == format!("{page}#room=CARROTPATCH")
        });
        tab.tap("Escape");

        tab.point_at("Paste a link and join", false);
        wait_for_focus(&mut tab, "INPUT");
        paste(&mut tab);
        tab.wait_for_screen("Lobby");
    });
}

#[test]
#[ignore = "needs a web bundle: run scripts/test"]
fn where_copying_is_refused_the_link_is_shown_selected() {
    at_home(|| {
        let (_server, page) = with_page("serve");
        let mut tab = Tab::new(&[]);
        tab.prepare("document.execCommand = () => false;");
        tab.resize(640, 360, false);
        tab.visit(&format!("{page}#host&room=CARROTPATCH"));
        tab.caption("CARROTPATCH");
        tab.point_at("Copy", false);
        wait_for_focus(&mut tab, "INPUT");
        tab.screenshot("copy-by-hand");
        assert_eq!(tab.evaluate("getSelection().toString()"), format!("{page}#room=CARROTPATCH"));
        assert_eq!(tab.evaluate("warren.captions().includes('Copied')"), false);
        tab.tap("Escape");
        assert_eq!(tab.evaluate("document.querySelectorAll('input').length"), 0);
    });
}
