//! Getting in, and the sentence for each way of not getting in.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::thread;

use warren::online::RoomRequest;
use warren::transport::signalling::{Hello, RoomIntent, RoomLink, game_version};

use crate::support::client::{BareClient, hello};
use crate::support::namespace::{isolated, shell};
use crate::support::player::{Player, failure, hosting, joining, self_hosting, settle, start_joining};
use crate::support::{CODE, server};

fn link_to(address: std::net::SocketAddr) -> RoomLink {
    RoomLink::new(address.into(), CODE.parse().unwrap())
}

#[track_caller]
fn assert_refused(request: RoomRequest, words: &str) {
    let sentence = failure(request);
    assert!(sentence.contains(words), "{sentence}");
}

#[test]
fn a_wrong_code_a_taken_code_and_a_full_room() {
    isolated(|| {
        let server = server();
        let link = link_to(server.address());
        assert_refused(joining(&link), "no such room");
        let enter = |who| BareClient::enter(server.address(), hello(who, RoomIntent::Return(vec![]))).unwrap();
        let _players: Vec<_> = (1..=8).map(enter).collect();
        assert_refused(hosting(&server), "code is taken");
        assert_refused(joining(&link), "room is full");
    });
}

#[test]
fn another_version_is_named_in_plain_text() {
    isolated(|| {
        let server = server();
        let _host =
            BareClient::enter(server.address(), Hello { game: "\x1b\n9.9.9".into(), ..hello(1, RoomIntent::Create) });
        assert_refused(joining(&link_to(server.address())), "another version of Warren: it has 9.9.9,");
    });
}

/// Its packets have another layout, so it must be refused by the server, and not left waiting for a lobby.
#[test]
fn the_first_release_is_another_version() {
    isolated(|| {
        let server = server();
        let _host = BareClient::enter(server.address(), Hello { game: "0.1.0".into(), ..hello(1, RoomIntent::Create) });
        assert_refused(joining(&link_to(server.address())), &format!("it has 0.1.0, and you have {}.", game_version()));
    });
}

#[test]
fn no_server_a_mute_one_and_a_web_server() {
    isolated(|| {
        let (mute, web) = (TcpListener::bind("127.0.0.1:0").unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let cases = [
            (([127, 0, 0, 1], 3536).into(), "nothing is listening"),
            (mute.local_addr().unwrap(), "does not answer"),
            (web.local_addr().unwrap(), "not a Warren server"),
        ];
        thread::scope(|scope| {
            for (address, words) in cases {
                scope.spawn(move || assert_refused(joining(&link_to(address)), words));
            }
            let (mut stream, _) = web.accept().unwrap();
            assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n").unwrap();
        });
    });
}

#[test]
fn a_guest_may_start_before_its_host() {
    isolated(|| {
        let early = TcpListener::bind("127.0.0.1:3536").unwrap();
        let bind = early.local_addr().unwrap();
        let guest = start_joining(&link_to(bind));
        drop((early.accept().unwrap(), early));
        let _host = Player::enter(self_hosting(Some(bind), Some(CODE)));
        settle(&guest).unwrap();
    });
}

#[test]
fn a_host_names_its_address_and_finds_a_free_port() {
    isolated(|| {
        let host = |bind| self_hosting(bind, None);
        let first = Player::enter(host(None));
        assert_eq!(first.link.server.to_string(), "ws://127.0.0.1:3536");
        assert_refused(host(Some(([127, 0, 0, 1], 3536).into())), "cannot listen on TCP 127.0.0.1:3536");

        shell(
            "ip link add docker0 type veth peer name home
             ip address add 192.168.0.1/24 dev docker0
             ip address add 10.0.0.7/24 dev home
             ip link set docker0 up
             ip link set home up",
        );
        let [second, _guest] = Player::pair(host(None));
        let address = second.link.server.to_string();
        assert!(address.starts_with("ws://10.0.0.7:") && !address.ends_with(":3536"), "{address}");
    });
}

#[test]
fn no_room_is_opened_for_a_recording_that_cannot_be_written() {
    isolated(|| {
        let home = std::env::home_dir().unwrap();
        let old = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/replays/maze-world-3.replay")).unwrap();
        std::fs::write(home.join("old.replay"), &old).unwrap();
        std::fs::write(home.join("notes.txt"), "kept").unwrap();
        let run = |file: &str| {
            let mut warren = Command::new(env!("CARGO_BIN_EXE_warren"));
            warren
                .args(["host", "--server", "127.0.0.1", "--headless", "--ticks", "1", "--record", file])
                .current_dir(&home);
            let output = warren.output().unwrap();
            assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
            String::from_utf8(output.stderr).unwrap()
        };
        assert!(run("nowhere/new.replay").contains("nowhere/new.replay"));
        assert!(run("notes.txt").contains("notes.txt"));
        for file in ["new.replay", "old.replay"] {
            assert!(run(file).contains("Cannot reach"));
        }
        assert!(!home.join("new.replay").exists());
        assert_eq!(std::fs::read(home.join("old.replay")).unwrap(), old);
        assert_eq!(std::fs::read(home.join("notes.txt")).unwrap(), b"kept");
    });
}
