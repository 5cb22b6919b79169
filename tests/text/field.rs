//! Typing in a text field, with no display.

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use warren::game::Screen;
use warren::sim::Seed;

use crate::support::{Rig, isolated};

/// The screen for playing online, with the field called `label` open.
fn open(label: &str) -> Rig {
    let mut rig = Rig::title();
    for label in ["Play online", "That's everyone!", label] {
        rig.click(&[label]);
        rig.rest();
    }
    rig
}

/// Every letter is on the key that is player 2's for up, which must not move the focus.
fn chord(rig: &mut Rig, modifiers: &[KeyCode], keys: &[KeyCode]) {
    modifiers.iter().for_each(|&key| rig.key_down(key));
    rig.tap(keys);
    modifiers.iter().for_each(|&key| rig.key_up(key));
}

fn compose(rig: &mut Rig, event: Ime) {
    rig.send(WindowEvent::Ime(event));
    rig.frames(1);
}

fn is_input_method_on(rig: &Rig) -> bool {
    rig.app.world().get::<Window>(rig.window).unwrap().ime_enabled
}

#[track_caller]
fn assert_shows(rig: &Rig, text: &str) {
    assert!(rig.words().contains(&text), "{text:?} is not in {:?}", rig.words());
}

#[test]
fn the_caret_moves_and_selects_by_letters_words_and_ends() {
    use KeyCode::*;
    isolated(|| {
        let mut rig = open("Your name");
        rig.type_text("one tw");
        rig.tap(&[ArrowLeft, ArrowLeft]);
        rig.type_text("兎ж ");
        rig.tap(&[Home, Delete, End, Backspace]);
        assert_shows(&rig, "ne 兎ж t");
        chord(&mut rig, &[ShiftLeft], &[ArrowLeft, ArrowLeft, ArrowLeft]);
        rig.type_text(" and more");
        chord(&mut rig, &[ControlLeft], &[Backspace]);
        assert_shows(&rig, "ne 兎 and ");
        chord(&mut rig, &[ControlLeft, ShiftLeft], &[ArrowLeft]);
        rig.tap(&[Delete, Enter]);
        assert_shows(&rig, "ne 兎");
    });
}

#[test]
fn typing_replaces_the_old_text_and_escape_brings_it_back() {
    isolated(|| {
        let mut rig = open("Your name");
        rig.type_text("Ada");
        rig.tap(&[KeyCode::Enter, KeyCode::Enter]);
        // Right Shift is also player 1's action.
        rig.key_down(KeyCode::ShiftRight);
        rig.frames(1);
        rig.type_text("BO");
        assert_shows(&rig, "BO");
        rig.tap(&[KeyCode::Escape]);
        assert_shows(&rig, "Ada");
        assert_eq!(rig.screen(), Screen::Online);
    });
}

#[test]
fn a_shortcut_and_the_letter_after_it_are_told_apart_within_one_frame() {
    isolated(|| {
        let mut rig = open("Your name");
        rig.type_text("Ada");
        rig.key_down(KeyCode::ControlLeft);
        rig.send_key(KeyCode::KeyA, ButtonState::Pressed, Some("ф"), false);
        rig.key_up(KeyCode::ControlLeft);
        rig.send_key(KeyCode::KeyV, ButtonState::Pressed, Some("м"), false);
        rig.frames(4);
        assert_shows(&rig, "м");
    });
}

#[test]
fn an_input_method_composes_in_the_open_field_and_is_off_otherwise() {
    isolated(|| {
        let mut rig = open("Your name");
        let window = rig.window;
        assert!(is_input_method_on(&rig));
        rig.type_text("A");
        compose(&mut rig, Ime::Preedit { window, value: "うさぎ".into(), cursor: Some((9, 9)) });
        rig.tap(&[KeyCode::Enter]);
        assert_shows(&rig, "Aうさぎ");
        compose(&mut rig, Ime::Commit { window, value: "兎".into() });
        // It is switched off with some text unfinished, as when the window loses the focus.
        compose(&mut rig, Ime::Preedit { window, value: "か".into(), cursor: None });
        compose(&mut rig, Ime::Disabled { window });
        rig.tap(&[KeyCode::Enter]);
        assert_shows(&rig, "A兎");
        assert!(!is_input_method_on(&rig));
    });
}

#[test]
fn a_click_places_the_caret_or_keeps_the_text_and_opens_another_field() {
    isolated(|| {
        let mut rig = open("Your name");
        rig.type_text("da");
        let text = rig.canvas().captions().iter().find(|caption| caption.words == "da").unwrap().area;
        rig.click_at(text.center().with_x(text.min.x + 1.0) * rig.canvas().zoom);
        rig.type_text("A");
        rig.click(&["Link"]);
        rig.frames(1);
        rig.type_text("ws");
        assert_shows(&rig, "Ada");
        assert_shows(&rig, "ws");
    });
}

#[test]
fn a_long_text_scrolls_with_the_caret_and_is_cut_at_the_limit() {
    isolated(|| {
        let mut rig = open("Link");
        let (window, kept) = (rig.window, format!("<{}>", "-".repeat(198)));
        compose(&mut rig, Ime::Commit { window, value: format!("{kept}over") });
        let visible = |rig: &Rig| rig.words().into_iter().find(|words| words.contains("---")).unwrap().to_owned();
        assert!(visible(&rig).starts_with('-') && visible(&rig).ends_with('>'), "{}", visible(&rig));
        rig.tap(&[KeyCode::Home]);
        assert!(visible(&rig).starts_with('<') && visible(&rig).ends_with('-'), "{}", visible(&rig));
        rig.tap(&[KeyCode::Enter]);
        assert_shows(&rig, &kept);
    });
}

#[test]
fn random_edits_in_any_script_leave_the_field_working() {
    use KeyCode::*;
    const PIECES: [&str; 9] = ["a", " ", "e\u{301}", "うさぎ", "토끼", "ארנב", "أرنب", "👩‍👩‍👧", "\u{200b}"];
    const KEYS: [KeyCode; 6] = [ArrowLeft, ArrowRight, Home, End, Backspace, Delete];
    const MODIFIERS: [&[KeyCode]; 4] = [&[], &[ShiftLeft], &[ControlLeft], &[ControlLeft, ShiftLeft]];
    isolated(|| {
        let (mut rig, mut dice) = (open("Link"), Seed::from(1).dice());
        let mut below = |bound: usize| dice.below(bound as u32) as usize;
        let (window, middle) = (rig.window, rig.place_of("Watch").with_y(rig.place_of("Link").y));
        for _ in 0..4000 {
            let value = PIECES[below(PIECES.len())].repeat(below(4));
            match below(8) {
                0 | 1 => compose(&mut rig, Ime::Commit { window, value }),
                2 => {
                    let cursor = [None, Some((0, value.len())), Some((value.len(), value.len()))][below(3)];
                    compose(&mut rig, Ime::Preedit { window, value, cursor });
                }
                3 => rig.click_at(middle + Vec2::X * (below(300) as f32 - 200.0)),
                _ => chord(&mut rig, MODIFIERS[below(MODIFIERS.len())], &[KEYS[below(KEYS.len())]]),
            }
        }
        compose(&mut rig, Ime::Preedit { window, value: String::new(), cursor: None });
        rig.tap(&[End]);
        chord(&mut rig, &[ShiftLeft], &[Home]);
        rig.type_text("Ada");
        rig.tap(&[Enter]);
        rig.rest();
        assert_shows(&rig, "Ada");
    });
}
