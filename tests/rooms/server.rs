//! What the server does for well-behaved games.

use std::assert_matches;
use std::net::{Shutdown, UdpSocket};
use std::num::NonZeroU16;
use std::process::Command;
use std::time::{Duration, SystemTime};

use warren::server::{Limits, Relay, Server, ServerOptions};
use warren::transport::signalling::{
    ClientMessage, Hello, Ice, Member, RoomIntent, ServerMessage, ServerRefusal, to_json,
};

use crate::support::client::{BareClient, hello, member, offer_to};
use crate::support::namespace::Process;
use crate::support::{CODE, PATIENCE, on_loopback, server, server_with, wait_until};

#[test]
fn members_hear_of_each_other_and_the_room_goes_with_the_last() {
    let server = server();
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    let mut guest = BareClient::connect(server.address(), "behind/a/proxy/carrotpatch/", None);
    guest.send(&ClientMessage::Hello(hello(2, RoomIntent::Join)));
    assert_eq!(guest.next(), ServerMessage::Welcome { others: vec![member(1)], ice: Ice::default(), has_page: false });
    assert_eq!(host.next(), ServerMessage::Joined(member(2)));

    guest.send(&offer_to(member(1)));
    assert_matches!(host.next(), ServerMessage::Signal { from, .. } if from == member(2).machine);

    drop(host);
    assert_eq!(guest.next(), ServerMessage::Left(member(1).machine));
    assert_eq!(server.room_count(), 1);
    drop(guest);
    wait_until("the room is freed", || server.room_count() == 0);
}

#[test]
fn nobody_signals_into_a_room_that_they_are_not_in() {
    let server = server();
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();

    let mut outsider = BareClient::connect(server.address(), CODE, None);
    outsider.send(&offer_to(member(1)));
    assert_eq!(outsider.refusal(), ServerRefusal::Unreadable);

    let mut neighbour =
        BareClient::connect(server.address(), "NEXTDOOR", None).greet(hello(2, RoomIntent::Create)).unwrap();
    neighbour.send(&offer_to(member(1)));
    assert_eq!(neighbour.news(), []);

    // An offer that was meant for the same machine before it restarted.
    let mut guest = BareClient::enter(server.address(), hello(3, RoomIntent::Join)).unwrap();
    guest.send(&offer_to(Member { run: 99, ..member(1) }));
    drop(guest);
    assert_eq!([host.next(), host.next()], [ServerMessage::Joined(member(3)), ServerMessage::Left(member(3).machine)]);
}

#[test]
fn a_second_connection_with_the_same_secret_replaces_the_first() {
    let server = server();
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    let mut first = BareClient::enter(server.address(), hello(2, RoomIntent::Join)).unwrap();
    let mut second = BareClient::enter(server.address(), Hello { run: 7, ..hello(2, RoomIntent::Join) }).unwrap();
    assert_eq!(first.refusal(), ServerRefusal::Replaced);
    second.send(&offer_to(member(1)));
    assert_eq!([host.next(), host.next()], [member(2), Member { run: 7, ..member(2) }].map(ServerMessage::Joined));
    assert_matches!(host.next(), ServerMessage::Signal { .. });
}

#[test]
fn a_room_that_is_made_again_knows_its_host() {
    let server = server();
    let _guest = BareClient::enter(server.address(), hello(2, RoomIntent::Return(vec![member(1).machine]))).unwrap();
    assert_eq!(
        BareClient::enter(server.address(), hello(3, RoomIntent::Create)).unwrap_err(),
        ServerRefusal::CodeTaken
    );
    BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
}

#[test]
fn another_protocol_is_told_so_whatever_its_hello_looks_like() {
    let server = server();
    let mut client = BareClient::connect(server.address(), CODE, None);
    client.0.send(r#"{"hello": {"protocol": 2, "colour": "pink"}}"#.into()).unwrap();
    assert_eq!(client.0.read().unwrap().to_text().unwrap(), r#"{"refused":"other_protocol"}"#);
}

#[test]
fn refusals_keep_the_names_that_released_games_read() {
    let refusals = [ServerRefusal::TooManySpectators, ServerRefusal::OtherGame("1".into())].map(ServerMessage::Refused);
    assert_eq!(to_json(&refusals), r#"[{"refused":"gallery_full"},{"refused":{"other_game":"1"}}]"#);
}

#[test]
fn relay_credentials_last_an_hour() {
    let relay = Relay { port: NonZeroU16::new(3478).unwrap(), secret: "lettuce".into() };
    let server = Server::start(ServerOptions { relay: Some(relay), ..on_loopback() }).unwrap();
    let seconds = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let before = seconds();
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    host.send(&ClientMessage::Ping);
    let ServerMessage::Pong(Ice { relay: Some(pass), .. }) = host.next() else { panic!("no relay was handed out") };
    let expiry: u64 = pass.username.split(':').next().unwrap().parse().unwrap();
    assert!((before..=seconds()).contains(&(expiry - 3600)));
}

#[test]
fn stun_is_answered_on_the_same_port_even_after_nonsense() {
    let server = server();
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.connect(server.address()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let cookie_and_id = *b"\x21\x12\xa4\x42twelve bytes";
    let request = |length: u8, attributes: &[u8]| [&[0, 1, 0, length], &cookie_and_id[..], attributes].concat();
    for nonsense in [vec![], vec![0; 1400], request(200, &[]), request(4, &[0, 6, 255, 255]), request(1, &[9])] {
        socket.send(&nonsense).unwrap();
    }
    socket.send(&request(0, &[])).unwrap();

    let mut answer = [0; 100];
    let length = socket.recv(&mut answer).unwrap();
    let port = (socket.local_addr().unwrap().port() ^ 0x2112).to_be_bytes();
    let address = [0, 0x20, 0, 8, 0, 1, port[0], port[1], 127 ^ 0x21, 0x12, 0xa4, 1 ^ 0x42];
    assert_eq!(answer[..length], [&[1, 1, 0, 12], &cookie_and_id[..], &address].concat());
}

/// With `--nocapture`, prints the figure in docs/hosting.md.
#[test]
fn the_command_holds_a_thousand_rooms() {
    rlimit::increase_nofile_limit(8192).unwrap();
    let mut serve = Process::start(Command::new(env!("CARGO_BIN_EXE_warren")).args(["serve", "--bind", "127.0.0.1:0"]));
    let address = serve.first_line().strip_prefix("ws://").unwrap().parse().unwrap();
    let heap_kib = || -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", serve.0.id())).unwrap();
        status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let empty_kib = heap_kib();
    let mut clients: Vec<BareClient> = Vec::new();
    for (room, who) in (0..1000).flat_map(|room| [(room, 1), (room, 2)]) {
        let intent = if who == 1 { RoomIntent::Create } else { RoomIntent::Join };
        clients.push(BareClient::connect(address, &format!("ROOM{room:04}"), None).greet(hello(who, intent)).unwrap());
        // However slow the machine, nobody is idle.
        if clients.len().is_multiple_of(500) {
            clients.iter_mut().for_each(|client| _ = client.news());
        }
    }
    let full_kib = heap_kib();
    println!("{empty_kib} KiB empty, {full_kib} KiB with 1,000 rooms of two");
    assert!(full_kib - empty_kib < 32 * clients.len());
}

#[test]
fn a_room_waits_for_a_browser_that_vanished_but_not_for_one_that_left() {
    let open = |server: &Server| {
        BareClient::enter(server.address(), Hello { may_sleep: true, ..hello(1, RoomIntent::Create) })
    };
    let server = server();
    open(&server).unwrap().0.close(None).unwrap();
    wait_until("the room is freed", || server.room_count() == 0);

    let mut host = open(&server).unwrap();
    host.0.get_ref().shutdown(Shutdown::Write).unwrap();
    while host.0.read().is_ok() {}
    let mut guest = BareClient::enter(server.address(), hello(2, RoomIntent::Join)).unwrap();
    let _host = BareClient::enter(server.address(), hello(1, RoomIntent::Return(vec![]))).unwrap();
    assert_eq!(guest.next(), ServerMessage::Joined(member(1)));

    let impatient = server_with(Limits { sleep: Duration::from_millis(100), ..Limits::default() });
    drop(open(&impatient).unwrap());
    wait_until("the room is given up", || impatient.room_count() == 0);
}
