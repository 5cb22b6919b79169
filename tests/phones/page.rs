//! The page in Chromium, against the game with no display. Its screenshots are left in `target/tmp/browser`.

use bevy::prelude::KeyCode::KeyP;
use serde_json::json;
use warren::game::Screen;
use warren::sim::{Breed, Help, Input};

use crate::bare_phone::BarePhone;
use crate::handset::{Handset, SIDEWAYS, UPRIGHT};
use crate::home::at_home;
use crate::http::get;
use crate::namespace::shell;
use crate::sofa::{SLOW_BOMBS, Sofa};
use crate::wait_until;

/// A game, and one phone with the real page.
struct Pair {
    sofa: Sofa,
    phone: Handset,
}

impl Pair {
    /// The phone has just scanned the code.
    fn new(rules: &str) -> Self {
        let (mut phone, sofa) = (Handset::new(UPRIGHT), Sofa::with_rules(rules));
        phone.tab.prepare("window.vibrations = []; navigator.vibrate = (pattern) => vibrations.push(pattern);");
        phone.tab.visit(&sofa.address.url());
        let mut pair = Self { sofa, phone };
        pair.until_it_says("Tap a bunny");
        pair
    }

    /// Gives the phone seat 1 in a running match.
    fn playing(mut self) -> Self {
        self.phone.tap("#plum");
        self.until_it_says("You are in!");
        self.sofa.start_match();
        self.until_it_says("Pause");
        self.until_held("-");
        self
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_done: impl Fn(&mut Self) -> bool) {
        wait_until(what, || {
            self.sofa.frames(1);
            is_done(self)
        });
    }

    #[track_caller]
    fn until_it_says(&mut self, words: &str) {
        self.until(words, |pair| pair.phone.text().contains(words));
    }

    #[track_caller]
    fn until_held(&mut self, letters: &str) {
        self.until(letters, |pair| pair.sofa.last_input(1) == letters.parse::<Input>().unwrap());
    }

    /// Checks that all of the page is within the screen, upright and sideways, and takes a picture of each.
    fn inspect(&mut self, name: &str) {
        for (shape, suffix) in [(SIDEWAYS, "sideways"), (UPRIGHT, "upright")] {
            self.phone.turn(shape);
            self.phone.tab.screenshot(&format!("phone-{name}-{suffix}"));
            let astray = self.phone.tab.evaluate(
                "[...document.querySelectorAll('section *')].filter((part) => {
                    const { left, top, right, bottom } = part.getBoundingClientRect();
                    return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
                }).map((part) => part.outerHTML)",
            );
            assert_eq!(astray, json!([]), "{name}, {suffix}");
        }
    }
}

#[test]
fn the_page_with_all_its_art_is_under_100_kilobytes_and_from_the_game_alone() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS).playing();
        let is_drawn = "[...document.images].every((image) => image.complete && image.naturalWidth > 0)";
        pair.until("every picture", |pair| pair.phone.tab.evaluate(is_drawn) == true);
        let loaded = pair.phone.tab.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)");
        let (address, page) = (&pair.sofa.address, pair.sofa.address.url());
        let urls = loaded.as_array().unwrap().iter().map(|url| url.as_str().unwrap()).chain([page.as_str()]);
        let files: std::collections::BTreeSet<_> = urls.map(|url| url.strip_prefix(&page).expect(url)).collect();
        assert!(Breed::ALL.iter().all(|bunny| files.contains(format!("bunny-{bunny}.svg").as_str())), "{files:?}");

        let responses = files.iter().map(|file| get(address.server, &format!("/{}/{file}", address.secret), ""));
        let responses: Vec<_> = responses.collect();
        assert!(responses.iter().all(|response| response.contains(" 200 ") && !response.contains("{phone_")));
        let bytes: usize = responses.iter().map(String::len).sum();
        println!("{} files, {bytes} bytes with their headers", files.len());
        assert!(bytes < 100_000, "{bytes}");
    });
}

#[test]
fn two_taps_give_a_name_and_a_bunny_which_can_be_changed_and_are_remembered() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS);
        assert_eq!(pair.phone.tab.evaluate("document.querySelector('#bunnies :disabled').innerText.trim()"), "Taken");
        pair.inspect("joining");
        pair.phone.tap("#name");
        pair.phone.type_text("<img src=x>WWWWW");
        pair.phone.tap("#sky");
        pair.until_it_says("You are in!");
        assert!(pair.phone.text().contains("<img src=x>WWWWW") && pair.sofa.rig.says("<img src=x>WWWWW"));
        assert_eq!(
            pair.phone.tab.evaluate("getComputedStyle(document.querySelector('header')).backgroundColor"),
            "rgb(86, 180, 233)"
        );
        pair.inspect("idle");

        pair.phone.tap("#change");
        pair.until_it_says("Change your name");
        pair.inspect("changing");
        pair.phone.tab.evaluate("help.value = 'lots'; help.dispatchEvent(new Event('change'))");
        pair.phone.tap("#name");
        pair.phone.tab.evaluate("document.querySelector('#name').value = ''");
        pair.phone.type_text("Ada");
        pair.phone.tap("#poppy");
        pair.until("the change", |pair| pair.sofa.rig.words().contains(&"Ada") && pair.phone.text().contains("Ada"));

        // The game is started again. The old page gives up, and after a new scan one tap is enough.
        let Pair { sofa, mut phone } = pair;
        drop(sofa);
        phone.wait_for_text("Reconnecting");
        let mut pair = Pair { sofa: Sofa::new(), phone };
        pair.until_it_says("Scan the new one");
        pair.phone.tab.visit(&pair.sofa.address.url());
        pair.until_it_says("Tap a bunny");
        pair.phone.tap("#join");
        pair.until_it_says("You are in!");
        pair.sofa.start_match();
        assert_eq!(pair.sofa.seats(), ["/clover", "Ada/poppy"]);
        assert_eq!(pair.sofa.rig.show().scene().unwrap().setup.seats[1].help, Help::Lots);
    });
}

#[test]
fn the_second_half_of_a_double_tap_presses_nothing_in_the_next_view() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS);
        pair.phone.tap("#plum");
        pair.until_it_says("You are in!");
        // Both clicks are made in one go, so that a slow machine cannot pull them apart.
        let double_tap = |second_x: u32| {
            format!(
                "for (const [id, clientX] of [['change', 1000], ['sky', {second_x}]])
                     document.getElementById(id).dispatchEvent(new MouseEvent('click', {{ clientX, bubbles: true }}));
                 document.getElementById('chooser').hidden"
            )
        };
        assert_eq!(pair.phone.tab.evaluate(&double_tap(1010)), false);
        assert_eq!(pair.phone.tab.evaluate(&double_tap(1100)), true);
    });
}

#[test]
fn thumbs_play_either_way_up_and_a_second_finger_never_stops_the_stick() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS).playing();
        pair.inspect("playing");
        for (shape, suffix) in [(UPRIGHT, "upright"), (SIDEWAYS, "sideways")] {
            pair.phone.turn(shape);
            for (way, letters) in [((0.0, -50.0), "U"), ((-50.0, 5.0), "L"), ((40.0, 40.0), "DR")] {
                pair.phone.push_stick(0, way);
                pair.until_held(letters);
                pair.phone.lift(0);
                pair.until_held("-");
            }
            // A palm comes down first, and the thumb after it. Then another finger brushes the edge.
            let (x, y) = pair.phone.middle("#stick");
            pair.phone.put(1, (4.0, y + 60.0));
            pair.phone.push_stick(0, (50.0, 0.0));
            pair.until_held("R");
            pair.phone.put(2, (4.0, y));
            pair.phone.put(2, (4.0, y - 60.0));
            // The buttons reach to the very corner.
            pair.phone.put(3, (f64::from(shape.0 - 2), f64::from(shape.1 - 2)));
            pair.until_held("RB");
            pair.phone.tab.screenshot(&format!("phone-thumbs-{suffix}"));
            [1, 2, 3].into_iter().for_each(|finger| pair.phone.lift(finger));
            let action = pair.phone.middle("#action");
            pair.phone.put(3, action);
            pair.phone.put(0, (x + 15.0, y + 70.0));
            pair.until_held("DA");
            [0, 3].into_iter().for_each(|finger| pair.phone.lift(finger));
            pair.until_held("-");
        }
        let disturbance = "[visualViewport.scale, scrollX, scrollY, getSelection().toString()]";
        assert_eq!(pair.phone.tab.evaluate(disturbance), json!([1, 0, 0, ""]));

        // A swipe back from the edge does not leave the page.
        pair.phone.tab.evaluate("history.back()");
        pair.until("the swipe", |pair| pair.phone.tab.evaluate("history.state").is_null());
        pair.phone.tap("#pause");
        pair.until_it_says("You have the menus");
        assert_eq!(pair.sofa.rig.screen(), Screen::Pause);
        pair.inspect("menus");
        pair.sofa.rig.rest();
        pair.phone.tap("#action");
        pair.until("the match goes on", |pair| pair.sofa.rig.screen() == Screen::Match);
    });
}

#[test]
fn the_page_counts_the_lives_and_vibrates_for_a_hit() {
    at_home(|| {
        let mut pair = Pair::new("lives = 3, fuse = 5").playing();
        let shown = "[document.querySelector('#lives').innerText.trim(), vibrations]";
        assert_eq!(pair.phone.tab.evaluate(shown), json!(["3", []]));
        pair.phone.tap("#bomb");
        pair.until("a hit", |pair| pair.phone.tab.evaluate(shown) == json!(["2", [[320]]]));
    });
}

#[test]
fn the_page_comes_back_by_itself_after_a_lock_and_lost_wifi_but_not_after_a_removal() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS).playing();
        let is_covered = |pair: &mut Pair| pair.sofa.last_input(1).contains(Input::AUTOPILOT);
        pair.phone.tab.open_another();
        pair.until("the page is hidden", |pair| pair.phone.tab.evaluate("document.hidden") == true);
        pair.until("a bot covers", is_covered);
        pair.phone.tab.call("Page.bringToFront", json!({}));
        pair.until_held("-");

        // Packets vanish, and neither end is told.
        shell(
            "nft 'add table ip wifi; add chain ip wifi in { type filter hook input priority 0; }'
               nft add rule ip wifi in ip daddr 192.168.1.2 drop",
        );
        pair.until("a bot covers", is_covered);
        pair.until_it_says("Reconnecting");
        pair.inspect("lost");
        shell("nft delete table ip wifi");
        pair.until_it_says("Plum");
        pair.phone.push_stick(0, (-50.0, 0.0));
        pair.until_held("L");
        pair.phone.lift(0);

        pair.sofa.jump_to(Screen::Gather);
        pair.sofa.rig.rest();
        pair.sofa.rig.tap(&[KeyP]);
        pair.sofa.remove("Plum");
        pair.until_it_says("taken out of the game");
        pair.inspect("removed");
        pair.phone.reload();
        pair.until_it_says("Scan the new one");
    });
}

#[test]
fn the_page_says_when_the_game_is_full_or_under_way() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS);
        Breed::ALL[1..].iter().for_each(|bunny| pair.sofa.join("", bunny.name()));
        pair.until_it_says("The game is full");
        assert_eq!(pair.phone.tab.evaluate("document.querySelector('#join').disabled"), true);
        pair.sofa.start_match();
        // On a slow machine this phone may have been silent for long enough to be disconnected.
        pair.sofa.reconnect(0);
        pair.sofa.phones[0].send(json!("leave"));
        pair.until_it_says("Tap a bunny");
        pair.phone.tap("#join");
        pair.until_it_says("You play in the next");
        pair.inspect("waiting");
    });
}

#[test]
fn a_second_tab_takes_the_bunny_over_and_the_first_can_take_it_back() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS).playing();
        let token = pair.phone.tab.evaluate("JSON.parse(localStorage['warren-phone']).token");
        let mut second_tab = BarePhone::open(&pair.sofa.address).unwrap();
        second_tab.send(json!({ "hello": token }));
        pair.until_it_says("another tab");
        pair.inspect("replaced");
        pair.phone.tap("#play-here");
        pair.until_it_says("Pause");
        pair.phone.push_stick(0, (0.0, -50.0));
        pair.until_held("U");
    });
}

#[test]
fn a_browser_that_blocks_storage_still_has_its_bunny_after_a_reload() {
    at_home(|| {
        let mut pair = Pair::new(SLOW_BOMBS);
        pair.phone
            .tab
            .prepare("Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } });");
        pair.phone.reload();
        pair.until_it_says("Tap a bunny");
        let mut pair = pair.playing();
        pair.phone.reload();
        pair.until_it_says("Pause");
        assert!(pair.phone.text().contains("Plum"));
    });
}
