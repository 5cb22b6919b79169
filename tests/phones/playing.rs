//! A phone's buttons in a match, counted in ticks.

use std::time::Duration;

use bevy::prelude::KeyCode::{Enter, Escape, Space};
use serde_json::json;
use warren::game::{Screen, Start};
use warren::lobby::PlayerProfile;
use warren::online::{Online, PeerOptions, RoomRequest};
use warren::sim::{Input, Mode, Phase, TICKS_PER_SECOND};

use crate::sofa::Sofa;
use crate::support::{Rig, forget_choices, isolated};
use crate::wait_until;

#[test]
fn a_touch_is_in_the_next_tick_and_so_is_its_end() {
    isolated(|| {
        let mut sofa = Sofa::playing();
        for letters in ["R", "DR", "DB", "A", "-", "L", "U", "-"] {
            let tick = sofa.rig.state().tick;
            sofa.phones[0].hold(letters);
            sofa.frames(1);
            assert_eq!((sofa.rig.state().tick, sofa.rig.bunny(1).input), (tick + 1, letters.parse().unwrap()));
        }
    });
}

#[test]
fn a_tap_shorter_than_a_tick_counts_and_two_that_arrive_together_count_twice() {
    isolated(|| {
        let mut sofa = Sofa::playing();
        sofa.phones[0].tap("B");
        sofa.rig.key_down(Space);
        sofa.frames(1);
        assert_eq!([0, 1].map(|seat| sofa.rig.bombs_of(seat)), [1, 1]);

        sofa.frames(1);
        sofa.phones[0].tap("A");
        sofa.phones[0].tap("A");
        let ticks = [(); 5].map(|()| {
            sofa.frames(1);
            sofa.rig.bunny(1).input.to_string()
        });
        assert_eq!(ticks, ["A", "-", "A", "-", "-"]);
    });
}

#[test]
fn a_quiet_phone_lets_go_within_half_a_second_and_a_bot_covers_until_it_is_heard_again() {
    isolated(|| {
        let mut sofa = Sofa::playing();
        sofa.phones[0].hold("L");
        sofa.frames(1);
        sofa.phones[0].is_quiet = true;
        // A few late reports are no reason to let go.
        sofa.frames(TICKS_PER_SECOND as usize / 3);
        assert_eq!(sofa.last_input(1), Input::LEFT);
        sofa.frames(TICKS_PER_SECOND as usize / 6);
        assert!(sofa.last_input(1).contains(Input::AUTOPILOT));

        // Taps that were held up on the way drop no bomb when they come at last.
        let bombs = sofa.rig.bombs_of(1);
        (0..3).for_each(|_| sofa.phones[0].tap("B"));
        sofa.phones[0].is_quiet = false;
        sofa.frames(6);
        assert_eq!((sofa.last_input(1), sofa.rig.bombs_of(1)), (Input::empty(), bombs));
    });
}

#[test]
fn a_covering_bot_hands_the_bunny_back_only_out_of_a_blasts_way_unless_its_player_presses_something() {
    isolated(|| {
        for held in ["-", "U"] {
            let mut sofa = Sofa::playing();
            sofa.phones[0].tap("B");
            sofa.frames(2);
            sofa.phones[0].is_quiet = true;
            sofa.until("a bot covers", |sofa| sofa.last_input(1).contains(Input::AUTOPILOT));
            sofa.phones[0].is_quiet = false;
            sofa.phones[0].hold(held);
            sofa.until("the bunny is back", |sofa| !sofa.last_input(1).contains(Input::AUTOPILOT));
            let is_threatened = sofa.rig.state().threatened_cells().contains(sofa.rig.bunny(1).cell());
            assert_eq!(is_threatened, held == "U");
            forget_choices();
        }
    });
}

#[test]
fn a_phone_that_connects_again_has_its_own_bunny_and_its_other_tab_is_told() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        sofa.start_match();
        for phone in &mut sofa.phones {
            phone.socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
        }
        sofa.until("bots cover", |sofa| [1, 2].iter().all(|&seat| sofa.last_input(seat).contains(Input::AUTOPILOT)));
        // They come back in the other order.
        for (index, bunny, letters) in [(1, "sky", "D"), (0, "plum", "R")] {
            sofa.reconnect(index);
            assert_eq!(sofa.phones[index].player()["bunny"], bunny);
            sofa.phones[index].hold(letters);
        }
        sofa.frames(2);
        assert_eq!([1, 2].map(|seat| sofa.last_input(seat)), [Input::RIGHT, Input::DOWN]);

        let mut first_tab = sofa.reconnect(0);
        first_tab.hold("L");
        first_tab.wait_until_closed();
        sofa.frames(2);
        assert_eq!((first_tab.farewell.as_str(), sofa.last_input(1)), (Some("replaced"), Input::empty()));
    });
}

#[test]
fn a_phone_shows_its_lives_and_vibrates_for_its_own_hit_pick_up_and_win() {
    isolated(|| {
        let mut sofa = Sofa::with_rules("lives = 2, fuse = 10, item_percent = 100, items = { skull = 0 }");
        sofa.join("Ada", "plum");
        assert!(sofa.phones[0].player()["lives"].is_null());
        sofa.start_match();
        sofa.until("two lives", |sofa| sofa.phones[0].player()["lives"] == 2);
        sofa.phones[0].tap("B");
        sofa.until("one life", |sofa| sofa.phones[0].player()["lives"] == 1);
        sofa.phones[0].hold("D");
        sofa.until("what the stone hid", |sofa| sofa.phones[0].vibrations.len() == 2);
        while sofa.rig.bunny(0).is_alive() {
            sofa.rig.tap(&[Space]);
            sofa.frames(2);
        }
        sofa.until("the win", |sofa| sofa.phones[0].vibrations.contains(&json!("win")));
        assert_eq!(sofa.phones[0].vibrations, ["hit", "pick_up", "win"]);
    });
}

#[test]
fn a_phone_jumps_into_the_demo_by_its_bomb_button_and_by_nothing_else() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.jump_to(Screen::Title);
        sofa.rig.set_frame_time(Duration::from_millis(200));
        sofa.until("the demo", |sofa| sofa.phones[0].player()["activity"] == "demo");
        sofa.rig.set_frame_time(warren::rollback::TICK);
        assert_eq!(sofa.rig.show().scene().unwrap().setup.mode, Mode::Battle);
        sofa.phones[0].tap("LA");
        sofa.frames(3);
        assert_eq!(sofa.rig.screen(), Screen::Attract);
        sofa.phones[0].tap("B");
        sofa.until("it plays", |sofa| sofa.phones[0].player()["activity"] == "bombing");
        assert_eq!((sofa.rig.show().local_seats().len(), &sofa.phones[0].player()["bunny"]), (1, &json!("clover")));
    });
}

#[test]
fn a_phone_is_a_couch_player_of_an_online_room() {
    isolated(|| {
        let mut host = Rig::title();
        host.host();
        let link = host.words().into_iter().find(|words| words.starts_with("ws://")).unwrap().parse().unwrap();
        let options = PeerOptions { players: vec![PlayerProfile::named("Far")], ..Default::default() };
        let mut far = Rig::new(Start::Online(Box::new(Online::enter(RoomRequest::Join(link), options).unwrap())));
        host.click(&["Who is playing?"]);
        let mut sofa = Sofa::from_who_is_playing(host);
        let mut until = |sofa: &mut Sofa, what, is_done: &dyn Fn(&Sofa, &Rig) -> bool| {
            wait_until(what, || {
                for _ in 0..4 {
                    sofa.frames(1);
                    far.frames(1);
                }
                if far.screen() == Screen::Lobby && far.says("Ada") && far.says("Ready!") {
                    far.tap(&[Enter]);
                }
                is_done(sofa, &far)
            });
        };
        sofa.scan();
        until(&mut sofa, "the other machine's bunny is taken", &|sofa, _| sofa.phones[0].taken().len() == 2);
        sofa.phones[0].choose("Ada", "plum");
        until(&mut sofa, "the other machine sees the phone", &|_, far| far.says("Ada"));
        sofa.rig.click(&["Done", "That's everyone!", "Ready!"]);
        let is_running = |rig: &Rig| rig.screen() == Screen::Match && rig.state().phase.get() == Phase::Running;
        until(&mut sofa, "play", &|sofa, far| is_running(&sofa.rig) && is_running(far));

        let seat = sofa.seats().iter().position(|seat| seat == "Ada/plum").unwrap();
        sofa.phones[0].hold("LA");
        until(&mut sofa, "its buttons arrive", &|_, far| far.bunny(seat).input == Input::LEFT | Input::ACTION);
        sofa.rig.tap(&[Escape]);
        until(&mut sofa, "the truth about the menu", &|sofa, _| sofa.phones[0].note().contains("The match goes on"));
    });
}
