//! Each of the server's limits, at its edge.

use std::assert_matches;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use warren::server::{Limits, Server, ServerOptions};
use warren::transport::Rate;
use warren::transport::signalling::{
    ClientMessage, Hello, MAX_CLIENT_MESSAGE_BYTES, RoomIntent, ServerMessage, ServerRefusal,
};

use crate::support::client::{BareClient, hello, member};
use crate::support::namespace::{isolated, shell};
use crate::support::{CODE, PATIENCE, server, server_with, wait_until};

fn only(burst: u32) -> Rate {
    Rate { burst, interval: Duration::from_secs(3600) }
}

#[test]
fn a_room_takes_8_players_and_16_spectators_and_whoever_comes_back() {
    let server = server();
    let play = |who| {
        BareClient::enter(server.address(), hello(who, if who == 1 { RoomIntent::Create } else { RoomIntent::Join }))
    };
    let watch = |who| BareClient::enter(server.address(), Hello { is_spectator: true, ..hello(who, RoomIntent::Join) });
    let mut players: Vec<_> = (1..=8).map(|who| play(who).unwrap()).collect();
    let _spectators: Vec<_> = (101..=116).map(|who| watch(who).unwrap()).collect();
    assert_eq!(play(9).unwrap_err(), ServerRefusal::RoomFull);
    assert_eq!(watch(117).unwrap_err(), ServerRefusal::TooManySpectators);
    assert_eq!(
        BareClient::enter(server.address(), hello(9, RoomIntent::Return(vec![member(9).machine]))).unwrap_err(),
        ServerRefusal::RoomFull
    );

    players.pop();
    while players[0].next() != ServerMessage::Left(member(8).machine) {}
    let _newcomer = play(9).unwrap();
    play(8).unwrap();
}

#[test]
fn rooms() {
    let server = server_with(Limits { rooms: 1, ..Limits::default() });
    let open = |code| BareClient::connect(server.address(), code, None).greet(hello(1, RoomIntent::Create));
    let first = open("ROOMNUMBER1").unwrap();
    assert_eq!(open("ROOMNUMBER2").unwrap_err(), ServerRefusal::ServerFull);
    drop(first);
    wait_until("there is a room free", || open("ROOMNUMBER2").is_ok());
}

#[test]
fn message_size() {
    let server = server();
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    let ping = |length: usize| format!("{:length$}", r#""ping""#).into();
    host.0.send(ping(MAX_CLIENT_MESSAGE_BYTES)).unwrap();
    assert_matches!(host.next(), ServerMessage::Pong(_));
    host.0.send(ping(MAX_CLIENT_MESSAGE_BYTES + 1)).unwrap();
    assert_eq!(host.refusal(), ServerRefusal::Unreadable);
}

#[test]
fn message_rate() {
    let server = server_with(Limits { messages: only(5), ..Limits::default() });
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    (0..4).for_each(|_| assert_eq!(host.news(), []));
    host.send(&ClientMessage::Ping);
    assert_eq!(host.next(), ServerMessage::Refused(ServerRefusal::TooFast));
}

#[test]
fn idle_time_in_a_room_before_the_hello_and_within_the_request() {
    let server = server_with(Limits { idle: Duration::from_secs(2), ..Limits::default() });
    let mut host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    let mut mute = BareClient::connect(server.address(), CODE, None);
    let mut slow = TcpStream::connect(server.address()).unwrap();
    slow.set_read_timeout(Some(PATIENCE)).unwrap();
    slow.write_all(b"GET /CARROT").unwrap();

    assert_eq!([host.refusal(), mute.refusal()], [ServerRefusal::Idle, ServerRefusal::Idle]);
    slow.read_to_end(&mut Vec::new()).expect("the server hangs up");
    assert_eq!(server.room_count(), 0);
}

#[test]
fn connections() {
    let server = server_with(Limits { connections: 1, ..Limits::default() });
    let page = || {
        let (mut stream, mut page) = (TcpStream::connect(server.address()).unwrap(), String::new());
        _ = stream.write_all(b"GET / HTTP/1.0\r\n\r\n").and_then(|()| stream.read_to_string(&mut page));
        page
    };
    let host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    assert_eq!(page(), "");
    drop(host);
    wait_until("there is a connection free", || page().contains("This is a Warren room server"));
}

#[test]
fn connections_from_one_home_behind_a_proxy() {
    let server = server_with(Limits { connections_per_address: 2, ..Limits::default() });
    let enter = |who, from| {
        BareClient::connect(server.address(), CODE, Some(from)).greet(hello(who, RoomIntent::Return(vec![])))
    };
    let (first, _second) = (enter(1, "2001:db8::1").unwrap(), enter(2, "2001:db8::2").unwrap());
    assert_eq!(enter(3, "2001:db8::3").unwrap_err(), ServerRefusal::TooManyConnections);
    assert_eq!(enter(3, "192.0.2.9, 2001:db8::3").unwrap_err(), ServerRefusal::TooManyConnections);
    enter(4, "2001:db8:0:1::1").unwrap();
    drop(first);
    wait_until("there is a connection free", || enter(3, "2001:db8::3").is_ok());
}

#[test]
fn wrong_codes_shut_out_an_address_but_not_its_returning_player() {
    let server = server_with(Limits { guesses: only(3), ..Limits::default() });
    let _host = BareClient::enter(server.address(), hello(1, RoomIntent::Create)).unwrap();
    let ask = |code, from, hello| BareClient::connect(server.address(), code, Some(from)).greet(hello).err();
    assert_eq!(ask(CODE, "192.0.2.1", hello(2, RoomIntent::Join)), None);

    assert_eq!(ask("GUESSONE", "192.0.2.1", hello(3, RoomIntent::Join)), Some(ServerRefusal::NoSuchRoom));
    assert_eq!(ask("GUESSTWO", "192.0.2.1", hello(3, RoomIntent::Create)), None);
    assert_eq!(ask("GUESSTHREE", "192.0.2.1", hello(3, RoomIntent::Return(vec![]))), None);
    assert_eq!(ask("GUESSFOUR", "192.0.2.1", hello(3, RoomIntent::Join)), Some(ServerRefusal::TooManyGuesses));
    assert_eq!(ask(CODE, "192.0.2.1", hello(3, RoomIntent::Join)), Some(ServerRefusal::TooManyGuesses));

    assert_eq!(ask(CODE, "192.0.2.1", hello(2, RoomIntent::Join)), None);
    assert_eq!(ask(CODE, "192.0.2.2", hello(3, RoomIntent::Join)), None);
}

#[test]
fn only_a_proxy_is_believed_about_an_address() {
    isolated(|| {
        shell("ip address add 192.0.2.1/32 dev lo");
        let (here, limits) = ([192, 0, 2, 1].into(), Limits { guesses: only(1), ..Limits::default() });
        for (proxies, expected) in [(vec![], ServerRefusal::TooManyGuesses), (vec![here], ServerRefusal::NoSuchRoom)] {
            let options = ServerOptions { bind: SocketAddr::new(here, 0), proxies, limits, ..ServerOptions::default() };
            let server = Server::start(options).unwrap();
            let guess =
                |from| BareClient::connect(server.address(), CODE, Some(from)).greet(hello(1, RoomIntent::Join)).err();
            assert_eq!([guess("192.0.2.7"), guess("192.0.2.8")], [Some(ServerRefusal::NoSuchRoom), Some(expected)]);
        }
    });
}
