//! The screen with the code, and phones coming and going.

use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use bevy::prelude::KeyCode::{ArrowLeft, ArrowUp, Enter, Escape, KeyP, ShiftRight};
use serde_json::json;
use warren::game::Screen;
use warren::server::phones::USUAL_PORT;
use warren::sim::{Breed, Input};
use warren::storage::Folder;

use crate::bare_phone::BarePhone;
use crate::home::at_home;
use crate::http::get;
use crate::namespace::shell;
use crate::sofa::{Sofa, address_on_screen};
use crate::support::{Rig, isolated, succeed};

#[test]
fn nothing_listens_until_the_button_is_pressed_and_a_second_game_takes_another_port() {
    at_home(|| {
        let listeners = || succeed(Command::new("ss").arg("-Hltun")).lines().count();
        let mut rig = Rig::title();
        rig.tap(&[Enter]);
        assert_eq!((rig.screen(), listeners()), (Screen::Gather, 0));
        rig.tap(&[ArrowUp, Enter]);
        assert_eq!((rig.screen(), listeners()), (Screen::Phones, 1));
        let first = address_on_screen(&rig);
        assert_eq!(first.server.to_string(), "192.168.1.2:3537");
        rig.tap(&[Escape, KeyP]);
        assert_eq!(address_on_screen(&rig), first);

        let mut second = Sofa::new();
        assert_ne!(second.address.server.port(), USUAL_PORT);
        second.join("Ada", "plum");
        drop((rig, second));
        assert_eq!(listeners(), 0);
    });
}

#[test]
fn five_presses_take_the_host_from_the_title_to_five_people_playing() {
    isolated(|| {
        let mut rig = Rig::title();
        rig.tap(&[Enter]);
        let mut sofa = Sofa::from_who_is_playing(rig);
        for (name, bunny) in [("Ada", "plum"), ("", "sky"), ("Cy", "poppy"), ("Di", "minty")] {
            sofa.join(name, bunny);
        }
        ["Ada", "Sky", "Cy", "Di"].into_iter().for_each(|name| _ = sofa.rig.place_of(name));
        sofa.start_match();
        assert_eq!(sofa.seats(), ["/clover", "Ada/plum", "/sky", "Cy/poppy", "Di/minty"]);
    });
}

#[test]
fn eight_phones_each_play_their_own_bunny_and_a_ninth_is_told_that_the_game_is_full() {
    isolated(|| {
        let mut sofa = Sofa::new();
        // The keyboard player leaves, once there is somebody else.
        sofa.join("", "plum");
        sofa.rig.tap(&[Escape, ShiftRight, KeyP]);
        Breed::ALL[..7].iter().for_each(|bunny| sofa.join("", bunny.name()));
        let ninth = sofa.scan();
        sofa.phones[ninth].choose("Late", "plum");
        sofa.frames(3);
        assert!(sofa.phones[ninth].note().contains("The game is full") && sofa.phones[ninth].taken().len() == 8);

        sofa.start_match();
        sofa.phones[ninth].tap("B");
        for seat in 0..8 {
            sofa.phones[seat].tap("B");
            sofa.frames(1);
            assert_eq!((0..8).map(|seat| sofa.rig.bombs_of(seat)).sum::<u8>(), seat as u8 + 1);
            assert_eq!(sofa.rig.bombs_of(seat), 1);
        }
        assert!(sofa.phones[ninth].player().is_null());

        sofa.phones[3].send(json!("leave"));
        sofa.until("there is room", |sofa| sofa.phones[ninth].taken().len() == 7);
        sofa.phones[ninth].choose("Late", "ginger");
        sofa.until("the ninth is in", |sofa| sofa.phones[ninth].player()["bunny"] == "ginger");
    });
}

#[test]
fn a_bunny_has_one_player_and_a_name_is_cleaned_and_both_can_be_changed() {
    at_home(|| {
        let mut sofa = Sofa::new();
        sofa.join(" <b>A\u{202e}d\na</b> and a great deal more", "plum");
        assert_eq!(sofa.phones[0].player()["name"], "<b>Ada</b> and a");
        sofa.scan();
        assert_eq!(sofa.phones[1].taken(), ["clover", "plum"]);
        sofa.rig.assert_says("One phone is choosing");
        sofa.phones[1].choose("Bo", "plum");
        sofa.until("another bunny", |sofa| sofa.phones[1].player()["bunny"] == "pepper");

        sofa.phones[0].choose("Bo", "sunny");
        sofa.until("the change", |sofa| sofa.phones[1].taken() == ["clover", "sunny"]);
        sofa.until("a name of its own", |sofa| sofa.phones[1].player()["name"] == "Bo 2");
        assert_eq!(sofa.phones[1].player()["chosen_name"], "Bo");
        let stored = std::fs::read_to_string(Folder::Settings.path().unwrap().join("players.toml")).unwrap();
        assert!(stored.contains("sunny") && !stored.contains("0101") && !stored.contains("1, 1"), "{stored}");
    });
}

#[test]
fn a_phone_that_is_away_is_shown_so_and_keeps_its_place() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.phones[0].is_quiet = true;
        sofa.frames(30);
        sofa.rig.assert_says("Ada (away)");
        sofa.rig.tap(&[Escape, Escape, Enter]);
        sofa.rig.assert_says("The phone is away");
        sofa.reconnect(0);
        assert_eq!(sofa.phones[0].player()["name"], "Ada");
        assert!(!sofa.rig.says("away"));
    });
}

#[test]
fn a_removed_phone_needs_the_new_code_and_the_others_do_not() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Troll", "plum");
        sofa.join("Ada", "sky");
        sofa.remove("Troll");
        sofa.until("it is told", |sofa| sofa.phones[0].is_closed);
        assert_eq!(sofa.phones[0].farewell, "removed");

        // Neither a reload nor a new token brings it back.
        sofa.reconnect(0);
        sofa.phones.push(BarePhone::connect(&sofa.address, 99));
        sofa.phones[2].choose("Troll", "plum");
        sofa.until("it is refused", |sofa| sofa.phones[2].is_closed);
        assert_eq!([&sofa.phones[0].farewell, &sofa.phones[2].farewell], ["expired", "expired"]);
        assert!(!sofa.rig.words().contains(&"Troll"));

        assert!(get(sofa.address.server, &format!("/{}/", sofa.address.secret), "").contains("<html"));
        sofa.reconnect(1);
        assert_eq!(sofa.phones[1].player()["name"], "Ada");

        sofa.address = address_on_screen(&sofa.rig);
        sofa.reconnect(0);
        sofa.phones[0].choose("Sorry", "plum");
        sofa.until("it is back", |sofa| sofa.rig.words().contains(&"Sorry"));
    });
}

#[test]
fn a_crowd_of_tokens_pushes_out_the_earliest_that_is_not_playing_and_never_a_player() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        for _ in 2..=64 {
            let index = sofa.scan();
            sofa.phones[index].socket.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
        }
        // Once the secret has changed, only the phones that are still known are let in with the old one.
        sofa.remove("Bo");
        [0, 2, 3].into_iter().for_each(|index| _ = sofa.reconnect(index));
        assert_eq!([&sofa.phones[0].player()["name"], &sofa.phones[2].farewell], ["Ada", "expired"]);
        assert!(sofa.phones[3].note().contains("Tap a bunny"));
    });
}

#[test]
fn a_phone_that_joins_in_mid_match_moves_no_bunny_and_plays_in_the_next() {
    isolated(|| {
        let mut sofa = Sofa::playing();
        sofa.phones[0].send(json!("leave"));
        sofa.join("Bo", "sky");
        assert!(sofa.phones[1].note().contains("You play in the next"), "{}", sofa.phones[1].status);
        sofa.phones[1].send(json!("pause"));
        sofa.phones[1].hold("R");
        sofa.frames(3);
        assert_eq!(sofa.rig.screen(), Screen::Match);
        assert!(sofa.last_input(1).contains(Input::AUTOPILOT));

        sofa.rig.tap(&[Escape]);
        sofa.rig.rest();
        sofa.rig.click(&["Start again", "Yes, start again"]);
        sofa.until("it plays", |sofa| sofa.phones[1].player()["activity"] == "bombing");
        assert_eq!(sofa.seats(), ["/clover", "Bo/sky"]);
    });
}

#[test]
fn after_half_a_minute_with_no_phone_the_screen_says_what_to_check() {
    at_home(|| {
        let mut sofa = Sofa::new();
        sofa.rig.set_frame_time(Duration::from_millis(200));
        sofa.rig.frames(145);
        assert!(!sofa.rig.says("firewall"));
        sofa.rig.frames(10);
        ["Wi-Fi", "guest network", "VPN", "firewall lets in TCP port 3537"]
            .into_iter()
            .for_each(|advice| sofa.rig.assert_says(advice));
        sofa.scan();
        assert!(!sofa.rig.says("firewall"));
        // One phone is in, and the next may be the one with the trouble.
        sofa.rig.frames(155);
        sofa.rig.assert_says("firewall");
    });
}

#[test]
fn taking_a_phone_out_asks_first_and_leaves_the_focus_on_done() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        sofa.rig.tap(&[ArrowUp, Enter]);
        sofa.rig.assert_says("Take Bo out?");
        sofa.rig.tap(&[Enter]);
        sofa.remove("Ada");
        sofa.start_match();
        assert_eq!(sofa.seats(), ["/clover", "Bo/sky"]);
    });
}

#[test]
fn a_family_with_only_phones_takes_the_keyboards_player_out_on_the_screen_with_the_code() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Ada", "plum");
        sofa.join("Bo", "sky");
        sofa.rig.tap(&[ArrowUp, ArrowUp, Enter, ArrowLeft, Enter]);
        sofa.start_match();
        assert_eq!(sofa.seats(), ["Ada/plum", "Bo/sky"]);
    });
}

#[test]
fn a_name_loses_the_emoji_that_the_screen_cannot_draw() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.join("Mia 🦄❤️", "plum");
        sofa.join("👨‍💻", "sky");
        sofa.start_match();
        assert_eq!(sofa.seats(), ["/clover", "Mia/plum", "/sky"]);
    });
}

#[test]
fn a_latecomer_is_offered_a_bunny_that_no_bot_has() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.start_match();
        assert_eq!(sofa.seats(), ["/clover", "/pepper"]);
        sofa.scan();
        assert_eq!(sofa.phones[0].status["usual_bunny"], "ginger");
    });
}

#[test]
fn the_screen_follows_the_networks_and_offers_each_address() {
    isolated(|| {
        let mut sofa = Sofa::new();
        sofa.rig.assert_says("on no network");
        shell(
            "ip link add name vpn up type veth peer name wifi
             ip link set wifi up
             ip address add 10.8.0.2/24 dev vpn
             ip address add 192.168.1.2/24 dev wifi",
        );
        sofa.rig.run_until(|rig| !rig.says("on no network"));
        for expected in ["192.168.1.2", "10.8.0.2", "192.168.1.2"] {
            sofa.address = address_on_screen(&sofa.rig);
            assert_eq!(sofa.address.server.ip().to_string(), expected);
            sofa.scan();
            sofa.rig.click(&["Try another address"]);
        }
    });
}

#[test]
fn a_port_that_cannot_be_opened_is_explained_and_can_be_tried_again() {
    isolated(|| {
        // The usual port is taken, and so are both of those that the system would pick from.
        shell("echo 40000 40001 > /proc/sys/net/ipv4/ip_local_port_range");
        let taken = [USUAL_PORT, 40000, 40001].map(|port| TcpListener::bind(("0.0.0.0", port)).unwrap());
        let mut rig = Rig::title();
        rig.tap(&[Enter, KeyP]);
        ["Phones cannot join", "in use"].into_iter().for_each(|words| rig.assert_says(words));
        drop(taken);
        rig.click(&["Try again"]);
        assert_eq!(address_on_screen(&rig).server.port(), USUAL_PORT);
    });
}
