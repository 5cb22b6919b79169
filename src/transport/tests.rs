//! Tests of the parts that have no I/O, at exact times and sizes that tests with real sockets could not arrange.

use std::time::Duration;

use super::inbox::Inbox;
use super::signalling::{
    Candidate, CandidateKind, Description, Ice, MAX_MEMBERS, Member, RoomIntent, Secret, ServerMessage, ServerRefusal,
    Signal, SignallingClient, SocketCommand, to_json,
};
use super::webrtc::send_window::{ReliableMessage, SendWindow};
use super::webrtc::{CallCommand, Mesh};
use super::{Incoming, MAX_QUEUED_BYTES, Machine, SocketError, queued_size};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn member(machine: u64) -> Member {
    Member { machine: Machine(machine), run: 0, is_spectator: false }
}

fn welcome(others: &[u64]) -> ServerMessage {
    ServerMessage::Welcome {
        has_page: false,
        others: others.iter().copied().map(member).collect(),
        ice: Ice::default(),
    }
}

fn description() -> Description {
    Description {
        username: "four".into(),
        password: "+".repeat(22),
        fingerprint: ["0f"; 32].join(":"),
        is_active: false,
    }
}

/// Machine 5, which has just been let in.
fn mesh_with(others: &[u64]) -> Mesh {
    let mut mesh = Mesh::new(member(5));
    mesh.hear(welcome(others), at(0));
    mesh
}

fn commands(mesh: &mut Mesh, now: Duration) -> Vec<CallCommand> {
    mesh.tick(now, true);
    std::iter::from_fn(|| mesh.next_command()).collect()
}

fn starts(commands: &[CallCommand]) -> usize {
    commands.iter().filter(|command| matches!(command, CallCommand::Start { .. })).count()
}

#[test]
fn no_route_is_reported_at_12_seconds_while_calls_go_on() {
    let mut mesh = mesh_with(&[9]);
    let mut dialled = Vec::new();
    for second in 0..100 {
        dialled.extend((starts(&commands(&mut mesh, at(second))) == 1).then_some(second));
        assert_eq!(mesh.is_unreachable(at(second)), second >= 12);
    }
    assert_eq!(dialled, [0, 8, 24, 48, 80]);
}

#[test]
fn no_route_is_reported_if_the_other_gave_up_first_but_not_if_it_only_looked_in() {
    for (left_at, reported) in [(3, 0..0), (11, 12..20)] {
        let mut mesh = mesh_with(&[9]);
        for second in 0..30 {
            if second == left_at {
                mesh.hear(ServerMessage::Left(Machine(9)), at(second));
            }
            mesh.tick(at(second), true);
            assert_eq!(mesh.is_unreachable(at(second)), reported.contains(&second));
        }
    }
}

#[test]
fn a_connection_outlasts_its_peer_losing_the_server_but_not_its_peer_restarting() {
    let mut mesh = mesh_with(&[9]);
    commands(&mut mesh, at(0));
    mesh.heard_from(Machine(9), at(1));
    for notice in [
        ServerMessage::Left(Machine(9)),
        ServerMessage::Pong(Ice::default()),
        welcome(&[]),
        ServerMessage::Joined(member(9)),
    ] {
        mesh.hear(notice, at(2));
        assert_eq!(commands(&mut mesh, at(2)), []);
    }
    assert_eq!(commands(&mut mesh, at(600)), [], "with no word from the server, silence ends nothing");

    let with = Member { run: 1, ..member(9) };
    mesh.hear(ServerMessage::Joined(with), at(600));
    let redial = CallCommand::Start { with, call: 2, is_dialling: true };
    assert_eq!(commands(&mut mesh, at(600)), [CallCommand::HangUp(Machine(9)), redial]);
}

#[test]
fn floods_of_offers_and_of_members_start_few_calls() {
    let mut mesh = mesh_with(&[1, 2]);
    let offer = |from, call| ServerMessage::Signal { from: Machine(from), call, signal: Signal::Offer(description()) };
    (0..1000).for_each(|call| mesh.hear(offer(1, call), at(0)));
    assert_eq!(starts(&commands(&mut mesh, at(0))), 4);
    mesh.hear(offer(2, 0), at(0));
    assert_eq!(starts(&commands(&mut mesh, at(0))), 1);

    let churn = (10..1000).map(|machine| {
        mesh.hear(ServerMessage::Joined(member(machine)), at(60));
        mesh.hear(ServerMessage::Left(Machine(machine - 1)), at(60));
        starts(&commands(&mut mesh, at(60)))
    });
    assert_eq!(churn.sum::<usize>(), 2 * MAX_MEMBERS);
}

#[test]
fn a_game_that_was_let_in_keeps_coming_back_unless_it_was_replaced() {
    for (refusal, comes_back) in [(ServerRefusal::RoomFull, true), (ServerRefusal::Replaced, false)] {
        let mut client =
            SignallingClient::new("a/CARROTPATCH".parse().unwrap(), Secret([0; 16]), RoomIntent::Join, false);
        client.tick(at(0));
        client.hear(&to_json(&welcome(&[7])), at(0));
        client.lose(SocketError::Refused(refusal), at(10));
        client.tick(at(11));
        let last = std::iter::from_fn(|| client.next_command()).last();
        assert_eq!(last != Some(SocketCommand::Close), comes_back);
        assert_eq!(format!("{last:?}").contains("Return([Machine(7)])"), comes_back);
        assert_eq!(client.outcome().map(Result::is_ok), Some(true));
    }
}

#[test]
fn signals_survive_being_written_as_sdp_unless_a_field_is_malformed() {
    let round_trip = |signal: &Signal| Signal::from_sdp(&signal.to_sdp()?);
    let candidate = |address: &str, port| {
        Signal::Candidate(Candidate { kind: CandidateKind::Host, address: address.into(), port, priority: 7 })
    };
    let browsers = candidate("01234567-89ab-cdef-0123-456789abcdef.local", 5000);
    for good in [Signal::Answer(description()), candidate("192.0.2.1", 5000), candidate("2001:db8::1", 1024), browsers]
    {
        assert_eq!(round_trip(&good), Some(good));
    }
    for bad in [
        Signal::Offer(Description { username: "four\r\nm=video".into(), ..description() }),
        Signal::Offer(Description { password: String::new(), ..description() }),
        Signal::Answer(Description { fingerprint: "0f".into(), ..description() }),
        candidate("other.example", 5000),
        candidate("224.0.0.251", 5353),
        candidate("192.0.2.1", 53),
    ] {
        assert_eq!(bad.to_sdp(), None);
    }
}

#[test]
fn only_the_right_ack_makes_room_to_send() {
    let mut window = SendWindow::default();
    assert!(window.reserve(MAX_QUEUED_BYTES - queued_size(0)));
    let Some(ReliableMessage::Probe(token)) = window.next_probe(at(0)) else { panic!("nothing was asked") };
    window.acknowledge(!token);
    assert!(!window.reserve(0));
    window.acknowledge(token);
    assert!(window.reserve(MAX_QUEUED_BYTES / 2));
}

#[test]
fn one_machine_fills_only_its_own_share_of_the_inbox() {
    let mut inbox = Inbox::default();
    inbox.push(Incoming::Connected(Machine(1)));
    inbox.push(Incoming::Packet(Machine(1), vec![0; MAX_QUEUED_BYTES]));
    assert!(inbox.holds_connection_to(Machine(1)) && inbox.has_room_for(Machine(2)));
    inbox.pop();
    assert!(!inbox.holds_connection_to(Machine(1)) && !inbox.has_room_for(Machine(1)));
    inbox.pop();
    assert!(inbox.has_room_for(Machine(1)));
}
