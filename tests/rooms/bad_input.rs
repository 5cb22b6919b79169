//! Seeded nonsense in room messages, to the server and from it.

use std::net::TcpListener;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde::Serialize;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message};
use warren::transport::Machine;
use warren::transport::signalling::{
    Candidate, CandidateKind, ClientMessage, Ice, MAX_SERVER_MESSAGE_BYTES, Member, RelayCredentials, RoomIntent,
    ServerMessage, Signal, to_json,
};

use crate::support::client::{BareClient, description, hello, member};
use crate::support::namespace::{isolated, shell};
use crate::support::player::{Player, hosting, start_joining};
use crate::support::{CODE, PATIENCE, server, wait_until};

struct Mangler(TestRng);

impl Mangler {
    fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::XorShift, &[seed; 16]))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn signal(&mut self) -> Signal {
        let kind = [CandidateKind::Host, CandidateKind::Reflexive, CandidateKind::Relay][self.below(3)];
        let address =
            ["127.0.0.1", "::1", "0.0.0.0", "01234567-89ab-cdef-0123-456789abcdef.local"][self.below(4)].into();
        let candidate = Signal::Candidate(Candidate { kind, address, port: 5000, priority: 1 });
        [Signal::Offer(description()), Signal::Answer(description()), candidate][self.below(3)].clone()
    }

    /// Changes one value to another of its type, so that the message mostly still parses and goes deep.
    fn twist(&mut self, value: &mut Value) {
        match value {
            Value::Object(fields) if !fields.is_empty() => {
                let index = self.below(fields.len());
                self.twist(fields.values_mut().nth(index).unwrap());
            }
            Value::Array(items) if !items.is_empty() => {
                let index = self.below(items.len());
                self.twist(&mut items[index]);
            }
            Value::String(text) => {
                let odd = ["", " ", "\r\nm=video 0", "\0", "é", ":", "%", &"A".repeat(300)].map(str::to_owned);
                text.truncate(text.floor_char_boundary(self.below(2 * text.len() + 1)));
                text.push_str(&odd[self.below(odd.len())]);
            }
            Value::Number(_) => *value = json!([0, 1, 65_535, u32::MAX.into(), u64::MAX][self.below(5)]),
            Value::Bool(flag) => *flag = !*flag,
            _ => {}
        }
    }

    /// The message as it is, twisted, or with its very bytes spoilt.
    fn mangle(&mut self, message: &impl Serialize) -> Message {
        let mut value = json!(message);
        (0..self.below(3)).for_each(|_| self.twist(&mut value));
        let text = value.to_string();
        match self.below(60) {
            0 => Message::binary(text),
            1 => Message::text(&text[..text.floor_char_boundary(self.below(text.len()))]),
            2 => Message::text("[".repeat(1000)),
            3 => Message::text(" ".repeat(MAX_SERVER_MESSAGE_BYTES) + &text),
            _ => Message::text(text),
        }
    }
}

#[test]
fn a_member_who_talks_nonsense_harms_neither_the_server_nor_the_players() {
    isolated(|| {
        let server = server();
        let [mut host, mut guest] = Player::pair(hosting(&server));
        let mut mangler = Mangler::new(1);
        let mut welcomes = 0;
        for _ in 0..150 {
            let mut rogue = BareClient::connect(server.address(), CODE, None);
            let who = mangler.below(256) as u8;
            _ = rogue
                .0
                .send(mangler.mangle(&ClientMessage::Hello(hello(who, RoomIntent::Return(vec![member(1).machine])))));
            let ServerMessage::Welcome { others, .. } = rogue.next() else { continue };
            welcomes += 1;
            for _ in 0..20 {
                let (to, call) = (others[mangler.below(others.len())], welcomes - mangler.below(2) as u32);
                let request = ClientMessage::Signal { to, call, signal: mangler.signal() };
                _ = rogue.0.send(mangler.mangle(&request));
            }
            rogue.send(&ClientMessage::Hello(hello(who, RoomIntent::Join)));
            while rogue.0.read().is_ok() {}
        }
        assert!(welcomes > 50);
        host.talk_with(&mut guest);
        assert_eq!((host.disconnections, guest.disconnections), (0, 0));
        host.invite().talk_with(&mut guest);
    });
}

#[test]
fn a_server_that_talks_nonsense_cannot_panic_a_game_or_make_it_hoard_sockets() {
    isolated(|| {
        // Not loopback, so that the game takes the server's word on STUN and TURN.
        shell("ip address add 192.0.2.1/32 dev lo");
        let listener = TcpListener::bind("192.0.2.1:3536").unwrap();
        let link = format!("192.0.2.1/{CODE}").parse().unwrap();
        let mut mangler = Mangler::new(2);
        for _ in 0..25 {
            let game = start_joining(&link);
            let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
            socket.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
            socket.read().unwrap();

            // The lowest machines dial, and the highest answer.
            let other = |machine| Member { machine: Machine(machine), run: 1, is_spectator: false };
            let others = [0, 1, 2, u64::MAX - 1, u64::MAX].map(other);
            let port = 3478.try_into().unwrap();
            let relay = Some(RelayCredentials { port, username: "user".into(), password: "word".into() });
            let mut ice = json!({ "stun_port": port, "relay": relay });
            mangler.twist(&mut ice);
            let ice = serde_json::from_value(ice).unwrap_or(Ice { stun_port: None, relay });
            let offer = ServerMessage::Signal { from: Machine(0), call: 1, signal: Signal::Offer(description()) };
            for notice in [ServerMessage::Welcome { others: others.to_vec(), ice: ice.clone(), has_page: true }, offer]
            {
                socket.send(to_json(&notice).into()).unwrap();
            }
            while !socket.read().unwrap().to_text().unwrap().contains("answer") {}

            for _ in 0..200 {
                let who = others[mangler.below(others.len())];
                let notice = match mangler.below(10) {
                    0 => ServerMessage::Joined(other(mangler.0.next_u64())),
                    1 => ServerMessage::Joined(who),
                    2 => ServerMessage::Left(who.machine),
                    3 => ServerMessage::Pong(ice.clone()),
                    _ => ServerMessage::Signal {
                        from: who.machine,
                        call: 1 + mangler.below(2) as u32,
                        signal: mangler.signal(),
                    },
                };
                _ = socket.send(mangler.mangle(&notice));
            }
            _ = socket.send("the end".into());
            while socket.read().is_ok() {}
            wait_until("the game drops the server", || !game.is_signalling());
            assert!(game.failure().is_none() && std::fs::read_dir("/proc/self/fd").unwrap().count() < 900);
            drop(game);
            // Its attempt to come back must not be taken for the next game.
            listener.set_nonblocking(true).unwrap();
            while listener.accept().is_ok() {}
            listener.set_nonblocking(false).unwrap();
        }
    });
}
