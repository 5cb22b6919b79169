//! Phones in the menus.

use bevy::prelude::KeyCode::{ArrowDown, Enter, Escape};
use bevy::prelude::{AppExit, Messages};
use serde_json::json;
use warren::game::Screen;
use warren::sim::Help;

use crate::sofa::Sofa;
use crate::support::isolated;

impl Sofa {
    /// Taps each of `letters` in turn on phone `index`.
    fn press(&mut self, index: usize, letters: &str) {
        for letter in letters.chars() {
            self.phones[index].tap(&letter.to_string());
            self.frames(2);
        }
    }

    fn take_menus(&mut self, index: usize) {
        self.phones[index].send(json!("take_menus"));
        self.until("it has the menus", |sofa| sofa.phones[index].player()["activity"] == "menus");
    }

    /// Presses every button of phone `index` over and over, and checks that nothing on the screen changes.
    #[track_caller]
    fn assert_mashing_does_nothing(&mut self, index: usize) {
        let before = (self.rig.screen(), self.rig.sounds.len());
        self.press(index, "BBADBRBULAB");
        assert_eq!((self.rig.screen(), self.rig.sounds.len()), before);
    }
}

#[test]
fn a_guest_who_mashes_changes_nothing_on_any_screen_between_the_title_and_a_question() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Kid", "plum");
        for (keys, screen) in [
            (&[][..], Screen::Phones),
            (&[Escape], Screen::Gather),
            (&[Escape], Screen::Title),
            (&[Enter, Enter], Screen::Setup),
            (&[Enter, Escape], Screen::Pause),
        ] {
            sofa.rig.tap(keys);
            sofa.rig.rest();
            assert_eq!(sofa.rig.screen(), screen);
            sofa.assert_mashing_does_nothing(0);
        }
        sofa.rig.click(&["Leave"]);
        sofa.assert_mashing_does_nothing(0);
        assert_eq!(sofa.seats(), ["/clover", "Kid/plum"]);
    });
}

#[test]
fn a_phone_that_asks_for_the_menus_moves_chooses_goes_back_and_pauses() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.take_menus(0);
        sofa.press(0, "BB");
        assert_eq!(sofa.rig.screen(), Screen::Setup);
        sofa.press(0, "DR");
        assert_eq!(sofa.rig.value_of("Game"), "Maze");
        sofa.press(0, "LA");
        assert_eq!(sofa.rig.screen(), Screen::Gather);
        sofa.press(0, "BB");
        assert_eq!((sofa.rig.screen(), sofa.seats().len(), sofa.rig.bombs_of(1)), (Screen::Match, 2, 0));

        sofa.phones[0].send(json!("pause"));
        // The keyboard player has not noticed yet, and plays on.
        sofa.frames(2);
        sofa.rig.tap(&[ArrowDown]);
        sofa.frames(40);
        assert_eq!(sofa.rig.screen(), Screen::Pause);
        sofa.press(0, "B");
        assert_eq!(sofa.rig.screen(), Screen::Match);
    });
}

#[test]
fn a_phone_with_the_menus_picks_help_on_its_own_card_and_its_back_button_does_not_remove_it() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.take_menus(0);
        sofa.press(0, "ADDRAA");
        assert_eq!(sofa.rig.screen(), Screen::Title);
        sofa.press(0, "BBB");
        let seats = &sofa.rig.show().scene().unwrap().setup.seats;
        assert_eq!(Vec::from_iter(seats.iter().map(|seat| seat.help)), [Help::None, Help::Little]);
    });
}

#[test]
fn one_phone_has_the_menus_at_a_time_and_any_key_takes_them_back() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        sofa.take_menus(0);
        sofa.take_menus(1);
        sofa.assert_mashing_does_nothing(0);
        sofa.rig.tap(&[Enter]);
        sofa.until("both are idle", |sofa| sofa.phones.iter().all(|phone| phone.player()["activity"] == "idle"));
        sofa.assert_mashing_does_nothing(1);
    });
}

#[test]
fn two_phones_that_pause_at_once_pause() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        sofa.start_match();
        sofa.phones.iter_mut().for_each(|phone| phone.send(json!("pause")));
        sofa.frames(1);
        sofa.phones[1].send(json!("pause"));
        sofa.frames(5);
        assert_eq!(sofa.rig.screen(), Screen::Pause);
    });
}

#[test]
fn no_phone_can_quit_the_game() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.jump_to(Screen::Title);
        sofa.take_menus(0);
        let is_quitting = |sofa: &Sofa| !sofa.rig.app.world().resource::<Messages<AppExit>>().is_empty();
        sofa.press(0, "U");
        sofa.phones[0].tap("B");
        sofa.frames(1);
        assert!(!is_quitting(&sofa));
        // The focus was on Quit, as Enter shows.
        sofa.rig.key_down(Enter);
        sofa.frames(1);
        assert!(is_quitting(&sofa));
    });
}
