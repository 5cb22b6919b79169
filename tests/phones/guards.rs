//! What the phones' server refuses, and its limits.

use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use warren::server::WebBundle;
use warren::server::phones::{FromPhone, PhoneLimits, PhoneLink, PhoneServer};
use warren::sim::Input;
use warren::transport::Rate;

use crate::bare_phone::{Address, BarePhone};
use crate::home::at_home;
use crate::http::get;
use crate::{PATIENCE, wait_until};

/// An allowance that does not grow back during a test.
const fn only(burst: u32) -> Rate {
    Rate { burst, interval: Duration::from_secs(3600) }
}

/// No connection ends for being idle, however slow the test is.
fn patient() -> PhoneLimits {
    PhoneLimits { idle: 10 * PATIENCE, ..PhoneLimits::default() }
}

fn start_at(ip: [u8; 4], limits: PhoneLimits) -> (PhoneServer, Address) {
    let page = [("index.html", "THE PAGE"), ("bunny.svg", "THE ART")].map(|(name, text)| (name.into(), text.into()));
    let server = PhoneServer::start((ip, 0).into(), WebBundle::of_texts(page), limits).unwrap();
    let address = Address { server: server.address(), secret: server.secret().to_string() };
    (server, address)
}

fn start(limits: PhoneLimits) -> (PhoneServer, Address) {
    start_at([127, 0, 0, 1], limits)
}

fn connect(server: &PhoneServer, address: &Address) -> (BarePhone, PhoneLink) {
    let mut phone = BarePhone::connect(address, 1);
    phone.catch_up();
    (phone, server.accept().expect("it has said hello"))
}

/// The secret with another last letter.
fn near_miss(secret: &str) -> String {
    format!("{}{}", &secret[..secret.len() - 1], if secret.ends_with('X') { 'Z' } else { 'X' })
}

fn status_of(server: SocketAddr, path: &str) -> String {
    get(server, path, "").split(' ').nth(1).unwrap().into()
}

#[test]
fn whoever_lacks_the_secret_gets_no_page_no_art_and_no_socket() {
    let (server, address) = start(patient());
    let (right, wrong) = (&address.secret, near_miss(&address.secret));
    for (file, text) in [("", "THE PAGE"), ("bunny.svg", "THE ART")] {
        assert!(get(address.server, &format!("/{right}/{file}"), "").ends_with(text));
        for before in ["", "/..", &format!("/{wrong}"), &format!("/{}", &right[..10]), &format!("/{wrong}/{right}")] {
            let response = get(address.server, &format!("{before}/{file}"), "");
            assert!(response.contains(" 404 ") && !response.contains("THE") && !response.contains(right), "{response}");
            assert!(response.contains("Compare it with the big screen"), "{response}");
        }
    }
    for secret in [wrong, String::new()] {
        assert!(BarePhone::open(&Address { secret, ..address.clone() }).err().unwrap().contains("404"));
    }
    assert!(server.accept().is_none());
    assert_ne!(start(patient()).0.secret(), server.secret());
}

#[test]
fn an_address_that_is_typed_loosely_leads_to_the_page() {
    let (_server, Address { server, secret }) = start(patient());
    let response = get(server, &format!("/{}", secret.to_lowercase().replace('-', "").replace('s', "5")), "");
    assert!(response.contains(" 307 ") && response.contains(&format!("location: /{secret}/\r\n")), "{response}");
}

#[test]
fn a_secret_works_until_sixteen_newer_ones_have_been_made() {
    let (server, address) = start(patient());
    let path = format!("/{}/", address.secret);
    (0..15).for_each(|_| server.change_secret());
    assert_eq!(status_of(address.server, &path), "200");
    server.change_secret();
    assert_eq!(status_of(address.server, &path), "404");
}

#[test]
fn an_address_that_keeps_guessing_is_refused_even_when_right_and_locks_out_no_other() {
    at_home(|| {
        let (_server, address) = start_at([0; 4], PhoneLimits { guesses: only(3), ..patient() });
        let [guesser, family] = [[127, 0, 0, 1], [192, 168, 1, 2]].map(|ip| (ip, address.server.port()).into());
        let [right, wrong] = [address.secret.clone(), near_miss(&address.secret)].map(|secret| format!("/{secret}/"));
        // Neither the right secret nor what a browser asks for by itself uses a guess up.
        for _ in 0..5 {
            assert_eq!([status_of(guesser, &right), status_of(guesser, "/favicon.ico")], ["200", "404"]);
        }
        assert_eq!([(); 5].map(|()| status_of(guesser, &wrong)), ["404", "404", "404", "429", "429"]);
        assert_eq!([status_of(guesser, &right), status_of(family, &right)], ["429", "200"]);
        assert!(BarePhone::open(&Address { server: guesser, ..address }).err().unwrap().contains("429"));
    });
}

#[test]
fn a_message_that_is_malformed_or_too_long_ends_its_connection_and_never_reaches_the_game() {
    let (server, address) = start(patient());
    let long_name = json!({ "choose": { "name": "x".repeat(patient().message_bytes), "bunny": "plum" } });
    let others = [json!({ "hold": 64 }), json!({ "hold": "Q" }), json!({ "choose": { "name": "", "bunny": "rex" } })];
    let texts = others.into_iter().chain([long_name, json!({ "hello": vec![2; 16] }), json!("quit")]);
    let raw = [Message::text(""), Message::text("[".repeat(400)), Message::binary(b"\"pause\"".to_vec())];
    for bad in texts.map(|text| Message::text(text.to_string())).chain(raw) {
        let (mut phone, mut link) = connect(&server, &address);
        phone.hold("UB");
        phone.socket.send(bad.clone()).unwrap();
        phone.wait_until_closed();
        assert_eq!([link.receive(), link.receive()], [Some(FromPhone::Hold(Input::UP | Input::BOMB)), None], "{bad}");
        assert!(link.is_closed());
    }
    for first in [json!({ "hold": "B" }), json!({ "hello": [1, 2, 3] })] {
        let mut phone = BarePhone::open(&address).unwrap();
        phone.send(first);
        phone.wait_until_closed();
        assert!(server.accept().is_none());
    }
}

#[test]
fn a_phone_that_sends_too_fast_is_cut_off() {
    let (server, address) = start(PhoneLimits { messages: only(12), ..patient() });
    let (mut phone, mut link) = connect(&server, &address);
    (0..50).for_each(|_| phone.hold("B"));
    phone.wait_until_closed();
    // The hello and a ping were the other two.
    assert_eq!(std::iter::from_fn(|| link.receive()).count(), 10);
}

#[test]
fn what_the_game_does_not_take_does_not_pile_up() {
    let (server, address) = start(PhoneLimits { messages: only(10_000), connections_per_address: 100, ..patient() });
    let (mut phone, mut link) = connect(&server, &address);
    (0..1000).for_each(|_| phone.hold("B"));
    phone.wait_until_closed();
    assert_eq!(std::iter::from_fn(|| link.receive()).count(), 512);

    (0..40).for_each(|who| BarePhone::connect(&address, who).catch_up());
    assert_eq!(std::iter::from_fn(|| server.accept()).count(), 32);
}

#[test]
fn connections_are_limited_in_all_and_for_each_address() {
    at_home(|| {
        let (_server, address) =
            start_at([0; 4], PhoneLimits { connections: 3, connections_per_address: 2, ..patient() });
        let [greedy, other] = [[127, 0, 0, 1], [192, 168, 1, 2]]
            .map(|ip| Address { server: (ip, address.server.port()).into(), ..address.clone() });
        let mut phones = Vec::from([&greedy, &greedy, &greedy, &other, &other].map(BarePhone::open));
        assert_eq!(Vec::from_iter(phones.iter().map(Result::is_ok)), [true, true, false, true, false]);
        _ = phones.remove(0);
        wait_until("there is room again", || BarePhone::open(&other).is_ok());
    });
}

#[test]
fn a_connection_that_stays_silent_is_closed() {
    let (_server, address) = start(PhoneLimits { idle: Duration::from_secs(3), ..patient() });
    let mut without_request = TcpStream::connect(address.server).unwrap();
    without_request.set_read_timeout(Some(PATIENCE)).unwrap();
    // A machine that stalls for longer than the limit has its handshake refused, and tries again.
    let mut phones = Vec::new();
    wait_until("two sockets", || {
        phones.extend(BarePhone::open(&address));
        phones.len() == 2
    });
    phones[1].send(json!({ "hello": vec![1; 16] }));
    phones.iter_mut().for_each(BarePhone::wait_until_closed);
    without_request.read_to_end(&mut Vec::new()).unwrap();
}
